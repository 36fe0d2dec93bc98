//! Which vector instructions may be used. `PLYHALL_PORTABLE` forbids all, and `PLYHALL_NO_AVX512` the widest.

use std::{env, sync::LazyLock};

macro_rules! has_all {
    ($($feature:tt),+) => {{
        #[cfg(target_arch = "x86_64")]
        let is_present = $(is_x86_feature_detected!($feature))&&+;
        #[cfg(not(target_arch = "x86_64"))]
        let is_present = false;
        is_present
    }};
}

pub(crate) fn allows_vectors() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| env::var_os("PLYHALL_PORTABLE").is_none());
    *ANSWER
}

/// Whether AVX2, BMI1, BMI2, LZCNT and POPCNT may be used.
#[inline]
pub fn has_avx2() -> bool {
    static ANSWER: LazyLock<bool> =
        LazyLock::new(|| allows_vectors() && has_all!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt"));
    *ANSWER
}

/// Whether those may be used, and also the AVX-512 of Ice Lake, Zen 4 and later processors.
#[inline]
pub fn has_avx512() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        let is_present = has_all!("avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vpopcntdq");
        is_present && has_avx2() && env::var_os("PLYHALL_NO_AVX512").is_none()
    });
    *ANSWER
}

/// Runs `work` compiled for AVX2 where that may be used. Only what is inlined into it gains.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = crate::Avx2::detect() {
        return crate::InstructionSet::run(avx2, work);
    }
    work()
}
