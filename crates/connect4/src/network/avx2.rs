//! The network's boards with AVX2. A register holds a board for each side, a column to a lane.
//!
//! [`Both`] is used only under [`Avx2`], which cannot be made unless the processor has the instructions,
//! and every `transmute` here is between plain numbers of the same size. That makes each `unsafe` sound.
#![allow(unsafe_code, clippy::missing_transmute_annotations)]

use std::{
    arch::x86_64::*,
    mem::transmute,
    ops::{BitAnd, BitOr},
};

use numerics::{Avx2, Avx512};

use super::{
    COLUMNS,
    kernel::Kernel,
    planes::{Columns, Sides},
};

#[derive(Clone, Copy)]
pub(super) struct Both(__m256i);

macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: see the top of the file.
        unsafe { $call }
    };
}

impl BitAnd for Both {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_and_si256(self.0, other.0)))
    }
}

impl BitOr for Both {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_or_si256(self.0, other.0)))
    }
}

impl Sides for Both {
    #[inline(always)]
    fn of(boards: [u128; 2]) -> Self {
        Self(intrinsic!(transmute(boards)))
    }

    #[inline(always)]
    fn columns(self) -> Columns {
        intrinsic!(transmute(self.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Self(intrinsic!(_mm256_permute4x64_epi64::<0b01_00_11_10>(self.0)))
    }

    #[inline(always)]
    fn look(self, right: i32, up: i32) -> Self {
        const BYTES_IN_ORDER: u128 = 0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100;
        let order = BYTES_IN_ORDER.rotate_right(u16::BITS * right.rem_euclid(COLUMNS as i32) as u32);
        let turned = intrinsic!(_mm256_shuffle_epi8(self.0, Self::of([order; 2]).0));
        let rows = intrinsic!(_mm_cvtsi32_si128(up.abs()));
        Self(intrinsic!(if up > 0 { _mm256_srl_epi16(turned, rows) } else { _mm256_sll_epi16(turned, rows) }))
    }
}

impl Kernel for Avx2 {
    type Sides = Both;

    #[inline(always)]
    fn differences(self, old: &Columns, new: &Columns) -> u16 {
        let same = intrinsic!(_mm256_cmpeq_epi16(transmute(*old), transmute(*new)));
        let [first, second]: [__m128i; 2] = intrinsic!(transmute(same));
        !intrinsic!(_mm_movemask_epi8(_mm_packs_epi16(first, second))) as u16
    }
}

/// Its wider registers help with the layers. The boards stay in AVX2's.
impl Kernel for Avx512 {
    type Sides = Both;

    #[inline(always)]
    fn differences(self, old: &Columns, new: &Columns) -> u16 {
        self.avx2().differences(old, new)
    }
}
