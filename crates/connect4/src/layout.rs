//! Where the cells lie in a bitboard, and the operations on whole boards.
//!
//! Bit `column * stride + row` is a cell, with row 0 at the bottom. The spare bit above each
//! column is never set, so a line that leaves by the top or the bottom breaks there. A step along
//! a line is a shift, and on a cylinder it is a rotation.

use crate::{Size, Wrap, bits::Bits};

/// One of the three directions that lead to the next column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Direction {
    /// The distance in bits to the next cell.
    step: u32,
    wraps: bool,
    /// The cells from which four cells lead on in this direction.
    starts: u128,
    /// The cells that lie on such a line.
    pub(crate) covered: u128,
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
    /// The lower cell of each pair, when a column's cells are paired from the top.
    pub(crate) lower_cells: u128,
    pub(crate) directions: [Direction; 3],
    /// For each bit, the rows and diagonals of four through its cell.
    pub(crate) lines_through: [u8; 128],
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

/// The shape of [`Size::CLASSIC`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Classic;

impl Shape for Classic {
    #[inline(always)]
    fn layout(&self) -> &Layout {
        const { &Layout::new(Size::CLASSIC) }
    }
}

/// Lines of four in one direction, each marked by its first cell.
pub(crate) struct Lines<B> {
    /// Those with a stone of the side.
    pub(crate) with_any: B,
    /// Those with two or more.
    pub(crate) with_two: B,
}

impl Layout {
    /// The layout of a board.
    pub const fn new(size: Size) -> Self {
        // Eight tall columns get 16 bits each: a rotation is then the processor's own, and a column a vector lane.
        let stride = if size.cols == 8 && size.rows > 7 { 16 } else { size.rows + 1 };
        let length = size.cols * stride;
        let bottom = (u128::MAX >> (128 - length)) / ((1 << stride) - 1);
        let column = (1u128 << size.rows) - 1;
        let (rows_wrap, diagonals_wrap) = (!matches!(size.wrap, Wrap::No), matches!(size.wrap, Wrap::Yes));
        let left = bottom >> (3 * stride);
        let (row_starts, diagonal_starts) =
            (if rows_wrap { bottom } else { left }, if diagonals_wrap { bottom } else { left });
        let mut directions = [
            Direction { step: stride, wraps: rows_wrap, starts: row_starts * column, covered: 0 },
            Direction {
                step: stride + 1,
                wraps: diagonals_wrap,
                starts: diagonal_starts * (column >> 3),
                covered: 0,
            },
            Direction {
                step: stride - 1,
                wraps: diagonals_wrap,
                starts: diagonal_starts * (column & !7),
                covered: 0,
            },
        ];
        let (mut lines_through, mut index) = ([0; 128], 0);
        while index < 3 * 4 * length {
            let (direction, along, start) =
                (&mut directions[(index % 3) as usize], index / 3 % 4, index / 12);
            if direction.starts >> start & 1 == 1 {
                let cell = (start + along * direction.step) % length;
                direction.covered |= 1 << cell;
                lines_through[cell as usize] += 1;
            }
            index += 1;
        }
        let odd_rows = bottom * (column & 0x5555);
        let lower_cells = if size.rows.is_multiple_of(2) { odd_rows } else { (bottom * column) ^ odd_rows };
        Self {
            size,
            stride,
            bottom,
            cells: bottom * column,
            odd_rows,
            lower_cells,
            directions,
            lines_through,
        }
    }

    /// The lowest empty cell of each column that has one.
    #[inline(always)]
    pub(crate) fn playable<B: Bits>(&self, occupied: B) -> B {
        occupied.plus(B::of(self.bottom)) & B::of(self.cells)
    }

    /// The cells higher than some cell of `marked` in the same column.
    #[inline(always)]
    pub(crate) fn above<B: Bits>(&self, marked: B) -> B {
        let capped = marked | B::of(self.bottom << self.size.rows);
        B::of(self.cells) & !(capped ^ capped.minus(B::of(self.bottom)))
    }

