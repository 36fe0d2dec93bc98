//! The commands.

mod analyze;
mod choose;
mod completions;
mod duel;
mod engine;
mod explain;
mod grade;
mod menu;
mod nkcohcoh;
mod perft;
mod play;
mod serve;
mod solve;
mod starter;
mod tetris;
mod tournament;

use std::time::Instant;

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
    Grade(grade::Grade),
    Starter(starter::Starter),
    Serve(serve::Serve),
    Engine(engine::Engine),
    Perft(perft::Perft),
    Completions(completions::Completions),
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
            Self::Grade(command) => command.run(),
            Self::Starter(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Menu => menu::run(),
        }
    }
}

/// The error of a command that has already named each piece of bad input.
#[derive(Debug, thiserror::Error)]
#[error("some input was refused")]
pub(crate) struct AlreadyRefused;
