//! A game in progress as every front end offers it: moves, hints, undo, replay, turning the board,
//! saving and loading. A front end only draws a [`Session`] and sends it [`Command`]s.
//! [`LiveGame`] does the same for Tetris.
//!
//! ```
//! use session::{Command, Session, Setup};
//!
//! let mut session = Session::new(referee::Record::new(catalog::game("connect4")?), Setup::default())?;
//! for line in ["1", "2", "undo", "flip"] {
//!     session.run(Command::parse(line)?)?;
//! }
//! assert_eq!(session.record().position().text(), "8");
//! # Ok::<(), input::BadInput>(())
//! ```

mod command;
mod high_scores;
mod live;
mod pointer;
mod review;
mod seat;
mod session;
mod thought;

pub use command::Command;
pub use high_scores::HighScore;
pub use live::LiveGame;
pub use pointer::Pointer;
pub use review::{Review, Slip};
pub use seat::Seat;
pub use session::{Event, Frame, Reply, Session, Setup};
