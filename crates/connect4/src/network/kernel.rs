//! What the network asks of an instruction set, and the portable code for it.

use std::{
    array,
    ops::{BitAnd, BitOr},
};

use numerics::{InstructionSet, Portable};

use super::{
    COLUMNS,
    planes::{Columns, Sides},
};
use crate::layout::LANE_STRIDE;

pub(super) trait Kernel: InstructionSet {
    type Sides: Sides;

    /// A bit for each of the 16 columns that differs.
    fn differences(self, old: &Columns, new: &Columns) -> u16;
}

#[inline(always)]
pub(super) fn column_of(bits: u128, column: usize) -> u16 {
    (bits >> (LANE_STRIDE as usize * column)) as u16
}

/// A board for each side, in plain numbers.
#[derive(Clone, Copy)]
pub(super) struct Pair([u128; 2]);

impl BitAnd for Pair {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for Pair {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl Sides for Pair {
    #[inline(always)]
    fn of(boards: [u128; 2]) -> Self {
        Self(boards)
    }

    #[inline(always)]
    fn columns(self) -> Columns {
        array::from_fn(|index| column_of(self.0[index / COLUMNS], index % COLUMNS))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & Self(other.0.map(|board| !board))
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// A cell that leaves its column lands in the spare bits of another, where no line starts or passes.
    #[inline(always)]
    fn look(self, right: i32, up: i32) -> Self {
        let distance = (LANE_STRIDE as i32 * right + up).rem_euclid(u128::BITS as i32);
        Self(self.0.map(|board| board.rotate_right(distance as u32)))
    }
}

impl Kernel for Portable {
    type Sides = Pair;

    #[inline(always)]
    fn differences(self, old: &Columns, new: &Columns) -> u16 {
        old.iter().zip(new).rev().fold(0, |bits, (old, new)| bits << 1 | u16::from(old != new))
    }
}

/// NEON helps with the layers. A board fills one of its registers, so the portable code suits it.
#[cfg(target_arch = "aarch64")]
impl Kernel for numerics::Neon {
    type Sides = Pair;

    #[inline(always)]
    fn differences(self, old: &Columns, new: &Columns) -> u16 {
        Portable.differences(old, new)
    }
}
