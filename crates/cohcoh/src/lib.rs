//! n-k-coh-coh: on an n×n board, whoever completes k in a row loses.
//!
//! An empty cell is *poisoned* for a side if its marble there would complete a line, and otherwise
//! *safe*. Start with `rules.rs`; `solver.rs` proves results, and `engine.rs` is the best player.
//!
//! ```
//! use cohcoh::{Packed, Position, Size};
//! use search::{Game, Notation, Outcome};
//!
//! let position = Position::<Packed>::parse(Size::new(3, 3).unwrap(), "ww.bb....").unwrap();
//! let completes_a_row = position.parse_move("1 3").unwrap();
//! assert_eq!(position.after(completes_a_row).outcome(), Some(Outcome::Win));
//! ```

mod engine;
mod eval;
mod grid;
mod learned;
mod line;
mod notation;
mod packed;
mod rules;
mod size;
mod solver;
mod training;
mod wide;

pub use engine::Best;
pub use eval::{Heuristic, NO_SAFE_SQUARE, SAFE_SQUARE};
pub use grid::Grid;
pub use packed::Packed;
pub use rules::Position;
pub use size::Size;
pub use solver::Solver;
pub use training::Lesson;
pub use wide::Wide;
