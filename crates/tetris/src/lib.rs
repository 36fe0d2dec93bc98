//! Tetris with a hidden piece distribution: the rules, the dealer, the adversary and the players.
//!
//! ```
//! use tetris::{Game, Player, Strategy, Terms};
//!
//! let mut game = Game::new(Terms::default(), 7);
//! let mut player = Player::new(Strategy::Best, 0);
//! for _ in 0..100 {
//!     let commands = player.commands(&game.view().expect("the game goes on"));
//!     game.play(&commands);
//! }
//! assert!(game.tally().rows > 30);
//! ```

mod adversary;
mod afterstate;
mod belief;
mod board;
mod dealer;
mod drops;
mod eval;
mod expectation;
mod expectimax;
mod game;
mod grid;
mod linear;
mod network;
mod notation;
mod piece;
mod placement;
mod planner;
mod player;
mod replay;
mod request;
mod routes;
mod rules;
mod scene;
mod spots;
mod terms;
#[cfg(test)]
mod testing;
mod training;
mod view;
mod weights;

pub use afterstate::Afterstate;
pub use belief::Belief;
pub use board::WIDTH;
pub use dealer::Deal;
pub use eval::FEATURE_NAMES;
pub use game::{Game, Tally};
pub use grid::{Cell, Grid};
pub use linear::Linear;
pub use notation::{commands_text, parse_commands};
pub use piece::{SHAPE_LETTERS, SHAPE_PICTURES};
pub use placement::{Placement, Placements};
pub use player::{Player, Strategy};
pub use replay::Replay;
pub use routes::KEYS_PER_TICK;
pub use rules::{Command, Rules};
pub use scene::Scene;
pub use terms::Terms;
pub use training::{Lesson, Subject};
pub use view::View;
pub use weights::Weights;
