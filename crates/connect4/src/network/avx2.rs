//! The network's arithmetic with AVX2. A register holds a board for each side, a column to a lane.
//!
//! [`Avx2`] cannot be made unless the processor has the instructions, and every `transmute` here is
//! between plain numbers of the same size. That is what makes each `unsafe` sound.
#![allow(unsafe_code, clippy::missing_transmute_annotations)]

use std::{arch::x86_64::*, mem::transmute};

use super::{
    COLUMN_UNITS, COLUMNS, HEAD_UNITS, Head, QUANTUM,
    kernel::{CEILING, Kernel, Planes, Units},
};
use crate::{Shape, Standard};

#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        search::has_avx2().then_some(Self(()))
    }
}

/// Sets each cell whose neighbour so many columns to the right, and rows up, is set.
macro_rules! look {
    ($bits:expr, $right:expr, $up:expr) => {{
        let turned = _mm256_alignr_epi8::<{ 2 * (($right + 8) % 8) }>($bits, $bits);
        if $up > 0 {
            _mm256_srl_epi16(turned, _mm_cvtsi32_si128($up))
        } else {
            _mm256_sll_epi16(turned, _mm_cvtsi32_si128(-$up))
        }
    }};
}

/// The cells on at least one open pair's line, and on at least two, for lines that climb by `slope`.
#[target_feature(enable = "avx2")]
#[inline]
fn pair_cells(stones: __m256i, slope: i32, start_rows: i16) -> (__m256i, __m256i) {
    let (or, and) = (_mm256_or_si256, _mm256_and_si256);
    let next = look!(stones, 1, slope);
    let (near_any, near_both) = (or(stones, next), and(stones, next));
    let (far_any, far_both) = (look!(near_any, 2, 2 * slope), look!(near_both, 2, 2 * slope));
    let with_two = and(or(or(near_both, far_both), and(near_any, far_any)), _mm256_set1_epi16(start_rows));
    let starts =
        _mm256_andnot_si256(_mm256_permute4x64_epi64::<0b01_00_11_10>(or(near_any, far_any)), with_two);
    let second = look!(starts, -1, -slope);
    let (near, near_twice) = (or(starts, second), and(starts, second));
    let (far, far_twice) = (look!(near, -2, -2 * slope), look!(near_twice, -2, -2 * slope));
    (or(near, far), or(or(near_twice, far_twice), and(near, far)))
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn planes(self, stones: [u128; 2], threats: [u128; 2]) -> Planes {
        let empty = Standard.layout().cells & !(stones[0] | stones[1]);
        // SAFETY: see the top of the file.
        unsafe {
            let (or, and) = (_mm256_or_si256, _mm256_and_si256);
            let (stones, threats, empty): (__m256i, __m256i, __m256i) =
                (transmute(stones), transmute(threats), transmute([empty; 2]));
            let mut makes_one = and(_mm256_slli_epi16::<1>(stones), _mm256_slli_epi16::<2>(stones));
            let lines =
                [pair_cells(stones, 0, 0xfff), pair_cells(stones, 1, 0x1ff), pair_cells(stones, -1, 0xff8)];
            let mut makes_two = _mm256_setzero_si256();
            for (once, twice) in lines {
                makes_two = or(makes_two, or(twice, and(once, makes_one)));
                makes_one = or(makes_one, once);
            }
            let quiet = _mm256_andnot_si256(threats, empty);
            let (a, b, c, d) = (
                and(threats, empty),
                and(lines[0].0, quiet),
                and(or(lines[1].0, lines[2].0), quiet),
                and(makes_two, quiet),
            );
            let (first, second) = (_mm256_permute2x128_si256::<0x20>, _mm256_permute2x128_si256::<0x31>);
            transmute([first(a, b), first(c, d), second(a, b), second(c, d)])
        }
    }

    #[inline(always)]
    fn differences(self, old: &Planes, new: &Planes) -> u64 {
        // SAFETY: see the top of the file.
        unsafe {
            let (old, new): ([__m256i; 4], [__m256i; 4]) = (transmute(*old), transmute(*new));
            let mut same = 0;
            for half in [2, 0] {
                let bytes = _mm256_packs_epi16(
                    _mm256_cmpeq_epi16(old[half], new[half]),
                    _mm256_cmpeq_epi16(old[half + 1], new[half + 1]),
                );
                same = same << 32
                    | u64::from(_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(bytes)) as u32);
            }
            !same
        }
    }

    #[inline(always)]
    fn add(self, sums: &mut Units, weights: &Units, sign: i16) {
        // SAFETY: see the top of the file.
        unsafe {
            let ([a, b], [c, d], sign): ([__m256i; 2], [__m256i; 2], _) =
                (transmute(*sums), transmute(*weights), _mm256_set1_epi16(sign));
            *sums = transmute([
                _mm256_add_epi16(a, _mm256_sign_epi16(c, sign)),
                _mm256_add_epi16(b, _mm256_sign_epi16(d, sign)),
            ]);
        }
    }

    #[inline(always)]
    fn head(self, sums: &[Units; COLUMNS], head: &Head) -> [f32; HEAD_UNITS] {
        // SAFETY: see the top of the file.
        unsafe {
            let (zero, mut pooled) = (_mm256_setzero_si256(), [_mm256_setzero_si256(); 2]);
            for &column in sums {
                for (total, units) in pooled.iter_mut().zip(transmute::<_, [__m256i; 2]>(column)) {
                    *total = _mm256_add_epi16(
                        *total,
                        _mm256_min_epi16(_mm256_max_epi16(units, zero), _mm256_set1_epi16(CEILING)),
                    );
                }
            }
            let mut inputs = [_mm256_setzero_ps(); 4];
            for (input, units) in inputs.iter_mut().zip(transmute::<_, [__m128i; 4]>(pooled)) {
                *input = _mm256_mul_ps(
                    _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(units)),
                    _mm256_set1_ps(1.0 / QUANTUM),
                );
            }
            // Kept in memory, each input is spread over a register by one load.
            let inputs: [f32; COLUMN_UNITS] = std::hint::black_box(transmute(inputs));
            let mut parts: [[__m256; 2]; 4] = [
                transmute(head.biases),
                [_mm256_setzero_ps(); 2],
                [_mm256_setzero_ps(); 2],
                [_mm256_setzero_ps(); 2],
            ];
            for group in 0..COLUMN_UNITS / 4 {
                for (index, part) in parts.iter_mut().enumerate() {
                    let (input, [low, high]) = (
                        _mm256_set1_ps(inputs[4 * group + index]),
                        transmute::<_, [__m256; 2]>(head.weights[4 * group + index]),
                    );
                    *part = [
                        _mm256_add_ps(part[0], _mm256_mul_ps(input, low)),
                        _mm256_add_ps(part[1], _mm256_mul_ps(input, high)),
                    ];
                }
            }
            let mut terms: [__m256; 2] = transmute(head.output);
            for (half, term) in terms.iter_mut().enumerate() {
                let sum = _mm256_add_ps(
                    _mm256_add_ps(parts[0][half], parts[1][half]),
                    _mm256_add_ps(parts[2][half], parts[3][half]),
                );
                *term = _mm256_mul_ps(_mm256_max_ps(sum, _mm256_setzero_ps()), *term);
            }
            transmute(terms)
        }
    }
}
