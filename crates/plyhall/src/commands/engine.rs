use std::io::{stdin, stdout};

use catalog::{BuiltIn, Player, Position};

use crate::arguments::Machine;

/// Speak the Universal Game Interface on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example: plyhall engine connect4")]
pub(crate) struct Engine {
    /// The game
    #[arg(value_parser = catalog::game)]
    game: Position,
    /// Who chooses the moves
    #[arg(long, default_value = "best", value_parser = BuiltIn::parse)]
    player: BuiltIn,
    #[command(flatten)]
    machine: Machine,
}

impl Engine {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        Ok(referee::serve_ugi(
            &self.game,
            Player::new(self.player, self.machine.resources()),
            stdin().lock(),
            stdout(),
        )?)
    }
}
