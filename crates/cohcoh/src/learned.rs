//! The learned evaluation: by how many safe moves the mover will outlast the opponent.
//!
//! Each safe square is judged alone, from the *pattern* of the lines through it in each direction for
//! each side, and the judgements are added. So one network serves every n, and a move changes only the
//! squares near it. The network also gives each square a *priority*, which ranks the moves.

mod map;
pub(crate) mod network;
pub(crate) mod pattern;
mod strips;
#[cfg(test)]
mod tests;

pub(crate) use map::PatternMap;
pub(crate) use network::{Network, WHOLE_SQUARE};
