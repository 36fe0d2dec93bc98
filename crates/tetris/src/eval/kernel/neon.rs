//! The vectors of NEON.
//!
//! They are worked on only under [`numerics::Neon`], which cannot be made unless the processor has the
//! instructions. That makes each `unsafe` sound.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::vector::{Vector, by_intrinsics, common_methods, vector_type};

vector_type!(NeonVector(uint8x16_t), vandq_u8, vorrq_u8, veorq_u8);

impl Vector for NeonVector {
    common_methods!(NeonVector);

    by_intrinsics! {
        without(a, b) = vbicq_u8(a, b);
        ones(a) = vcntq_u8(a);
        add_8(a, b) = vaddq_u8(a, b);
        sub_8(a, b) = vsubq_u8(a, b);
        sub_or_zero_8(a, b) = vqsubq_u8(a, b);
        min_8(a, b) = vminq_u8(a, b);
        max_8(a, b) = vmaxq_u8(a, b);
        only_where_8(a, b) = vandq_u8(a, vtstq_u8(b, b));
        pick_8(a, b) = vqtbl1q_u8(a, b);
        // The kernel's unsigned bytes are all below 128.
        dot_8(a, b) = vpaddq_s16(vmull_s8(vget_low_s8(a), vget_low_s8(b)), vmull_high_s8(a, b));
        add_16(a, b) = vaddq_u16(a, b);
        sub_16(a, b) = vsubq_u16(a, b);
        mul_16(a, b) = vmulq_u16(a, b);
        sub_or_zero_16(a, b) = vqsubq_u16(a, b);
        max_16(a, b) = vmaxq_u16(a, b);
        shift_down_16(a; bits) = vshlq_u16(a, vdupq_n_s16(-bits as i16));
        bit_16(a) = vshlq_u16(vdupq_n_u16(1), a);
        equal_16(a, b) = vceqq_u16(a, b);
        dot_16(a, b) = vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
        zip_low_16(a, b) = vzip1q_u16(a, b);
        zip_high_16(a, b) = vzip2q_u16(a, b);
        add_32(a, b) = vaddq_u32(a, b);
        sub_32(a, b) = vsubq_u32(a, b);
        mul_32(a, b) = vmulq_u32(a, b);
        max_32(a, b) = vmaxq_s32(a, b);
        shift_up_32(a; bits) = vshlq_s32(a, vdupq_n_s32(bits));
        shift_down_32(a; bits) = vshlq_s32(a, vdupq_n_s32(-bits));
        bit_32(a) = vshlq_u32(vdupq_n_u32(1), a);
        equal_32(a, b) = vceqq_u32(a, b);
        greater_32(a, b) = vcgtq_s32(a, b);
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: see the top of the file.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u8(self.0)) != 0 }
    }

    #[inline(always)]
    fn greatest_32(self) -> i32 {
        // SAFETY: see the top of the file.
        unsafe { vmaxvq_s32(vreinterpretq_s32_u8(self.0)) }
    }
}
