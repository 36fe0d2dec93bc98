//! What the kernel asks of a processor's vectors. A method's number is the bits of the parts it works on.

use std::{
    fmt::Debug,
    ops::{BitAnd, BitOr, BitXor},
};

use super::batch::Batches;

pub(super) trait Vector:
    Copy + Debug + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + 'static
{
    const BYTES: usize = size_of::<Self>();

    fn batches() -> &'static Batches<Self>;
    /// Needs no instruction of the processor's.
    fn from_bytes(byte: impl Fn(usize) -> u8) -> Self;

    fn splat_32(value: i32) -> Self;
    /// The same 16 bytes again and again.
    fn repeated(bytes: [u8; 16]) -> Self;
    /// Whether any bit is set.
    fn any(self) -> bool;
    fn without(self, other: Self) -> Self;

    fn add_8(self, other: Self) -> Self;
    fn sub_8(self, other: Self) -> Self;
    /// These three take their bytes as unsigned.
    fn sub_or_zero_8(self, other: Self) -> Self;
    fn min_8(self, other: Self) -> Self;
    fn max_8(self, other: Self) -> Self;
    /// Zero where `other`, which is not negative, is.
    fn only_where_8(self, other: Self) -> Self;
    /// For each byte of `indexes`, which is below 16, that byte of the 16 around it.
    fn pick_8(self, indexes: Self) -> Self;
    /// Unsigned bytes times signed ones, added in pairs.
    fn dot_8(self, factors: Self) -> Self;

    fn add_16(self, other: Self) -> Self;
    fn sub_16(self, other: Self) -> Self;
    fn mul_16(self, other: Self) -> Self;
    /// These two take their parts as unsigned.
    fn sub_or_zero_16(self, other: Self) -> Self;
    fn max_16(self, other: Self) -> Self;
    fn shift_down_16(self, bits: i32) -> Self;
    /// One, shifted up by each part.
    fn bit_16(self) -> Self;
    /// All ones where they are equal.
    fn equal_16(self, other: Self) -> Self;
    /// Signed products, added in pairs.
    fn dot_16(self, factors: Self) -> Self;
    /// Of each 16 bytes, the parts of the low half in turn with those of `other`; and those of the high half.
    fn zip_low_16(self, other: Self) -> Self;
    fn zip_high_16(self, other: Self) -> Self;

    fn add_32(self, other: Self) -> Self;
    fn sub_32(self, other: Self) -> Self;
    fn mul_32(self, other: Self) -> Self;
    /// These take their parts as signed.
    fn max_32(self, other: Self) -> Self;
    fn shift_up_32(self, bits: i32) -> Self;
    fn shift_down_32(self, bits: i32) -> Self;
    fn bit_32(self) -> Self;
    fn equal_32(self, other: Self) -> Self;
    fn greater_32(self, other: Self) -> Self;
    fn greatest_32(self) -> i32;

    #[inline(always)]
    fn splat_16(value: i16) -> Self {
        Self::splat_32((u32::from(value as u16) * 0x0001_0001) as i32)
    }

    #[inline(always)]
    fn splat_8(value: i8) -> Self {
        Self::splat_32(i32::from_le_bytes([value as u8; 4]))
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat_32(0)
    }

    /// The table's entry for each byte.
    #[inline(always)]
    fn looked_up(self, table: [u8; 16]) -> Self {
        Self::repeated(table).pick_8(self)
    }

    /// The entries of one table for the low four bits of each byte, and of another for the high four.
    #[inline(always)]
    fn halves_looked_up(self, low: [u8; 16], high: [u8; 16]) -> [Self; 2] {
        let four_bits = Self::splat_8(0b1111);
        [(self & four_bits).looked_up(low), (self.shift_down_16(4) & four_bits).looked_up(high)]
    }

    /// The set bits of each byte.
    #[inline(always)]
    fn ones(self) -> Self {
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let [low, high] = self.halves_looked_up(COUNTS, COUNTS);
        low.add_8(high)
    }
}

/// Defines methods, each by an expression of intrinsics whose vectors are taken as plain bytes.
macro_rules! by_intrinsics {
    ($($method:ident($own:ident $(, $other:ident)? $(; $bits:ident)?) = $work:expr;)+) => {$(
        #[inline(always)]
        #[allow(clippy::missing_transmute_annotations, clippy::useless_transmute)]
        fn $method(self $(, $other: Self)? $(, $bits: i32)?) -> Self {
            // SAFETY: see the top of the file that asks for this.
            unsafe {
                let $own = std::mem::transmute(self.0);
                $(let $other = std::mem::transmute($other.0);)?
                Self(std::mem::transmute($work))
            }
        }
    )+};
}

/// Defines a type of vector with its bitwise operators, given their intrinsics.
macro_rules! vector_type {
    ($name:ident($register:ty), $and:ident, $or:ident, $xor:ident) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) struct $name($register);

        impl std::ops::BitAnd for $name {
            type Output = Self;
            by_intrinsics!(bitand(a, b) = $and(a, b););
        }

        impl std::ops::BitOr for $name {
            type Output = Self;
            by_intrinsics!(bitor(a, b) = $or(a, b););
        }

        impl std::ops::BitXor for $name {
            type Output = Self;
            by_intrinsics!(bitxor(a, b) = $xor(a, b););
        }
    };
}

/// Defines the methods of [`Vector`] that are the same for every type.
macro_rules! common_methods {
    ($name:ident) => {
        #[inline(always)]
        fn batches() -> &'static super::batch::Batches<Self> {
            static BATCHES: std::sync::OnceLock<super::batch::Batches<$name>> = std::sync::OnceLock::new();
            BATCHES.get_or_init(super::batch::Batches::new)
        }

        fn from_bytes(byte: impl Fn(usize) -> u8) -> Self {
            let bytes: [u8; size_of::<$name>()] = std::array::from_fn(byte);
            // SAFETY: both types are the same bytes of plain data.
            unsafe { std::mem::transmute(bytes) }
        }

        #[inline(always)]
        fn splat_32(value: i32) -> Self {
            // SAFETY: as above.
            unsafe { std::mem::transmute([value; size_of::<$name>() / 4]) }
        }

        #[inline(always)]
        fn repeated(bytes: [u8; 16]) -> Self {
            // SAFETY: as above.
            unsafe { std::mem::transmute([bytes; size_of::<$name>() / 16]) }
        }
    };
}

pub(super) use {by_intrinsics, common_methods, vector_type};
