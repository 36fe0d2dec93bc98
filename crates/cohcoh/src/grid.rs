//! What the two ways of storing a board have in common.

use search::{Move, Side};

use crate::Size;

/// The marbles on a board, with the cells that each side must avoid. Cells are numbered by rows.
///
/// A cell is *poisoned* for a side if its marble there would complete a line. Marbles are never
/// removed, so it stays poisoned until the other side fills it.
pub trait Grid: Clone + std::fmt::Debug + Send + Sync + 'static {
    /// What [`Grid::lift`] needs.
    type Undo;

    /// An empty board.
    fn new(size: Size) -> Self;

    /// Whose marble is on a cell.
    fn marble(&self, cell: usize) -> Option<Side>;

    /// Whether an empty cell is poisoned for `side`.
    fn is_poisoned(&self, cell: usize, side: Side) -> bool;

    /// How many empty cells are poisoned for each side.
    fn poisoned_counts(&self) -> [u32; 2];

    /// Appends the empty cells.
    fn empty_cells(&self, moves: &mut Vec<Move>);

    /// Puts a marble on an empty cell.
    fn put(&mut self, cell: usize, side: Side) -> Self::Undo;

    /// Takes back the last [`Grid::put`].
    fn lift(&mut self, cell: usize, side: Side, undo: Self::Undo);

    /// Names the position: exactly up to n = 8, and by a 128-bit hash beyond.
    fn key(&self) -> u128;
}

/// A key has two bits for each of this many cells.
const EXACT_KEY_CELLS: usize = 64;
/// The multiplier of the 128-bit PCG generator, which is known to mix well.
const HASH_MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

/// A marble's share of a position's key: a bit of its own on a small board, and else a Zobrist key.
#[inline]
pub(crate) fn marble_key(size: Size, cell: usize, side: Side) -> u128 {
    if size.cells() <= EXACT_KEY_CELLS { 1 << (2 * cell + side.index()) } else { zobrist_key(cell, side) }
}

/// Bits that look random, and belong to one marble.
#[inline]
pub(crate) fn zobrist_key(cell: usize, side: Side) -> u128 {
    let index = 2 * cell + side.index();
    let scramble = |bits: u128| (bits ^ (bits >> 64)).wrapping_mul(HASH_MULTIPLIER);
    scramble(scramble(scramble(index as u128 + 1)))
}
