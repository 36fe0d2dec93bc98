//! The commands, and how they print.

/// Prints a line of results. Unlike `println!`, it returns an error if the pipe has closed.
macro_rules! say {
    ($($format:tt)*) => {{
        use std::io::Write;
        std::io::stdout().write_all((format!($($format)*) + "\n").as_bytes())
    }};
}

mod analyze;
mod choose;
mod duel;
mod engine;
mod explain;
mod menu;
mod nkcohcoh;
mod perft;
mod play;
mod solve;
mod tetris;
mod tournament;

use std::{
    io::{IsTerminal, Write, stdin, stdout},
    time::Instant,
};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Play(play::Play),
    Move(choose::Choose),
    Solve(solve::Solve),
    #[command(alias = "analyse")]
    Analyze(analyze::Analyze),
    Explain(explain::Explain),
    Nkcohcoh(nkcohcoh::Nkcohcoh),
    Tetris(tetris::Tetris),
    Match(duel::Match),
    #[command(subcommand)]
    Tournament(tournament::Tournament),
    Engine(engine::Engine),
    Perft(perft::Perft),
    #[command(skip)]
    Menu,
}

impl Command {
    pub(crate) fn run(self, started: Instant) -> anyhow::Result<()> {
        match self {
            Self::Play(command) => command.run(),
            Self::Move(command) => command.run(started),
            Self::Nkcohcoh(command) => command.run(started),
            Self::Tetris(command) => command.run(),
            Self::Perft(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Analyze(command) => command.run(started),
            Self::Explain(command) => command.run(),
            Self::Match(command) => command.run(),
            Self::Tournament(command) => command.run(),
            Self::Engine(command) => command.run(),
            Self::Menu => menu::run(),
        }
    }
}

/// The error of a command that has already named each piece of bad input.
#[derive(Debug, thiserror::Error)]
#[error("some input was refused")]
pub(crate) struct AlreadyRefused;

/// Whether a person sits at a terminal that can show a full screen.
pub(crate) fn is_interactive() -> bool {
    stdin().is_terminal()
        && stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Prints a line on standard error, if anyone is listening.
pub(crate) fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", input::printable(text));
}

/// Prints a warning on standard error, if there is one.
fn warn(warning: Option<&str>) {
    warning.inspect(|warning| note(&format!("warning: {warning}")));
}

/// Prints an error on standard error.
pub(crate) fn complain(error: &impl std::fmt::Display) {
    note(&format!("error: {error}"));
}
