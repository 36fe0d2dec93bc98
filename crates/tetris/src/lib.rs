//! Tetris under the course's rules: five shapes, dealt with weights that the player cannot see.
//!
//! ```
//! use tetris::{Dealer, Game};
//!
//! let mut game = Game::new(Dealer::new(7, None));
//! for _ in 0..100 {
//!     let commands = tetris::plan(&game.view().expect("the game goes on"));
//!     game.play(&commands);
//! }
//! assert!(game.score() > 30);
//! ```

mod board;
mod dealer;
mod eval;
mod game;
mod notation;
mod piece;
mod planner;
mod rules;

pub use board::Board;
pub use dealer::{Dealer, Weights};
pub use game::{Game, View};
pub use notation::{commands_text, parse_commands};
pub use piece::Piece;
pub use planner::plan;
pub use rules::{Command, Falling};
