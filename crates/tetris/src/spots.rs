//! Where shifts and turns can take a piece before it drops, as a set of bits.

use std::iter;

use crate::{
    board::{Board, WIDTH},
    piece::{CELLS, Piece, TURNS},
    rules::{Falling, Rules},
};

/// More than the board's columns, so that a shift never carries a spot into another orientation.
const BITS_PER_TURN: usize = 16;

/// A set of spots. A spot is an orientation and a column in the entry row, and its index is its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spots(u64);

impl Spots {
    pub(crate) const NONE: Self = Self(0);
    /// Every index is below this.
    pub(crate) const INDEXES: usize = TURNS * BITS_PER_TURN;
    /// The most that a shape has between the walls.
    pub(crate) const MOST: usize = 34;

    #[inline(always)]
    pub(crate) fn index(piece: Piece, column: usize) -> usize {
        BITS_PER_TURN * piece.turns() + column
    }

    /// The piece in the entry row at one spot.
    #[inline(always)]
    pub(crate) fn piece_at(index: usize, shape: usize, rules: Rules) -> Falling {
        let piece = Piece::new(shape, index / BITS_PER_TURN);
        Falling { piece, column: index % BITS_PER_TURN, top: rules.entry() }
    }

    /// Every spot of a shape that lies between the walls.
    #[inline(always)]
    pub(crate) fn all(shape: usize) -> Self {
        let mut bits = 0;
        for piece in Piece::orientations(shape) {
            let columns = WIDTH + 1 - piece.width();
            bits |= ((1 << columns) - 1) << Self::index(piece, 0);
        }
        Self(bits)
    }

    /// Those that lie clear of the stack.
    #[inline(always)]
    pub(crate) fn free(shape: usize, board: &Board, rules: Rules) -> Self {
        let all = Self::all(shape);
        if board.top() + CELLS <= rules.entry() {
            return all;
        }
        let mut free = Self::NONE;
        for index in all.indexes() {
            if Self::piece_at(index, shape, rules).fitting(board).is_some() {
                free.insert(index);
            }
        }
        free
    }

    /// Those of these spots that shifts and turns reach from the one at `index`, by a flood fill.
    #[inline(always)]
    pub(crate) fn reached_from(self, shape: usize, index: usize) -> Self {
        let last_turn = BITS_PER_TURN * (Piece::orientations(shape).count() - 1);
        let mut reached = self.0 & (1 << index);
        let mut before = 0;
        while reached != before {
            before = reached;
            let shifted = (reached << 1) | (reached >> 1);
            let turned = (reached << BITS_PER_TURN) | (reached >> last_turn);
            reached |= self.0 & (shifted | turned);
        }
        Self(reached)
    }

    /// Those that a piece which has just entered can reach.
    #[inline(always)]
    pub(crate) fn around(entered: Falling, board: &Board, rules: Rules) -> Self {
        let shape = entered.piece.shape();
        let free = Self::free(shape, board, rules);
        if free == Self::all(shape) {
            return free;
        }
        free.reached_from(shape, Self::index(entered.piece, entered.column))
    }

    /// Whether the piece's orientation and column are one of them.
    #[inline(always)]
    pub(crate) fn has(self, falling: Falling) -> bool {
        (self.0 >> Self::index(falling.piece, falling.column)) & 1 == 1
    }

    /// Adds a spot, and says whether it is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, index: usize) -> bool {
        let is_new = self.0 & (1 << index) == 0;
        self.0 |= 1 << index;
        is_new
    }

    /// From the lowest up.
    #[inline(always)]
    pub(crate) fn indexes(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        iter::from_fn(move || {
            if bits == 0 {
                return None;
            }
            let index = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(index)
        })
    }
}

/// Where a piece that has just entered can come to rest, if it is steered and then dropped.
#[inline(always)]
pub(crate) fn straight_drops(entered: Falling, board: &Board, rules: Rules) -> impl Iterator<Item = Falling> {
    let shape = entered.piece.shape();
    let spots = Spots::around(entered, board, rules);
    spots.indexes().map(
        #[inline(always)]
        move |index| Spots::piece_at(index, shape, rules).dropped(board),
    )
}
