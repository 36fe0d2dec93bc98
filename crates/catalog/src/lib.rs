//! Turns GAME and PLAYER strings into positions and players behind one object-safe interface.
//!
//! This is the only crate that lists the board games. Hot loops are compiled for each game below
//! it; everything above it works on a [`Position`].
//!
//! ```
//! use catalog::{BuiltIn, Player};
//!
//! let position = catalog::game("connect4")?.read("112288")?;
//! let mut player = Player::new(BuiltIn::parse("alphabeta:depth=2")?, Default::default());
//! let limits = player.limits(None, std::time::Instant::now());
//! let best = player.choose(&position, &limits, &mut |_| {}).best;
//! assert!(["3", "7"].contains(&position.move_text(best).as_str()));
//! # Ok::<(), input::BadInput>(())
//! ```

mod built_in;
mod engines;
mod games;
mod listed;
mod picture;
mod player;
mod position;
mod prover;
mod tactics;

pub use built_in::BuiltIn;
pub use games::{AnyGame, Dial, Family, featured, game};
pub use picture::{Gesture, Look, Picture, Square, Study};
pub use player::{Player, count_nodes};
pub use position::{AnyPosition, Position, Verdict};
pub use prover::Prover;
pub use tactics::{Glance, Motif, Motifs};
