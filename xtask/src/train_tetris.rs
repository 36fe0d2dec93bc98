//! Learns the Tetris networks, each on one core.

use std::{fs, io, time::Instant};

use tetris::{Lesson, Subject};

use crate::checkout::in_checkout;

/// The stacks of a lesson, and its rate.
type Stage = (usize, f32);

const COURSE: [Stage; 2] = [(40_000_000, 0.002), (60_000_000, 0.001)];
const CLASSIC: [Stage; 2] = [(20_000_000, 0.002), (15_000_000, 0.0007)];
/// It needs the fewest stacks, as it has a head start.
const HOSTILE: [Stage; 1] = [(10_000_000, 0.0015)];

#[derive(clap::Args)]
pub(crate) struct TrainTetris {
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl TrainTetris {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (course_and_hostile, classic) = rayon::join(
            || {
                let course = self.train(Subject::Course, None, &COURSE)?;
                // From chance, the adversary would never meet the stacks that a good player builds.
                self.train(Subject::Hostile, course, &HOSTILE)
            },
            || self.train(Subject::Classic, None, &CLASSIC),
        );
        course_and_hostile?;
        classic?;
        Ok(())
    }

    /// Trains one network, and writes its file after each stage. Returns what it last wrote.
    fn train(
        &self,
        subject: Subject,
        mut weights: Option<Vec<u8>>,
        stages: &[Stage],
    ) -> io::Result<Option<Vec<u8>>> {
        let started = Instant::now();
        for (&(stacks, rate), seed) in stages.iter().zip(self.seed..) {
            let trained = Lesson { subject, stacks, rate, seed }.train(weights.as_deref(), |error| {
                println!("{:.0?}: {subject}, mean squared error {error:.4}", started.elapsed());
            });
            fs::write(in_checkout(&format!("crates/tetris/data/{subject}.bin")), &trained)?;
            weights = Some(trained);
        }
        Ok(weights)
    }
}
