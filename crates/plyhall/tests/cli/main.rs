//! The binary, run as a user runs it.

mod moves;
mod play;
mod refusals;
mod run;
#[cfg(unix)]
mod screens;
mod study;
#[cfg(unix)]
mod terminal;
mod tetris;
