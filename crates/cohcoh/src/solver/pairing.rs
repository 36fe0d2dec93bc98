//! Pairing strategies for a whole board, of any size.
//!
//! Suppose that disjoint pairs of empty cells are such that each line that a side could fill holds one.
//! The side then never loses: it takes one cell of each pair, and answers a move in a pair with its
//! partner. A local search looks for the pairs, and only what [`is_safe_with`] has checked is believed.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;
use search::{Clock, Game, Side};

use crate::{Grid, Position, Size};

/// For each cell, the other of its pair.
pub(super) type Partners = Vec<Option<usize>>;

/// Lines of this length are paired on every board by one tile, whose side is a cell less (Hales and Jewett).
const TILED_K: usize = 9;
const TILE: usize = TILED_K - 1;
/// With more lines, only the tile is tried.
const MOST_LINES: usize = 4000;
/// The search's steps for each line.
const STEPS_A_LINE: usize = 300;
/// The cells of a pair are at most so many empty cells apart.
const FARTHEST_PARTNER: usize = 2;
/// The noise in the choice of a pair, in lines, which keeps the search from going round in circles.
const BLUR: f32 = 0.3;

/// Whether the pairs keep `side` from losing. It never takes the partner of its own marble, and where
/// the turns leave a cell over, it can afford one such.
pub(super) fn is_safe_with<G: Grid>(position: &Position<G>, side: Side, partners: &Partners) -> bool {
    let size = position.size;
    let is_empty = |cell: usize| position.marble(cell).is_none();
    let is_usable = |cell: usize| position.marble(cell) != Some(side.other());
    let partner_of =
        |cell: usize| partners[cell].filter(|&other| other != cell && partners[other] == Some(cell));
    let is_given_up = |cell: usize| {
        is_empty(cell) && partner_of(cell).is_some_and(|other| position.marble(other) == Some(side))
    };
    let is_harmless = |cells: &[usize]| {
        let is_paired_within = |cell: usize| partner_of(cell).is_some_and(|other| cells.contains(&other));
        cells.iter().any(|&cell| !is_usable(cell) || (is_empty(cell) && is_paired_within(cell)))
    };
    let cells_over = (position.plies_left() as usize + usize::from(side == position.side_to_move())) % 2;
    (0..size.cells()).filter(|&cell| is_given_up(cell)).count() <= cells_over
        && size.lines().all(|line| is_harmless(&line.cells().collect::<Vec<_>>()))
}

/// Two cells that may become a pair.
struct Candidate {
    cells: [usize; 2],
    /// The lines that hold both.
    lines: Vec<usize>,
}

#[derive(Clone, Default)]
struct LineState {
    candidates: Vec<usize>,
    /// How many pairs it holds.
    pairs: u32,
}

/// It mends one bare line at a time, most often by the pair that leaves the fewest others bare.
struct LocalSearch {
    candidates: Vec<Candidate>,
    lines: Vec<LineState>,
    /// For each cell, the candidate that is its pair.
    chosen: Vec<Option<usize>>,
    /// Every line without a pair, among others.
    maybe_bare: Vec<usize>,
}

impl LocalSearch {
    /// The cells of a pair are at most `farthest` places apart in a line.
    fn new(cells: usize, lines: &[Vec<usize>], farthest: usize) -> Self {
        let mut numbers = FxHashMap::default();
        let mut candidates = Vec::new();
        let mut states = vec![LineState::default(); lines.len()];
        for (line, line_cells) in lines.iter().enumerate() {
            for (place, &one) in line_cells.iter().enumerate() {
                for &other in line_cells[place + 1..].iter().take(farthest) {
                    let cells = [one.min(other), one.max(other)];
                    let number = *numbers.entry(cells).or_insert_with(|| {
                        candidates.push(Candidate { cells, lines: Vec::new() });
                        candidates.len() - 1
                    });
                    candidates[number].lines.push(line);
                    states[line].candidates.push(number);
                }
            }
        }
        Self { candidates, lines: states, chosen: vec![None; cells], maybe_bare: (0..lines.len()).collect() }
    }

    /// How many lines a new pair would leave bare, less those that it would mend.
    fn cost(&self, number: usize) -> f32 {
        let Candidate { cells, lines } = &self.candidates[number];
        let broken = cells.iter().filter_map(|&cell| self.chosen[cell]);
        let weakened = broken.flat_map(|pair| &self.candidates[pair].lines);
        let left_bare =
            weakened.filter(|&line| self.lines[*line].pairs == 1 && !lines.contains(line)).count();
        let mended = lines.iter().filter(|&&line| self.lines[line].pairs == 0).count();
        left_bare as f32 - mended as f32
    }

