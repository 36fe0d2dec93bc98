//! The dealer that plays against the player: minimax over the network that learned the worst case.

use rand::Rng;

use crate::{
    board::Board,
    drops::Arrival,
    expectation::Expectation,
    expectimax::Expectimax,
    piece::SHAPES,
    rules::{Falling, Rules},
};

/// Shapes this close in harm are chosen between at random, so that no loop can be learned.
const NOISE: f32 = 0.03;
/// The effort of the search for each piece that is dealt.
const EFFORT: f32 = 400.0;

/// For each shape, the player's least risk if that shape comes after the `shown` piece.
pub(crate) fn harm(board: &Board, shown: Option<Falling>, rules: Rules, effort: f32) -> [f32; SHAPES] {
    let mut search = Expectimax::new(Expectation::Worst.network(rules), rules, Expectation::Worst, board);
    search.each_shape(board, shown.map(Arrival::Entered), effort)
}

/// The shape to deal after the `shown` piece, which stays as it was shown.
pub(crate) fn choose(board: &Board, shown: Option<Falling>, rules: Rules, rng: &mut impl Rng) -> usize {
    let mut harms = harm(board, shown, rules, EFFORT);
    for harm in &mut harms {
        *harm += NOISE * rng.random::<f32>();
    }
    (0..rules.shapes()).max_by(|&a, &b| harms[a].total_cmp(&harms[b])).unwrap_or_default()
}
