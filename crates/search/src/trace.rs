use crate::{Move, Score};

/// Watches alpha-beta step by step. Scores are for the side to move in the node concerned.
pub trait Observer {
    /// The search steps down by `mv`, with this (alpha, beta) window.
    fn enter(&mut self, _mv: Move, _window: (Score, Score)) {}

    /// The node last entered returns `value`.
    fn leave(&mut self, _value: Score) {}

    /// The current node is cut off with these moves untried.
    fn cut(&mut self, _skipped: &[Move]) {}
}

/// Nobody is watching, and the calls compile to nothing.
impl Observer for () {}
