use std::{
    io::{IsTerminal, stdin, stdout},
    time::Duration,
};

use clap::ValueEnum;
use input::Lines;
use serde_json::json;
use tetris::{Command, Dealer, Game, Weights};

use crate::arguments::Seed;
use crate::output::{complain, note};

/// How long a person watching the computer sees each frame.
const FRAME: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Who {
    Human,
    Computer,
}

#[derive(Clone, Copy, ValueEnum)]
enum Interface {
    /// A line of commands for each piece, which then drops
    Simple,
}

/// Play Tetris under the course's rules, or watch the computer play
#[derive(clap::Args)]
#[command(after_help = "Example: plyhall tetris computer simple --max-pieces 100")]
pub(crate) struct Tetris {
    /// Who plays
    #[arg(ignore_case = true)]
    who: Who,
    /// How pieces are steered
    #[arg(ignore_case = true)]
    interface: Interface,
    /// The dealer's weights, which the player does not see [default: drawn for each game]
    #[arg(long, value_name = "I,Z,O,J,T", value_parser = Weights::parse, allow_hyphen_values = true)]
    weights: Option<Weights>,
    /// Games to play, with seeds counting up from --seed
    #[arg(long, value_name = "N", default_value = "1", value_parser = |text: &str| input::whole("games", text, 1..=1_000_000_000_u64, "--games 10"))]
    games: u64,
    /// End a game after this many pieces
    #[arg(long, value_name = "N", value_parser = |text: &str| input::whole("max-pieces", text, 1..=u64::MAX, "--max-pieces 5000"))]
    max_pieces: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    /// Draw nothing, and print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

impl Tetris {
    pub(super) fn for_a_person() -> Self {
        Self {
            who: Who::Human,
            interface: Interface::Simple,
            weights: None,
            games: 1,
            max_pieces: None,
            seed: Seed::default(),
            json: false,
        }
    }

    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (first_seed, mut lines) = (self.seed.or_new(), Lines::new(stdin().lock()));
        if self.who == Who::Human && stdin().is_terminal() {
            note("For each piece type b (left), m (right) and n (turn), as in nbb, then Enter.");
        }
        for seed in (0..self.games).map(|index| first_seed.wrapping_add(index)) {
            let mut game = Game::new(Dealer::new(seed, self.weights));
            let more_input = self.play(&mut game, &mut lines)?;
            if self.json {
                let topped_out = game.view().is_none();
                say!(
                    "{}",
                    json!({ "seed": seed, "rows": game.score(), "pieces": game.pieces(), "topped_out": topped_out })
                )?;
            } else {
                say!("Game over! Final score: {}", game.score())?;
            }
            if !more_input {
                break;
            }
        }
        Ok(())
    }

    /// Plays until the game ends. Returns false if the input ended first.
    fn play(
        &self,
        game: &mut Game,
        lines: &mut impl Iterator<Item = input::Result<String>>,
    ) -> anyhow::Result<bool> {
        let watched = !self.json && self.who == Who::Computer && stdout().is_terminal();
        while let Some(view) = game.view().filter(|_| Some(game.pieces()) != self.max_pieces) {
            if !self.json {
                say!("{view}")?;
            }
            if watched {
                std::thread::sleep(FRAME);
            }
            let commands = if self.who == Who::Human { ask(lines) } else { Some(tetris::plan(&view)) };
            let Some(commands) = commands else { return Ok(false) };
            game.play(&commands);
        }
        Ok(true)
    }
}

/// The next line that holds commands. Each mistyped line is explained.
fn ask(lines: &mut impl Iterator<Item = input::Result<String>>) -> Option<Vec<Command>> {
    lines.find_map(|line| line.and_then(|line| tetris::parse_commands(&line)).inspect_err(complain).ok())
}
