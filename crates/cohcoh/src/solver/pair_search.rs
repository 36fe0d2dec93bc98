//! A short search for a pairing strategy, where the greedy one of `bounds.rs` falls short. On a board
//! that is drawn, this is what ends most lines of the proof.

use numerics::vectorised;
use search::Clock;

use super::{
    bounds::fair_share,
    cells::Cells,
    reduced::{MOVER, Reduced},
};

/// A set of lines, a bit for each. With more, a pairing is too seldom found to be worth the search.
type Lines = Cells<1>;

/// With fewer shared cells the game is searched sooner.
const LEAST_SHARED: i32 = 6;
/// The search has so many steps with that few, and twice as many with each few more, up to a limit.
const FIRST_STEPS: i32 = 16;
const CELLS_A_DOUBLING: i32 = 4;
const MOST_DOUBLINGS: i32 = 7;

/// About how much of a shared cell a line takes up, by its empty cells: one pair can serve several long lines.
const DEMANDS: [i32; 8] = [0, 0, 32, 18, 13, 10, 8, 7];
/// No search is made unless each cell is left with no more than this.
const SUPPLY: i32 = 15;
/// A half move that may be given up makes as many lines harmless as so many cells do.
const CELLS_A_HALF_MOVE: i32 = 3;

/// Pairs are made of the first so many free cells of a line.
const MOST_PAIRED: usize = 6;
const MOST_CHOICES: usize = MOST_PAIRED * (MOST_PAIRED - 1) / 2;
/// A line that a pair serves counts for so many that it only takes a cell from.
const SERVED_WEIGHT: i32 = 3;

/// One way to make a line harmless.
#[derive(Clone, Copy)]
struct Choice<const WORDS: usize> {
    cells: Cells<WORDS>,
    served: Lines,
    cost: i32,
}

impl<const WORDS: usize> Choice<WORDS> {
    const NONE: Self = Self { cells: Cells::NONE, served: Cells::NONE, cost: 0 };
}

struct PairSearch<'a, const WORDS: usize> {
    /// The safe cells of each line.
    lines: [Cells<WORDS>; Lines::MOST],
    shared: Cells<WORDS>,
    steps_left: i32,
    clock: &'a mut Clock,
}

impl<const WORDS: usize> PairSearch<'_, WORDS> {
    /// One cell, with the `open` lines through it.
    #[inline(always)]
    fn single(&self, open: Lines, index: usize) -> Choice<WORDS> {
        let cells = Cells::one(index);
        let mut served = Lines::NONE;
        for number in open.indexes() {
            served |= Lines::one(number).only_if(cells.meets(self.lines[number % Lines::MOST]));
        }
        Choice { cells, served, cost: 0 }
    }

    /// The pairs of these cells, the most useful first.
    #[inline(always)]
    fn pairs<'b>(
        &self,
        open: Lines,
        cells: Cells<WORDS>,
        pairs: &'b mut [Choice<WORDS>; MOST_CHOICES],
    ) -> &'b [Choice<WORDS>] {
        let mut singles = [Choice::NONE; MOST_PAIRED];
        let mut count = 0;
        for (place, index) in cells.indexes().take(MOST_PAIRED).enumerate() {
            let one = self.single(open, index);
            for other in &singles[..place] {
                let served = one.served & other.served;
                let cost = (one.served ^ other.served).count() - SERVED_WEIGHT * served.count();
                pairs[count] = Choice { cells: one.cells | other.cells, served, cost };
                count += 1;
            }
            singles[place] = one;
        }
        pairs[..count].sort_unstable_by_key(|pair| pair.cost);
        &pairs[..count]
    }

    /// Whether the `open` lines can be made harmless, with pairs of the `free` cells and by giving up
    /// cells that are worth `slack` half moves.
    fn covers(&mut self, open: Lines, free: Cells<WORDS>, slack: i32) -> bool {
        if open.is_empty() {
            return true;
        }
        self.steps_left -= 1;
        if self.steps_left < 0 || self.clock.tick().is_err() {
            return false;
        }
        vectorised(
            #[inline(always)]
            || self.covers_tightest_first(open, free, slack),
        )
    }

    #[inline(always)]
    fn covers_tightest_first(&mut self, open: Lines, free: Cells<WORDS>, slack: i32) -> bool {
        let mut tightest = usize::MAX;
        for number in open.indexes() {
            let free_cells = (self.lines[number % Lines::MOST] & free).count() as usize;
            tightest = tightest.min(free_cells * Lines::MOST + number);
        }
        let line = self.lines[tightest % Lines::MOST];

        let mut buffer = [Choice::NONE; MOST_CHOICES];
        for pair in self.pairs(open, line & free, &mut buffer) {
            if self.covers(open & !pair.served, free & !pair.cells, slack) {
                return true;
            }
        }
        for index in line.only_if(slack > 0 && self.steps_left > 0).indexes() {
            let single = self.single(open, index);
            let half_moves = if single.cells.meets(self.shared) { 1 } else { 2 };
            if half_moves <= slack
                && self.covers(open & !single.served, free & !single.cells, slack - half_moves)
            {
                return true;
            }
        }
        false
    }
}

/// Whether a pairing makes the side sure of `wanted` more safe moves. It may overlook one.
#[inline(always)]
pub(super) fn is_sure_of<const WORDS: usize>(
    position: &Reduced<WORDS>,
    side: usize,
    stack: &[Cells<WORDS>],
    wanted: i32,
    clock: &mut Clock,
) -> bool {
    let lines = position.lines(side, stack);
    let shared = position.shared();
    let odd_half = (shared.count() + i32::from(position.has_neutral) + i32::from(side == MOVER)) % 2;
    let slack = 2 * (fair_share(position, side) - wanted) + odd_half;
    if slack < 0 || shared.count() < LEAST_SHARED || lines.len() >= Lines::MOST {
        return false;
    }
    let mut demand = 0;
    for &line in lines {
        demand += DEMANDS[((line & position.safe[side]).count() as usize).min(DEMANDS.len() - 1)];
    }
    if demand > SUPPLY * (shared.count() + CELLS_A_HALF_MOVE * slack) {
        return false;
    }
    let doublings = ((shared.count() - LEAST_SHARED) / CELLS_A_DOUBLING).min(MOST_DOUBLINGS);
    let mut search =
        PairSearch { lines: [Cells::NONE; _], shared, steps_left: FIRST_STEPS << doublings, clock };
    for (kept, &line) in search.lines.iter_mut().zip(lines) {
        *kept = line & position.safe[side];
    }
    search.covers(Cells([(1 << lines.len()) - 1]), shared, slack)
}