    /// Sets each cell whose neighbour `steps` cells along `direction` is set in `bits`.
    #[inline(always)]
    pub(crate) fn look<B: Bits>(&self, bits: B, direction: Direction, steps: i32) -> B {
        let length = self.size.cols * self.stride;
        let distance = direction.step * steps.unsigned_abs();
        let by = if steps > 0 { distance } else { length - distance };
        match (direction.wraps, steps > 0) {
            // Turning whole columns first lets the three directions share that work.
            (true, _) if self.stride == 16 => {
                let by = (16 * steps).rem_euclid(128) as u32;
                (bits >> by | bits << (128 - by)).nudged((16 - direction.step as i32) * steps)
            }
            (false, true) => bits >> distance,
            (false, false) => bits << distance,
            (true, _) => (bits >> by | bits << (length - by)) & B::of(u128::MAX >> (128 - length)),
        }
    }

    /// The cells, empty or not, that make four in a row with three of `stones`.
    #[inline(always)]
    pub(crate) fn threats<B: Bits>(&self, stones: B) -> B {
        // The directions are written out, since in a loop their shifts would not become constants.
        let [across, rising, falling] = self.directions;
        let upward = match self.stride {
            16 => stones.nudged(1) & stones.nudged(2) & stones.nudged(3),
            _ => stones << 1 & stones << 2 & stones << 3,
        };
        let sideways = self.threats_along(stones, across)
            | self.threats_along(stones, rising)
            | self.threats_along(stones, falling);
        (upward | sideways) & B::of(self.cells)
    }

    #[inline(always)]
    fn threats_along<B: Bits>(&self, stones: B, direction: Direction) -> B {
        let (ahead, behind) = (self.look(stones, direction, 1), self.look(stones, direction, -1));
        let two_ahead = ahead & self.look(stones, direction, 2);
        let two_behind = behind & self.look(stones, direction, -2);
        two_ahead & (behind | self.look(stones, direction, 3))
            | two_behind & (ahead | self.look(stones, direction, -3))
    }

    /// The first cell of each four in a row within `cells`.
    #[inline(always)]
    pub(crate) fn fours<B: Bits>(&self, cells: B) -> B {
        let ([across, rising, falling], upward) = (self.directions, cells & cells >> 1);
        upward & upward >> 2
            | self.fours_along(cells, across)
            | self.fours_along(cells, rising)
            | self.fours_along(cells, falling)
    }

    #[inline(always)]
    fn fours_along<B: Bits>(&self, cells: B, direction: Direction) -> B {
        let pairs = cells & self.look(cells, direction, 1);
        pairs & self.look(pairs, direction, 2)
    }

    #[inline(always)]
    pub(crate) fn lines<B: Bits>(&self, stones: B, direction: Direction) -> Lines<B> {
        let next = self.look(stones, direction, 1);
        let (near_any, near_both) = (stones | next, stones & next);
        let (far_any, far_both) = (self.look(near_any, direction, 2), self.look(near_both, direction, 2));
        Lines {
            with_any: near_any | far_any,
            with_two: (near_both | far_both | near_any & far_any) & B::of(direction.starts),
        }
    }

    /// Tomorrow's threats: for each side, the lines in `direction` with two or more of its stones
    /// and none of the other's.
    #[inline(always)]
    pub(crate) fn open_pairs<B: Bits>(&self, [one, other]: [B; 2], direction: Direction) -> [B; 2] {
        let (one, other) = (self.lines(one, direction), self.lines(other, direction));
        [one.with_two & !other.with_any, other.with_two & !one.with_any]
    }

    /// The moves that neither ignore one of `threats` nor play right under one.
    #[inline(always)]
    pub(crate) fn safe_moves<B: Bits>(&self, occupied: B, threats: B) -> B {
        let playable = self.playable(occupied);
        let forced = playable & threats;
        let at_most_one = (forced & forced.minus(B::of(1))).if_empty();
        (forced | playable & forced.if_empty()) & at_most_one & !(threats >> 1)
    }
}
