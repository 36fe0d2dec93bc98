//! Gradient descent with Adam, whose steps are as large for a rare input as for a common one.

use crate::network::{self, ACTIVE, BIASES, CONTEXT, HIDDEN, Hidden, Network, OFFSETS, OUTPUTS, add};

/// How much of the running means of the gradient and of its square each step keeps.
const KEPT: [f32; 2] = [0.9, 0.999];
/// Added to each gradient, so that the means of an unused input never sink into slow subnormal numbers.
const TRACE: f32 = 1e-12;

/// A stack, and the risk that the network should give it.
pub(super) struct Lesson {
    pub(super) inputs: [u16; ACTIVE],
    pub(super) context: [f32; CONTEXT],
    pub(super) risk: f32,
}

pub(super) struct Optimiser {
    gradient: Vec<Hidden>,
    means: Vec<[Hidden; 2]>,
    steps: i32,
}

impl Optimiser {
    pub(super) fn new() -> Self {
        Self {
            gradient: vec![[0.0; HIDDEN]; OFFSETS + 1],
            means: vec![[[0.0; HIDDEN]; 2]; OFFSETS + 1],
            steps: 0,
        }
    }

    /// Takes one step on a batch. Returns the sum of its squared errors before the step.
    pub(super) fn study<'a>(
        &mut self,
        network: &mut Network,
        batch: impl Iterator<Item = &'a Lesson>,
        rate: f32,
    ) -> f32 {
        network::vectorised(
            #[inline(always)]
            || {
                let mut squares = 0.0;
                for lesson in batch {
                    squares += self.add_gradient(network, lesson).powi(2);
                }
                self.step(network, rate);
                squares
            },
        )
    }

    #[inline(always)]
    fn add_gradient(&mut self, network: &Network, lesson: &Lesson) -> f32 {
        let judge = network.judge(&lesson.context, 0);
        let mut sum = judge.bias;
        for input in lesson.inputs {
            add(&mut sum, &network.rows[usize::from(input)].0, 1.0);
        }
        let error = lesson.risk - judge.output_of(&sum);
        let (pull, mut slopes) = (error.clamp(-1.0, 1.0), judge.output);
        for unit in 0..HIDDEN {
            (slopes[unit], sum[unit]) = if sum[unit] > 0.0 { (slopes[unit], sum[unit]) } else { (0.0, 0.0) };
        }
        for input in lesson.inputs {
            add(&mut self.gradient[usize::from(input)], &slopes, pull);
        }
        for (part, &times) in lesson.context.iter().enumerate().filter(|&(_, &times)| times > 0.0) {
            add(&mut self.gradient[BIASES + part], &slopes, pull * times);
            add(&mut self.gradient[OUTPUTS + part], &sum, pull * times);
            self.gradient[OFFSETS][part] += pull * times;
        }
        error
    }

    #[inline(always)]
    fn step(&mut self, network: &mut Network, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let rate = rate * (1.0 - KEPT[1].powi(self.steps)).sqrt() / (1.0 - KEPT[0].powi(self.steps));
        for ((row, gradient), [means, squares]) in
            network.rows.iter_mut().zip(&mut self.gradient).zip(&mut self.means)
        {
            for unit in 0..HIDDEN {
                let pull = std::mem::take(&mut gradient[unit]) + TRACE;
                means[unit] += (1.0 - KEPT[0]) * (pull - means[unit]);
                squares[unit] += (1.0 - KEPT[1]) * (pull * pull - squares[unit]);
                row.0[unit] += rate * means[unit] / (squares[unit].sqrt() + 1e-3);
            }
        }
    }
}
