//! Where the pieces come from. Nothing here is reachable from a player's [`View`](crate::View).

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{
    adversary,
    board::{Board, WIDTH},
    piece::{Piece, SHAPES, TURNS},
    rules::{Falling, Rules},
    weights::Weights,
};

/// How the pieces are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Deal {
    /// As the rules have it: by weights drawn for each game, or evenly under classic rules.
    #[default]
    Usual,
    /// By these weights.
    Weighted(Weights),
    /// By a search for the piece that ends the game soonest.
    Adversarial,
}

/// Deals pieces. Unless it is the adversary, nothing that a player does changes what a seed deals.
#[derive(Debug)]
pub(crate) struct Dealer {
    rules: Rules,
    /// The running totals of the weights; `None` for the adversary.
    totals: Option<[u32; SHAPES]>,
    rng: Pcg64Mcg,
}

impl Dealer {
    pub(crate) fn new(rules: Rules, deal: Deal, seed: u64) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let weights = match deal {
            Deal::Usual => Some(Weights::usual(rules, &mut rng)),
            Deal::Weighted(weights) => Some(weights),
            Deal::Adversarial => None,
        };
        Self { rules, totals: weights.map(Weights::running_totals), rng }
    }

    /// The next piece, turned at random. It comes after `shown`, which has yet to be placed.
    #[inline(always)]
    pub(crate) fn deal(&mut self, board: &Board, shown: Option<Falling>) -> Piece {
        let shape = match &self.totals {
            Some(totals) => {
                let ticket = self.rng.random_range(0..totals[SHAPES - 1]);
                totals.iter().filter(|&&total| total <= ticket).count()
            }
            None => adversary::choose(board, shown, self.rules, &mut self.rng),
        };
        let turns = self.rng.random_range(0..TURNS as u8);
        Piece::new(shape, turns.into())
    }

    #[inline(always)]
    pub(crate) fn enter(&mut self, piece: Piece) -> Falling {
        entry_of(piece, self.rules, &mut self.rng)
    }
}

/// Where a piece enters. As in the course's game, it never enters against the right wall.
#[inline(always)]
pub(crate) fn entry_of(piece: Piece, rules: Rules, rng: &mut impl Rng) -> Falling {
    let room = WIDTH - piece.width();
    let column = if rules.classic { room / 2 } else { rng.random_range(0..room as u32) as usize };
    Falling { piece, column, top: rules.entry() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_come_in_proportion_to_their_weights() {
        let deal = Deal::Weighted(Weights::parse("0,6,3,0,1", Rules::COURSE).unwrap());
        let mut dealer = Dealer::new(Rules::COURSE, deal, 1);
        let mut counts = [0.0_f32; SHAPES];
        for _ in 0..20_000 {
            counts[dealer.deal(&Board::default(), None).shape()] += 1.0;
        }
        let tenths = counts.map(|count| (count / 2000.0).round() as u32);
        assert_eq!(tenths, [0, 6, 3, 0, 1, 0, 0]);
    }

    #[test]
    fn a_piece_never_enters_against_the_right_wall() {
        let mut dealer = Dealer::new(Rules::COURSE, Deal::Usual, 1);
        let flat_bar = Piece::new(0, 0);
        let rightmost = (0..500).map(|_| dealer.enter(flat_bar).column).max();
        assert_eq!(rightmost, Some(5));
    }
}