    fn choose(&mut self, number: usize) {
        for cell in self.candidates[number].cells {
            if let Some(broken) = self.chosen[cell] {
                for freed in self.candidates[broken].cells {
                    self.chosen[freed] = None;
                }
                for &line in &self.candidates[broken].lines {
                    self.lines[line].pairs -= 1;
                    self.maybe_bare.push(line);
                }
            }
            self.chosen[cell] = Some(number);
        }
        for &line in &self.candidates[number].lines {
            self.lines[line].pairs += 1;
        }
    }

    /// `None` if the steps or the clock run out first.
    fn run(mut self, clock: &mut Clock) -> Option<Partners> {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let mut steps_left = STEPS_A_LINE * self.lines.len();
        while !self.maybe_bare.is_empty() {
            let line =
                self.maybe_bare.swap_remove(rng.random_range(0..self.maybe_bare.len() as u32) as usize);
            if self.lines[line].pairs > 0 {
                continue;
            }
            steps_left = steps_left.checked_sub(1)?;
            clock.tick().ok()?;
            let candidates = self.lines[line].candidates.iter().copied();
            let blurred =
                candidates.map(|number| (self.cost(number) + BLUR * rng.random::<f32>().ln(), number));
            let (_, best) = blurred.min_by(|a, b| a.0.total_cmp(&b.0))?;
            self.choose(best);
        }
        let partner = |cell: usize| {
            let pair: &Candidate = &self.candidates[self.chosen[cell]?];
            pair.cells.into_iter().find(|&other| other != cell)
        };
        Some((0..self.chosen.len()).map(partner).collect())
    }
}

/// Pairs up a tile whose edges wrap around, and covers the board with copies of it.
fn tiled(size: Size, clock: &mut Clock) -> Option<Partners> {
    let within_tile = |row: usize, column: usize| row % TILE * TILE + column % TILE;
    let twice = Size { n: 2 * TILE, k: TILED_K };
    let mut lines: Vec<Vec<usize>> = Vec::new();
    for line in twice.lines() {
        let cells: Vec<usize> =
            line.cells().map(|cell| within_tile(cell / twice.n, cell % twice.n)).collect();
        // A line goes once round the tile, so it has the same neighbours wherever it starts.
        if !lines.iter().any(|known| cells.iter().all(|cell| known.contains(cell))) {
            lines.push(cells);
        }
    }
    let tile = LocalSearch::new(TILE * TILE, &lines, 1).run(clock)?;
    let partner = |cell: usize| {
        let other = tile[within_tile(cell / size.n, cell % size.n)]?;
        // Of the copies of its partner, the nearest.
        let nearest = |from: usize, to: usize| {
            let at = (from + (to + TILE / 2 + TILE - from % TILE) % TILE).checked_sub(TILE / 2)?;
            (at < size.n).then_some(at)
        };
        Some(nearest(cell / size.n, other / TILE)? * size.n + nearest(cell % size.n, other % TILE)?)
    };
    Some((0..size.cells()).map(partner).collect())
}

/// Pairs up the empty cells as they lie.
fn fitted<G: Grid>(position: &Position<G>, side: Side, clock: &mut Clock) -> Option<Partners> {
    let mut lines: Vec<Vec<usize>> = Vec::new();
    // A pair lies on fewer lines than each has empty cells, so each line takes up at least this share of one.
    let mut pairs_needed = 0.0;
    for line in position.size.lines() {
        if line.cells().all(|cell| position.marble(cell) != Some(side.other())) {
            let cells: Vec<usize> = line.cells().filter(|&cell| position.marble(cell).is_none()).collect();
            pairs_needed += 1.0 / (position.size.k - 1) as f64;
            if cells.len() < 2
                || lines.len() == MOST_LINES
                || 2.0 * pairs_needed > position.plies_left().into()
            {
                return None;
            }
            lines.push(cells);
        }
    }
    LocalSearch::new(position.size.cells(), &lines, FARTHEST_PARTNER).run(clock)
}

/// Pairs that keep `side` from losing, if some are found.
pub(super) fn find<G: Grid>(position: &Position<G>, side: Side, clock: &mut Clock) -> Option<Partners> {
    let is_right = |partners: &Partners| is_safe_with(position, side, partners);
    let by_tile = if position.size.k >= TILED_K { tiled(position.size, clock) } else { None };
    by_tile.filter(is_right).or_else(|| fitted(position, side, clock).filter(is_right))
}
