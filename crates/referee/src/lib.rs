//! Runs one game: outside programs, protocols, confinement, clocks and the game record.
//!
//! A binary that runs outside programs must call [`serve_as_warden`] first in `main`.
//!
//! ```
//! use referee::{Arena, Conditions, Entrant, ProgramRules, Record};
//!
//! let entrants = [Entrant::parse("alphabeta:depth=4")?, Entrant::parse("random")?];
//! let arena = Arena::new(&entrants, ProgramRules::default(), &[])?;
//! let played = arena.play([0, 1], Record::new(catalog::game("connect4")?), &Conditions::default())?;
//! assert_eq!(played.record.ending_text().unwrap(), "X wins.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod contestant;
mod ending;
mod entrant;
mod fault;
mod preflight;
mod process;
mod protocols;
mod record;
mod sandbox;
mod saved_game;
mod stacker;
mod ugi_engine;
mod warden;

pub use arena::{Arena, Conditions, Played, ProgramRules};
pub use contestant::Contestant;
pub use ending::{DrawRules, Ending, Reason};
pub use entrant::Entrant;
pub use fault::{Abandoned, Failure, Fault};
pub use record::Record;
pub use stacker::{Run, Stacker};
pub use ugi_engine::serve_ugi;
pub use warden::serve_as_warden;
