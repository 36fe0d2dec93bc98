//! The instruction sets. A value of one of their types is proof that the processor has it.

#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
pub use arm::Neon;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

use crate::Layer;

/// What differs between processors.
pub trait InstructionSet: Copy {
    /// Runs `work` compiled for these instructions. Only what is inlined into it gains.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// The layer's sums, which wrap around if they are too large.
    fn apply<const PAIRS: usize, const OUTPUTS: usize>(
        self,
        layer: &Layer<PAIRS, OUTPUTS>,
        inputs: &[i16],
    ) -> [i32; OUTPUTS];
}

/// Plain Rust, for any processor.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl InstructionSet for Portable {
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
        layer.apply_by(inputs, |[sum], [one, other], [[for_one, for_other]]| {
            let sum = sum.wrapping_add(i32::from(one) * i32::from(for_one));
            [sum.wrapping_add(i32::from(other) * i32::from(for_other))]
        })
    }
}

/// One of the instruction sets, chosen at run time.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Instructions {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Instructions {
    /// The twin that tests hold the others against.
    pub const PORTABLE: Self = Self::Portable(Portable);

    /// Those that this processor has, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let detected = [
            Some(Self::PORTABLE),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
        ];
        detected.into_iter().flatten()
    }

    /// The one to use.
    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }
}

/// Evaluates an expression with the [`InstructionSet`] of some [`Instructions`], compiled for that set.
#[macro_export]
macro_rules! with_instructions {
    ($instructions:expr, |$set:ident| $work:expr) => {
        match $instructions {
            $crate::Instructions::Portable($set) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::Instructions::Avx2($set) => $crate::InstructionSet::run(
                $set,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::Instructions::Avx512($set) => $crate::InstructionSet::run(
                $set,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "aarch64")]
            $crate::Instructions::Neon($set) => $work,
        }
    };
}
