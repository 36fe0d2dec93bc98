//! NEON, which every 64-bit Arm processor has.
//!
//! So its instructions may always run, and every `transmute` here is between plain numbers of the same
//! size. That makes each `unsafe` sound.
#![allow(unsafe_code, clippy::missing_transmute_annotations)]

use std::{arch::aarch64::*, mem::transmute};

use crate::{InstructionSet, Layer, processor::allows_vectors};

/// Leave to use NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    /// That leave, unless `PLYHALL_PORTABLE` is set.
    #[inline]
    pub fn detect() -> Option<Self> {
        allows_vectors().then_some(Self(()))
    }
}

impl InstructionSet for Neon {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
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
            // SAFETY: see the top of the file. The load reads the 16 numbers of `weights`.
            |sums, [one, other], weights| unsafe {
                let int16x8x2_t(for_one, for_other) = vld2q_s16(weights.as_flattened().as_ptr());
                let [low, high]: [int32x4_t; 2] = transmute(sums);
                let low = vmlal_n_s16(low, vget_low_s16(for_one), one);
                let low = vmlal_n_s16(low, vget_low_s16(for_other), other);
                let high = vmlal_high_n_s16(high, for_one, one);
                let high = vmlal_high_n_s16(high, for_other, other);
                transmute([low, high])
            },
        )
    }
}
