//! The binary, run as a user runs it.

mod moves;
mod play;
mod refusals;
mod run;
mod tetris;
