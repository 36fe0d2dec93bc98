//! Moves a network's weights toward its examples, by backpropagation in real numbers.

use std::array;

use numerics::{Adam, add_scaled, vectorised};
use rand::Rng;

use crate::network::{
    ACTIVE, BITS, Context, GREATEST_SUM, HALVES, HEADS, HIDDEN, HIDDEN_WEIGHTS, PRODUCTS, Parts, ROW_WEIGHTS,
    Risks, SUMS, WEIGHTS,
};
use crate::piece::SHAPES;

const EPSILON: f32 = 1e-3;
const WEIGHT_DECAY: f32 = 0.01;
/// A greater error pulls no harder, as in Huber's loss, so that a few wild targets cannot lead.
const GREATEST_PULL: f32 = 1.0;

/// A new network's weights lie within these distances of their means.
const ROW_SPREAD: f32 = 0.05;
const LAYER_SPREAD: f32 = 0.25;
/// Its sums start near this, where every product passes a gradient on.
const FIRST_SUM: f32 = 0.5;
/// About the risk that it gives every stack.
const FIRST_RISK: f32 = -3.0;

/// A stack, and the risks that the network should give it.
#[derive(Clone)]
pub(super) struct Example {
    pub(super) inputs: [u16; ACTIVE],
    pub(super) context: Context,
    pub(super) risks: Risks,
    /// How much each head's error counts.
    pub(super) importance: [f32; HEADS],
}

/// What each layer makes of one example.
struct Activations {
    sums: [f32; SUMS],
    products: [f32; PRODUCTS],
    halves: [f32; HALVES],
    risks: Risks,
}

#[inline(always)]
fn held(value: f32, greatest: f32) -> f32 {
    let value = if value > 0.0 { value } else { 0.0 };
    if value < greatest { value } else { greatest }
}

#[inline(always)]
fn forward(weights: &Parts<f32>, example: &Example) -> Activations {
    let mut sums = [0.0; SUMS];
    // Half at a time, so that the sums stay in registers.
    for (half, sums) in sums.as_chunks_mut::<PRODUCTS>().0.iter_mut().enumerate() {
        let half_of = |row: usize| &weights.rows[row].as_chunks::<PRODUCTS>().0[half];
        let mut total = [0.0; PRODUCTS];
        for blend in example.context.blends() {
            add_scaled(&mut total, half_of(blend.row.into()), blend.scale);
        }
        for input in example.inputs {
            add_scaled(&mut total, half_of(input.into()), 1.0);
        }
        for (sum, &total) in sums.iter_mut().zip(&total) {
            *sum = held(total, GREATEST_SUM);
        }
    }
    let mut products = [0.0; PRODUCTS];
    for (index, product) in products.iter_mut().enumerate() {
        *product = sums[index] * sums[PRODUCTS + index];
    }
    let mut hidden = weights.hidden[PRODUCTS];
    for (row, &product) in weights.hidden.iter().zip(&products) {
        add_scaled(&mut hidden, row, product);
    }
    let mut halves = [0.0; HALVES];
    for unit in 0..HIDDEN {
        halves[unit] = held(hidden[unit], f32::MAX);
        halves[HIDDEN + unit] = hidden[unit] - halves[unit];
    }
    let mut risks = weights.output[HALVES];
    for (row, &half) in weights.output.iter().zip(&halves) {
        add_scaled(&mut risks, row, half);
    }
    Activations { sums, products, halves, risks }
}

/// The two layers with a row for each of their outputs, as the backward pass reads them.
struct Transposed {
    hidden: [[f32; PRODUCTS]; HIDDEN],
    output: [[f32; HALVES]; HEADS],
}

impl Transposed {
    fn of(weights: &Parts<f32>) -> Self {
        Self {
            hidden: array::from_fn(|unit| array::from_fn(|product| weights.hidden[product][unit])),
            output: array::from_fn(|head| array::from_fn(|half| weights.output[half][head])),
        }
    }
}

/// Adds to `pulls` what one example asks of each weight, given what it asks of each risk.
#[inline(always)]
fn backward(pulls: &mut [f32], layers: &Transposed, example: &Example, seen: &Activations, on_risks: Risks) {
    let (row_pulls, layer_pulls) = pulls[..WEIGHTS].split_at_mut(ROW_WEIGHTS);
    let (hidden_pulls, output_pulls) = layer_pulls.split_at_mut(HIDDEN_WEIGHTS);
    let on_halves = through_layer(output_pulls, &layers.output, &seen.halves, &on_risks);
    let mut on_hidden = [0.0; HIDDEN];
    for (unit, pull) in on_hidden.iter_mut().enumerate() {
        *pull = on_halves[unit] + on_halves[HIDDEN + unit];
    }
    let on_products = through_layer(hidden_pulls, &layers.hidden, &seen.products, &on_hidden);

    let mut on_sums = [0.0; SUMS];
    for index in 0..PRODUCTS {
        let one = seen.sums[index];
        let other = seen.sums[PRODUCTS + index];
        on_sums[index] = if one < GREATEST_SUM { on_products[index] * other } else { 0.0 };
        on_sums[PRODUCTS + index] = if other < GREATEST_SUM { on_products[index] * one } else { 0.0 };
    }
    let (rows, _) = row_pulls.as_chunks_mut::<SUMS>();
    for input in example.inputs {
        add_scaled(&mut rows[usize::from(input)], &on_sums, 1.0);
    }
    for blend in example.context.blends() {
        add_scaled(&mut rows[usize::from(blend.row)], &on_sums, blend.scale);
    }
}

