//! AVX2 and AVX-512.
//!
//! Neither type can be made unless the processor has the instructions, and every `transmute` here is
//! between plain numbers of the same size. That makes each `unsafe` sound.
#![allow(unsafe_code, clippy::missing_transmute_annotations)]

use std::{arch::x86_64::*, mem::transmute};

use crate::{InstructionSet, Layer, has_avx2, has_avx512};

/// Proof that the processor has what [`has_avx2`] asks for.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// The proof, if it has.
    #[inline]
    pub fn detect() -> Option<Self> {
        has_avx2().then_some(Self(()))
    }
}

impl InstructionSet for Avx2 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: see the top of the file.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn apply<const PAIRS: usize, const OUTPUTS: usize>(
        self,
        layer: &Layer<PAIRS, OUTPUTS>,
        inputs: &[i16],
    ) -> [i32; OUTPUTS] {
        layer.apply_by::<8>(
            inputs,
            #[inline(always)]
            // SAFETY: see the top of the file.
            |sums, pair, weights| unsafe {
                let products = _mm256_madd_epi16(_mm256_set1_epi32(transmute(pair)), transmute(weights));
                transmute(_mm256_add_epi32(transmute(sums), products))
            },
        )
    }
}

/// Proof that the processor has what [`has_avx512`] asks for.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    /// The 32-bit sums in a register.
    const SUMS: usize = 16;

    /// The proof, if it has.
    #[inline]
    pub fn detect() -> Option<Self> {
        has_avx512().then_some(Self(()))
    }

    /// Such a processor has AVX2 too.
    #[inline(always)]
    pub fn avx2(self) -> Avx2 {
        Avx2(())
    }
}

impl InstructionSet for Avx512 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: see the top of the file.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn apply<const PAIRS: usize, const OUTPUTS: usize>(
        self,
        layer: &Layer<PAIRS, OUTPUTS>,
        inputs: &[i16],
    ) -> [i32; OUTPUTS] {
        if !OUTPUTS.is_multiple_of(Self::SUMS) {
            return self.avx2().apply(layer, inputs);
        }
        layer.apply_by::<{ Self::SUMS }>(
            inputs,
            #[inline(always)]
            // SAFETY: see the top of the file.
            |sums, pair, weights| unsafe {
                let products = _mm512_madd_epi16(_mm512_set1_epi32(transmute(pair)), transmute(weights));
                transmute(_mm512_add_epi32(transmute(sums), products))
            },
        )
    }
}
