//! Learns the Connect Four network by self-play. The same seed gives the same weights on any
//! number of cores.
//!
//! The first generation of games is played with the hand-written evaluation, and each later one
//! with the network trained on the games before it.

mod learner;
mod self_play;

use std::{fs, sync::Arc, time::Instant};

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use crate::in_checkout;
use learner::Learner;

/// How many generations of games are learned from at a time.
const MEMORY: usize = 3;
const LEARNING_RATES: [f32; 3] = [0.002, 0.001, 0.0002];

#[derive(clap::Args)]
pub(crate) struct Train {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 6)]
    generations: u64,
    /// Games in each generation
    #[arg(long, default_value_t = 12_000)]
    games: u64,
    /// Nodes searched for each move
    #[arg(long, default_value_t = 600)]
    nodes: u64,
}

impl Train {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (mut rng, started) = (Pcg64Mcg::seed_from_u64(self.seed), Instant::now());
        let (mut learner, mut network, mut generations) = (Learner::new(&mut rng), None, Vec::new());
        for generation in 0..self.generations {
            let play = |game| {
                self_play::game(network.clone(), self.nodes, self.seed << 40 | generation << 28 | game)
            };
            generations.push((0..self.games).into_par_iter().flat_map_iter(play).collect::<Vec<_>>());
            generations.drain(..generations.len().saturating_sub(MEMORY));
            let mut samples: Vec<_> = generations.iter().flatten().collect();
            let losses = LEARNING_RATES.map(|rate| {
                samples.shuffle(&mut rng);
                learner.epoch(&samples, rate)
            });
            let trained = learner.network();
            fs::write(in_checkout("crates/connect4/data/network.bin"), trained.to_bytes())?;
            network = Some(Arc::new(trained));
            println!(
                "{:.0?}: generation {generation}, {} positions, mean squared errors {losses:.4?}",
                started.elapsed(),
                samples.len()
            );
        }
        Ok(())
    }
}
