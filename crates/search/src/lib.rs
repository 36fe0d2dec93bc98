//! The [`Game`] trait, and every search that is generic over it.
//!
//! Read `minimax.rs` and `alphabeta.rs` beside a textbook, then `deepening.rs` for the
//! techniques that make the same search fast. `mcts.rs` is the search that needs no evaluation.
//!
//! ```
//! use search::{Limits, Method, Score, TreeGame, TreeValues, Textbook};
//!
//! let game = TreeGame::parse("((3 12 8) (2 4 6) (14 5 2))").unwrap();
//! let limits = Limits::depth(2);
//! let full = Textbook::new(Method::Minimax, TreeValues).search(&game, &limits);
//! let pruned = Textbook::new(Method::AlphaBeta, TreeValues).search(&game, &limits);
//! assert_eq!((full.score, full.nodes), (Score(3), 13));
//! assert_eq!((pruned.score, pruned.nodes), (Score(3), 11));
//! ```

mod alphabeta;
mod analysis;
mod clock;
mod cycles;
mod deepening;
mod default_solver;
mod defence;
mod engine;
mod fallible;
mod game;
mod growth;
mod mcts;
mod memory;
mod method;
mod minimax;
mod observer;
mod perft;
mod score;
mod side;
mod solver;
mod table;
mod textbook;
mod trace;
mod tree;
mod walk;
mod window;

pub use analysis::{MoveValue, analyze};
pub use clock::{Clock, Control, Limits, MAX_DEPTH, Stopped};
pub use deepening::{Deepening, Techniques};
pub use engine::{Engine, Resources, SearchResult};
pub use fallible::{Fallible, Level};
pub use game::{Evaluator, Game, Move, Notation, Symmetric, Symmetry};
pub use growth::TableGrowth;
pub use mcts::{Mcts, Uct};
pub use memory::{Memory, prefetch};
pub use method::Method;
pub use perft::perft;
pub use score::Score;
pub use side::{Outcome, Side};
pub use solver::{Precision, Solution, Solver};
pub use textbook::Textbook;
pub use trace::{Trace, TraceNode, trace};
pub use tree::{TreeGame, TreeValues};

/// Goes on with a joined thread's panic, so that its message is not lost behind another.
pub fn rethrow<T>(panic: Box<dyn std::any::Any + Send>) -> T {
    std::panic::resume_unwind(panic)
}
