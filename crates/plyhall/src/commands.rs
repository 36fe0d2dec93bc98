//! The commands, and how they print.

/// Prints a line of results. Unlike `println!`, it returns an error if the pipe has closed.
macro_rules! say {
    ($($format:tt)*) => {{
        use std::io::Write;
        std::io::stdout().write_all((format!($($format)*) + "\n").as_bytes())
    }};
}

mod choose;
mod nkcohcoh;
mod perft;
mod play;
mod tetris;

use std::{io::Write, time::Instant};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Play(play::Play),
    Move(choose::Choose),
    Nkcohcoh(nkcohcoh::Nkcohcoh),
    Tetris(tetris::Tetris),
    Perft(perft::Perft),
}

impl Command {
    pub(crate) fn run(self, started: Instant) -> anyhow::Result<()> {
        match self {
            Self::Play(command) => command.run(),
            Self::Move(command) => command.run(started),
            Self::Nkcohcoh(command) => command.run(started),
            Self::Tetris(command) => command.run(),
            Self::Perft(command) => command.run(),
        }
    }
}

/// Prints a line on standard error, if anyone is listening.
pub(crate) fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", input::printable(text));
}

/// Prints an error on standard error.
pub(crate) fn complain(error: &impl std::fmt::Display) {
    note(&format!("error: {error}"));
}
