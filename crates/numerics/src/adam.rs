//! Gradient descent with Adam, whose steps are as large for a rare input as for a common one.

use std::mem;

/// How much of the running mean of the gradient each step keeps: Adam's β₁.
const MEAN_KEPT: f32 = 0.9;
/// How much of the running mean of its square each step keeps: Adam's β₂.
const SQUARE_KEPT: f32 = 0.999;
/// Added to each gradient, so that the means of an unused weight never sink into slow subnormal numbers.
const TRACE: f32 = 1e-12;

/// What Adam remembers of each weight.
#[derive(Clone, Debug)]
pub struct Adam {
    /// Keeps a step small where the gradient is next to nothing.
    epsilon: f32,
    /// The share of each weight that a step at a rate of 1 takes away.
    decay: f32,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    /// For so many weights, with Adam's ε and its weight decay.
    pub fn new(weights: usize, epsilon: f32, decay: f32) -> Self {
        Self { epsilon, decay, means: vec![0.0; weights], squares: vec![0.0; weights], steps: 0 }
    }

    /// Moves each weight the way of its pull, which is the way in which the error falls, and clears the pulls.
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], pulls: &mut [f32], rate: f32) {
        self.steps = self.steps.saturating_add(1);
        // The running means start at zero, so the early ones are too small by these factors.
        let mean_bias = 1.0 - MEAN_KEPT.powi(self.steps);
        let square_bias = 1.0 - SQUARE_KEPT.powi(self.steps);
        let step_size = rate * square_bias.sqrt() / mean_bias;
        let kept = 1.0 - rate * self.decay;
        let epsilon = self.epsilon;

        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, pull), (mean, square)) in weights.iter_mut().zip(pulls).zip(moments) {
            let pull = mem::take(pull) + TRACE;
            *mean += (1.0 - MEAN_KEPT) * (pull - *mean);
            *square += (1.0 - SQUARE_KEPT) * (pull * pull - *square);
            *weight = kept * *weight + step_size * *mean / (square.sqrt() + epsilon);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_reach_their_targets_however_steep_the_error() {
        let mut weights = [0.0; 2];
        let mut adam = Adam::new(2, 1e-8, 0.0);
        for _ in 0..2000 {
            let mut pulls = [1000.0 * (3.0 - weights[0]), 0.001 * (-2.0 - weights[1])];
            adam.step(&mut weights, &mut pulls, 0.01);
            assert_eq!(pulls, [0.0; 2]);
        }
        assert!((weights[0] - 3.0).abs() < 0.05 && (weights[1] + 2.0).abs() < 0.05, "{weights:?}");
    }
}
