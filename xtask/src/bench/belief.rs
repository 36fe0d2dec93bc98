//! What the Tetris player's estimate of the deal is worth, and what noticing the adversary is.

use rayon::prelude::*;
use tetris::{Game, Player, Rules, Strategy, Terms, Weights};

/// Deals on which games end soon enough to be counted.
const DEALS: [&str; 4] = ["0/7/6/0/1", "0/9/2/1/0", "0/5/9/0/1", "0/8/4/0/2"];
const ADVERSARY_GAMES: u64 = 20;

#[derive(clap::Args)]
pub(crate) struct Belief {
    /// Pieces for each player on each deal
    #[arg(long, default_value_t = 40_000)]
    pieces: u64,
}

/// Rows for each game lost, over `pieces` pieces. Half a loss is added for the unfinished game.
fn rows_a_loss(terms: Terms, pieces: u64, player: &Player) -> String {
    let (mut left, mut rows, mut losses) = (pieces, 0, 0);
    while left > 0 {
        let mut game = Game::new(Terms { most_pieces: Some(left), ..terms }, 1000 + losses);
        game.run(&mut player.clone(), u64::MAX);
        let tally = game.tally();
        (left, rows, losses) = (left - tally.pieces, rows + tally.rows, losses + u64::from(tally.topped_out));
    }
    format!("{:.0} ({losses})", rows as f64 / (losses as f64 + 0.5))
}

impl Belief {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let assuming = |text| Weights::parse(text, Rules::COURSE).map(Player::assuming);
        let (estimating, uniform, published) =
            (Player::new(Strategy::Best), assuming("1/1/1/1/1")?, Player::new(Strategy::Dt20));
        println!("Rows a lost game (games lost): true weights | estimated | assumed uniform | dt20");
        for deal in DEALS {
            let terms = Terms::parse(&format!("weights={deal}"))?;
            let players = [&assuming(deal)?, &estimating, &uniform, &published];
            let figures: Vec<String> =
                players.par_iter().map(|player| rows_a_loss(terms, self.pieces, player)).collect();
            println!("{deal} | {}", figures.join(" | "));
        }
        let terms = Terms::parse("adversarial=yes")?;
        for (name, player) in
            [("best", &estimating), ("best, assuming a uniform deal", &uniform), ("dt20", &published)]
        {
            let rows = |seed| {
                let mut game = Game::new(terms, seed);
                game.run(&mut player.clone(), u64::MAX);
                game.tally().rows
            };
            let total: u64 = (0..ADVERSARY_GAMES).into_par_iter().map(rows).sum();
            println!(
                "Against the adversary, {name}: {:.1} rows a game",
                total as f64 / ADVERSARY_GAMES as f64
            );
        }
        Ok(())
    }
}
