//! The network's arithmetic, in portable code. `avx2.rs` gives exactly the same answers.

use super::{COLUMN_UNITS, COLUMNS, HEAD_UNITS, Head, PLANES, QUANTUM};
use crate::{Shape, Standard};

pub(super) type Units = [i16; COLUMN_UNITS];
/// Entry `plane * COLUMNS + column` has a bit for each row.
pub(super) type Planes = [u16; PLANES * COLUMNS];

/// A column's unit is held between 0 and this.
pub(super) const CEILING: i16 = 4 * QUANTUM as i16;

/// The columns of a bitboard of the standard board.
#[inline(always)]
pub(super) fn columns(bits: u128) -> [u16; COLUMNS] {
    std::array::from_fn(|column| (bits >> (16 * column)) as u16)
}

pub(super) trait Kernel: Copy {
    /// For each side, its threats, the cells that would make one along a row, those that would make
    /// one along a diagonal, and those that would make two.
    fn planes(self, stones: [u128; 2], threats: [u128; 2]) -> Planes;
    /// A bit for each entry that differs.
    fn differences(self, old: &Planes, new: &Planes) -> u64;
    /// Adds `weights`, or with a sign of −1 subtracts them.
    fn add(self, sums: &mut Units, weights: &Units, sign: i16);
    /// What each head unit adds to the output.
    fn head(self, sums: &[Units; COLUMNS], head: &Head) -> [f32; HEAD_UNITS];
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    fn planes(self, stones: [u128; 2], threats: [u128; 2]) -> Planes {
        let (layout, mut planes) = (Standard.layout(), [0; PLANES]);
        let mut makes_one = stones.map(|own| own << 1 & own << 2);
        for (index, direction) in layout.directions.into_iter().enumerate() {
            for (side, starts) in layout.open_pairs(stones, direction).into_iter().enumerate() {
                let second = layout.look(starts, direction, -1);
                let (near, near_twice) = (starts | second, starts & second);
                let (far, far_twice) =
                    (layout.look(near, direction, -2), layout.look(near_twice, direction, -2));
                planes[4 * side + 1 + usize::from(index > 0)] |= near | far;
                planes[4 * side + 3] |= near_twice | far_twice | near & far | (near | far) & makes_one[side];
                makes_one[side] |= near | far;
            }
        }
        let (empty, mut entries) = (layout.cells & !(stones[0] | stones[1]), [0; PLANES * COLUMNS]);
        for (plane, entries) in entries.as_chunks_mut().0.iter_mut().enumerate() {
            *entries = columns(
                empty & if plane % 4 == 0 { threats[plane / 4] } else { planes[plane] & !threats[plane / 4] },
            );
        }
        entries
    }

    fn differences(self, old: &Planes, new: &Planes) -> u64 {
        old.iter().zip(new).rev().fold(0, |bits, (old, new)| bits << 1 | u64::from(old != new))
    }

    fn add(self, sums: &mut Units, weights: &Units, sign: i16) {
        sums.iter_mut()
            .zip(weights)
            .for_each(|(sum, weight)| *sum = sum.wrapping_add(weight.wrapping_mul(sign)));
    }

    fn head(self, sums: &[Units; COLUMNS], head: &Head) -> [f32; HEAD_UNITS] {
        // Four running sums, so that the additions need not wait for each other.
        let mut parts = [head.biases, [0.0; HEAD_UNITS], [0.0; HEAD_UNITS], [0.0; HEAD_UNITS]];
        for (input, weights) in head.weights.iter().enumerate() {
            let pooled =
                f32::from(sums.iter().map(|column| column[input].clamp(0, CEILING)).sum::<i16>()) / QUANTUM;
            parts[input % 4].iter_mut().zip(weights).for_each(|(part, weight)| *part += pooled * weight);
        }
        std::array::from_fn(|unit| {
            ((parts[0][unit] + parts[1][unit]) + (parts[2][unit] + parts[3][unit])).max(0.0)
                * head.output[unit]
        })
    }
}
