//! Learns the Tetris networks, each on one core.

use std::{fs, time::Instant};

use tetris::Subject;

use crate::in_checkout;

#[derive(clap::Args)]
pub(crate) struct TrainTetris {
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl TrainTetris {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let started = Instant::now();
        let train = |subject, name: &str, start: Option<&[u8]>, lessons| {
            let report = |error| println!("{:.0?}: {name}, mean squared error {error:.4}", started.elapsed());
            let weights = tetris::train(subject, start, self.seed, lessons, report);
            fs::write(in_checkout(&format!("crates/tetris/data/{name}.bin")), &weights).map(|()| weights)
        };
        // From chance, the adversary would never meet the stacks that a good player builds.
        let (hostile, classic) = rayon::join(
            || {
                train(
                    Subject::Hostile,
                    "hostile",
                    Some(&train(Subject::Course, "course", None, 10_000_000)?),
                    3_000_000,
                )
            },
            || train(Subject::Classic, "classic", None, 6_000_000),
        );
        hostile.and(classic)?;
        Ok(())
    }
}
