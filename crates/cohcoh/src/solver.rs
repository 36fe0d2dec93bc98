//! The exact solver. It searches when at most 256 cells are still contested, and argues from symmetry,
//! potential and pairings on any board.
//!
//! A side loses when it has no safe cell on its turn, so every question is put as: can this side
//! make so many more safe moves, unless the other runs out of them first? `numbering.rs` gives each
//! cell that matters a bit, `reduced.rs` keeps only what can affect the answer, and `survival.rs`
//! searches for it.

mod arguments;
mod bounds;
mod busy;
mod cells;
mod conflicts;
mod images;
mod numbering;
mod ordering;
mod pair_search;
mod pairing;
mod reduced;
mod regions;
mod searcher;
mod settled;
mod shortcuts;
mod survival;
mod table;
#[cfg(test)]
mod tests;

use search::{Clock, Game, Limits, Outcome, Precision, Resources, Score, Side, Solution, Stopped};

use crate::{Grid, Position};
pub(crate) use arguments::mirroring_move;
use cells::Cells;
use numbering::{BYTE_ROW, Numbering};
use searcher::Searcher;
use settled::Settled;

/// The words of the widest set of cells.
const WIDE: usize = 4;
/// To a steady solver, more moves than this are all equally out of reach.
const MOST_STEADY_MOVES: u32 = 1000;
/// With fewer empty cells the search finds a pairing by itself.
const LEAST_PAIRED_CELLS: u32 = 60;
/// The share of the limits in which a pairing of the whole board is sought.
const PAIRING_SHARE: f64 = 0.5;

/// How far a position is within the search's reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Its contested cells fit one word.
    Narrow,
    /// They fit several. Such a search ends only if one side is well ahead.
    Wide,
    Beyond,
}

/// Solves coh-coh positions exactly.
#[derive(Debug)]
pub struct Solver {
    is_steady: bool,
    /// Only one of the two has a table at a time.
    narrow: Searcher<1>,
    wide: Searcher<WIDE>,
}

impl Solver {
    /// A solver that takes memory only as it needs it.
    pub fn new(resources: Resources) -> Self {
        Self {
            is_steady: resources.is_steady,
            narrow: Searcher::new(resources),
            wide: Searcher::new(resources),
        }
    }

    /// Numbers the position's cells, unless that is done in one word.
    pub(crate) fn prepare_for<G: Grid>(&mut self, position: &Position<G>) -> Reach {
        if self.narrow.covers(position) {
            return Reach::Narrow;
        }
        let settled = if self.is_steady || position.size.n <= BYTE_ROW {
            Some(Settled::default())
        } else {
            Settled::find(position, Cells::<WIDE>::MOST)
        };
        let Some(settled) = settled else { return Reach::Beyond };
        if self.narrow.renumber(Numbering::new(position, &settled)) {
            self.wide.renumber(None);
            self.wide.forget_table();
            return Reach::Narrow;
        }
        if self.is_steady
            || !(self.wide.covers(position) || self.wide.renumber(Numbering::new(position, &settled)))
        {
            return Reach::Beyond;
        }
        self.narrow.forget_table();
        Reach::Wide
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
        if limits.less(*nodes).is_spent() {
            return Err(Stopped);
        }
        let need = if self.is_steady { need.min(MOST_STEADY_MOVES) } else { need } as i32;
        let reach = if self.wide.covers(position) { Reach::Wide } else { self.prepare_for(position) };
        match reach {
            Reach::Narrow => self.narrow.survives(position, side, need, limits, nodes),
            Reach::Wide => self.wide.survives(position, side, need, limits, nodes),
            Reach::Beyond => Err(Stopped),
        }
    }

    /// Whether `side` can avoid losing an unfinished game. Adds to `nodes`.
    pub(crate) fn avoids_loss<G: Grid>(
        &mut self,
        position: &Position<G>,
        side: Side,
        limits: &Limits,
        nodes: &mut u64,
    ) -> Result<bool, Stopped> {
        match arguments::avoids_loss(position, side) {
            Some(answer) => Ok(answer),
            None => self.survives(position, side, turns_left(position, side), limits, nodes),
        }
    }
}

fn turns_left<G: Grid>(position: &Position<G>, side: Side) -> u32 {
    (position.plies_left() + u32::from(side == position.side_to_move())) / 2
}

