//! The list of board games. A new game adds a module here and an entry to `TITLES`.

mod cohcoh;
mod connect4;
mod lgame;
mod tictactoe;

use input::{BadInput, quoted};

use crate::Position;

const TETRIS: &str = "tetris";

struct Title {
    name: &'static str,
    /// The start position, from the options after the colon.
    start: fn(&str) -> input::Result<Position>,
    /// GAME strings for a menu, each with its description.
    featured: &'static [(&'static str, &'static str)],
}

const TITLES: &[Title] = &[connect4::TITLE, cohcoh::TITLE, lgame::TITLE, tictactoe::TITLE];

/// The games that a menu offers: each GAME string with its description.
pub fn featured() -> impl Iterator<Item = (&'static str, &'static str)> {
    TITLES.iter().flat_map(|title| title.featured.iter().copied())
}

/// An option of a GAME string that a person can choose from a list.
#[derive(Clone, Debug)]
pub struct Dial {
    /// Its key in the string.
    pub key: &'static str,
    /// What people call it.
    pub label: &'static str,
    /// Its value now.
    pub value: String,
    /// The values on offer.
    pub choices: Vec<String>,
}

impl Dial {
    pub(crate) fn new<T: ToString>(
        key: &'static str,
        label: &'static str,
        value: T,
        choices: impl IntoIterator<Item = T>,
    ) -> Self {
        Self {
            key,
            label,
            value: value.to_string(),
            choices: choices.into_iter().map(|choice| choice.to_string()).collect(),
        }
    }
}

/// A game of either kind.
#[derive(Clone, Debug)]
pub enum AnyGame {
    /// A board game for two, by its start position.
    Board(Position),
    /// Tetris, in which each player plays alone.
    Tetris(tetris::Terms),
}

/// The two kinds of game, which have different players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The board games for two.
    Board,
    /// Tetris.
    Tetris,
}

impl AnyGame {
    /// Reads any GAME string.
    pub fn parse(text: &str) -> input::Result<Self> {
        match input::name_and_rest(text) {
            (name, options) if name == TETRIS => tetris::Terms::parse(options).map(Self::Tetris),
            _ => game(text).map(Self::Board),
        }
    }

    /// Which kind it is.
    pub fn family(&self) -> Family {
        if matches!(self, Self::Board(_)) { Family::Board } else { Family::Tetris }
    }
}

/// The GAME string.
impl std::fmt::Display for AnyGame {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Board(start) => f.write_str(&start.game()),
            Self::Tetris(terms) => terms.fmt(f),
        }
    }
}

/// Reads a board game's GAME string, such as `connect4:classic`, and gives its start position.
pub fn game(text: &str) -> input::Result<Position> {
    let (name, options) = input::name_and_rest(text);
    match TITLES.iter().find(|title| title.name == name) {
        Some(title) => (title.start)(options),
        None if name == TETRIS => Err(BadInput::new(
            "Tetris is not a board game for two",
            "play it with plyhall tetris human animated",
        )),
        None => {
            let cause = format!("there is no game {}", quoted(&name));
            let names: Vec<&str> = TITLES.iter().map(|title| title.name).chain([TETRIS]).collect();
            Err(BadInput::new(cause, input::suggestion(&name, &names)))
        }
    }
}
