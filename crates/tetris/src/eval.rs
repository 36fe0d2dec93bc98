//! The linear players, published or not: each takes the drop whose weighted features are worth the most.

mod controller;
mod features;
mod kernel;

use numerics::Instructions;

pub use self::features::FEATURE_NAMES;
pub(crate) use self::{
    controller::Controller,
    features::{FEATURES, features_of},
};
use self::{
    controller::{BestDrop, FATAL},
    kernel::Kernel,
};
use crate::{
    board::Board,
    piece::Piece,
    rules::{Falling, Rules},
    spots::{Spots, straight_drops},
    view::View,
};

/// The previewed piece is taken to enter here, in the middle.
const MIDDLE_COLUMN: usize = 3;
/// Losing with this piece is worse than any way of losing with the next.
const FATAL_NOW: i64 = 3 * FATAL;

/// A player that follows one controller.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Greedy {
    controller: Controller,
    kernel: Kernel,
}

impl Greedy {
    pub(crate) fn new(controller: Controller) -> Self {
        Self { controller, kernel: Kernel::new(controller, Instructions::fastest()) }
    }

    /// The best straight drop. With a preview, each is judged after that piece's best drop.
    #[inline(always)]
    pub(crate) fn choose(&self, view: &View) -> Falling {
        let board = &view.board;
        if let Some(next) = view.next {
            return self.choose_with_preview(view, next);
        }
        let steered = match self.best_drop(board, view.falling, view.rules) {
            Some(best) => Spots::piece_at(best.index, view.falling.piece.shape(), view.rules),
            None => view.falling,
        };
        steered.dropped(board)
    }

    /// Ties go to the first.
    #[inline(always)]
    fn choose_with_preview(&self, view: &View, next: Piece) -> Falling {
        let mut best_rest = view.falling;
        let mut best_worth = i64::MIN;
        for rest in straight_drops(view.falling, &view.board, view.rules) {
            let worth = self.worth_with_preview(&view.board, rest, next, view.rules);
            if worth > best_worth {
                best_rest = rest;
                best_worth = worth;
            }
        }
        best_rest
    }

    #[inline(always)]
    fn worth_with_preview(&self, board: &Board, rest: Falling, next: Piece, rules: Rules) -> i64 {
        if rest.top > rules.height {
            return FATAL_NOW;
        }
        let mut after = *board;
        let cleared = rest.lock(&mut after);
        let own_worth = self.controller.worth_of_landing(rest, cleared);
        let entered = Falling { piece: next, column: MIDDLE_COLUMN, top: rules.entry() };
        own_worth + self.best_drop(&after, entered, rules).map_or(FATAL, |best| best.worth)
    }

    #[inline(always)]
    fn best_drop(&self, board: &Board, entered: Falling, rules: Rules) -> Option<BestDrop> {
        let shape = entered.piece.shape();
        let spots = Spots::around(entered, board, rules);
        if let Some(best) = self.kernel.best_drop(board, shape, spots, rules) {
            return Some(best);
        }
        self.controller.best_drop(board, shape, spots, rules)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{piece::SHAPES, testing::any_board};

    proptest! {
        #![proptest_config(conformance::seeded(3000))]

        #[test]
        fn all_placements_at_once_equal_one_at_a_time(
            board in any_board(32),
            weights in prop::array::uniform(-100_000_000..=100_000_000),
            shape in 0..SHAPES,
            classic: bool,
            free_rows in 0..6_usize,
        ) {
            let height = (board.top() + free_rows).max(*Rules::HEIGHTS.start());
            let rules = Rules { classic, height, ..Rules::COURSE };
            let entered = Spots::piece_at(MIDDLE_COLUMN, shape, rules);
            let spots = Spots::around(entered, &board, rules);
            let controller = Controller(weights);
            let one_at_a_time = controller.best_drop(&board, shape, spots, rules);
            for instructions in Instructions::available() {
                let greedy = Greedy { controller, kernel: Kernel::new(controller, instructions) };
                prop_assert_eq!(greedy.best_drop(&board, entered, rules), one_at_a_time, "{:?}", instructions);
            }
        }
    }
}
