use std::path::PathBuf;

use input::{BadInput, quoted};
use search::Symmetry;

/// The commands, a line each.
pub(crate) const HELP: &str = "\
hint        suggest a move
undo [N]    take back N moves, and more until it is a person's turn
replay [N]  show the last N moves again, or all of them
auto        let the computer play both sides, or stop it
rotate      turn the board
flip        mirror the board
save FILE   save the game
load FILE   go on with a saved game
quit        leave";

const WORDS: [&str; 10] =
    ["hint", "undo", "replay", "auto", "rotate", "flip", "save", "load", "help", "quit"];

/// What a person can ask for during a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Make the move with this text.
    Move(String),
    /// Suggest a move.
    Hint,
    /// Take back so many plies.
    Undo(usize),
    /// Show so many of the last plies again.
    Replay(usize),
    /// Hand the people's sides to the computer, or take them back.
    Auto,
    /// Turn the whole game, so that moves are written as they are seen.
    Turn(Symmetry),
    /// Save the game.
    Save(PathBuf),
    /// Go on with a saved game.
    Load(PathBuf),
    /// List the commands.
    Help,
    /// Leave.
    Quit,
}

impl Command {
    /// Reads a typed line. One that does not start with a command's word is a move.
    pub fn parse(line: &str) -> input::Result<Self> {
        let line = line.trim().trim_start_matches('\u{feff}');
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), input::tidy(rest));
        let count = |default| match rest {
            "" => Ok(default),
            _ => input::whole("the number of moves", rest, 1..=1_000_000, &format!("{word} 2")),
        };
        let path = || match rest {
            "" => Err(BadInput::new(
                format!("{word} needs a file"),
                format!("write it as in {word} game.plyhall"),
            )),
            _ => Ok(PathBuf::from(rest)),
        };
        let alone = |command| match rest {
            "" => Ok(command),
            _ => Err(BadInput::new(
                format!("{} follows {word}", quoted(rest)),
                format!("write {word} by itself"),
            )),
        };
        match word.as_str() {
            "undo" => count(1).map(Self::Undo),
            "replay" => count(usize::MAX).map(Self::Replay),
            "save" => path().map(Self::Save),
            "load" => path().map(Self::Load),
            "hint" => alone(Self::Hint),
            "auto" => alone(Self::Auto),
            "rotate" => alone(Self::Turn(Symmetry::Rotate)),
            "flip" => alone(Self::Turn(Symmetry::Flip)),
            "help" | "?" => Ok(Self::Help),
            "quit" | "exit" | "q" => Ok(Self::Quit),
            _ if word.len() > 1 && word.chars().all(char::is_alphabetic) => Err(BadInput::new(
                format!("{} is neither a move nor a command", quoted(&word)),
                input::suggestion(&word, &WORDS),
            )),
            _ => Ok(Self::Move(line.to_owned())),
        }
    }
}
