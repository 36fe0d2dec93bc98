//! Moves the weights towards the samples, by Adam.

use std::{fmt, hint::black_box};

use connect4::network::{COLUMN_UNITS, COLUMNS, FEATURES, HEAD_UNITS, UNIT_CEILING};
use rand::Rng;

use super::{
    sample::{Sample, sigmoid},
    weights::{ALL_ROWS, HeadRows, Row, STEERING, Weights, ZEROS, add, shared_rows},
};

const BATCH: usize = 2048;
/// How far a batch moves Adam's running means of a gradient, and of its square.
const MEAN_STEP: f32 = 0.1;
const SQUARE_STEP: f32 = 0.01;
/// Keeps an unused weight's running means out of the slow subnormal range.
const TINY: f32 = 1e-12;
/// Keeps the steps of a rarely seen weight small.
const EPSILON: f32 = 0.03;
const WEIGHT_DECAY: f32 = 0.03;
/// How much the policy's error counts beside the value's.
const POLICY_WEIGHT: f32 = 0.05;

#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    // Separate sums let the compiler use a vector register.
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..lanes.len() {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

/// How far the network was from the samples that it learned from.
#[derive(Default)]
pub(super) struct Errors {
    samples: f64,
    squared_errors: f64,
    best_move_surprises: f64,
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let value = self.squared_errors / self.samples;
        let policy = self.best_move_surprises / self.samples;
        write!(f, "mean squared error {value:.4}, policy's cross-entropy {policy:.3}")
    }
}

pub(super) struct Learner {
    weights: Weights,
    /// Each feature's whole weights, for the present batch.
    features: Vec<Row>,
    gradient: Vec<Row>,
    /// Adam's running means of each gradient and of its square.
    means: Vec<Row>,
    squares: Vec<Row>,
    errors: Errors,
}

/// What each layer makes of one sample.
struct Activations {
    units: [Row; COLUMNS],
    pooled: Row,
    hidden: [f32; HEAD_UNITS],
    /// The share of the points that the network expects for the mover.
    prediction: f32,
    /// What each of a column's units is worth to a move there.
    wanted: Row,
    /// The chance that each column is the best.
    chances: [f32; COLUMNS],
}

impl Learner {
    pub(super) fn new(rng: &mut impl Rng) -> Self {
        Self {
            weights: Weights::new(rng),
            features: vec![ZEROS; FEATURES],
            gradient: vec![ZEROS; ALL_ROWS],
            means: vec![ZEROS; ALL_ROWS],
            squares: vec![ZEROS; ALL_ROWS],
            errors: Errors::default(),
        }
    }

    pub(super) fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Goes through the samples, at a rate that falls from `first_rate` to nothing.
    pub(super) fn learn(&mut self, samples: &[&Sample], first_rate: f32) -> Errors {
        let batches = samples.len().div_ceil(BATCH) as f32;
        for (index, batch) in samples.chunks(BATCH).enumerate() {
            let rate = first_rate * (1.0 - index as f32 / batches);
            numerics::vectorised(
                #[inline(always)]
                || self.learn_batch(batch, rate),
            );
        }
        std::mem::take(&mut self.errors)
    }

    #[inline(always)]
    fn learn_batch(&mut self, batch: &[&Sample], rate: f32) {
        self.weights.write_features(&mut self.features);
        // The samples lie all over memory. Touched in one quick loop, they arrive together.
        black_box(
            batch
                .iter()
                .fold(0, |bits, sample| bits | sample.features(0)[0] | sample.features(COLUMNS - 1)[0]),
        );
        for sample in batch {
            let activations = self.forward(sample);
            self.backpropagate(sample, &activations);
        }
        // A shared row gets the gradient of every feature that it is a part of.
        for feature in 0..FEATURES {
            let own = self.gradient[feature];
            for shared in shared_rows(feature).into_iter().flatten() {
                add(&mut self.gradient[shared], &own, 1.0);
            }
        }
        self.adam_step(rate);
    }

