//! A fully connected layer in whole numbers.

use std::{array, hint::black_box};

/// The outputs come in whole vectors of at least this many.
const OUTPUT_GROUP: usize = 8;

/// Weights from `2 * PAIRS` inputs to each output. A vector multiplies two inputs at a time.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Layer<const PAIRS: usize, const OUTPUTS: usize> {
    weights: [[[i16; 2]; OUTPUTS]; PAIRS],
    biases: [i32; OUTPUTS],
}

impl<const PAIRS: usize, const OUTPUTS: usize> Layer<PAIRS, OUTPUTS> {
    /// `weight` is asked about an input and an output, and `bias` about an output.
    pub fn new(weight: impl Fn(usize, usize) -> i16, bias: impl Fn(usize) -> i32) -> Self {
        const { assert!(OUTPUTS.is_multiple_of(OUTPUT_GROUP)) };
        let of_pair =
            |pair: usize| array::from_fn(|output| [weight(2 * pair, output), weight(2 * pair + 1, output)]);
        Self { weights: array::from_fn(of_pair), biases: array::from_fn(bias) }
    }

    /// The sums, given a way to add one pair of inputs, times their weights, to `GROUP` of them.
    #[inline(always)]
    pub(crate) fn apply_by<const GROUP: usize>(
        &self,
        inputs: &[i16],
        add_pair: impl Fn([i32; GROUP], [i16; 2], [[i16; 2]; GROUP]) -> [i32; GROUP],
    ) -> [i32; OUTPUTS] {
        let mut sums = self.biases;
        // Kept in memory, each pair is spread over a register by one load.
        let (pairs, _) = black_box(inputs)[..2 * PAIRS].as_chunks::<2>();
        for (&pair, weights) in pairs.iter().zip(&self.weights) {
            let (groups, _) = sums.as_chunks_mut::<GROUP>();
            let (weights, _) = weights.as_chunks::<GROUP>();
            for (group, &weights) in groups.iter_mut().zip(weights) {
                *group = add_pair(*group, pair, weights);
            }
        }
        sums
    }
}

/// Drops so many bits from each sum, and holds it at or above `least`.
#[inline(always)]
pub fn narrowed<const LENGTH: usize>(sums: [i32; LENGTH], bits: u32, least: i16) -> [i16; LENGTH] {
    let mut numbers = [0; LENGTH];
    for (number, sum) in numbers.iter_mut().zip(&sums) {
        *number = ((sum >> bits).clamp(i16::MIN.into(), i16::MAX.into()) as i16).max(least);
    }
    numbers
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{InstructionSet, Instructions, with_instructions};

    const INPUTS: usize = 6;

    fn assert_plain_sums<const OUTPUTS: usize>(inputs: [i16; INPUTS], weights: &[i16], bias: i32) {
        let weight = |input: usize, output: usize| weights[output * INPUTS + input];
        let layer = Layer::<{ INPUTS / 2 }, OUTPUTS>::new(weight, |_| bias);
        let expected: [i32; OUTPUTS] = array::from_fn(|output| {
            let products =
                (0..INPUTS).map(|input| i64::from(inputs[input]) * i64::from(weight(input, output)));
            (i64::from(bias) + products.sum::<i64>()) as i32
        });
        for instructions in Instructions::available() {
            let sums = with_instructions!(instructions, |set| set.apply(&layer, &inputs));
            assert_eq!(sums, expected, "{instructions:?}");
        }
    }

    proptest! {
        #![proptest_config(conformance::seeded(200))]

        #[test]
        fn every_instruction_set_gives_the_plain_sums(
            inputs: [i16; INPUTS],
            weights in prop::collection::vec(any::<i16>(), 32 * INPUTS),
            bias: i32,
        ) {
            assert_plain_sums::<8>(inputs, &weights, bias);
            assert_plain_sums::<32>(inputs, &weights, bias);
        }
    }
}
