//! Where the cells lie in a bitboard, and the operations on whole boards.
//!
//! Bit `column * stride + row` is a cell, with row 0 at the bottom. The spare bit above each
//! column is never set, so a line that leaves by the top or the bottom breaks there. A step along
//! a line is a shift, and on a cylinder it is a rotation.

use crate::{
    Size, Wrap,
    bits::{Bits, MOST_BITS},
};

/// A tall column gets two bytes if eight such hold the board: a column is then a vector lane, and on
/// eight columns a rotation is the processor's own.
pub(crate) const LANE_STRIDE: u32 = 16;
/// A short column of a cylinder gets one byte, so that a vector can turn it in one step.
const BYTE_STRIDE: u32 = 8;
/// A line reaches so many cells from one of its own.
const REACH: i32 = 3;

/// One of the three directions that lead to the next column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Direction {
    /// The rows that it climbs with each column.
    pub(crate) slope: i32,
    wraps: bool,
    /// The cells from which four cells lead on in this direction.
    pub(crate) starts: u128,
    /// The cells that lie on such a line.
    pub(crate) covered: u128,
}

impl Direction {
    /// Also counts each line in the `lines_through` of its cells.
    const fn new(
        size: Size,
        bottom: u128,
        stride: u32,
        slope: i32,
        lines_through: &mut [u8; MOST_BITS],
    ) -> Self {
        let wraps = if slope == 0 { !matches!(size.wrap, Wrap::No) } else { matches!(size.wrap, Wrap::Yes) };
        let column = (1u128 << size.rows) - 1;
        let start_rows = match slope {
            0 => column,
            1 => column >> REACH,
            _ => column >> REACH << REACH,
        };
        // A line that does not wrap cannot start in the last three columns.
        let start_columns = if wraps { bottom } else { bottom >> (REACH as u32 * stride) };
        let mut direction = Self { slope, wraps, starts: start_columns * start_rows, covered: 0 };
        let mut starts = direction.starts;
        while starts != 0 {
            let start = starts.trailing_zeros();
            starts &= starts - 1;
            let mut along = 0;
            while along < 4 {
                let cell = (start + along * direction.step(stride)) % (size.cols * stride);
                direction.covered |= 1 << cell;
                lines_through[cell as usize] += 1;
                along += 1;
            }
        }
        direction
    }

    /// The distance in bits to the next cell.
    #[inline(always)]
    const fn step(self, stride: u32) -> u32 {
        stride.wrapping_add_signed(self.slope)
    }
}

/// For each number of columns from −3 to 3, where each of a vector's 16 bytes finds the column that
/// lies so far to its right. A number above 127 stands for none.
type ByteOrders = [u128; 2 * REACH as usize + 1];

const fn byte_orders(cols: u32, stride: u32, wraps: bool) -> ByteOrders {
    let column_bytes = (stride / u8::BITS) as i32;
    let used_bytes = cols as i32 * column_bytes;
    // The bytes hold one board of tall columns, or two of short ones.
    let board_bytes = if stride == LANE_STRIDE { 16 } else { 8 };
    let mut orders = [0; _];
    let mut index = 0;
    while index < orders.len() {
        let mut order = [u8::MAX; 16];
        let mut byte = 0;
        while byte < order.len() as i32 {
            let within_board = byte % board_bytes;
            let source = within_board + (index as i32 - REACH) * column_bytes;
            if within_board < used_bytes && (wraps || 0 <= source && source < used_bytes) {
                order[byte as usize] = (byte - within_board + source.rem_euclid(used_bytes)) as u8;
            }
            byte += 1;
        }
        orders[index] = u128::from_le_bytes(order);
        index += 1;
    }
    orders
}

