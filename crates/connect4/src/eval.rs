//! The hand-written evaluation: threats, the parity of their rows, zugzwang, and open lines.
//!
//! A *threat* is an empty cell that would complete four. Nobody wants to play under one, so the
//! board fills until a player has to: that is *zugzwang*. Who runs out of moves first follows from
//! parity. With an even number of rows the second player can answer in the same column and so gets
//! the even rows, leaving the odd rows to the first.

use search::{Evaluator, Game, Move, Score, Side};

use crate::{Layout, Position, Shape};

const WINS_NEXT: i32 = 5000;
const ZUGZWANG: i32 = 80;
const STACKED_THREATS: i32 = 90;
const WELL_PLACED_THREAT: i32 = 45;
const OTHER_THREAT: i32 = 20;
const OPEN_PAIR: i32 = 5;

/// The evaluation that `minimax`, `alphabeta` and `deepening` use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heuristic;

impl<S: Shape> Evaluator<Position<S>> for Heuristic {
    #[inline]
    fn evaluate(&self, position: &Position<S>) -> Score {
        let (layout, mover) = (position.layout(), position.side_to_move());
        let playable = layout.playable(position.occupied());
        if position.threats(mover) & playable != 0 {
            return Score::estimate(WINS_NEXT);
        }
        let to_block = position.threats(mover.other()) & playable;
        if to_block & to_block.wrapping_sub(1) != 0 {
            return Score::estimate(-WINS_NEXT);
        }
        let (stones, threats) =
            (Side::BOTH.map(|side| position.stones(side)), Side::BOTH.map(|side| position.threats(side)));
        Score::estimate(quiet_score(layout, stones, threats, mover))
    }

    /// Win, else block, else make threats; never play under the opponent's threat.
    #[inline]
    fn promise(&self, position: &Position<S>, mv: Move) -> i32 {
        let (cell, mover) = (position.landing(mv), position.side_to_move());
        let theirs = position.threats(mover.other());
        match () {
            () if cell & position.threats(mover) != 0 => 2000,
            () if cell & theirs != 0 => 1000,
            () if cell << 1 & theirs != 0 => -1000,
            () => {
                let made = position.layout().threats(position.stones(mover) | cell) & !position.occupied();
                let off_centre = (2 * i32::from(mv.0) + 1 - position.size().cols as i32).abs();
                16 * count(made) - off_centre
            }
        }
    }
}

/// The score for `mover` where no win is at hand. The arrays are the first side's, then the second's.
#[inline(always)]
pub(crate) fn quiet_score(layout: &Layout, stones: [u128; 2], threats: [u128; 2], mover: Side) -> i32 {
    let for_first = threat_balance(layout, threats) + OPEN_PAIR * open_pair_balance(layout, stones);
    if mover == Side::First { for_first } else { -for_first }
}

#[inline(always)]
fn count(cells: u128) -> i32 {
    cells.count_ones() as i32
}

/// The first player's threats against the second's.
#[inline(always)]
fn threat_balance(layout: &Layout, [first, second]: [u128; 2]) -> i32 {
    if first | second == 0 {
        return 0;
    }
    // A threat just above the opponent's never comes into play.
    let (first, second) = (first & !(second << 1), second & !(first << 1));

    // If all other columns fill up, these are the cells of the last column that fall to the first player.
    let other_cells = (layout.size.cols - 1) * layout.size.rows;
    let firsts_rows = if other_cells.is_multiple_of(2) { layout.odd_rows } else { !layout.odd_rows };
    let (first_placed, second_placed) = (first & firsts_rows, second & !firsts_rows);

    // The first player's well-placed threat beats the second's, unless that one lies under it.
    let zugzwang = if first_placed & !layout.above(second_placed) != 0 {
        ZUGZWANG
    } else if second_placed != 0 {
        -ZUGZWANG
    } else {
        0
    };
    zugzwang + threat_worth(first, first_placed) - threat_worth(second, second_placed)
}

#[inline(always)]
fn threat_worth(threats: u128, well_placed: u128) -> i32 {
    if threats == 0 {
        return 0;
    }
    // Of two threats one above the other, blocking the lower opens the upper.
    let stacked = if threats & threats << 1 != 0 { STACKED_THREATS } else { 0 };
    stacked + WELL_PLACED_THREAT * count(well_placed) + OTHER_THREAT * count(threats & !well_placed)
}

/// Tomorrow's threats: rows and diagonals of four with two or more stones of one side and none of
/// the other. The first player's count less the second's.
#[inline(always)]
fn open_pair_balance(layout: &Layout, stones: [u128; 2]) -> i32 {
    let [across, rising, falling] = layout.directions;
    let (a, b, c) = (
        layout.open_pairs(stones, across),
        layout.open_pairs(stones, rising),
        layout.open_pairs(stones, falling),
    );
    count_all([a[0], b[0], c[0]]) - count_all([a[1], b[1], c[1]])
}

/// The bits of three boards. They are added bit by bit first, since counting is the dear part.
#[inline(always)]
fn count_all([a, b, c]: [u128; 3]) -> i32 {
    count(a ^ b ^ c) + 2 * count(a & b | (a ^ b) & c)
}
