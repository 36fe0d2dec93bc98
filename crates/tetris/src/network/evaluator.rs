//! A network at work, in whole numbers.

use std::ops::Range;

use numerics::{InstructionSet, narrowed};

use super::{
    BITS, Context, GREATEST_SUM, HALVES, HEADS, HIDDEN, HIDDEN_BITS, Network, PRODUCTS, Risks, Row, SUMS,
    inputs::{column_inputs, stack_inputs, surface_input},
};
use crate::board::{Board, WIDTH};

/// A network set for one deal and one ceiling.
pub(crate) struct Evaluator<'a> {
    network: &'a Network,
    ceiling: usize,
    /// The sums before any input.
    of_deal: Row,
}

/// Sums over the columns of one stack, so that a placement adds up only the columns that it changes.
pub(crate) struct PartialSums {
    /// At `x`: the deal, and the inputs that depend only on columns before `x`.
    left: [Row; WIDTH + 1],
    /// At `x`: the inputs that depend only on columns from `x` on.
    right: [Row; WIDTH + 1],
}

impl PartialSums {
    pub(crate) const EMPTY: Self = Self { left: [Row::ZERO; WIDTH + 1], right: [Row::ZERO; WIDTH + 1] };
}

impl Row {
    const ZERO: Self = Self([0; SUMS]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for index in 0..SUMS {
            self.0[index] = self.0[index].wrapping_add(other.0[index]);
        }
    }

    /// Each sum of the first half times its partner in the second.
    #[inline(always)]
    fn products(&self) -> [i16; PRODUCTS] {
        const GREATEST: i16 = ((GREATEST_SUM as i16) << BITS) - 1;
        let mut products = [0; PRODUCTS];
        for (index, product) in products.iter_mut().enumerate() {
            // Shifted so, the high half of the product has the right bits after the point.
            let one = (self.0[index].clamp(0, GREATEST) as u16) << 2;
            let other = (self.0[PRODUCTS + index].clamp(0, GREATEST) as u16) << (u16::BITS - BITS - 2);
            *product = ((u32::from(one) * u32::from(other)) >> u16::BITS) as i16;
        }
        products
    }
}

impl<'a> Evaluator<'a> {
    /// The top of the board is at `ceiling`.
    #[inline(always)]
    pub(crate) fn new(network: &'a Network, context: &Context, ceiling: usize) -> Self {
        const SCALE_BITS: u32 = 14;
        let mut scaled = [0_i32; SUMS];
        for blend in context.blends() {
            let scale = i32::from((blend.scale * (1 << SCALE_BITS) as f32) as i16);
            for (sum, &weight) in scaled.iter_mut().zip(&network.rows[usize::from(blend.row)].0) {
                *sum = sum.wrapping_add(scale * i32::from(weight));
            }
        }
        Self { network, ceiling, of_deal: Row(narrowed(scaled, SCALE_BITS, i16::MIN)) }
    }

    pub(crate) fn ceiling(&self) -> usize {
        self.ceiling
    }

    #[inline(always)]
    fn add_inputs<const COUNT: usize>(&self, sums: &mut Row, inputs: [usize; COUNT]) {
        for input in inputs {
            sums.add(&self.network.rows[input]);
        }
    }

    #[inline(always)]
    pub(crate) fn sum_columns(&self, board: &Board, sums: &mut PartialSums) {
        let mut left = self.of_deal;
        sums.left[0] = left;
        for x in 0..WIDTH {
            self.add_inputs(&mut left, column_inputs(board, x, self.ceiling));
            sums.left[x + 1] = left;
            self.add_inputs(&mut left, [surface_input(board, x)]);
        }
        let mut right = Row::ZERO;
        for x in (0..WIDTH).rev() {
            self.add_inputs(&mut right, column_inputs(board, x, self.ceiling));
            sums.right[x] = right;
            self.add_inputs(&mut right, [surface_input(board, x)]);
        }
    }

    /// The risks of a stack that differs from the one of `partial` only in the `changed` columns.
    #[inline(always)]
    pub(crate) fn risks(
        &self,
        set: impl InstructionSet,
        partial: &PartialSums,
        board: &Board,
        changed: Range<usize>,
    ) -> Risks {
        let mut sums = partial.left[changed.start];
        sums.add(&partial.right[changed.end]);
        if changed.start > 0 {
            self.add_inputs(&mut sums, [surface_input(board, changed.start - 1)]);
        }
        if changed.end < WIDTH {
            self.add_inputs(&mut sums, [surface_input(board, changed.end)]);
        }
        for x in changed {
            self.add_inputs(&mut sums, [surface_input(board, x)]);
            self.add_inputs(&mut sums, column_inputs(board, x, self.ceiling));
        }
        self.add_inputs(&mut sums, stack_inputs(board, self.ceiling));

        let hidden = set.apply(&self.network.hidden, &sums.products());
        let hidden = narrowed(hidden, 2 * BITS - HIDDEN_BITS, i16::MIN);
        let mut halves = [0; HALVES];
        for unit in 0..HIDDEN {
            halves[unit] = hidden[unit].max(0);
            halves[HIDDEN + unit] = hidden[unit].min(0);
        }
        let outputs = set.apply(&self.network.output, &halves);
        let mut risks = [0.0; HEADS];
        for (risk, &output) in risks.iter_mut().zip(&outputs) {
            *risk = output as f32 / (1 << (BITS + HIDDEN_BITS)) as f32;
        }
        risks
    }
}
