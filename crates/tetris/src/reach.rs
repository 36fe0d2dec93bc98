//! Where the keys can take a piece.

use std::collections::VecDeque;

use crate::{
    Command, Rules,
    board::{Board, WIDTH},
    piece::Piece,
    rules::Falling,
};

/// The most keys that a computer player presses between two ticks.
pub const KEYS_PER_TICK: usize = 12;

/// A set of orientations and columns in the entry row: 16 bits for each quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spots(pub(crate) u64);

impl Spots {
    #[inline(always)]
    pub(crate) fn index(piece: Piece, column: usize) -> usize {
        16 * piece.turns() + column
    }

    /// Every spot of a shape that lies between the walls.
    #[inline(always)]
    pub(crate) fn all(shape: usize) -> Self {
        let columns = |piece: Piece| ((1 << (WIDTH + 1 - piece.width())) - 1) << Self::index(piece, 0);
        Self(Piece::orientations(shape).fold(0, |spots, piece| spots | columns(piece)))
    }

    /// Those that lie clear of the stack.
    #[inline(always)]
    pub(crate) fn free(shape: usize, board: &Board, rules: Rules) -> Self {
        let all = Self::all(shape);
        if board.top() + 4 <= rules.entry() {
            return all;
        }
        let free = all.pieces(shape, rules).filter_map(|at| at.fitting(board));
        Self(free.fold(0, |spots, at| spots | 1 << Self::index(at.piece, at.column)))
    }

    /// Those of these spots that shifts and turns reach from the one at `index`.
    #[inline(always)]
    pub(crate) fn reached_from(self, shape: usize, index: usize) -> Self {
        let last_turn = 16 * (Piece::orientations(shape).count() - 1);
        let (mut reached, mut before) = (self.0 & 1 << index, 0);
        while reached != before {
            before = reached;
            reached |= self.0 & (reached << 1 | reached >> 1 | reached << 16 | reached >> last_turn);
        }
        Self(reached)
    }

    /// Those that a piece which has just entered can reach.
    #[inline(always)]
    pub(crate) fn around(entered: Falling, board: &Board, rules: Rules) -> Self {
        let shape = entered.piece.shape();
        match Self::free(shape, board, rules) {
            all if all == Self::all(shape) => all,
            free => free.reached_from(shape, Self::index(entered.piece, entered.column)),
        }
    }

    /// The piece in the entry row at one spot.
    #[inline(always)]
    pub(crate) fn piece_at(index: usize, shape: usize, rules: Rules) -> Falling {
        Falling { piece: Piece::new(shape, index / 16), column: index % 16, top: rules.entry() }
    }

    #[inline(always)]
    pub(crate) fn indexes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let index = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(index)
        })
    }

    #[inline(always)]
    pub(crate) fn pieces(self, shape: usize, rules: Rules) -> impl Iterator<Item = Falling> {
        self.indexes().map(move |index| Self::piece_at(index, shape, rules))
    }
}

/// The commands that lead to each place where a piece can lock. Keys come as early as they can.
pub(crate) struct Routes {
    /// Each visited place, with the step that first led to it.
    steps: Vec<(Falling, Option<(usize, Command)>)>,
    /// Each place of rest, with the step after which the piece drops to it.
    rests: Vec<(Falling, usize)>,
}

impl Routes {
    /// With `ticks`, the piece may also be steered on its way down.
    pub(crate) fn from(start: Falling, board: &Board, ticks: bool) -> Self {
        let mut routes = Self { steps: Vec::new(), rests: Vec::new() };
        let most_keys = if ticks { KEYS_PER_TICK } else { usize::MAX };
        let mut row = VecDeque::from([(start, None, 0)]);
        while !row.is_empty() {
            let (mut seen, mut below) = (0_u64, VecDeque::new());
            while let Some((at, step, keys)) = row.pop_front() {
                let spot = 1 << Spots::index(at.piece, at.column);
                if seen & spot != 0 {
                    continue;
                }
                seen |= spot;
                let (index, rest) = (routes.steps.len(), at.dropped(board));
                routes.steps.push((at, step));
                if routes.rests.iter().all(|&(known, _)| known != rest) {
                    routes.rests.push((rest, index));
                }
                for key in
                    [Command::Turn, Command::Left, Command::Right].into_iter().filter(|_| keys < most_keys)
                {
                    row.extend(at.moved(key, board).map(|to| (to, Some((index, key)), keys + 1)));
                }
                // The tick that lands a piece also locks it.
                if ticks && at.top > rest.top + 1 {
                    below.push_back((Falling { top: at.top - 1, ..at }, Some((index, Command::Tick)), 0));
                }
            }
            row = below;
        }
        routes
    }

    pub(crate) fn rests(&self) -> impl Iterator<Item = Falling> {
        self.rests.iter().map(|&(rest, _)| rest)
    }

    /// The commands after which a drop ends at `rest`; none if it cannot be reached.
    pub(crate) fn to(&self, rest: Falling) -> Vec<Command> {
        let last =
            self.rests.iter().find(|&&(known, _)| known == rest).and_then(|&(_, index)| self.steps[index].1);
        let steps = std::iter::successors(last, |&(previous, _)| self.steps[previous].1);
        let mut commands: Vec<Command> = steps.map(|(_, command)| command).collect();
        commands.reverse();
        commands
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::any_board;

    proptest! {
        #![proptest_config(conformance::seeded(500))]

        #[test]
        fn the_flood_of_bits_reaches_what_the_keys_reach(board in any_board(20), shape in 0..5_usize, turns in 0..4_usize, column in 0..7_usize) {
            let entered = Falling { piece: Piece::new(shape, turns), column, top: 20 };
            if entered.fitting(&board).is_some() {
                let spots = Spots::around(entered, &board, Rules::COURSE);
                let flooded: Vec<Falling> = spots.pieces(shape, Rules::COURSE).map(|at| at.dropped(&board)).collect();
                let keyed: Vec<Falling> = Routes::from(entered, &board, false).rests().collect();
                prop_assert!(flooded.len() == keyed.len() && keyed.iter().all(|rest| flooded.contains(rest)));
            }
        }
    }
}
