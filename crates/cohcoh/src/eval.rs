//! The hand-written evaluation: a count of safe squares.
//!
//! A player loses on running out of squares that complete no line. A square poisoned for the
//! opponent alone is a spare move that nobody can take away, so the side with fewer poisoned
//! squares is ahead in the race.

use search::{Evaluator, Game, Move, Score};

use crate::{Grid, Position, size::DIRECTIONS};

const SAFE_SQUARE: i32 = 10;
const NO_SAFE_SQUARE: i32 = 15_000;

/// The evaluation that `minimax`, `alphabeta` and `deepening` use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heuristic;

impl<G: Grid> Evaluator<Position<G>> for Heuristic {
    #[inline]
    fn evaluate(&self, position: &Position<G>) -> Score {
        let (mover, poisoned) = (position.side_to_move(), position.grid.poisoned_counts());
        let (ours, theirs) = (poisoned[mover.index()], poisoned[mover.other().index()]);
        if ours == position.plies_left() {
            return Score::estimate(-NO_SAFE_SQUARE);
        }
        Score::estimate(
            (SAFE_SQUARE * (theirs as i32 - ours as i32)).clamp(1 - NO_SAFE_SQUARE, NO_SAFE_SQUARE - 1),
        )
    }

    /// Keep away from one's own marbles, and keep spare moves for later.
    fn promise(&self, position: &Position<G>, mv: Move) -> i32 {
        let (cell, mover) = (usize::from(mv.0), position.side_to_move());
        if position.grid.is_poisoned(cell, mover) {
            return -1000;
        }
        let ways = DIRECTIONS.into_iter().flat_map(|(down, right)| [(down, right), (-down, -right)]);
        let crowding: i32 = ways
            .filter_map(|way| position.size.ray(cell, way).next())
            .map(|next| position.marble(next).map_or(1, |side| if side == mover { 4 } else { 1 }))
            .sum();
        -crowding - 20 * i32::from(position.grid.is_poisoned(cell, mover.other()))
    }
}