    #[inline(always)]
    fn forward(&self, sample: &Sample) -> Activations {
        let mut units = [ZEROS; COLUMNS];
        let mut pooled = ZEROS;
        for (column, units) in units.iter_mut().enumerate() {
            let mut sums = ZEROS;
            for &feature in sample.features(column) {
                add(&mut sums, &self.features[usize::from(feature)], 1.0);
            }
            for (unit, sum) in units.iter_mut().zip(*sums) {
                *unit = sum.clamp(0.0, UNIT_CEILING);
            }
            add(&mut pooled, units, 1.0);
        }

        let rows = &self.weights.0;
        let head = HeadRows::of(sample.mover);
        let mut hidden = [0.0; HEAD_UNITS];
        let mut log_odds = 0.0;
        for (unit, value) in hidden.iter_mut().enumerate() {
            *value = (rows[head.biases][unit] + dot(&rows[head.hidden + unit], &pooled)).max(0.0);
            log_odds += *value * rows[head.output][unit];
        }
        let mut wanted = rows[head.policy];
        for (unit, &value) in hidden.iter().enumerate() {
            add(&mut wanted, &rows[head.steering + unit], STEERING * value);
        }

        let mut logarithms = [f32::MIN; COLUMNS];
        for column in (0..COLUMNS).filter(|&column| sample.is_safe[column]) {
            logarithms[column] = dot(&wanted, &units[column]);
        }
        let largest = logarithms.into_iter().fold(f32::MIN, f32::max);
        let odds = logarithms.map(|logarithm| (logarithm - largest).exp());
        let total: f32 = odds.iter().sum();
        let chances = odds.map(|odds| odds / total);
        Activations { units, pooled, hidden, prediction: sigmoid(log_odds), wanted, chances }
    }

    /// Adds one sample's gradient of the two cross-entropies.
    #[inline(always)]
    fn backpropagate(&mut self, sample: &Sample, activations: &Activations) {
        let Activations { units, pooled, hidden, prediction, wanted, chances } = activations;
        let best = usize::from(sample.best_column);
        let error = prediction - sample.target;
        self.errors.samples += 1.0;
        self.errors.squared_errors += f64::from(error * error);
        self.errors.best_move_surprises -= f64::from(chances[best].max(TINY).ln());

        let rows = &self.weights.0;
        let gradient = &mut self.gradient;
        let head = HeadRows::of(sample.mover);
        let mut policy_errors = [0.0; COLUMNS];
        let mut to_wanted = ZEROS;
        for (column, policy_error) in policy_errors.iter_mut().enumerate() {
            *policy_error = POLICY_WEIGHT * (chances[column] - f32::from(column == best));
            add(&mut to_wanted, &units[column], *policy_error);
        }
        add(&mut gradient[head.policy], &to_wanted, 1.0);

        let mut to_pooled = ZEROS;
        for unit in (0..HEAD_UNITS).filter(|&unit| hidden[unit] > 0.0) {
            let from_policy = STEERING * dot(&to_wanted, &rows[head.steering + unit]);
            let to_unit = error * rows[head.output][unit] + from_policy;
            add(&mut gradient[head.steering + unit], &to_wanted, STEERING * hidden[unit]);
            gradient[head.output][unit] += error * hidden[unit];
            gradient[head.biases][unit] += to_unit;
            add(&mut gradient[head.hidden + unit], pooled, to_unit);
            add(&mut to_pooled, &rows[head.hidden + unit], to_unit);
        }

        for column in 0..COLUMNS {
            let mut to_units = to_pooled;
            add(&mut to_units, wanted, policy_errors[column]);
            // A unit that is held at either end of its range passes nothing back.
            for index in 0..COLUMN_UNITS {
                let is_free = (units[column][index] > 0.0) & (units[column][index] < UNIT_CEILING);
                to_units[index] = if is_free { to_units[index] } else { 0.0 };
            }
            for &feature in sample.features(column) {
                add(&mut gradient[usize::from(feature)], &to_units, 1.0);
            }
        }
    }

    /// Also empties the gradient.
    #[inline(always)]
    fn adam_step(&mut self, rate: f32) {
        for row in 0..ALL_ROWS {
            let slopes = std::mem::replace(&mut self.gradient[row], ZEROS);
            let mut weights = self.weights.0[row];
            let mut means = self.means[row];
            let mut squares = self.squares[row];
            for (index, slope) in slopes.iter().enumerate() {
                means[index] += MEAN_STEP * (slope + TINY - means[index]);
                squares[index] += SQUARE_STEP * (slope * slope + TINY - squares[index]);
                let step = means[index] / (squares[index].sqrt() + EPSILON);
                weights[index] -= rate * (step + WEIGHT_DECAY * weights[index]);
            }
            self.weights.0[row] = weights;
            self.means[row] = means;
            self.squares[row] = squares;
        }
    }
}
