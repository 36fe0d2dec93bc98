//! Each shortcut alone against plain minimax. `tests/solver.rs` holds them all together against it.

use std::collections::HashMap;

use proptest::prelude::*;
use search::{Clock, Game, Limits, Move, Notation, Resources, Side};

use super::{
    Solver, arguments, bounds,
    cells::Cells,
    conflicts::Conflicts,
    images,
    numbering::Numbering,
    pair_search, pairing,
    reduced::{MOVER, OPPONENT, Reduced},
    regions::{Regions, most_takeable},
    settled::Settled,
    shortcuts::{self, Closer},
    turns_left,
};
use crate::{Packed, Position, Size};

type Board = Position<Packed>;

/// Plain minimax is quick with this few empty cells.
const MOST_EMPTY_CELLS: u32 = 11;

#[derive(Default)]
struct Minimax {
    known: HashMap<(u128, Side), u32>,
}

impl Minimax {
    /// How many more safe moves a side can make; all its turns if the other runs out first.
    fn moves(&mut self, board: &Board, side: Side) -> u32 {
        if let Some(&known) = self.known.get(&(board.key(), side)) {
            return known;
        }
        let later = board.safe_moves().into_iter().map(|mv| self.moves(&board.after(mv), side));
        let moves = if side == board.side_to_move() {
            later.max().map_or(0, |later| later + 1)
        } else {
            later.min().unwrap_or(turns_left(board, side))
        };
        self.known.insert((board.key(), side), moves);
        moves
    }

    fn avoids_loss(&mut self, board: &Board, side: Side) -> bool {
        self.moves(board, side) == turns_left(board, side)
    }
}

prop_compose! {
    /// The last positions of a game of safe moves. In half the games a side mirrors when it can.
    fn late_positions()(
        n in 3..=6_usize,
        k in 2..=6_usize,
        mirrors in any::<bool>(),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 36),
    ) -> Vec<Board> {
        let mut board = Board::start(Size::new(n, k).unwrap());
        let mut late = Vec::new();
        for choice in choices {
            let moves: Vec<Move> = board.safe_moves();
            if moves.is_empty() {
                break;
            }
            if board.plies_left() <= MOST_EMPTY_CELLS {
                late.push(board.clone());
            }
            let mirroring = if mirrors { arguments::mirroring_move(&board) } else { None };
            board.play(mirroring.unwrap_or(*choice.get(&moves)));
        }
        late
    }
}

fn reduce(board: &Board, stack: &mut Vec<Cells<1>>) -> Reduced<1> {
    Numbering::new(board, &Settled::default()).unwrap().reduce(board, stack)
}

fn endless_clock() -> Clock {
    Clock::new(&Limits::default(), 1)
}

fn side_at(board: &Board, index: usize) -> Side {
    if index == MOVER { board.side_to_move() } else { board.side_to_move().other() }
}

fn children(boards: &[Board]) -> Vec<Board> {
    let mut children = Vec::new();
    for board in boards {
        for mv in board.safe_moves() {
            children.push(board.after(mv));
        }
    }
    children
}

