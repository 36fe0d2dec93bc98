//! Learns the coh-coh networks, one for each k.

use std::{fs, io, time::Instant};

use cohcoh::Lesson;

use crate::checkout::in_checkout;

#[derive(clap::Args)]
pub(crate) struct TrainCohcoh {
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl TrainCohcoh {
    /// A pattern means much the same whatever k is, so each network starts from a neighbour's.
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let seed = self.seed;
        let three = train(Lesson { k: 3, positions: 3_000_000, rate: 0.003, seed }, None)?;
        let four = train(Lesson { k: 4, positions: 3_000_000, rate: 0.003, seed }, Some(&three))?;
        let five = train(Lesson { k: 5, positions: 1_200_000, rate: 0.002, seed }, Some(&four))?;
        train(Lesson { k: 6, positions: 200_000, rate: 0.001, seed }, Some(&five))?;
        train(Lesson { k: 2, positions: 600_000, rate: 0.003, seed }, Some(&three))?;
        Ok(())
    }
}

/// Trains one network, and writes its file. Returns what it wrote.
fn train(lesson: Lesson, start: Option<&[u8]>) -> io::Result<Vec<u8>> {
    let started = Instant::now();
    let k = lesson.k;
    let weights = lesson.train(start, |error| {
        println!("{:.0?}: k = {k}, mean squared error {error:.4}", started.elapsed());
    });
    fs::write(in_checkout(&format!("crates/cohcoh/data/k{k}.bin")), &weights)?;
    Ok(weights)
}