/// One position being solved, and what is known of it so far.
struct Proof<'a, G> {
    solver: &'a mut Solver,
    position: &'a Position<G>,
    precision: Precision,
    limits: &'a Limits,
    progress: &'a mut dyn FnMut(&Solution),
    known: Solution,
}

impl<G: Grid> Proof<'_, G> {
    /// Narrows `known` until it is as precise as was asked.
    fn narrow(&mut self) -> Result<(), Stopped> {
        let mover = self.position.side_to_move();
        if self.position.safe_moves().is_empty() {
            self.known = Solution::exactly(self.score_if_lost_by(mover, 0));
            return Ok(());
        }
        // What needs no search comes first, so that it is known even if the search is stopped.
        let mut sides = [mover, mover.other()];
        if matches!(self.precision, Precision::Above(score) if score >= Score::DRAW) {
            sides.reverse();
        }
        let mut argued = sides.map(|side| (side, arguments::avoids_loss(self.position, side)));
        argued.sort_by_key(|(_, answer)| answer.is_none());
        for (side, answer) in argued {
            let avoids_loss = match answer {
                Some(answer) => answer,
                None => self.is_safe_by_pairing(side) || self.is_safe_by_search(side)?,
            };
            if !avoids_loss {
                return self.find_distance(side);
            }
            self.guarantee(side, Score::DRAW);
            (self.progress)(&self.known);
            if self.known.settles(self.precision) {
                break;
            }
        }
        Ok(())
    }

    /// Whether a pairing of the whole board is found that keeps `side` from losing.
    fn is_safe_by_pairing(&mut self, side: Side) -> bool {
        let position = self.position;
        if self.solver.is_steady || position.plies_left() < LEAST_PAIRED_CELLS {
            return false;
        }
        let limits = self.limits.less(self.known.nodes).share(PAIRING_SHARE);
        let mut clock = Clock::new(&limits, position.size.k.pow(2));
        let is_found = pairing::find(position, side, &mut clock).is_some();
        self.known.nodes += clock.nodes();
        is_found
    }

    fn is_safe_by_search(&mut self, side: Side) -> Result<bool, Stopped> {
        let need = turns_left(self.position, side);
        self.solver.survives(self.position, side, need, self.limits, &mut self.known.nodes)
    }

    /// Finds by bisection how many safe moves the loser can still make.
    fn find_distance(&mut self, loser: Side) -> Result<(), Stopped> {
        let mut least = 0;
        let mut most = turns_left(self.position, loser) - 1;
        loop {
            self.guarantee(loser, self.score_if_lost_by(loser, least));
            self.guarantee(loser.other(), self.score_if_lost_by(loser, most));
            (self.progress)(&self.known);
            if self.known.settles(self.precision) {
                return Ok(());
            }
            let middle = (least + most).div_ceil(2);
            if self.solver.survives(self.position, loser, middle, self.limits, &mut self.known.nodes)? {
                least = middle;
            } else {
                most = middle - 1;
            }
        }
    }

    /// The mover's score if `loser` makes so many safe moves and then completes a line.
    fn score_if_lost_by(&self, loser: Side, safe_moves: u32) -> Score {
        if loser == self.position.side_to_move() {
            Score::of(Outcome::Loss, 2 * safe_moves + 1)
        } else {
            Score::of(Outcome::Win, 2 * safe_moves + 2)
        }
    }

    /// Records that `side` can do no worse than `score`, which is the mover's score.
    fn guarantee(&mut self, side: Side, score: Score) {
        if side == self.position.side_to_move() {
            self.known.at_least = score;
        } else {
            self.known.at_most = score;
        }
    }
}

impl<G: Grid> search::Solver<Position<G>> for Solver {
    fn solve(
        &mut self,
        position: &Position<G>,
        precision: Precision,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solution),
    ) -> Solution {
        // The cells may fit one word by now.
        if self.wide.covers(position) {
            self.prepare_for(position);
        }
        let known = Solution::open_after(0);
        let mut proof = Proof { solver: self, position, precision, limits, progress, known };
        // If it is stopped, `known` still holds what was proved.
        let _ = proof.narrow();
        proof.known
    }

    fn clear(&mut self) {
        self.narrow.forget_table();
        self.wide.forget_table();
    }
}
