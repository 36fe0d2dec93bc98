//! Arithmetic on a vector as *lanes*, one for each placement: of 32 bits with `WIDE`, and otherwise of 16.

use super::vector::Vector;

/// The bytes of a narrow and of a wide lane.
pub(super) const NARROW_BYTES: usize = 2;
pub(super) const WIDE_BYTES: usize = 4;

/// A vector with the low `lane_bytes` of `value(lane)` in each lane.
pub(super) fn from_fn<V: Vector>(lane_bytes: usize, value: impl Fn(usize) -> usize) -> V {
    V::from_bytes(|byte| value(byte / lane_bytes).to_le_bytes()[byte % lane_bytes])
}

/// Which lane [`Lanes::widened`] puts in one lane of one of its two vectors.
pub(super) fn lane_before_widening(lane_bytes: usize, vector: usize, lane: usize) -> usize {
    // Widening works within each 16 bytes, four lanes at a time.
    if lane_bytes == WIDE_BYTES { lane } else { lane / 4 * 8 + 4 * vector + lane % 4 }
}

pub(super) trait Lanes: Vector {
    /// The low bits of `value` in every lane.
    #[inline(always)]
    fn splat<const WIDE: bool>(value: u64) -> Self {
        if WIDE { Self::splat_32(value as i32) } else { Self::splat_16(value as i16) }
    }

    /// In each byte, the level of its lowest bit within its lane.
    #[inline(always)]
    fn byte_levels<const WIDE: bool>() -> Self {
        Self::splat::<WIDE>(u32::from_le_bytes([0, 8, 16, 24]).into())
    }

    #[inline(always)]
    fn add<const WIDE: bool>(self, other: Self) -> Self {
        if WIDE { self.add_32(other) } else { self.add_16(other) }
    }

    #[inline(always)]
    fn sub<const WIDE: bool>(self, other: Self) -> Self {
        if WIDE { self.sub_32(other) } else { self.sub_16(other) }
    }

    #[inline(always)]
    fn mul<const WIDE: bool>(self, other: Self) -> Self {
        if WIDE { self.mul_32(other) } else { self.mul_16(other) }
    }

    /// Each lane's cells, one row lower. A wide lane's highest row must be empty.
    #[inline(always)]
    fn lowered<const WIDE: bool>(self) -> Self {
        if WIDE { self.shift_down_32(1) } else { self.shift_down_16(1) }
    }

    /// All ones in each lane that is zero.
    #[inline(always)]
    fn where_zero<const WIDE: bool>(self) -> Self {
        if WIDE { self.equal_32(Self::zero()) } else { self.equal_16(Self::zero()) }
    }

    /// One, shifted up by each lane's level.
    #[inline(always)]
    fn bit<const WIDE: bool>(self) -> Self {
        if WIDE { self.bit_32() } else { self.bit_16() }
    }

    /// The bytes of each lane, each times its factor, added up.
    #[inline(always)]
    fn dot<const WIDE: bool>(self, factors: Self) -> Self {
        let pairs = self.dot_8(factors);
        if WIDE { pairs.dot_16(Self::splat_16(1)) } else { pairs }
    }

    /// The bytes of each lane, added up.
    #[inline(always)]
    fn total<const WIDE: bool>(self) -> Self {
        self.dot::<WIDE>(Self::splat_8(1))
    }

    /// The greatest byte of each lane, in all its bytes.
    #[inline(always)]
    fn greatest_byte<const WIDE: bool>(self) -> Self {
        const SWAP_BYTES: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];
        const SWAP_PAIRS: [u8; 16] = [2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13];
        let pairs = self.max_8(self.pick_8(Self::repeated(SWAP_BYTES)));
        if WIDE { pairs.max_8(pairs.pick_8(Self::repeated(SWAP_PAIRS))) } else { pairs }
    }

    /// The height of each lane's column, in all its bytes.
    #[inline(always)]
    fn heights<const WIDE: bool>(self) -> Self {
        let [low, high] = self.halves_looked_up(
            [0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4],
            [0, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8],
        );
        let within_byte = low.max_8(high);
        let levels_of_filled_bytes = Self::byte_levels::<WIDE>().only_where_8(within_byte);
        within_byte.add_8(levels_of_filled_bytes).greatest_byte::<WIDE>()
    }

    /// The cells below each lane's height, which [`Self::heights`] gives.
    #[inline(always)]
    fn cells_below<const WIDE: bool>(self) -> Self {
        let within_byte = self.sub_or_zero_8(Self::byte_levels::<WIDE>()).min_8(Self::splat_8(8));
        within_byte.looked_up([0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0])
    }

    /// For each byte, the sum of its set bits' places, counted from 1.
    #[inline(always)]
    fn places(self) -> Self {
        let [low, high] = self.halves_looked_up(
            [0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10],
            [0, 5, 6, 11, 7, 12, 13, 18, 8, 13, 14, 19, 15, 20, 21, 26],
        );
        low.add_8(high)
    }

    /// Narrow lanes as two vectors of wide ones, and wide lanes twice, with `high` in the upper half of
    /// each. Values must fit in 16 bits.
    #[inline(always)]
    fn widened<const WIDE: bool>(self, high: Self) -> [Self; 2] {
        if WIDE { [self | high.shift_up_32(16); 2] } else { [self.zip_low_16(high), self.zip_high_16(high)] }
    }
}

impl<V: Vector> Lanes for V {}