const fn stride_of(size: Size) -> u32 {
    let tightest = size.rows + 1;
    if size.cols > 8 {
        tightest
    } else if size.cols * tightest > u64::BITS {
        LANE_STRIDE
    } else if tightest <= BYTE_STRIDE && !matches!(size.wrap, Wrap::No) {
        BYTE_STRIDE
    } else {
        tightest
    }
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
    directions: [Direction; 3],
    /// Along rows, and along diagonals. They mean something only if [`Self::has_whole_bytes`].
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    byte_orders: [ByteOrders; 2],
    /// For each bit, the rows and diagonals of four through its cell.
    pub(crate) lines_through: [u8; MOST_BITS],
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
pub struct Classic;

impl Shape for Classic {
    #[inline(always)]
    fn layout(&self) -> &Layout {
        const { &Layout::new(Size::CLASSIC) }
    }
}

/// Lines of four in one direction, each marked by its first cell.
struct Lines<B> {
    /// Those with a stone of the side.
    with_any: B,
    /// Those with two or more.
    with_two: B,
}

impl Layout {
    /// The layout of a board.
    pub const fn new(size: Size) -> Self {
        let stride = stride_of(size);
        let bottom = (u128::MAX >> (u128::BITS - size.cols * stride)) / ((1 << stride) - 1);
        let column = (1u128 << size.rows) - 1;

        let mut lines_through = [0; MOST_BITS];
        let across = Direction::new(size, bottom, stride, 0, &mut lines_through);
        let rising = Direction::new(size, bottom, stride, 1, &mut lines_through);
        let falling = Direction::new(size, bottom, stride, -1, &mut lines_through);

        let odd_rows = bottom * (column & 0x5555);
        let lower_cells = if size.rows.is_multiple_of(2) { odd_rows } else { (bottom * column) ^ odd_rows };
        Self {
            size,
            stride,
            bottom,
            cells: bottom * column,
            odd_rows,
            lower_cells,
            directions: [across, rising, falling],
            byte_orders: [
                byte_orders(size.cols, stride, across.wraps),
                byte_orders(size.cols, stride, rising.wraps),
            ],
            lines_through,
        }
    }

    /// How many bits a bitboard needs.
    #[inline(always)]
    pub(crate) fn bits(&self) -> u32 {
        self.size.cols * self.stride
    }

    /// Whether each column is one byte of a narrow board, or two of a wide one.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub(crate) fn has_whole_bytes(&self) -> bool {
        self.stride == if self.bits() <= u64::BITS { BYTE_STRIDE } else { LANE_STRIDE }
    }

    /// The bits of a column in a key.
    #[inline(always)]
    pub(crate) fn key_stride(&self) -> u32 {
        if self.size.cols == 8 && self.size.rows > 7 { LANE_STRIDE } else { self.size.rows + 1 }
    }

    /// Takes out the room between the columns that is only there for vectors. Keys seed the levels'
    /// mistakes and decide what a table forgets, so they must not depend on that.
    #[inline(always)]
    pub(crate) fn as_key(&self, bits: u128) -> u128 {
        let key_stride = self.key_stride();
        if self.stride == key_stride {
            return bits;
        }
        let first_column = (1 << key_stride) - 1;
        let moved = |column| (bits >> (column * self.stride) & first_column) << (column * key_stride);
        (0..self.size.cols).map(moved).sum()
    }

    /// Along rows, rising and falling. The slopes are repeated here so that they become constants.
    #[inline(always)]
    pub(crate) fn directions(&self) -> [Direction; 3] {
        let [across, rising, falling] = self.directions;
        [
            Direction { slope: 0, ..across },
            Direction { slope: 1, ..rising },
            Direction { slope: -1, ..falling },
        ]
    }

    /// The order of a vector's bytes that moves whole columns as [`Self::look`] does.
    #[inline(always)]
    #[cfg(target_arch = "x86_64")]
    pub(crate) fn byte_order(&self, direction: Direction, steps: i32) -> u128 {
        self.byte_orders[usize::from(direction.slope != 0)][(steps + REACH) as usize]
    }

    /// The cells of a column.
    pub(crate) fn column(&self, column: u32) -> u128 {
        ((1 << self.size.rows) - 1) << (column * self.stride)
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
        bits.looking(self, direction, steps)
    }

    /// [`Self::look`] by shifts, which suits every layout.
    #[inline(always)]
    pub(crate) fn shifted<B: Bits>(&self, bits: B, direction: Direction, steps: i32) -> B {
        let distance = direction.step(self.stride) * steps.unsigned_abs();
        if !direction.wraps {
            return if steps > 0 { bits >> distance } else { bits << distance };
        }
        if self.bits() == u128::BITS {
            // Turning whole columns first lets the three directions share that work.
            let by = (LANE_STRIDE as i32 * steps).rem_euclid(u128::BITS as i32) as u32;
            let turned = bits >> by | bits << (u128::BITS - by);
            return turned.nudged(-direction.slope * steps);
        }
        let length = self.bits();
        let by = if steps > 0 { distance } else { length - distance };
        (bits >> by | bits << (length - by)) & B::of(u128::MAX >> (u128::BITS - length))
    }

    /// The cells, empty or not, that make four in a row with three of `stones`.
    #[inline(always)]
    pub(crate) fn threats<B: Bits>(&self, stones: B) -> B {
        // The directions are written out, since in a loop their shifts would not become constants.
        let [across, rising, falling] = self.directions();
        let upward = if self.stride == LANE_STRIDE {
            stones.nudged(1) & stones.nudged(2) & stones.nudged(3)
        } else {
            stones << 1 & stones << 2 & stones << 3
        };
        let sideways = self.threats_along(stones, across)
            | self.threats_along(stones, rising)
            | self.threats_along(stones, falling);
        (upward | sideways) & B::of(self.cells)
    }

    #[inline(always)]
    fn threats_along<B: Bits>(&self, stones: B, direction: Direction) -> B {
        let ahead = self.look(stones, direction, 1);
        let behind = self.look(stones, direction, -1);
        let two_ahead = ahead & self.look(stones, direction, 2);
        let two_behind = behind & self.look(stones, direction, -2);
        two_ahead & (behind | self.look(stones, direction, 3))
            | two_behind & (ahead | self.look(stones, direction, -3))
    }

    /// The first cell of each four in a row within `cells`.
    #[inline(always)]
    pub(crate) fn fours<B: Bits>(&self, cells: B) -> B {
        let [across, rising, falling] = self.directions();
        let upward_pairs = cells & cells >> 1;
        upward_pairs & upward_pairs >> 2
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
    fn lines<B: Bits>(&self, stones: B, direction: Direction) -> Lines<B> {
        let next = self.look(stones, direction, 1);
        // A line is a near pair of cells and a far one.
        let near_any = stones | next;
        let near_both = stones & next;
        let far_any = self.look(near_any, direction, 2);
        let far_both = self.look(near_both, direction, 2);
        Lines {
            with_any: near_any | far_any,
            with_two: (near_both | far_both | near_any & far_any) & B::of(direction.starts),
        }
    }

    /// Tomorrow's threats: for each side, the lines in `direction` with two or more of its stones
    /// and none of the other's.
    #[inline(always)]
    pub(crate) fn open_pairs<B: Bits>(&self, [one, other]: [B; 2], direction: Direction) -> [B; 2] {
        let one = self.lines(one, direction);
        let other = self.lines(other, direction);
        [one.with_two & !other.with_any, other.with_two & !one.with_any]
    }

    /// The moves that neither ignore one of `threats` nor play right under one.
    #[inline(always)]
    pub(crate) fn safe_moves<B: Bits>(&self, occupied: B, threats: B) -> B {
        let playable = self.playable(occupied);
        let forced = playable & threats;
        let at_most_one = (forced ^ forced.lowest()).if_empty();
        let candidates = forced | playable & forced.if_empty();
        candidates & at_most_one & !(threats >> 1)
    }
}
