//! Learns the Tetris networks, each on one core.

use std::{fs, time::Instant};

use rayon::prelude::*;
use tetris::Subject;

use crate::in_checkout;

/// Each network's file, and the stacks that it learns from.
const NETWORKS: [(Subject, &str, usize); 3] = [
    (Subject::Course, "course", 10_000_000),
    (Subject::Classic, "classic", 6_000_000),
    (Subject::Hostile, "hostile", 3_000_000),
];

#[derive(clap::Args)]
pub(crate) struct TrainTetris {
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl TrainTetris {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let started = Instant::now();
        NETWORKS.into_par_iter().try_for_each(|(subject, name, lessons)| {
            let report = |error| println!("{:.0?}: {name}, mean squared error {error:.4}", started.elapsed());
            Ok(fs::write(
                in_checkout(&format!("crates/tetris/data/{name}.bin")),
                tetris::train(subject, self.seed, lessons, report),
            )?)
        })
    }
}
