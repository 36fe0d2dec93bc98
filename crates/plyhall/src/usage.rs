//! Parses the arguments, and turns clap's refusals into Plyhall's one-line errors.

use std::error::Error;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, error::ErrorKind};
use input::BadInput;

use crate::commands::Command;

const WORDS: &str = "\
Words:
  GAME      connect4 (8x12, wraparound), connect4:classic, connect4:cols=6,rows=7,wrap=yes,
            cohcoh:n=5,k=4, lgame; tetris, tetris:mode=animated,pieces=5000
  POSITION  start; the columns played, 4431; the board, .w......b; the state, \"3 1 W 1 1 4 4 2 4 E\"
  MOVE      a column, 4; a row and a column, 2 1; an L and a neutral piece, 1 2 E 4 3 1 1
  PLAYER    human, best, level:1 to level:5, random, minimax:depth=D, alphabeta:depth=D (D may be
            inf), deepening; or an outside program: call:COMMAND, talk:COMMAND, ugi:COMMAND,
            file:PLAYER.toml. For Tetris: best, dellacherie, bcts, dt10, dt20, random,
            json:COMMAND, course:PYTHON FILE

Without a command, on a terminal, plyhall opens a menu of the games.

Example: plyhall play connect4";

/// Plays, solves, explains and referees four games from university AI courses
#[derive(Parser)]
#[command(name = "plyhall", version, after_help = WORDS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Lets `-1` through as a value, so that the error can say what is wrong with it.
fn accepting_negative_numbers(command: clap::Command) -> clap::Command {
    let accept =
        |arg: Arg| if arg.get_action().takes_values() { arg.allow_negative_numbers(true) } else { arg };
    command.mut_args(accept).mut_subcommands(accepting_negative_numbers)
}

/// Every command and option.
pub(crate) fn grammar() -> clap::Command {
    accepting_negative_numbers(Cli::command())
}

pub(crate) fn parse() -> anyhow::Result<Command> {
    if std::env::args_os().len() == 1 && crate::output::is_interactive() {
        return Ok(Command::Menu);
    }
    match grammar().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => Ok(cli.command),
        Err(error)
            if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            error.exit()
        }
        Err(error) => Err(one_line(&error).into()),
    }
}

fn one_line(error: &clap::Error) -> BadInput {
    if let Some(ours) = error.source().and_then(|source| source.downcast_ref::<BadInput>()) {
        return ours.clone();
    }
    let text = error.to_string();
    let said = text.split("\n\n").filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
    let cause =
        said.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("; ");
    BadInput::new(input::printable(cause.trim_start_matches("error: ")), format!("example: {}", example()))
}

/// The example in the help of the command that the user was typing.
fn example() -> String {
    let root = Cli::command();
    let words = std::env::args_os().skip(1);
    let command = words.fold(&root, |command, word| command.find_subcommand(word).unwrap_or(command));
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    help.rsplit("Example: ").next().unwrap_or_default().to_owned()
}
