//! Edward de Bono's L game: move your L, then perhaps a neutral piece. Who cannot move loses.
//!
//! ```
//! use lgame::Position;
//! use search::{Game, Notation};
//!
//! let start = Position::parse("3 1 W 1 1 4 4 2 4 E").unwrap();
//! assert_eq!(start.legal_moves().len(), 65);
//! let next = start.after(start.parse_move("3 1 E 1 1 2 1").unwrap());
//! assert_eq!(next.text(), "2 4 E 2 1 4 4 3 1 E");
//! ```

mod action;
mod engine;
mod eval;
mod notation;
mod placement;
mod rules;
mod solver;
mod turning;

pub use engine::Perfect;
pub use eval::Heuristic;
pub use rules::Position;
pub use solver::value;
