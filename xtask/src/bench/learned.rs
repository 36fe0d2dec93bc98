//! The learned evaluation against the hand-written one, in the same search and at equal time.

use std::time::{Duration, Instant};

use connect4::{Lookahead, Position, Standard, network::Network};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use search::{Engine, Game, Limits, Move, Outcome, Resources};

#[derive(clap::Args)]
pub(crate) struct Learned {
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// Milliseconds a move
    #[arg(long, default_value_t = 5)]
    millis: u64,
}

impl Learned {
    /// The network's points in one game. Each three-move opening is played from both sides.
    fn game(&self, number: u64) -> f64 {
        let (mut rng, mut position) = (Pcg64Mcg::seed_from_u64(number / 2), Position::start(Standard));
        (0..3).for_each(|_| _ = position.play(Move(rng.random_range(0..8))));
        let (mut engines, mut mover) = (
            [Network::built_in(), None].map(|network| Lookahead::new(Resources::default(), network)),
            number as usize % 2,
        );
        while position.outcome().is_none() {
            let limits = Limits {
                deadline: Some(Instant::now() + Duration::from_millis(self.millis)),
                ..Limits::default()
            };
            position.play(engines[mover].choose(&position, &limits, &mut |_| {}).best);
            mover ^= 1;
        }
        if position.outcome() == Some(Outcome::Draw) { 0.5 } else { mover as f64 }
    }

    pub(super) fn run(self) -> anyhow::Result<()> {
        let points: f64 = (0..self.games).into_par_iter().map(|number| self.game(number)).sum();
        println!("the network scores {:.0}% of {} games", 100.0 * points / self.games as f64, self.games);
        Ok(())
    }
}
