//! The network in floating point, trained by Adam.
//!
//! A feature's weight is learned as a sum of parts that it shares with its kin, such as all
//! features at the same distance above the top stone, so that rare features learn from common ones.

use connect4::network::{
    CELL_FEATURES, COLUMN_UNITS, FEATURES, HEAD_UNITS, Head, Network, PLANES, QUANTUM, ROWS,
};
use rand::Rng;

use super::self_play::Sample;

const BATCH: usize = 1024;
const SHARED: usize = 3 * PLANES * ROWS;
/// A head is stored as a row for each head unit's weights, then a row of biases and outputs.
const HEAD_ROWS: usize = HEAD_UNITS + 1;
const HEADS: usize = FEATURES + SHARED;

type Row = [f32; COLUMN_UNITS];

pub(super) fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

fn add(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

fn dot(a: &Row, b: &Row) -> f32 {
    let lanes: [f32; 8] = std::array::from_fn(|lane| {
        (0..COLUMN_UNITS / 8).map(|part| a[8 * part + lane] * b[8 * part + lane]).sum()
    });
    lanes.iter().sum()
}

/// The rows that add up to a feature's weights.
fn parts(feature: usize) -> Vec<usize> {
    let (height, plane, row) = (feature / (PLANES * ROWS), feature / ROWS % PLANES, feature % ROWS);
    let shared = [row, ROWS + row.saturating_sub(height), 2 * ROWS + row % 2]
        .map(|kin| FEATURES + 3 * ROWS * plane + kin);
    [feature].into_iter().chain(shared.into_iter().filter(|_| feature < CELL_FEATURES)).collect()
}

pub(super) struct Learner {
    /// The features' own rows, the shared rows, then the two heads.
    weights: Vec<Row>,
    /// Adam's running means of each gradient and of its square.
    moments: [Vec<Row>; 2],
    parts: Vec<Vec<usize>>,
}

impl Learner {
    pub(super) fn new(rng: &mut impl Rng) -> Self {
        let spread = |row| if row < CELL_FEATURES { 0.0 } else { 0.15 };
        let weights: Vec<Row> = (0..HEADS + 2 * HEAD_ROWS)
            .map(|row| std::array::from_fn(|_| spread(row) * rng.random_range(-1.0..1.0)))
            .collect();
        let zeros = vec![[0.0; COLUMN_UNITS]; weights.len()];
        Self { weights, moments: [zeros.clone(), zeros], parts: (0..FEATURES).map(parts).collect() }
    }

    fn feature_weights(&self) -> Vec<Row> {
        let sum = |parts: &Vec<usize>| {
            let mut row = [0.0; COLUMN_UNITS];
            parts.iter().for_each(|&part| add(&mut row, &self.weights[part], 1.0));
            row
        };
        self.parts.iter().map(sum).collect()
    }

    /// Adds one sample's gradient of the cross-entropy, and returns its squared error.
    fn backpropagate(&self, features: &[Row], sample: &Sample, gradient: &mut [Row]) -> f32 {
        let split = |&packed: &u16| (usize::from(packed >> 13), usize::from(packed & 0x1fff));
        let (mut sums, mut pooled) = ([[0.0; COLUMN_UNITS]; 8], [0.0; COLUMN_UNITS]);
        sample
            .features
            .iter()
            .map(split)
            .for_each(|(column, feature)| add(&mut sums[column], &features[feature], 1.0));
        sums.iter().for_each(|sums| add(&mut pooled, &sums.map(|sum| sum.clamp(0.0, 4.0)), 1.0));
        let head = HEADS + sample.mover.index() * HEAD_ROWS;
        let (biases, outputs) = self.weights[head + HEAD_UNITS].split_at(HEAD_UNITS);
        let hidden: [f32; HEAD_UNITS] =
            std::array::from_fn(|unit| (biases[unit] + dot(&self.weights[head + unit], &pooled)).max(0.0));
        let error =
            sigmoid(hidden.iter().zip(outputs).map(|(unit, weight)| unit * weight).sum()) - sample.target;

        let mut to_pooled = [0.0; COLUMN_UNITS];
        for unit in (0..HEAD_UNITS).filter(|&unit| hidden[unit] > 0.0) {
            gradient[head + HEAD_UNITS][HEAD_UNITS + unit] += error * hidden[unit];
            gradient[head + HEAD_UNITS][unit] += error * outputs[unit];
            add(&mut gradient[head + unit], &pooled, error * outputs[unit]);
            add(&mut to_pooled, &self.weights[head + unit], error * outputs[unit]);
        }
        let to_sums = sums.map(|sums| -> Row {
            std::array::from_fn(
                |unit| if sums[unit] > 0.0 && sums[unit] < 4.0 { to_pooled[unit] } else { 0.0 },
            )
        });
        sample
            .features
            .iter()
            .map(split)
            .for_each(|(column, feature)| add(&mut gradient[feature], &to_sums[column], 1.0));
        error * error
    }

    /// One pass over the samples. Returns the mean squared error.
    pub(super) fn epoch(&mut self, samples: &[&Sample], rate: f32) -> f64 {
        let mut total = 0.0;
        for batch in samples.chunks(BATCH) {
            let (features, mut gradient) =
                (self.feature_weights(), vec![[0.0; COLUMN_UNITS]; self.weights.len()]);
            total += f64::from(
                batch.iter().map(|sample| self.backpropagate(&features, sample, &mut gradient)).sum::<f32>(),
            );
            for (feature, parts) in self.parts.iter().enumerate() {
                let own = gradient[feature];
                parts[1..].iter().for_each(|&shared| add(&mut gradient[shared], &own, 1.0));
            }
            let [means, squares] = &mut self.moments;
            let all = self
                .weights
                .as_flattened_mut()
                .iter_mut()
                .zip(means.as_flattened_mut())
                .zip(squares.as_flattened_mut());
            for (((weight, mean), square), gradient) in all.zip(gradient.as_flattened()) {
                // The tiny terms keep an unused weight's moments out of the slow subnormal range.
                *mean += 0.1 * (gradient + 1e-12 - *mean);
                *square += 0.01 * (gradient * gradient + 1e-12 - *square);
                *weight -= rate * (*mean / (square.sqrt() + 0.02) + 0.005 * *weight);
            }
        }
        total / samples.len() as f64
    }

    pub(super) fn network(&self) -> Network {
        let head = |side: usize| {
            let rows = &self.weights[HEADS + side * HEAD_ROWS..];
            Head {
                weights: std::array::from_fn(|input| std::array::from_fn(|unit| rows[unit][input])),
                biases: std::array::from_fn(|unit| rows[HEAD_UNITS][unit]),
                output: std::array::from_fn(|unit| rows[HEAD_UNITS][HEAD_UNITS + unit]),
            }
        };
        let features = self
            .feature_weights()
            .iter()
            .map(|row| row.map(|weight| (weight * QUANTUM).round() as i16))
            .collect();
        Network { features, heads: [head(0), head(1)] }
    }
}
