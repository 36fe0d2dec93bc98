//! Each shortcut alone against plain minimax. `tests/solver.rs` holds them all together against it.

use std::collections::HashMap;

use proptest::prelude::*;
use search::{Game, Move, Notation, Side};

use super::{bounds, frame::Frame, images, pairing, race::Race, turns_left};
use crate::{Packed, Position, Size};

type Board = Position<Packed>;

fn safe_moves(board: &Board) -> impl Iterator<Item = Move> {
    board.legal_moves().into_iter().filter(|mv| board.is_safe(mv.0.into(), board.side_to_move()))
}

/// How many more safe moves a side can make against best play; all its turns if the other runs out first.
#[derive(Default)]
struct Plain(HashMap<(u128, Side), u32>);

impl Plain {
    fn moves(&mut self, board: &Board, side: Side) -> u32 {
        if let Some(&known) = self.0.get(&(board.key(), side)) {
            return known;
        }
        let later = safe_moves(board).map(|mv| self.moves(&board.after(mv), side));
        let moves = if side == board.side_to_move() {
            later.max().map_or(0, |later| later + 1)
        } else {
            later.min().unwrap_or(turns_left(board, side))
        };
        self.0.insert((board.key(), side), moves);
        moves
    }

    fn holds(&mut self, board: &Board, side: Side) -> bool {
        self.moves(board, side) == turns_left(board, side)
    }
}

/// Positions with at most eleven empty cells, from games in which Black mirrors half the time.
fn late_positions() -> impl Strategy<Value = Vec<Board>> {
    (3..=6_usize, 3..=6_usize, any::<bool>(), prop::collection::vec(any::<prop::sample::Index>(), 36))
        .prop_map(|(n, k, mirrors, choices)| {
            let (mut board, mut seen) = (Board::start(Size::new(n, k).unwrap()), Vec::new());
            for choice in choices {
                let moves: Vec<Move> = safe_moves(&board).collect();
                if moves.is_empty() {
                    break;
                }
                seen.extend((board.plies_left() <= 11).then(|| board.clone()));
                board
                    .play(pairing::mirroring_move(&board).filter(|_| mirrors).unwrap_or(*choice.get(&moves)));
            }
            seen
        })
}

fn race(board: &Board, stack: &mut Vec<u64>) -> Race {
    Frame::new(board).unwrap().race(board, stack)
}

fn sides(board: &Board) -> [Side; 2] {
    [board.side_to_move(), board.side_to_move().other()]
}

proptest! {
    #![proptest_config(conformance::seeded(200))]

    #[test]
    fn the_bounds_on_safe_moves_hold(boards in late_positions()) {
        let (mut plain, mut stack) = (Plain::default(), Vec::new());
        for board in boards {
            let race = race(&board, &mut stack);
            for (index, side) in sides(&board).into_iter().enumerate() {
                let truth = plain.moves(&board, side) as i32 - race.cancelled;
                let is_bounded = truth <= bounds::most_moves(&race, index, &stack) && !bounds::is_sure_of(&race, index, &stack, truth + 1);
                prop_assert!(is_bounded || plain.holds(&board, side), "{}", board.text());
            }
        }
    }

    #[test]
    fn mirroring_and_potential_are_right_when_they_answer(boards in late_positions()) {
        let mut plain = Plain::default();
        for board in boards {
            for side in Side::BOTH {
                prop_assert!(pairing::holds(&board, side).is_none_or(|holds| holds == plain.holds(&board, side)), "{}", board.text());
            }
            let is_mirrored = images::Mirror::of(&race(&board, &mut Vec::new()), board.size.n as u32).is_some();
            prop_assert!(!is_mirrored || plain.holds(&board, sides(&board)[1]), "{}", board.text());
        }
    }

    /// This covers dropped lines, cancelled spare moves and the eight images.
    #[test]
    fn races_with_one_key_have_one_value(boards in late_positions()) {
        let (mut plain, mut values) = (Plain::default(), HashMap::new());
        let grandchildren = |board: Board| safe_moves(&board).map(|mv| board.after(mv)).flat_map(|next| safe_moves(&next).map(|mv| next.after(mv)).collect::<Vec<_>>()).collect::<Vec<_>>();
        for board in boards.into_iter().flat_map(grandchildren) {
            let race = race(&board, &mut Vec::new());
            let key = (images::least_image(race.key(), board.size.n as u32), race.spare, race.has_neutral);
            for (index, side) in sides(&board).into_iter().enumerate() {
                let left = (!plain.holds(&board, side)).then(|| plain.moves(&board, side) as i32 - race.cancelled);
                prop_assert!(left.is_none_or(|left| *values.entry((key, index)).or_insert(left) == left), "{}", board.text());
            }
        }
    }
}
