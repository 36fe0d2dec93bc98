//! What is known of a value, in the terms of `node.rs`, and which question narrows it most cheaply.
//!
//! Asking for a win within a few plies is cheap, and settles short games. Asking for any win at
//! all suits long ones. So the questions start at the ends of the range, and move to its middle
//! once the ends have had a small budget and the middle is within reach.

use search::{Game, Outcome, Score, Solution};

use crate::{Position, Shape};

/// The nodes spent looking for a quick win or loss in any position.
const QUICK_LOOK_NODES: u64 = 1500;
/// A range wider than this is first narrowed from its ends, which costs little beside the middle.
const WITHIN_REACH: i32 = 22;

#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub(super) lower: i32,
    pub(super) upper: i32,
    empties: i32,
}

impl Range {
    /// What the threats on the board show.
    pub(super) fn at_a_glance<S: Shape>(position: &Position<S>) -> Self {
        let empties = position.plies_left() as i32;
        let (lower, upper) = match () {
            () if position.threats(position.side_to_move())
                & position.layout().playable(position.occupied())
                != 0 =>
            {
                (empties, empties)
            }
            () if position.safe_moves() == 0 => (1 - empties, 1 - empties),
            () => ((3 - empties).min(0), (empties - 2).max(0)),
        };
        Self { lower, upper, empties }
    }

    /// The nearest value that can occur, from `value` in the direction of `step`. Wins come on
    /// the mover's plies and losses on the others.
    fn possible(self, value: i32, step: i32) -> i32 {
        if value == 0 || (value - self.empties).rem_euclid(2) == i32::from(value < 0) {
            value
        } else {
            value + step
        }
    }

    /// Takes in the answer to a question about `target`.
    pub(super) fn learn(&mut self, target: i32, bound: i32) {
        if bound >= target {
            self.lower = self.possible(bound, 1).max(self.lower);
        } else {
            self.upper = self.possible(bound, -1).min(self.upper);
        }
    }

    pub(super) fn solution(self, nodes: u64) -> Solution {
        let score = |value: i32| match value {
            0 => Score::DRAW,
            _ => Score::of(
                if value > 0 { Outcome::Win } else { Outcome::Loss },
                (self.empties + 1 - value.abs()) as u32,
            ),
        };
        Solution { at_least: score(self.lower), at_most: score(self.upper), nodes }
    }

    /// The value to ask for next, after `spent` nodes.
    pub(super) fn next_target(self, spent: u64) -> i32 {
        let Self { lower, upper, empties } = self;
        let (far_end, near_end) = (upper.max(-lower), lower.max(-upper).max(0));
        let target = if far_end - near_end > WITHIN_REACH || spent < QUICK_LOOK_NODES {
            let plies = if near_end > 0 || empties > 42 { 2 } else { 4 };
            if upper >= -lower { (upper - plies + 2).max(1) } else { (lower + plies - 1).min(0) }
        } else {
            match (lower, upper) {
                (1.., _) => lower + 1,
                (_, ..0) => upper,
                // The zugzwang rules best answer whether the side that moves on an even count can win.
                _ => 1 - empties % 2,
            }
        };
        target.clamp(lower + 1, upper)
    }
}
