//! How many more safe moves a side can make, bounded without search.
//!
//! A side's *potential* is the sum of 2^−(empty cells) over its lines. By Lu's theorem, if that is
//! under 1, or under ½ for whoever takes the last cell, the side can take every other cell and
//! complete no line.

use super::{
    cells::{Cells, PerCell},
    reduced::{MOVER, Reduced},
};

/// Potentials are in fixed point, with this many bits after the point.
const POTENTIAL_BITS: i32 = 40;
const POTENTIAL_ONE: u64 = 1 << POTENTIAL_BITS;

/// A line's share of the potential. Rounding it up keeps the test sound.
#[inline(always)]
pub(super) fn line_potential(empty_cells: i32) -> u64 {
    POTENTIAL_ONE >> empty_cells.min(POTENTIAL_BITS)
}

/// The potential under which a side can take every other cell.
#[inline(always)]
pub(super) fn potential_limit(takes_last_cell: bool) -> u64 {
    POTENTIAL_ONE >> u32::from(takes_last_cell)
}

/// The side can never make more safe moves than this: of each line at least one cell stays untaken,
/// and disjoint lines cost one each.
#[inline(always)]
pub(super) fn most_moves<const WORDS: usize>(
    position: &Reduced<WORDS>,
    side: usize,
    stack: &[Cells<WORDS>],
) -> i32 {
    let mut covered = Cells::NONE;
    let mut disjoint_lines = 0;
    for &line in position.lines(side, stack) {
        let line = line & position.safe[side];
        let is_disjoint = !line.meets(covered);
        disjoint_lines += i32::from(is_disjoint);
        covered |= line.only_if(is_disjoint);
    }
    position.spare_of(side) + position.safe[side].count() + i32::from(position.has_neutral) - disjoint_lines
}

/// The moves that a side could count on if it had no lines: its own cells, and half the shared ones.
#[inline(always)]
pub(super) fn fair_share<const WORDS: usize>(position: &Reduced<WORDS>, side: usize) -> i32 {
    let shared = position.shared().count() + i32::from(position.has_neutral);
    let half_of_shared = (shared + i32::from(side == MOVER)) / 2;
    position.spare_of(side) + position.private(side).count() + half_of_shared
}

/// Whether the side is sure of `wanted` more safe moves.
#[inline(always)]
pub(super) fn is_sure_of<const WORDS: usize>(
    position: &Reduced<WORDS>,
    side: usize,
    stack: &[Cells<WORDS>],
    wanted: i32,
) -> bool {
    fair_share(position, side) >= wanted && least_moves(position, side, stack) >= wanted
}

/// A way for a side to complete no line. A line is harmless if the side gives up one of its cells, or takes
/// only one of a pair of shared cells in it. Pairs cost nothing: it could expect only half of those anyway.
pub(super) struct Plan<const WORDS: usize> {
    shared: Cells<WORDS>,
    given_up: Cells<WORDS>,
    paired: Cells<WORDS>,
    /// One cell of each pair, and for each of those the other.
    firsts: Cells<WORDS>,
    partners: PerCell<u8, WORDS>,
}

impl<const WORDS: usize> Plan<WORDS> {
    #[inline(always)]
    pub(super) fn new(shared: Cells<WORDS>) -> Self {
        Self {
            shared,
            given_up: Cells::NONE,
            paired: Cells::NONE,
            firsts: Cells::NONE,
            partners: PerCell::new(0),
        }
    }

    #[inline(always)]
    pub(super) fn give_up(&mut self, cells: Cells<WORDS>) {
        self.given_up |= cells;
    }

    #[inline(always)]
    pub(super) fn pair(&mut self, first: usize, second: usize) {
        self.partners[first] = second as u8;
        self.firsts |= Cells::one(first);
        self.paired |= Cells::one(first) | Cells::one(second);
    }

    #[inline(always)]
    fn is_harmless(&self, line: Cells<WORDS>) -> bool {
        let has_partner = |first: usize| line.meets(Cells::one(self.partners[first].into()));
        line.meets(self.given_up)
            || ((line & self.paired).count() > 1 && (line & self.firsts).indexes().any(has_partner))
    }

    /// `line` is its empty cells.
    #[inline(always)]
    pub(super) fn make_harmless(&mut self, line: Cells<WORDS>) {
        if self.is_harmless(line) {
            return;
        }
        let unpaired = line & self.shared & !self.paired;
        if unpaired.count() > 1 {
            // Cells in the middle of a line are likelier to serve its neighbours too.
            let inner = if unpaired.count() > 2 { unpaired.without_first() } else { unpaired };
            self.pair(inner.first_index(), inner.without_first().first_index());
        } else {
            // A shared cell costs only half a move.
            let choices = if line.meets(self.shared) { line & self.shared } else { line };
            self.give_up(choices.last());
        }
    }

    /// The moves that it leaves the side, apart from its spare ones.
    #[inline(always)]
    pub(super) fn moves(&self, position: &Reduced<WORDS>, side: usize) -> i32 {
        let shared = (self.shared & !self.given_up).count() + i32::from(position.has_neutral);
        (position.private(side) & !self.given_up).count() + (shared + i32::from(side == MOVER)) / 2
    }
}

/// The safe moves that a side is sure of, by a pairing strategy or by its potential.
#[inline(always)]
fn least_moves<const WORDS: usize>(position: &Reduced<WORDS>, side: usize, stack: &[Cells<WORDS>]) -> i32 {
    let safe = position.safe[side];
    let mut plan = Plan::new(position.shared());
    let mut potential = 0;
    for &line in position.lines(side, stack) {
        potential += line_potential((line & safe).count());
        plan.make_harmless(line & safe);
    }
    let cells = safe.count() + i32::from(position.has_neutral);
    let by_potential = moves_by_potential(potential, cells, i32::from(side == MOVER));
    position.spare_of(side) + plan.moves(position, side).max(by_potential)
}

/// How many of `cells` Lu's theorem promises. `goes_first` is 1 for the mover and 0 for the opponent.
#[inline(always)]
fn moves_by_potential(potential: u64, cells: i32, goes_first: i32) -> i32 {
    let takes_last_cell = cells % 2 == goes_first;
    let every_other_cell = (cells + goes_first) / 2;
    if potential < potential_limit(takes_last_cell) {
        every_other_cell
    } else if potential < POTENTIAL_ONE {
        every_other_cell - 1
    } else {
        0
    }
}
