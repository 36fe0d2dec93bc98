//! The dealer that plays against the player: minimax over the network that learned the worst case.

use rand::Rng;

use crate::{
    Rules,
    board::Board,
    outlook::{Expectation, LOST, Outlook},
    piece::SHAPES,
    reach::Spots,
    rules::Falling,
};

/// The placements of the piece already shown that the player is expected to consider.
const REPLIES: usize = 5;
/// Shapes this close in harm are chosen between at random, so that no loop can be learned.
const NOISE: f32 = 0.03;

/// For each shape, the player's least risk if that shape comes after the `shown` piece.
pub(crate) fn harm(board: &Board, shown: Option<Falling>, rules: Rules, depth: u32) -> [f32; SHAPES] {
    let mut outlook = Outlook::new(Expectation::Worst.network(rules), rules, Expectation::Worst, board);
    let shapes: Vec<usize> = (0..rules.shapes()).collect();
    let Some(shown) = shown else { return outlook.each_shape(board, &shapes, depth) };

    let drops =
        Spots::around(shown, board, rules).pieces(shown.piece.shape(), rules).map(|at| at.dropped(board));
    let rests: Vec<Falling> = drops.filter(|rest| rest.top <= rules.height).collect();
    let mut replies: Vec<(f32, Falling)> = outlook.glance(board, &rests).into_iter().zip(rests).collect();
    replies.sort_by(|a, b| a.0.total_cmp(&b.0));
    replies.iter().take(REPLIES).fold([LOST; SHAPES], |least, &(_, rest)| {
        let mut after = *board;
        rest.lock(&mut after);
        let risks = outlook.each_shape(&after, &shapes, depth);
        std::array::from_fn(|shape| least[shape].min(risks[shape]))
    })
}

/// The shape to deal after the `shown` piece, which stays as it was shown.
pub(crate) fn choose(board: &Board, shown: Option<Falling>, rules: Rules, rng: &mut impl Rng) -> usize {
    let harm = harm(board, shown, rules, if shown.is_some() { 1 } else { 2 })
        .map(|harm| harm + NOISE * rng.random::<f32>());
    (0..rules.shapes()).max_by(|&a, &b| harm[a].total_cmp(&harm[b])).unwrap_or_default()
}
