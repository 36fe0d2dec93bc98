//! Learns a network by fitted value iteration. The same seed gives the same weights.
//!
//! Many games are played side by side. The risks of each stack that they meet are moved toward what
//! looking one piece ahead says of it, so knowledge spreads down from the lost games.

mod deals;
mod episode;
mod learner;

use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

pub use self::deals::Subject;
use self::{
    episode::Episode,
    learner::{Example, Learner},
};
use crate::network::Network;

/// Games take turns, so that neighbouring examples are unrelated.
const GAMES_AT_ONCE: usize = 1024;
/// How many recent examples are kept to draw batches from.
const MEMORY: usize = 1 << 17;
const BATCH: usize = 1024;
const BATCHES_A_ROUND: usize = 2;
/// The games play by weights that are renewed after so many rounds of turns.
const ROUNDS_A_RENEWAL: usize = 4;
/// The rate rises over so many rounds, so that the first wild steps switch no units off for good.
const WARMING_ROUNDS: f32 = 200.0;
/// Then it falls evenly, and would reach zero after this share of the work: just past its end.
const RATE_SPAN: f32 = 1.01;
/// How often the error is reported in one training.
const REPORTS: usize = 10;

/// One run of training.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// What is learned.
    pub subject: Subject,
    /// How many stacks it is learned from.
    pub stacks: usize,
    /// The size of a step at the start.
    pub rate: f32,
    /// Decides all that is random.
    pub seed: u64,
}

impl Lesson {
    /// Trains the network in `start`, or a new one, and returns the contents of the network's file.
    /// `report` hears the mean squared error after each tenth of the work.
    pub fn train(self, start: Option<&[u8]>, mut report: impl FnMut(f32)) -> Vec<u8> {
        let mut rng = Pcg64Mcg::seed_from_u64(self.seed);
        let mut learner = match start {
            Some(bytes) => Learner::resuming(&numerics::read_weights(bytes)),
            None => Learner::random(&mut rng),
        };
        let mut network = Network::new(&learner.rounded());
        let mut episodes: Vec<Episode> =
            (0..GAMES_AT_ONCE).map(|_| Episode::new(self.subject, &network, &mut rng)).collect();
        let mut memory: Vec<Example> = Vec::new();
        let mut examples = 0;
        let mut errors = Vec::new();
        // A classic stack takes the longest to study, and gives two examples.
        let batches = if self.subject == Subject::Classic { 2 * BATCHES_A_ROUND } else { BATCHES_A_ROUND };

        let rounds = self.stacks.div_ceil(GAMES_AT_ONCE);
        for round in 1..=rounds {
            for episode in &mut episodes {
                episode.advance(&network, &mut rng, |example| {
                    match memory.get_mut(examples % MEMORY) {
                        Some(oldest) => *oldest = example,
                        None => memory.push(example),
                    }
                    examples += 1;
                });
            }
            let warmth = (round as f32 / WARMING_ROUNDS).min(1.0);
            let rate = self.rate * warmth * (RATE_SPAN - round as f32 / rounds as f32);
            for _ in 0..batches {
                let batch: Vec<Example> =
                    (0..BATCH).filter_map(|_| memory.choose(&mut rng)).cloned().collect();
                errors.push(learner.fit(&batch, rate));
            }
            if round % ROUNDS_A_RENEWAL == 0 {
                network = Network::new(&learner.rounded());
            }
            if round % rounds.div_ceil(REPORTS) == 0 || round == rounds {
                report(errors.iter().sum::<f32>() / errors.len() as f32);
                errors.clear();
            }
        }
        numerics::write_weights(&learner.rounded())
    }
}
