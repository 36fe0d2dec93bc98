//! Minimax with alpha-beta pruning, in the negamax form of `minimax.rs`.

use crate::{
    Evaluator, Game, Score, Stopped,
    trace::Observer,
    walk::{Choice, Walk},
};

/// Minimax's value, without looking at moves that cannot change it.
///
/// Higher in the tree the side to move is already sure of `alpha`, and the opponent can already
/// hold it to `beta`. A result at or outside these is only a bound on the true value.
pub(crate) fn alphabeta<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E>,
    depth: u32,
    (mut alpha, beta): (Score, Score),
    ordering: bool,
    observer: &mut impl Observer,
) -> Result<Choice, Stopped> {
    if let Some(value) = walk.leaf_value(depth)? {
        return Ok((value, None));
    }
    let (mut best_value, mut best_move) = (-Score::INFINITY, None);
    let mut moves = walk.moves();
    if ordering {
        walk.order(&mut moves, None);
    }
    for (index, &mv) in moves.iter().enumerate() {
        // The opponent sees the same window from the other side.
        let window = (-beta, -alpha);
        observer.enter(mv, window)?;
        let (value_for_opponent, _) =
            walk.after(mv, |walk| alphabeta(walk, depth - 1, window, ordering, observer))?;
        let value = -value_for_opponent;
        if value > best_value {
            (best_value, best_move) = (value, Some(mv));
            alpha = alpha.max(value);
        }
        observer.leave(value, best_value, (alpha, beta));
        // The cut: the opponent will never allow this position, so the other moves do not matter.
        if alpha >= beta {
            observer.cut(&moves[index + 1..]);
            break;
        }
    }
    walk.recycle(moves);
    Ok((best_value, best_move))
}
