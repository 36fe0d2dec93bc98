//! The learned evaluation of a stack: its *risk*, the log of the discounted chance of topping out.
//!
//! A stack switches on 36 inputs, whose rows of weights add up to the *sums*. The deal adds rows of its
//! own, so one network serves every deal. The sums are multiplied in pairs, and a hidden layer turns the
//! products into a risk for each *head*: one for each shape that may be shown next, and one for none.

mod context;
mod evaluator;
mod inputs;

use std::sync::LazyLock;

use numerics::Layer;

use self::{context::CONTEXT_ROWS, inputs::INPUTS};
pub(crate) use self::{
    context::Context,
    evaluator::{Evaluator, PartialSums},
    inputs::{ACTIVE, HEADROOM, active_inputs},
};
use crate::piece::SHAPES;

pub(crate) const SUMS: usize = 128;
pub(crate) const PRODUCTS: usize = SUMS / 2;
pub(crate) const HIDDEN: usize = 32;
/// Each hidden unit passes on its positive part and its negative part, so none can die in training.
pub(crate) const HALVES: usize = 2 * HIDDEN;
pub(crate) const HEADS: usize = SHAPES + 1;
/// The head for a game without a preview. Each other head has the number of the shape that is shown.
pub(crate) const UNSHOWN: usize = SHAPES;

/// A sum is held between 0 and this before it is multiplied.
pub(crate) const GREATEST_SUM: f32 = 4.0;
/// Weights, sums and products have so many bits after the point.
pub(crate) const BITS: u32 = 11;
/// The hidden units have one fewer, for a greater range.
const HIDDEN_BITS: u32 = BITS - 1;

/// A stack's risk for each head.
pub(crate) type Risks = [f32; HEADS];

pub(crate) static COURSE: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../data/course.bin")));
pub(crate) static CLASSIC: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../data/classic.bin")));
pub(crate) static HOSTILE: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../data/hostile.bin")));

/// The parts of a flat list of weights, in the order of a network's file.
pub(crate) struct Parts<'a, T> {
    /// A row for each input, and then those of the deal.
    pub(crate) rows: &'a [[T; SUMS]],
    /// A row for each product, and then the biases.
    pub(crate) hidden: &'a [[T; HIDDEN]],
    /// A row for each half of a hidden unit, and then the biases.
    pub(crate) output: &'a [[T; HEADS]],
}

pub(crate) const ROW_WEIGHTS: usize = (INPUTS + CONTEXT_ROWS) * SUMS;
pub(crate) const HIDDEN_WEIGHTS: usize = (PRODUCTS + 1) * HIDDEN;
pub(crate) const WEIGHTS: usize = ROW_WEIGHTS + HIDDEN_WEIGHTS + (HALVES + 1) * HEADS;

impl<'a, T> Parts<'a, T> {
    #[inline(always)]
    pub(crate) fn of(weights: &'a [T]) -> Self {
        let (rows, layers) = weights[..WEIGHTS].split_at(ROW_WEIGHTS);
        let (hidden, output) = layers.split_at(HIDDEN_WEIGHTS);
        Self { rows: rows.as_chunks().0, hidden: hidden.as_chunks().0, output: output.as_chunks().0 }
    }
}

/// A number for each sum. It starts at a cache line, so that no vector load spans two.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([i16; SUMS]);

/// The weights, as they play.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    rows: Vec<Row>,
    hidden: Layer<{ PRODUCTS / 2 }, HIDDEN>,
    output: Layer<{ HALVES / 2 }, HEADS>,
}

impl Network {
    pub(crate) fn new(weights: &[i16]) -> Self {
        let Parts { rows, hidden, output } = Parts::of(weights);
        Self {
            rows: rows.iter().copied().map(Row).collect(),
            hidden: Layer::new(
                |product, unit| hidden[product][unit],
                |unit| i32::from(hidden[PRODUCTS][unit]) << BITS,
            ),
            output: Layer::new(
                |half, head| output[half][head],
                |head| i32::from(output[HALVES][head]) << HIDDEN_BITS,
            ),
        }
    }

    fn read(bytes: &[u8]) -> Self {
        Self::new(&numerics::read_weights(bytes))
    }
}
