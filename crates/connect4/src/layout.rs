//! Where the cells lie in a bitboard, and the operations on whole boards.
//!
//! Bit `column * (rows + 1) + row` is a cell, with row 0 at the bottom. The spare bit above each
//! column is never set, so a line that leaves by the top or the bottom breaks there. A step along
//! a line is a shift, and on a cylinder it is a rotation.

use crate::{Size, Wrap};

/// One of the three directions that lead to the next column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Direction {
    /// The distance in bits to the next cell.
    pub(crate) step: u32,
    pub(crate) wraps: bool,
    /// The cells from which four cells lead on in this direction.
    pub(crate) starts: u128,
}

/// The masks of one [`Size`] of board.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(crate) size: Size,
    pub(crate) stride: u32,
    pub(crate) bottom: u128,
    pub(crate) cells: u128,
    /// Rows 1, 3, 5 and so on, counted from 1 at the bottom.
    pub(crate) odd_rows: u128,
    pub(crate) directions: [Direction; 3],
}

/// A [`Layout`] known at run time, or at compile time so that its shifts become constants.
pub trait Shape: Copy + std::fmt::Debug + Send + Sync + 'static {
    /// The board's layout.
    fn layout(&self) -> &Layout;
}

impl Shape for Layout {
    #[inline(always)]
    fn layout(&self) -> &Layout {
        self
    }
}

/// The shape of [`Size::STANDARD`].
#[derive(Clone, Copy, Debug)]
pub struct Standard;

impl Shape for Standard {
    #[inline(always)]
    fn layout(&self) -> &Layout {
        const { &Layout::new(Size::STANDARD) }
    }
}

impl Layout {
    /// The layout of a board.
    pub const fn new(size: Size) -> Self {
        let stride = size.rows + 1;
        let bottom = ((1 << (size.cols * stride)) - 1) / ((1 << stride) - 1);
        let column = (1u128 << size.rows) - 1;
        let cells = bottom * column;
        let rows_wrap = !matches!(size.wrap, Wrap::No);
        let diagonals_wrap = matches!(size.wrap, Wrap::Yes);
        let (all, left) = (bottom, bottom >> (3 * stride));
        let (row_starts, diagonal_starts) =
            (if rows_wrap { all } else { left }, if diagonals_wrap { all } else { left });
        Self {
            size,
            stride,
            bottom,
            cells,
            odd_rows: bottom * (column & 0x5555),
            directions: [
                Direction { step: stride, wraps: rows_wrap, starts: row_starts * column },
                Direction {
                    step: stride + 1,
                    wraps: diagonals_wrap,
                    starts: diagonal_starts * (column >> 3),
                },
                Direction {
                    step: stride - 1,
                    wraps: diagonals_wrap,
                    starts: diagonal_starts * (column & !7),
                },
            ],
        }
    }

    /// The lowest empty cell of each column that has one.
    #[inline(always)]
    pub(crate) fn playable(&self, occupied: u128) -> u128 {
        (occupied + self.bottom) & self.cells
    }

    /// The cells higher than some cell of `marked` in the same column.
    #[inline(always)]
    pub(crate) fn above(&self, marked: u128) -> u128 {
        let capped = marked | self.bottom << self.size.rows;
        self.cells & !(capped ^ (capped - self.bottom))
    }

    /// Sets each cell whose neighbour `steps` cells along `direction` is set in `bits`.
    #[inline(always)]
    pub(crate) fn look(&self, bits: u128, direction: Direction, steps: i32) -> u128 {
        let length = self.size.cols * self.stride;
        let distance = direction.step * steps.unsigned_abs();
        let rotated = |by: u32| bits >> by | bits << (length - by);
        let moved = match (direction.wraps, steps > 0) {
            (false, true) => bits >> distance,
            (false, false) => bits << distance,
            (true, true) => rotated(distance),
            (true, false) => rotated(length - distance),
        };
        moved & ((1 << length) - 1)
    }

    /// The cells, empty or not, that make four in a row with three of `stones`.
    #[inline(always)]
    pub(crate) fn threats(&self, stones: u128) -> u128 {
        let [across, rising, falling] = self.directions;
        let upward = stones << 1 & stones << 2 & stones << 3;
        let sideways = self.threats_along(stones, across)
            | self.threats_along(stones, rising)
            | self.threats_along(stones, falling);
        (upward | sideways) & self.cells
    }

    #[inline(always)]
    fn threats_along(&self, stones: u128, direction: Direction) -> u128 {
        let (ahead, behind) = (self.look(stones, direction, 1), self.look(stones, direction, -1));
        let two_ahead = ahead & self.look(stones, direction, 2);
        let two_behind = behind & self.look(stones, direction, -2);
        two_ahead & (behind | self.look(stones, direction, 3))
            | two_behind & (ahead | self.look(stones, direction, -3))
    }
}
