//! The AVX2 register, and the search compiled for processors that have it.
//!
//! [`Ymm`] is used only under [`Avx2`], which cannot be made unless the processor has the
//! instructions. That is what makes each `unsafe` here sound.
#![allow(unsafe_code)]

use std::{arch::x86_64::*, marker::PhantomData, mem::transmute};

use search::Stopped;

use super::{
    lanes::Lanes,
    node::Node,
    packed::{Register, words_of},
    worker::{Children, Kernel, Worker},
};
use crate::{Shape, bits::Word};

#[derive(Clone, Copy)]
pub(crate) struct Ymm(__m256i);

macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: see the top of the file.
        Ymm(unsafe { $call })
    };
}

impl Register for Ymm {
    const BYTES: usize = size_of::<Self>();

    #[inline(always)]
    fn of(block: u128) -> Self {
        intrinsic!(_mm256_broadcastsi128_si256(transmute::<u128, __m128i>(block)))
    }

    #[inline(always)]
    fn of_boards<W: Word>(next: impl FnMut() -> W) -> Self {
        intrinsic!(transmute::<[u64; 4], __m256i>(words_of(next)))
    }

    #[inline(always)]
    fn load<W: Word>(boards: &[W]) -> Self {
        intrinsic!(_mm256_loadu_si256(boards[..Self::BYTES / size_of::<W>()].as_ptr().cast()))
    }

    #[inline(always)]
    fn store<W: Word>(self, boards: &mut [W]) {
        // SAFETY: the slice is as long as the register, and any bits are a board.
        unsafe { _mm256_storeu_si256(boards[..Self::BYTES / size_of::<W>()].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        intrinsic!(_mm256_and_si256(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        intrinsic!(_mm256_or_si256(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        intrinsic!(_mm256_xor_si256(self.0, other.0))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        intrinsic!(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        intrinsic!(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        intrinsic!(_mm256_add_epi64(self.0, other.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        intrinsic!(_mm256_sub_epi64(self.0, other.0))
    }

    #[inline(always)]
    fn if_zero(self) -> Self {
        intrinsic!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))
    }

    /// Looks up each half byte's count, and sums the bytes.
    #[inline(always)]
    fn count(self) -> Self {
        // Byte n is the number of bits in n.
        let counts = Self::of(0x0403_0302_0302_0201_0302_0201_0201_0100);
        let nibbles = Self::of(u128::from_le_bytes([0x0f; 16]));
        let low = intrinsic!(_mm256_shuffle_epi8(counts.0, self.and(nibbles).0));
        let high = intrinsic!(_mm256_shuffle_epi8(counts.0, self.down(4).and(nibbles).0));
        intrinsic!(_mm256_sad_epu8(low.plus(high).0, _mm256_setzero_si256()))
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        intrinsic!(_mm256_mul_epu32(self.0, _mm256_set1_epi64x(factor.into())))
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        intrinsic!(_mm256_max_epu32(self.0, other.0))
    }

    #[inline(always)]
    fn largest(self) -> i32 {
        const SWAP_HALVES: i32 = 0b01_00_11_10;
        let halves = self.larger(intrinsic!(_mm256_permute4x64_epi64::<SWAP_HALVES>(self.0)));
        let all = halves.larger(intrinsic!(_mm256_shuffle_epi32::<SWAP_HALVES>(halves.0)));
        // SAFETY: see the top of the file.
        unsafe { _mm256_cvtsi256_si32(all.0) }
    }

    #[inline(always)]
    fn shuffled(self, order: u128) -> Self {
        intrinsic!(_mm256_shuffle_epi8(self.0, Self::of(order).0))
    }
}

/// Proof that the processor has what [`numerics::has_avx2`] asks for. The search works on lanes of type `L`.
#[derive(Clone, Copy)]
pub(crate) struct Avx2<L>(PhantomData<fn() -> L>);

impl<L> Avx2<L> {
    pub(crate) fn detect() -> Option<Self> {
        numerics::has_avx2().then_some(Self(PhantomData))
    }
}

impl<W: Word, L: Lanes<W> + 'static> Kernel<W> for Avx2<L> {
    type Lanes = L;

    #[inline(always)]
    fn search<S: Shape>(
        worker: &mut Worker<S, W, Self>,
        node: &Node<W>,
        target: i32,
        frames: &mut [Children<W>],
    ) -> Result<i32, Stopped> {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<S: Shape, W: Word, K: Kernel<W>>(
            worker: &mut Worker<S, W, K>,
            node: &Node<W>,
            target: i32,
            frames: &mut [Children<W>],
        ) -> Result<i32, Stopped> {
            worker.search(node, target, frames)
        }
        // SAFETY: the worker holds an `Avx2`.
        unsafe { compiled(worker, node, target, frames) }
    }
}