/// Adds to a layer's pulls, and returns those on its inputs. An input that is cut off gets none.
#[inline(always)]
fn through_layer<const INPUTS: usize, const OUTPUTS: usize>(
    pulls: &mut [f32],
    transposed: &[[f32; INPUTS]; OUTPUTS],
    inputs: &[f32; INPUTS],
    on_outputs: &[f32; OUTPUTS],
) -> [f32; INPUTS] {
    let (rows, _) = pulls.as_chunks_mut::<OUTPUTS>();
    for (row, &input) in rows.iter_mut().zip(inputs) {
        add_scaled(row, on_outputs, input);
    }
    add_scaled(&mut rows[INPUTS], on_outputs, 1.0);

    let mut on_inputs = [0.0; INPUTS];
    for (row, &on_output) in transposed.iter().zip(on_outputs) {
        add_scaled(&mut on_inputs, row, on_output);
    }
    for (on_input, &input) in on_inputs.iter_mut().zip(inputs) {
        *on_input = if input != 0.0 { *on_input } else { 0.0 };
    }
    on_inputs
}

pub(super) struct Learner {
    weights: Vec<f32>,
    /// For each weight, the way in which the batch's errors fall.
    pulls: Vec<f32>,
    adam: Adam,
}

impl Learner {
    fn new(weights: Vec<f32>) -> Self {
        Self { weights, pulls: vec![0.0; WEIGHTS], adam: Adam::new(WEIGHTS, EPSILON, WEIGHT_DECAY) }
    }

    /// One that knows nothing.
    pub(super) fn random(rng: &mut impl Rng) -> Self {
        let row_mean = FIRST_SUM / (ACTIVE + SHAPES) as f32;
        let mut weights = Vec::new();
        weights.resize_with(ROW_WEIGHTS, || row_mean + rng.random_range(-ROW_SPREAD..ROW_SPREAD));
        weights.resize_with(WEIGHTS - HEADS, || rng.random_range(-LAYER_SPREAD..LAYER_SPREAD));
        weights.resize(WEIGHTS, FIRST_RISK);
        Self::new(weights)
    }

    /// One that goes on from a network's weights.
    pub(super) fn resuming(weights: &[i16]) -> Self {
        Self::new(numerics::unrounded(weights, BITS))
    }

    /// The weights as a network takes them.
    pub(super) fn rounded(&self) -> Vec<i16> {
        numerics::rounded(&self.weights, BITS)
    }

    /// Takes one step on a batch. Returns its mean squared error before the step.
    pub(super) fn fit(&mut self, batch: &[Example], rate: f32) -> f32 {
        vectorised(
            #[inline(always)]
            || {
                let weights = Parts::of(&self.weights);
                let layers = Transposed::of(&weights);
                let mut squared_errors = 0.0;
                let mut importance = 0.0;
                // All go forward before any goes back, so that weights and pulls take turns in the cache.
                let mut activations = Vec::with_capacity(batch.len());
                for example in batch {
                    activations.push(forward(&weights, example));
                }
                for (example, seen) in batch.iter().zip(&activations) {
                    let mut on_risks = example.importance;
                    for (head, pull) in on_risks.iter_mut().enumerate() {
                        let error = example.risks[head] - seen.risks[head];
                        squared_errors += *pull * error * error;
                        importance += *pull;
                        *pull *= error.clamp(-GREATEST_PULL, GREATEST_PULL);
                    }
                    backward(&mut self.pulls, &layers, example, seen, on_risks);
                }
                self.adam.step(&mut self.weights, &mut self.pulls, rate);
                squared_errors / importance
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::{
        board::{Board, WIDTH},
        expectation::EVEN_DEAL,
        network::{Evaluator, HEADROOM, Network, PartialSums, active_inputs},
    };

    #[test]
    fn what_is_fitted_in_real_numbers_is_what_the_network_gives_in_whole_ones() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let context = Context::new(EVEN_DEAL);
        let boards: [Board; 8] =
            array::from_fn(|_| Board { columns: array::from_fn(|_| rng.random_range(0..64)) });
        let examples = boards.map(|board| Example {
            inputs: active_inputs(&board, HEADROOM),
            context,
            risks: array::from_fn(|_| rng.random_range(-6.0..0.0)),
            importance: [1.0; HEADS],
        });
        let mut learner = Learner::random(&mut rng);
        for step in 0..600 {
            learner.fit(&examples, 0.003 * (1.0 - step as f32 / 600.0));
        }

        let network = Network::new(&learner.rounded());
        let evaluator = Evaluator::new(&network, &context, HEADROOM);
        for (board, example) in boards.iter().zip(examples) {
            let mut sums = PartialSums::EMPTY;
            evaluator.sum_columns(board, &mut sums);
            let risks = evaluator.risks(numerics::Portable, &sums, board, 0..WIDTH);
            assert!(
                risks.iter().zip(example.risks).all(|(risk, wanted)| (risk - wanted).abs() < 0.1),
                "{risks:?}"
            );
        }
    }
}
