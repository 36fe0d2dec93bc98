//! The exact solver. It searches when at most 64 cells still matter, and argues from symmetry and
//! potential on any board.

mod bounds;
mod frame;
mod images;
mod pairing;
mod race;
mod survival;
mod table;
#[cfg(test)]
mod tests;

use search::{Clock, Game, Limits, Outcome, Precision, Resources, Score, Side, Solution, Stopped};

use crate::{Grid, Position};
use frame::Frame;
pub(crate) use pairing::mirroring_move;
use survival::Survival;
use table::Table;

/// The table's sizes before the largest. Short work is done sooner in a table that fits the cache.
const SMALL_TABLES: [usize; 2] = [1 << 20, 16 << 20];
/// A table counts as full after a node for each so many bytes. Most nodes are never stored.
const BYTES_A_NODE: u64 = 8;

/// Solves coh-coh positions exactly.
#[derive(Debug)]
pub struct Solver {
    memory: usize,
    table: Option<Table>,
    nodes_in_table: u64,
    frame: Option<Frame>,
    frame_number: u64,
    stack: Vec<u64>,
}

impl Solver {
    /// A solver that takes memory only as it needs it.
    pub fn new(resources: Resources) -> Self {
        Self {
            memory: resources.memory,
            table: None,
            nodes_in_table: 0,
            frame: None,
            frame_number: 0,
            stack: Vec::new(),
        }
    }

    /// Whether the position is within the search's reach.
    pub(crate) fn reaches<G: Grid>(&mut self, position: &Position<G>) -> bool {
        if !self.frame.as_ref().is_some_and(|frame| frame.holds(position)) {
            self.frame = Frame::new(position);
            self.frame_number = self.frame_number % ((1 << 24) - 1) + 1;
            self.table.take_if(|_| self.frame_number == 1);
        }
        self.frame.is_some()
    }

    /// Moves to a larger table if this one is full, and returns how many more nodes it has room for.
    fn room(&mut self) -> u64 {
        loop {
            let bytes = self.table.as_ref().map_or(0, Table::bytes);
            match (bytes as u64 / BYTES_A_NODE).saturating_sub(self.nodes_in_table) {
                _ if bytes > 0 && !SMALL_TABLES.contains(&bytes) || bytes >= self.memory => return u64::MAX,
                room @ 1.. => return room,
                0 => {
                    let larger = SMALL_TABLES
                        .into_iter()
                        .find(|&small| small > bytes)
                        .unwrap_or(usize::MAX)
                        .min(self.memory);
                    self.table = None;
                    (self.table, self.nodes_in_table) = (Some(Table::new(larger)), 0);
                }
            }
        }
    }

    /// Whether `side` can make `need` more safe moves, unless the other runs out first. Adds to `nodes`.
    fn survives<G: Grid>(
        &mut self,
        position: &Position<G>,
        side: Side,
        need: u32,
        limits: &Limits,
        nodes: &mut u64,
    ) -> Result<bool, Stopped> {
        loop {
            let allowed = limits.nodes.unwrap_or(u64::MAX).saturating_sub(*nodes);
            if allowed == 0 || limits.expired() || !self.reaches(position) {
                return Err(Stopped);
            }
            let mut clock =
                Clock::new(&Limits { nodes: Some(allowed.min(self.room())), ..limits.clone() }, 64);
            let (frame, table) = self.frame.as_ref().zip(self.table.as_ref()).ok_or(Stopped)?;
            let race = frame.race(position, &mut self.stack);
            let mut search = Survival {
                table,
                stack: &mut self.stack,
                clock: &mut clock,
                frame_number: self.frame_number,
                whole_side: frame.whole_side(),
                has_avx2: search::has_avx2(),
                history: [[0; 64]; 2],
            };
            // More moves than there are safe cells are all equally out of reach.
            let answer =
                search.survives(&race, usize::from(side != position.side_to_move()), need.min(1000) as i32);
            (*nodes, self.nodes_in_table) = (*nodes + clock.nodes(), self.nodes_in_table + clock.nodes());
            if answer.is_ok() {
                return answer;
            }
        }
    }

    /// Whether `side` can avoid losing an unfinished game.
    pub(crate) fn holds<G: Grid>(
        &mut self,
        position: &Position<G>,
        side: Side,
        limits: &Limits,
        nodes: &mut u64,
    ) -> Result<bool, Stopped> {
        pairing::holds(position, side)
            .map_or_else(|| self.survives(position, side, turns_left(position, side), limits, nodes), Ok)
    }

    fn narrow<G: Grid>(
        &mut self,
        position: &Position<G>,
        precision: Precision,
        limits: &Limits,
        known: &mut Solution,
        progress: &mut dyn FnMut(&Solution),
    ) -> Result<(), Stopped> {
        let mover = position.side_to_move();
        // The score if `loser` makes so many safe moves and then completes a line.
        let score = |loser: Side, moves: u32| {
            if loser == mover {
                Score::of(Outcome::Loss, 2 * moves + 1)
            } else {
                Score::of(Outcome::Win, 2 * moves + 2)
            }
        };
        let bound = |known: &mut Solution, side: Side, is_floor: bool, score: Score| {
            *(if is_floor == (side == mover) { &mut known.at_least } else { &mut known.at_most }) = score
        };
        if position.safe_moves().is_empty() {
            *known = Solution::exactly(score(mover, 0));
            return Ok(());
        }
        // What needs no search comes first, so that it is known even if the search is stopped.
        let mut sides = [mover, mover.other()];
        sides.sort_by_cached_key(|&side| pairing::holds(position, side).is_none());
        for side in sides {
            if self.holds(position, side, limits, &mut known.nodes)? {
                bound(known, side, true, Score::DRAW);
                progress(known);
                continue;
            }
            let (mut least, mut most) = (0, turns_left(position, side) - 1);
            loop {
                bound(known, side, true, score(side, least));
                bound(known, side, false, score(side, most));
                progress(known);
                if known.settles(precision) {
                    return Ok(());
                }
                let middle = (least + most).div_ceil(2);
                if self.survives(position, side, middle, limits, &mut known.nodes)? {
                    least = middle
                } else {
                    most = middle - 1
                }
            }
        }
        Ok(())
    }
}

fn turns_left<G: Grid>(position: &Position<G>, side: Side) -> u32 {
    (position.plies_left() + u32::from(side == position.side_to_move())) / 2
}

impl<G: Grid> search::Solver<Position<G>> for Solver {
    fn solve(
        &mut self,
        position: &Position<G>,
        precision: Precision,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solution),
    ) -> Solution {
        let mut known = Solution::open_after(0);
        // If it is stopped, `known` still holds what was proved.
        let _ = self.narrow(position, precision, limits, &mut known, progress);
        known
    }

    fn clear(&mut self) {
        (self.table, self.nodes_in_table) = (None, 0);
    }
}