proptest! {
    #![proptest_config(conformance::seeded(200))]

    #[test]
    fn the_bounds_on_safe_moves_hold(boards in late_positions()) {
        let mut minimax = Minimax::default();
        let mut stack = Vec::new();
        for board in boards {
            let reduced = reduce(&board, &mut stack);
            for index in [MOVER, OPPONENT] {
                let side = side_at(&board, index);
                let truth = minimax.moves(&board, side) as i32 - reduced.cancelled;
                let conflicts = Conflicts::of(&reduced, index, &stack);
                let is_bounded = truth <= bounds::most_moves(&reduced, index, &stack)
                    && truth <= conflicts.most_moves(&reduced, index, &stack)
                    && truth >= conflicts.least_moves(&reduced, index, &stack)
                    && !bounds::is_sure_of(&reduced, index, &stack, truth + 1)
                    && !pair_search::is_sure_of(&reduced, index, &stack, truth + 1, &mut endless_clock());
                prop_assert!(is_bounded || minimax.avoids_loss(&board, side), "{}", board.text());
            }
        }
    }

    #[test]
    fn mirroring_and_potential_are_right_when_they_answer(boards in late_positions()) {
        let mut minimax = Minimax::default();
        for board in boards {
            for side in Side::BOTH {
                if let Some(answer) = arguments::avoids_loss(&board, side) {
                    prop_assert_eq!(answer, minimax.avoids_loss(&board, side), "{}", board.text());
                }
            }
            let mut stack = Vec::new();
            let reduced = reduce(&board, &mut stack);
            let n = board.size.n as u32;
            if images::Mirror::all_of(&reduced, n).next().is_some() {
                prop_assert!(minimax.avoids_loss(&board, side_at(&board, OPPONENT)), "{}", board.text());
                let might_draw = shortcuts::might_take_half(&reduced, n, &stack);
                prop_assert!(might_draw || !minimax.avoids_loss(&board, board.side_to_move()), "{}", board.text());
            }
        }
    }

    #[test]
    fn a_side_with_a_pairing_never_loses(boards in late_positions(), partners in any::<[u8; 36]>()) {
        let mut minimax = Minimax::default();
        for board in boards {
            // Pairs made at random test the check, which the search would never put to a wrong pairing.
            let cells = board.size.cells();
            let mut order: Vec<usize> = (0..cells).collect();
            order.sort_by_key(|&cell| partners[cell]);
            let mut random = vec![None; cells];
            for &[one, other] in order.as_chunks().0 {
                (random[one], random[other]) = (Some(other), Some(one));
            }
            for side in Side::BOTH {
                if pairing::is_safe_with(&board, side, &random) || pairing::find(&board, side, &mut endless_clock()).is_some() {
                    prop_assert!(minimax.avoids_loss(&board, side), "{}", board.text());
                }
            }
        }
    }

    /// This covers the regions of one side, and the private cells that are never needed.
    #[test]
    fn a_simpler_position_has_the_bounds_of_the_true_one(boards in late_positions()) {
        let mut minimax = Minimax::default();
        for board in children(&boards) {
            let mut stack = Vec::new();
            let reduced = reduce(&board, &mut stack);
            for index in [MOVER, OPPONENT] {
                let side = side_at(&board, index);
                let truth = minimax.moves(&board, side) as i32 - reduced.cancelled;
                let need = truth + 1;
                let closer = shortcuts::look_closer(&reduced, index, need, &mut stack, &mut Regions::default(), &mut endless_clock());
                let is_right = match closer {
                    Closer::Answer(survives) => !survives,
                    Closer::Simpler(simpler) => {
                        let truth = truth - simpler.cancelled;
                        truth <= bounds::most_moves(&simpler, index, &stack) && !bounds::is_sure_of(&simpler, index, &stack, truth + 1)
                    }
                    Closer::Nothing => true,
                };
                prop_assert!(is_right || minimax.avoids_loss(&board, side), "{}", board.text());
            }
        }
    }

    #[test]
    fn a_region_is_worth_its_largest_set_of_cells_without_a_line(
        picks in prop::collection::vec((0..10_usize, 1..10_usize, 0..20_usize), 0..14),
    ) {
        let line = |&(first, step, third): &(usize, usize, usize)| (1 << first | 1 << ((first + step) % 10) | 1 << third) % (1 << 10);
        let lines: Vec<u64> = picks.iter().map(line).collect();
        let takeable = (0..1_u64 << 10).filter(|taken| lines.iter().all(|line| line & !taken != 0));
        let as_cells: Vec<Cells<1>> = lines.iter().map(|&line| Cells([line])).collect();
        prop_assert_eq!(most_takeable(&as_cells, Cells([(1 << 10) - 1])) as u32, takeable.map(u64::count_ones).max().unwrap());
    }

    #[test]
    fn a_search_in_several_words_counts_the_moves_of_minimax(boards in late_positions()) {
        let mut minimax = Minimax::default();
        let mut searcher = Solver::new(Resources { memory: 1 << 16, ..Resources::default() }).wide;
        for board in boards {
            searcher.renumber(Numbering::new(&board, &Settled::default()));
            for side in Side::BOTH {
                let truth = minimax.moves(&board, side) as i32;
                let mut survives = |need| searcher.survives(&board, side, need, &Limits::default(), &mut 0) == Ok(true);
                prop_assert!(survives(truth) && (minimax.avoids_loss(&board, side) || !survives(truth + 1)), "{}", board.text());
            }
        }
    }

    /// This covers dropped lines, cancelled spare moves and the eight images.
    #[test]
    fn positions_with_one_key_have_one_value(boards in late_positions()) {
        let mut minimax = Minimax::default();
        let mut values = HashMap::new();
        for board in children(&children(&boards)) {
            let reduced = reduce(&board, &mut Vec::new());
            let cells = images::least_image(reduced.key(), board.size.n as u32);
            for index in [MOVER, OPPONENT] {
                let side = side_at(&board, index);
                if minimax.avoids_loss(&board, side) {
                    continue;
                }
                let moves_left = minimax.moves(&board, side) as i32 - reduced.cancelled;
                let key = (cells.map(|set| set.0), reduced.spare, reduced.has_neutral, index);
                let first_seen = *values.entry(key).or_insert(moves_left);
                prop_assert_eq!(first_seen, moves_left, "{}", board.text());
            }
        }
    }
}
