use catalog::Position;
use search::MAX_DEPTH;

use crate::arguments::position_text;

const EXAMPLE: &str = "plyhall perft lgame 3";

/// Count the move sequences of a given length, to test a move generator
#[derive(clap::Args)]
#[command(after_help = format!("Example: {EXAMPLE}"))]
pub(crate) struct Perft {
    /// The game
    #[arg(value_parser = catalog::game)]
    game: Position,
    /// The length of the sequences
    #[arg(value_parser = |text: &str| input::whole("the depth", text, 0..=MAX_DEPTH, EXAMPLE))]
    depth: u32,
    /// The position [default: start]
    position: Vec<String>,
}

impl Perft {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        Ok(say!("{}", self.game.read(&position_text(&self.position))?.perft(self.depth))?)
    }
}
