//! The vectors of AVX2.
//!
//! They are worked on only under [`numerics::Avx2`], which cannot be made unless the processor has the
//! instructions. That makes each `unsafe` sound.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::vector::{Vector, by_intrinsics, common_methods, vector_type};

vector_type!(Avx2Vector(__m256i), _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Vector for Avx2Vector {
    common_methods!(Avx2Vector);

    by_intrinsics! {
        without(a, b) = _mm256_andnot_si256(b, a);
        add_8(a, b) = _mm256_add_epi8(a, b);
        sub_8(a, b) = _mm256_sub_epi8(a, b);
        sub_or_zero_8(a, b) = _mm256_subs_epu8(a, b);
        min_8(a, b) = _mm256_min_epu8(a, b);
        max_8(a, b) = _mm256_max_epu8(a, b);
        only_where_8(a, b) = _mm256_sign_epi8(a, b);
        pick_8(a, b) = _mm256_shuffle_epi8(a, b);
        dot_8(a, b) = _mm256_maddubs_epi16(a, b);
        add_16(a, b) = _mm256_add_epi16(a, b);
        sub_16(a, b) = _mm256_sub_epi16(a, b);
        mul_16(a, b) = _mm256_mullo_epi16(a, b);
        sub_or_zero_16(a, b) = _mm256_subs_epu16(a, b);
        max_16(a, b) = _mm256_max_epu16(a, b);
        shift_down_16(a; bits) = _mm256_srl_epi16(a, _mm_cvtsi32_si128(bits));
        equal_16(a, b) = _mm256_cmpeq_epi16(a, b);
        dot_16(a, b) = _mm256_madd_epi16(a, b);
        zip_low_16(a, b) = _mm256_unpacklo_epi16(a, b);
        zip_high_16(a, b) = _mm256_unpackhi_epi16(a, b);
        add_32(a, b) = _mm256_add_epi32(a, b);
        sub_32(a, b) = _mm256_sub_epi32(a, b);
        mul_32(a, b) = _mm256_mullo_epi32(a, b);
        max_32(a, b) = _mm256_max_epi32(a, b);
        shift_up_32(a; bits) = _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits));
        shift_down_32(a; bits) = _mm256_sra_epi32(a, _mm_cvtsi32_si128(bits));
        bit_32(a) = _mm256_sllv_epi32(_mm256_set1_epi32(1), a);
        equal_32(a, b) = _mm256_cmpeq_epi32(a, b);
        greater_32(a, b) = _mm256_cmpgt_epi32(a, b);
    }

    /// AVX2 cannot shift 16-bit parts by different amounts, so each looks its two bytes up. The high
    /// byte's index is 8 further on, and here it may wrap around the table.
    #[inline(always)]
    fn bit_16(self) -> Self {
        let indexes = self.mul_16(Self::splat_16(0x0101)).add_16(Self::splat_16(0x0800));
        indexes.looked_up([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0])
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: see the top of the file.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn greatest_32(self) -> i32 {
        // SAFETY: see the top of the file.
        unsafe {
            let four = _mm256_max_epi32(self.0, _mm256_permute2x128_si256::<1>(self.0, self.0));
            let two = _mm256_max_epi32(four, _mm256_shuffle_epi32::<0b0100_1110>(four));
            let one = _mm256_max_epi32(two, _mm256_shuffle_epi32::<0b1011_0001>(two));
            _mm256_cvtsi256_si32(one)
        }
    }
}
