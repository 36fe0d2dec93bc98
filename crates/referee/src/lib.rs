//! Runs one game: the players, the clock and the game record.
//!
//! ```
//! use referee::Record;
//!
//! let mut record = Record::new(catalog::game("connect4")?);
//! record.play(record.position().parse_move("4")?);
//! let loaded = Record::parse(record.to_string().as_bytes())?;
//! assert_eq!(loaded.position().text(), "4");
//! # Ok::<(), input::BadInput>(())
//! ```

mod contestant;
mod ending;
mod record;
mod saved_game;

pub use contestant::{Contestant, Entrant};
pub use ending::{DrawRules, Ending, Reason};
pub use record::Record;
