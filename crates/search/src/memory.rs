//! The memory under the solvers' shared tables: zeroed on first touch, in huge pages, and prefetchable.
#![allow(unsafe_code)]

use std::{
    io,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use memmap2::{MmapOptions, MmapRaw};

/// Whether the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT, and `PLYHALL_PORTABLE` is not set.
#[inline]
pub fn has_avx2() -> bool {
    static ANSWER: std::sync::LazyLock<bool> = std::sync::LazyLock::new(detect_avx2);
    *ANSWER
}

fn detect_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    let is_present = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    #[cfg(not(target_arch = "x86_64"))]
    let is_present = false;
    is_present && std::env::var_os("PLYHALL_PORTABLE").is_none()
}

/// Words that start at zero and that threads may share. It begins on a cache line.
#[derive(Debug)]
pub struct Memory(MmapRaw);

impl Memory {
    /// Reserves `bytes`. The system lends each page of a large table when it is first touched.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let mut options = MmapOptions::new();
        // A small table is soon touched all over, and one call is cheaper than a fault for each page.
        if bytes <= 1 << 19 {
            options.populate();
        }
        let map = MmapRaw::from(options.len(bytes).map_anon()?);
        // With huge pages a random look-up does not also miss the address cache. They are only a wish.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    /// Reserves `bytes`, or as much of that as the system allows.
    pub fn up_to(bytes: usize) -> Self {
        let mut sizes =
            std::iter::successors(Some(bytes), |bytes| Some(bytes / 2).filter(|&half| half >= 1 << 18));
        sizes
            .find_map(|bytes| Self::new(bytes).ok())
            .unwrap_or_else(|| std::alloc::handle_alloc_error(std::alloc::Layout::new::<[u8; 1 << 18]>()))
    }

    /// The words.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the map is page-aligned, initialised, lives as long as `self`, and is reached
        // only through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / 8) }
    }

    /// Starts to bring a word into the cache.
    #[inline(always)]
    pub fn prefetch(&self, _word: usize) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction, and it never faults.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
                self.0.as_ptr().wrapping_add(8 * _word).cast(),
            );
        }
    }

    /// Sets every word to zero.
    pub fn clear(&self) {
        self.words().iter().for_each(|word| word.store(0, Relaxed));
    }
}
