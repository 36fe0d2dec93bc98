//! The vectors of AVX-512.
//!
//! They are worked on only under [`numerics::Avx512`], which cannot be made unless the processor has the
//! instructions. That makes each `unsafe` sound.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::vector::{Vector, by_intrinsics, common_methods, vector_type};

vector_type!(Avx512Vector(__m512i), _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Vector for Avx512Vector {
    common_methods!(Avx512Vector);

    by_intrinsics! {
        without(a, b) = _mm512_andnot_si512(b, a);
        add_8(a, b) = _mm512_add_epi8(a, b);
        sub_8(a, b) = _mm512_sub_epi8(a, b);
        sub_or_zero_8(a, b) = _mm512_subs_epu8(a, b);
        min_8(a, b) = _mm512_min_epu8(a, b);
        max_8(a, b) = _mm512_max_epu8(a, b);
        only_where_8(a, b) = _mm512_maskz_mov_epi8(_mm512_test_epi8_mask(b, b), a);
        pick_8(a, b) = _mm512_shuffle_epi8(a, b);
        dot_8(a, b) = _mm512_maddubs_epi16(a, b);
        add_16(a, b) = _mm512_add_epi16(a, b);
        sub_16(a, b) = _mm512_sub_epi16(a, b);
        mul_16(a, b) = _mm512_mullo_epi16(a, b);
        sub_or_zero_16(a, b) = _mm512_subs_epu16(a, b);
        max_16(a, b) = _mm512_max_epu16(a, b);
        shift_down_16(a; bits) = _mm512_srl_epi16(a, _mm_cvtsi32_si128(bits));
        bit_16(a) = _mm512_sllv_epi16(_mm512_set1_epi16(1), a);
        equal_16(a, b) = _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b));
        dot_16(a, b) = _mm512_madd_epi16(a, b);
        zip_low_16(a, b) = _mm512_unpacklo_epi16(a, b);
        zip_high_16(a, b) = _mm512_unpackhi_epi16(a, b);
        add_32(a, b) = _mm512_add_epi32(a, b);
        sub_32(a, b) = _mm512_sub_epi32(a, b);
        mul_32(a, b) = _mm512_mullo_epi32(a, b);
        max_32(a, b) = _mm512_max_epi32(a, b);
        shift_up_32(a; bits) = _mm512_sll_epi32(a, _mm_cvtsi32_si128(bits));
        shift_down_32(a; bits) = _mm512_sra_epi32(a, _mm_cvtsi32_si128(bits));
        bit_32(a) = _mm512_sllv_epi32(_mm512_set1_epi32(1), a);
        equal_32(a, b) = _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b));
        greater_32(a, b) = _mm512_movm_epi32(_mm512_cmpgt_epi32_mask(a, b));
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: see the top of the file.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn greatest_32(self) -> i32 {
        // SAFETY: see the top of the file.
        unsafe { _mm512_reduce_max_epi32(self.0) }
    }
}
