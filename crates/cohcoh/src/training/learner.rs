//! Moves the network's weights toward its examples, by backpropagation in real numbers.

use numerics::{Adam, add_scaled, vectorised};
use rand::Rng;
use search::Side;

use crate::learned::{
    network::{BITS, Patterns, UNITS, WEIGHTS, output_pair, pattern_pair},
    pattern::UNSAFE,
};

const EPSILON: f32 = 1e-2;
const WEIGHT_DECAY: f32 = 0.02;
/// A new network's weights lie within this distance of zero.
const SPREAD: f32 = 0.15;
/// A greater error pulls no harder, as in Huber's loss, so that lopsided games cannot lead.
const GREATEST_PULL: f32 = 1.0;
/// How much the priorities' error counts beside the margin's.
const PRIORITY_IMPORTANCE: f32 = 0.3;

type Units = [f32; UNITS];

pub(super) struct SquareExample {
    pub(super) patterns: Patterns,
    /// The chance that it is the best move.
    pub(super) chance: f32,
}

/// A position, and what the network should make of it.
pub(super) struct Example {
    pub(super) mover: Side,
    /// Those that are safe for someone.
    pub(super) squares: Vec<SquareExample>,
    pub(super) margin: f32,
}

/// What the network makes of one square.
struct Seen {
    /// The mover's view, and the opponent's.
    views: [Units; 2],
    /// The mover's priority, or minus infinity if it cannot take the square.
    priority: f32,
}

#[inline(always)]
fn dot(units: &Units, weights: &Units) -> f32 {
    // In fixed lanes, so that every processor rounds alike.
    let mut lanes = [0.0; 8];
    for (units, weights) in units.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += units[lane] * weights[lane];
        }
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

#[inline(always)]
fn view(pairs: &[[Units; 2]], patterns: &Patterns, side: Side) -> Units {
    let mut units = [0.0; UNITS];
    for (whose, seen) in [side, side.other()].into_iter().enumerate() {
        for (direction, &pattern) in patterns[seen.index()].iter().enumerate() {
            add_scaled(&mut units, &pairs[pattern_pair(direction, pattern)][whose], 1.0);
        }
    }
    for unit in &mut units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    units
}

/// Adds what one view asks of each weight, given the pulls on its worth and on its priority.
#[inline(always)]
fn pull_view(
    pairs: &[[Units; 2]],
    pulls: &mut [[Units; 2]],
    patterns: &Patterns,
    side: Side,
    units: &Units,
    on_outputs: [f32; 2],
) {
    let output = output_pair(patterns, side);
    let mut on_units = [0.0; UNITS];
    for (row, pull) in on_outputs.into_iter().enumerate() {
        add_scaled(&mut pulls[output][row], units, pull);
        add_scaled(&mut on_units, &pairs[output][row], pull);
    }
    for (pull, &unit) in on_units.iter_mut().zip(units) {
        *pull = if unit > 0.0 { *pull } else { 0.0 };
    }
    for (whose, seen) in [side, side.other()].into_iter().enumerate() {
        for (direction, &pattern) in patterns[seen.index()].iter().enumerate() {
            add_scaled(&mut pulls[pattern_pair(direction, pattern)][whose], &on_units, 1.0);
        }
    }
}

pub(super) struct Learner {
    weights: Vec<f32>,
    /// For each weight, the way in which the batch's errors fall.
    pulls: Vec<f32>,
    adam: Adam,
    seen: Vec<Seen>,
}

impl Learner {
    fn new(weights: Vec<f32>) -> Self {
        let adam = Adam::new(WEIGHTS, EPSILON, WEIGHT_DECAY);
        Self { weights, pulls: vec![0.0; WEIGHTS], adam, seen: Vec::new() }
    }

    /// One that knows nothing.
    pub(super) fn random(rng: &mut impl Rng) -> Self {
        Self::new((0..WEIGHTS).map(|_| rng.random_range(-SPREAD..SPREAD)).collect())
    }

    /// One that goes on from a network's weights.
    pub(super) fn resuming(weights: &[i16]) -> Self {
        Self::new(numerics::unrounded(weights, BITS))
    }

    /// The weights as a network takes them.
    pub(super) fn rounded(&self) -> Vec<i16> {
        numerics::rounded(&self.weights, BITS)
    }

    /// Takes one step on a batch. Returns the mean squared error of its margins before the step.
    pub(super) fn fit<'a>(&mut self, batch: impl Iterator<Item = &'a Example>, rate: f32) -> f32 {
        vectorised(
            #[inline(always)]
            || {
                let mut squared_errors = 0.0;
                let mut examples = 0.0;
                for example in batch {
                    let error = example.margin - self.forward(example);
                    self.backward(example, error.clamp(-GREATEST_PULL, GREATEST_PULL));
                    squared_errors += error * error;
                    examples += 1.0;
                }
                self.adam.step(&mut self.weights, &mut self.pulls, rate);
                squared_errors / examples
            },
        )
    }

    /// Notes what the network sees in each square, and returns its margin.
    #[inline(always)]
    fn forward(&mut self, example: &Example) -> f32 {
        let (pairs, _) = self.weights.as_chunks().0.as_chunks();
        let mover = example.mover;
        let mut margin = self.weights[WEIGHTS - 1];
        self.seen.clear();
        for SquareExample { patterns, .. } in &example.squares {
            let ours = view(pairs, patterns, mover);
            let theirs = view(pairs, patterns, mover.other());
            let [for_our_worth, for_priority] = &pairs[output_pair(patterns, mover)];
            let [for_their_worth, _] = &pairs[output_pair(patterns, mover.other())];
            margin += dot(&ours, for_our_worth) - dot(&theirs, for_their_worth);
            let is_safe = patterns[mover.index()][0] != UNSAFE;
            let priority = if is_safe { dot(&ours, for_priority) } else { f32::NEG_INFINITY };
            self.seen.push(Seen { views: [ours, theirs], priority });
        }
        margin
    }

    /// The priorities are pulled as a softmax is by its cross-entropy.
    #[inline(always)]
    fn backward(&mut self, example: &Example, on_margin: f32) {
        self.pulls[WEIGHTS - 1] += on_margin;
        let (pairs, _) = self.weights.as_chunks().0.as_chunks();
        let (pulls, _) = self.pulls.as_chunks_mut().0.as_chunks_mut();
        let highest = self.seen.iter().map(|seen| seen.priority).fold(f32::MIN, f32::max);
        let odds: Vec<f32> = self.seen.iter().map(|seen| (seen.priority - highest).exp()).collect();
        let all_odds = odds.iter().sum::<f32>().max(1.0);
        let mover = example.mover;
        for ((square, seen), odds) in example.squares.iter().zip(&self.seen).zip(odds) {
            let on_priority = PRIORITY_IMPORTANCE * (square.chance - odds / all_odds);
            let [ours, theirs] = &seen.views;
            pull_view(pairs, pulls, &square.patterns, mover, ours, [on_margin, on_priority]);
            pull_view(pairs, pulls, &square.patterns, mover.other(), theirs, [-on_margin, 0.0]);
        }
    }
}
