//! Learns the evaluation by self-play. The same seed gives the same weights.
//!
//! Each game's positions are labelled by a short search and by what came of them, and its ending is
//! searched to the last move. The weights move toward those labels while the games go on.

mod learner;
mod self_play;

use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use self::learner::{Example, Learner};
use crate::{Size, engine::table::Table, learned::Network};

/// How many recent positions are kept to draw batches from.
const MEMORY: usize = 1 << 16;
const BATCH: usize = 256;
/// A batch is fitted each time that so many positions are new.
const NEW_POSITIONS: usize = 128;
/// The rate falls evenly, and would reach zero after this share of the work: just past its end.
const RATE_SPAN: f32 = 1.02;
const REPORTS: usize = 10;
const TABLE_BYTES: usize = 1 << 16;

/// One run of training.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// The length of a losing line. The network of 6 also serves every greater k.
    pub k: usize,
    /// How many positions are played and learned from.
    pub positions: usize,
    /// The size of a step at the start.
    pub rate: f32,
    /// Decides all that is random.
    pub seed: u64,
}

impl Lesson {
    /// A board large enough that games are seldom drawn.
    fn random_size(self, rng: &mut impl Rng) -> Size {
        let sides: RangeInclusive<u8> = match self.k {
            2 => 5..=12,
            3 => 5..=10,
            4 => 6..=11,
            5 => 9..=15,
            _ => 14..=20,
        };
        Size { n: rng.random_range(sides).into(), k: self.k }
    }

    /// Trains the network in `start`, or a new one, and returns the contents of the network's file.
    /// `report` hears the mean squared error of the scores, in moves, after each tenth of the work.
    pub fn train(self, start: Option<&[u8]>, mut report: impl FnMut(f32)) -> Vec<u8> {
        let mut rng = Pcg64Mcg::seed_from_u64(self.seed);
        let mut learner = match start {
            Some(bytes) => Learner::resuming(&numerics::read_weights(bytes)),
            None => Learner::random(&mut rng),
        };
        let table = Table::new(TABLE_BYTES);
        let mut memory: Vec<Example> = Vec::new();
        let mut played = 0;
        let mut errors = Vec::new();
        while played < self.positions {
            let network = Network::new(&learner.rounded());
            for example in self_play::game(self.random_size(&mut rng), &network, &table, &mut rng) {
                match memory.get_mut(played % MEMORY) {
                    Some(oldest) => *oldest = example,
                    None => memory.push(example),
                }
                played += 1;
                if played % NEW_POSITIONS == 0 {
                    let rate = self.rate * (RATE_SPAN - played as f32 / self.positions as f32);
                    let batch = (0..BATCH).filter_map(|_| memory.choose(&mut rng));
                    errors.push(learner.fit(batch, rate));
                }
                if played % self.positions.div_ceil(REPORTS) == 0 && !errors.is_empty() {
                    report(errors.iter().sum::<f32>() / errors.len() as f32);
                    errors.clear();
                }
            }
        }
        numerics::write_weights(&learner.rounded())
    }
}
