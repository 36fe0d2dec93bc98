//! Many games: matches, pairings, ratings, the results database and the cluster.
//!
//! ```
//! use tournament::Outcomes;
//!
//! // 96 losses, 111 draws and 136 wins.
//! let rating = Outcomes::Games([96, 111, 136]).rating();
//! assert_eq!(format!("{:.1} ± {:.1}", rating.elo, rating.error), "40.7 ± 30.4");
//! ```

mod database;
mod duel;
mod fixture;
mod knockout;
mod openings;
mod plan;
pub mod pool;
mod ratings;
mod roster;
mod runner;
mod schedule;
mod series;
mod slurm;
mod standings;
mod statistics;
mod swiss;
mod venue;

pub use database::{Database, GameFilter, StoredGame};
pub use duel::{Duel, DuelScore};
pub use knockout::{Bracket, Tie};
pub use openings::derive_seed;
pub use plan::{Plan, is_litter};
pub use roster::Event;
pub use runner::{Tournament, Watcher};
pub use series::Series;
pub use slurm::{Slurm, play_shard};
pub use standings::{Standing, Standings};
pub use statistics::{Mean, Outcomes, Rating, Sprt};
