//! The list of board games. A new game adds a module here and an entry to `TITLES`.

mod cohcoh;
mod connect4;
mod lgame;

use input::{BadInput, quoted};

use crate::Position;

struct Title {
    name: &'static str,
    /// The start position, from the options after the colon.
    start: fn(&str) -> input::Result<Position>,
    /// GAME strings for a menu, each with its description.
    featured: &'static [(&'static str, &'static str)],
}

const TITLES: [Title; 3] = [
    Title {
        name: "connect4",
        start: connect4::start,
        featured: &[
            ("connect4", "Connect Four, 8×12 with wraparound"),
            ("connect4:classic", "Connect Four, the classic 7×6"),
        ],
    },
    Title {
        name: "cohcoh",
        start: cohcoh::start,
        featured: &[
            ("cohcoh:n=5,k=3", "Coh-coh, 5×5: avoid three in a row"),
            ("cohcoh:n=8,k=4", "Coh-coh, 8×8: avoid four in a row"),
        ],
    },
    Title {
        name: "lgame",
        start: lgame::start,
        featured: &[("lgame", "The L game: leave the other L no move")],
    },
];

/// The games that a menu offers: each GAME string with its description.
pub fn featured() -> impl Iterator<Item = (&'static str, &'static str)> {
    TITLES.iter().flat_map(|title| title.featured.iter().copied())
}

/// Reads a GAME string, such as `connect4:classic`, and gives that game's start position.
pub fn game(text: &str) -> input::Result<Position> {
    let (name, options) = input::name_and_rest(text);
    match TITLES.iter().find(|title| title.name == name) {
        Some(title) => (title.start)(options),
        None if name == "tetris" => Err(BadInput::new(
            "Tetris is not a board game for two",
            "play it with plyhall tetris human simple",
        )),
        None => {
            let cause = format!("there is no game {}", quoted(&name));
            Err(BadInput::new(cause, input::suggestion(&name, &TITLES.map(|title| title.name))))
        }
    }
}
