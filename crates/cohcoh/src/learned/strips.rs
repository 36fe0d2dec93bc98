//! The board as each side sees it, laid out once for each direction.
//!
//! A *strip* has two bits for each cell, and the board's lines in its direction one after another, with
//! blocked cells between. So the cells around a square, its *window*, are read with one load.

use search::Side;

use super::pattern::{FREE, Pattern, State, classify};
use crate::{Size, size::DIRECTIONS};

const CELL_BITS: usize = 2;
const CELLS_A_BYTE: usize = 4;
/// The low bit of every cell.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
/// Blocked cells at each end, so that no window reaches outside.
const MARGIN: usize = 32;

/// A window with up to so many cells each way fits in a word beside its pattern, and so is remembered.
const MOST_REMEMBERED_REACH: usize = 11;
const MEMO_BITS: u32 = 13;
/// 2^64 over the golden ratio, as in Fibonacci hashing.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Debug)]
pub(super) struct Strips {
    k: usize,
    /// For each cell, its place in each of White's strips.
    places: Vec<[u32; DIRECTIONS.len()]>,
    /// From there to its place in Black's.
    to_black: usize,
    cells: Vec<u8>,
    /// Windows met lately, each above its pattern.
    memo: Box<[u64; 1 << MEMO_BITS]>,
}

impl Strips {
    /// Every cell is blocked.
    pub(super) fn new(size: Size) -> Self {
        let Size { n, k } = size;
        let stride = n + 1;
        // A strip has room for the 2n − 1 diagonals.
        let length = 2 * n * stride;
        let places = (0..size.cells()).map(|cell| {
            let row = cell / n;
            let column = cell % n;
            let lines = [row, column, column + n - 1 - row, row + column];
            let steps = [column, row, row, row];
            std::array::from_fn(|way| (MARGIN + way * length + lines[way] * stride + steps[way]) as u32)
        });
        let to_black = DIRECTIONS.len() * length;
        let cells = vec![0; (2 * (MARGIN + to_black)).div_ceil(CELLS_A_BYTE) + size_of::<u64>()];
        Self { k, places: places.collect(), to_black, cells, memo: Box::new([0; 1 << MEMO_BITS]) }
    }

    #[inline(always)]
    pub(super) fn place(&self, cell: usize, direction: usize, side: Side) -> usize {
        self.places[cell][direction] as usize + side.index() * self.to_black
    }

    #[inline(always)]
    pub(super) fn state_at(&self, place: usize) -> State {
        match (self.cells[place / CELLS_A_BYTE] >> (place % CELLS_A_BYTE * CELL_BITS)) & 3 {
            0 => State::Blocked,
            1 => State::Marble,
            2 => State::Shared,
            _ => State::Private,
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: usize, side: Side, state: State) {
        for direction in 0..DIRECTIONS.len() {
            let place = self.place(cell, direction, side);
            let shift = place % CELLS_A_BYTE * CELL_BITS;
            let byte = &mut self.cells[place / CELLS_A_BYTE];
            *byte = (*byte & !(3 << shift)) | ((state as u8) << shift);
        }
    }

    /// The pattern of the safe square at a place, worked out cell by cell.
    #[inline(never)]
    pub(super) fn classify(&self, place: usize) -> Pattern {
        let ahead = (1..).map(|steps| self.state_at(place + steps));
        let behind = (1..).map(|steps| self.state_at(place - steps));
        classify(self.k, ahead, behind)
    }

    /// The same, but seldom worked out.
    #[inline(always)]
    pub(super) fn pattern(&mut self, place: usize) -> Pattern {
        let reach = self.k - 1;
        if reach > MOST_REMEMBERED_REACH {
            return self.classify(place);
        }
        let window = self.open_window(place, reach);
        if open_cells(window).count_ones() < self.k as u32 {
            return FREE;
        }
        let slot = (window.wrapping_mul(HASH_MULTIPLIER) >> (u64::BITS - MEMO_BITS)) as usize;
        if self.memo[slot] >> Pattern::BITS != window {
            self.memo[slot] = (window << Pattern::BITS) | u64::from(self.classify(place));
        }
        self.memo[slot] as Pattern
    }

    /// The cells within `reach` of a safe square, without those beyond a blocked one.
    #[inline(always)]
    fn open_window(&self, place: usize, reach: usize) -> u64 {
        let first = place - reach;
        let bytes = self.cells[first / CELLS_A_BYTE..].first_chunk().copied().unwrap_or_default();
        let cells = u64::from_le_bytes(bytes) >> (first % CELLS_A_BYTE * CELL_BITS);
        let centre = CELL_BITS * reach;
        let beyond_reach = 1 << (2 * centre + CELL_BITS);
        let blocked = (LOW_BITS & !open_cells(cells)) | beyond_reach;
        let blocked_behind = blocked & ((1 << centre) - 1);
        let blocked_ahead = blocked ^ blocked_behind;
        let before_blocked = (blocked_ahead - 1) & !blocked_ahead;
        let after_blocked = u64::MAX << (u64::BITS - blocked_behind.leading_zeros());
        // The square's own state is no part of its pattern.
        (cells & before_blocked & after_blocked) | (3 << centre)
    }
}

/// The low bit of each cell that is not blocked.
#[inline(always)]
fn open_cells(cells: u64) -> u64 {
    (cells | (cells >> 1)) & LOW_BITS
}
