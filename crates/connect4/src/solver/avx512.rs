//! The AVX-512 register, and the search of wide boards compiled for processors that have it.
//!
//! [`Zmm`] is used only under [`Avx512`], which cannot be made unless the processor has the
//! instructions. That is what makes each `unsafe` here sound.
#![allow(unsafe_code)]

use std::{arch::x86_64::*, mem::transmute};

use search::Stopped;

use super::{
    node::Node,
    packed::{Packed, Register, words_of},
    worker::{Children, Kernel, Worker},
};
use crate::{Shape, bits::Word};

#[derive(Clone, Copy)]
pub(crate) struct Zmm(__m512i);

macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: see the top of the file.
        Zmm(unsafe { $call })
    };
}

impl Register for Zmm {
    const BYTES: usize = size_of::<Self>();

    #[inline(always)]
    fn of(block: u128) -> Self {
        intrinsic!(_mm512_broadcast_i32x4(transmute::<u128, __m128i>(block)))
    }

    #[inline(always)]
    fn of_boards<W: Word>(next: impl FnMut() -> W) -> Self {
        intrinsic!(transmute::<[u64; 8], __m512i>(words_of(next)))
    }

    #[inline(always)]
    fn load<W: Word>(boards: &[W]) -> Self {
        intrinsic!(_mm512_loadu_si512(boards[..Self::BYTES / size_of::<W>()].as_ptr().cast()))
    }

    #[inline(always)]
    fn store<W: Word>(self, boards: &mut [W]) {
        // SAFETY: the slice is as long as the register, and any bits are a board.
        unsafe { _mm512_storeu_si512(boards[..Self::BYTES / size_of::<W>()].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        intrinsic!(_mm512_and_si512(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        intrinsic!(_mm512_or_si512(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        intrinsic!(_mm512_xor_si512(self.0, other.0))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        intrinsic!(_mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into())))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        intrinsic!(_mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into())))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        intrinsic!(_mm512_add_epi64(self.0, other.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        intrinsic!(_mm512_sub_epi64(self.0, other.0))
    }

    #[inline(always)]
    fn if_zero(self) -> Self {
        intrinsic!(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0)))
    }

    #[inline(always)]
    fn count(self) -> Self {
        intrinsic!(_mm512_popcnt_epi64(self.0))
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        intrinsic!(_mm512_mul_epu32(self.0, _mm512_set1_epi64(factor.into())))
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        intrinsic!(_mm512_max_epu32(self.0, other.0))
    }

    #[inline(always)]
    fn largest(self) -> i32 {
        // SAFETY: see the top of the file.
        unsafe { _mm512_reduce_max_epu64(self.0) as i32 }
    }

    #[inline(always)]
    fn shuffled(self, order: u128) -> Self {
        intrinsic!(_mm512_shuffle_epi8(self.0, Self::of(order).0))
    }
}

/// Proof that the processor has what [`numerics::has_avx512`] asks for.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        numerics::has_avx512().then_some(Self(()))
    }
}

impl Kernel<u128> for Avx512 {
    type Lanes = Packed<Zmm, u128, true>;

    #[inline(always)]
    fn search<S: Shape>(
        worker: &mut Worker<S, u128, Self>,
        node: &Node<u128>,
        target: i32,
        frames: &mut [Children<u128>],
    ) -> Result<i32, Stopped> {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<S: Shape>(
            worker: &mut Worker<S, u128, Avx512>,
            node: &Node<u128>,
            target: i32,
            frames: &mut [Children<u128>],
        ) -> Result<i32, Stopped> {
            worker.search(node, target, frames)
        }
        // SAFETY: the worker holds an `Avx512`.
        unsafe { compiled(worker, node, target, frames) }
    }
}
