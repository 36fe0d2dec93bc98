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
}

const TITLES: [Title; 3] = [
    Title { name: "connect4", start: connect4::start },
    Title { name: "cohcoh", start: cohcoh::start },
    Title { name: "lgame", start: lgame::start },
];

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
