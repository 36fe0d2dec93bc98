//! Which moves the solver tries, and in what order.
//!
//! Each move has a cost, and the cheapest is tried first. The weights were tuned by node counts.
//! The first move succeeds 99 times in 100 where any does, so the learned evaluation has nothing to add.

use super::{
    cells::{Cells, PerCell},
    reduced::{MOVER, OPPONENT, Reduced},
};

/// Costs are kept in 16ths, so that the history's running average keeps its fractions.
const SCALE: i32 = 16;
/// What a move costs for each line through it, by the line's empty cells: the mover's own lines
/// tighten, and the opponent's break.
const OWN_LINE_COSTS: [i32; 8] = [0, 0, 64, 32, 16, 8, 4, 1];
const THEIR_LINE_COSTS: [i32; 8] = [0, 0, 44, 14, 7, 3, 1, 0];
/// Cells that the opponent cannot take are best kept for later.
const PRIVATE_COST: i32 = 200 * SCALE;
const SPARE_COST: i32 = 240 * SCALE;
/// The history of a cell that always fails. One that always succeeds gains as much.
const HISTORY_COST: i32 = 44 * SCALE;
/// Each result moves a cell's history a 16th of the way.
const HISTORY_RATE_BITS: u32 = 4;

/// For each cell, a cost that tells how badly it has done lately.
pub(super) type History<const WORDS: usize> = PerCell<i32, WORDS>;

/// A move as `cost:23 | cell:9`, so that moves sort by cost. The cell after the last is a spare one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RankedMove(u32);

impl RankedMove {
    const CELL_BITS: u32 = 9;
    /// Makes every cost positive.
    const COST_OFFSET: i32 = 1 << 20;

    #[inline(always)]
    pub(super) fn new(cost: i32, index: usize) -> Self {
        Self((((cost + Self::COST_OFFSET) as u32) << Self::CELL_BITS) | index as u32)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        (self.0 % (1 << Self::CELL_BITS)) as usize
    }

    /// A spare move shares the history of cell 0.
    #[inline(always)]
    fn pull_history<const WORDS: usize>(self, history: &mut History<WORDS>, towards: i32) {
        let average = &mut history[self.index()];
        *average += (towards - *average) >> HISTORY_RATE_BITS;
    }
}

/// The history heuristic: a move that succeeds after others have failed gets cheaper, and they dearer.
#[inline(always)]
pub(super) fn record_cutoff<const WORDS: usize>(
    history: &mut History<WORDS>,
    failed: &[RankedMove],
    succeeded: RankedMove,
) {
    if failed.is_empty() {
        return;
    }
    for mv in failed {
        mv.pull_history(history, HISTORY_COST);
    }
    succeeded.pull_history(history, -HISTORY_COST);
}

/// Appends the moves worth trying, of the cells in `allowed` and a spare one.
#[inline(always)]
pub(super) fn list_moves<const WORDS: usize>(
    position: &Reduced<WORDS>,
    allowed: Cells<WORDS>,
    stack: &[Cells<WORDS>],
    history: &History<WORDS>,
    moves: &mut Vec<RankedMove>,
) {
    let mut costs = PerCell::<i32, WORDS>::new(0);
    // For each cell, the cells that all its lines pass through.
    let mut companions = PerCell::new(Cells::ALL);
    for (side, line_costs) in [(MOVER, &OWN_LINE_COSTS), (OPPONENT, &THEIR_LINE_COSTS)] {
        for &line in position.lines(side, stack) {
            let line = line & position.safe[side];
            let cost = SCALE * line_costs[(line.count() as usize).min(line_costs.len() - 1)];
            for index in (line & allowed).indexes() {
                costs[index] += cost;
                companions[index] &= line;
            }
        }
    }

    let private = position.private(MOVER);
    for index in undominated(position, allowed, &companions).indexes() {
        let private_cost = if private.meets(Cells::one(index)) { PRIVATE_COST } else { 0 };
        moves.push(RankedMove::new(costs[index] + history[index] + private_cost, index));
    }
    if position.spare > 0 {
        moves.push(RankedMove::new(SPARE_COST, Cells::<WORDS>::MOST));
    }
}

/// The cells that need trying. A shared cell whose lines all pass through another is at least as good
/// a move as that other.
#[inline(always)]
fn undominated<const WORDS: usize>(
    position: &Reduced<WORDS>,
    mut candidates: Cells<WORDS>,
    companions: &PerCell<Cells<WORDS>, WORDS>,
) -> Cells<WORDS> {
    for index in position.shared().indexes() {
        let cell = Cells::one(index);
        candidates &= !(companions[index] & !cell).only_if(candidates.meets(cell));
    }
    candidates
}
