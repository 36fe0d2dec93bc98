//! What the Tetris player's estimate of the deal is worth, and what the adversary allows each player.

use rayon::prelude::*;
use tetris::{Game, Player, Rules, Strategy, Tally, Terms, Weights};

/// Deals on which games end soon enough to be counted.
const DEALS: [&str; 3] = ["0/9/2/1/0", "0/9/4/0/0", "0/9/6/1/0"];
/// The seed of the first game on a deal. Each later game has the next.
const FIRST_SEED: u64 = 1000;
const ADVERSARY_GAMES: u64 = 20;

#[derive(clap::Args)]
pub(crate) struct Belief {
    /// Pieces for each player on each deal
    #[arg(long, default_value_t = 40_000)]
    pieces: u64,
}

/// A whole game by a fresh copy of `player`.
fn play(terms: Terms, seed: u64, player: &Player) -> Tally {
    let mut game = Game::new(terms, seed);
    game.run(&mut player.clone(), u64::MAX);
    game.tally()
}

/// Rows for each game lost, over `pieces` pieces. Half a loss is added for the unfinished game.
fn rows_a_loss(terms: Terms, pieces: u64, player: &Player) -> String {
    let mut pieces_left = pieces;
    let mut rows = 0;
    let mut losses = 0;
    while pieces_left > 0 {
        let tally = play(Terms { most_pieces: Some(pieces_left), ..terms }, FIRST_SEED + losses, player);
        pieces_left -= tally.pieces;
        rows += tally.rows;
        losses += u64::from(tally.topped_out);
    }
    format!("{:.0} ({losses})", rows as f64 / (losses as f64 + 0.5))
}

fn mean_rows(terms: Terms, games: u64, player: &Player) -> f64 {
    let total: u64 = (0..games).into_par_iter().map(|seed| play(terms, seed, player).rows).sum();
    total as f64 / games as f64
}

impl Belief {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let estimating = Player::new(Strategy::Best, 0);
        let uniform = Player::assuming(Weights::parse("1/1/1/1/1", Rules::COURSE)?);
        let published = Player::new(Strategy::Dt20, 0);

        println!("Rows a lost game (games lost): true weights | estimated | assumed uniform | dt20");
        for deal in DEALS {
            let terms = Terms::parse(&format!("weights={deal}"))?;
            let knowing = Player::assuming(Weights::parse(deal, Rules::COURSE)?);
            let players = [&knowing, &estimating, &uniform, &published];
            let figures: Vec<String> =
                players.par_iter().map(|player| rows_a_loss(terms, self.pieces, player)).collect();
            println!("{deal} | {}", figures.join(" | "));
        }

        println!("Rows a game against the adversary: with the preview | without");
        for strategy in Strategy::ALL {
            let player = Player::new(strategy, 0);
            let with = mean_rows(Terms::parse("adversarial=yes")?, ADVERSARY_GAMES, &player);
            let without = mean_rows(Terms::parse("adversarial=yes,preview=no")?, ADVERSARY_GAMES, &player);
            println!("{strategy} | {with:.1} | {without:.1}");
        }
        Ok(())
    }
}
