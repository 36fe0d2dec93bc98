//! Minimax, in its negamax form.
//!
//! A textbook has MAX-VALUE and MIN-VALUE. Here every score is for the side to move, and what is
//! good for one side is as bad for the other, so one function serves both: min(a, b) = −max(−a, −b).

use crate::{
    Evaluator, Game, Score, Stopped,
    trace::{Observer, UNBOUNDED},
    walk::{Choice, Walk},
};

/// The value of the position when both sides look `depth` plies ahead, and the best move.
pub(crate) fn minimax<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E>,
    depth: u32,
    observer: &mut impl Observer,
) -> Result<Choice, Stopped> {
    if let Some(value) = walk.leaf_value(depth)? {
        return Ok((value, None));
    }
    let (mut best_value, mut best_move) = (-Score::INFINITY, None);
    let moves = walk.moves();
    for &mv in &moves {
        observer.enter(mv, UNBOUNDED)?;
        let (value_for_opponent, _) = walk.after(mv, |walk| minimax(walk, depth - 1, observer))?;
        let value = -value_for_opponent;
        if value > best_value {
            (best_value, best_move) = (value, Some(mv));
        }
        observer.leave(value, best_value, UNBOUNDED);
    }
    walk.recycle(moves);
    Ok((best_value, best_move))
}
