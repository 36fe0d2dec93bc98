//! Which move to try first. The weights were tuned by node counts on positions from random games.

use super::node::Node;
use crate::{
    Layout,
    bits::{Bits, Word},
};

const USEFUL_THREAT: u32 = 50;
const WELL_PLACED_THREAT: u32 = 52;
const OWN_OPEN_PAIR: u32 = 8;
const THEIR_OPEN_PAIR: u32 = 9;
const SAFE_REPLY: u32 = 6;
const CANNOT_LOSE: u32 = 22;
const LINE_THROUGH_THE_CELL: i32 = 7;
const GOOD_LATELY: i32 = 43;
const GOOD_ANSWER_LATELY: i32 = 60;

/// The most that a history entry can hold, either way.
const FULL: i16 = 4096;

/// How promising the position after a move is for the side that made it, from `empties` empty cells.
#[inline(always)]
pub(super) fn promise<B: Bits>(
    layout: &Layout,
    empties: i32,
    stones: [B; 2],
    [our_threats, their_threats]: [B; 2],
    replies: B,
    follower_bound: B,
) -> B {
    let our_rows = B::of(if empties % 2 == 1 { !layout.lower_cells } else { layout.lower_cells });
    let useful = our_threats & !(their_threats << 1);
    let well_placed =
        useful & !layout.playable(stones[0] | stones[1]) & our_rows & !layout.above(their_threats);
    let [across, rising, falling] = layout.directions;
    let (a, b, c) = (
        layout.open_pairs(stones, across),
        layout.open_pairs(stones, rising),
        layout.open_pairs(stones, falling),
    );
    // The constant keeps the sum above zero.
    B::of(1 << 14)
        .plus(useful.count().times(USEFUL_THREAT))
        .plus(well_placed.count().times(WELL_PLACED_THREAT))
        .plus((a[0] | b[0] | c[0]).count().times(OWN_OPEN_PAIR))
        .minus((a[1] | b[1] | c[1]).count().times(THEIR_OPEN_PAIR))
        .minus(replies.count().times(SAFE_REPLY))
        .plus(!follower_bound.if_empty() & B::of(CANNOT_LOSE.into()))
}

/// For each side, the cells that have lately succeeded where the first move tried did not:
/// overall, and in answer to each cell.
#[derive(Clone)]
pub(super) struct History {
    overall: [[i16; 128]; 2],
    answers: [[[i16; 128]; 128]; 2],
}

impl History {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { overall: [[0; 128]; 2], answers: [[[0; 128]; 128]; 2] })
    }

    /// The part of a move's promise that comes from its cell.
    #[inline(always)]
    pub(super) fn promise<W: Word>(&self, layout: &Layout, node: &Node<W>, mv: W) -> i32 {
        let (side, cell) = ((node.empties & 1) as usize, mv.first_bit() as usize % 128);
        let (overall, answer) =
            (self.overall[side][cell], self.answers[side][node.last as usize % 128][cell]);
        LINE_THROUGH_THE_CELL * i32::from(layout.lines_through[cell])
            + (GOOD_LATELY * i32::from(overall) + GOOD_ANSWER_LATELY * i32::from(answer)) / i32::from(FULL)
    }

    #[inline(always)]
    pub(super) fn reward<W: Word>(&mut self, node: &Node<W>, moves: &[W], successful: usize) {
        let side = (node.empties & 1) as usize;
        for (index, mv) in moves.iter().enumerate() {
            let (cell, goal) =
                (mv.first_bit() as usize % 128, if index == successful { FULL } else { -FULL });
            let (overall, answer) =
                (&mut self.overall[side][cell], &mut self.answers[side][node.last as usize % 128][cell]);
            *overall += (goal - *overall) >> 4;
            *answer += (goal - *answer) >> 3;
        }
    }
}
