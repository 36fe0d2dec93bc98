//! Where the pieces come from. Nothing here is reachable from a player's [`View`].

use std::fmt;

use input::{BadInput, quoted};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{
    Rules, SHAPE_LETTERS, WIDTH, adversary,
    board::Board,
    piece::{Piece, SHAPES},
    rules::Falling,
};

/// How often each shape is dealt, in the order of [`SHAPE_LETTERS`]. At least one is above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights([u32; SHAPES]);

impl Weights {
    /// Reads a whole number for each shape of the rules. Commas, spaces or slashes part them.
    pub fn parse(text: &str, rules: Rules) -> input::Result<Self> {
        let (shapes, spaced) = (rules.shapes(), text.replace('/', " "));
        let example = vec!["5"; shapes].join(",");
        let refuse = |cause: String| {
            let letters: Vec<String> = SHAPE_LETTERS[..shapes].iter().map(char::to_string).collect();
            Err(BadInput::new(cause, format!("give weights for {}, as in {example}", letters.join(", "))))
        };
        let (words, mut weights) = (input::words(&spaced), [0; SHAPES]);
        for (weight, word) in weights.iter_mut().zip(&words) {
            *weight = input::whole("the weight", word, 0..=1_000_000, &example)?;
        }
        match words.len() {
            count if count != shapes => {
                refuse(format!("{} holds {count} weights, not {shapes}", quoted(text)))
            }
            _ if weights == [0; SHAPES] => {
                refuse("all weights are zero, so no piece could be dealt".to_owned())
            }
            _ => Ok(Self(weights)),
        }
    }

    /// Even under classic rules; under the course's, each from 0 to 10.
    fn usual(rules: Rules, rng: &mut impl Rng) -> Self {
        let mut weights = [u32::from(rules.classic); SHAPES];
        while weights == [0; SHAPES] {
            weights[..rules.shapes()].fill_with(|| rng.random_range(0..=10));
        }
        Self(weights)
    }

    pub(crate) fn shares(self) -> [f32; SHAPES] {
        self.0.map(|weight| weight as f32 / self.0.iter().sum::<u32>() as f32)
    }

    pub(crate) fn text(self, rules: Rules) -> impl fmt::Display {
        self.0[..rules.shapes()].iter().map(u32::to_string).collect::<Vec<_>>().join("/")
    }
}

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
        let totals = weights.map(|weights| std::array::from_fn(|shape| weights.0[..=shape].iter().sum()));
        Self { rules, totals, rng }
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
        Piece::new(shape, self.rng.random_range(0..4_u8).into())
    }

    /// Where a piece enters. As in the course's game, it never enters against the right wall.
    #[inline(always)]
    pub(crate) fn enter(&mut self, piece: Piece) -> Falling {
        let room = WIDTH - piece.width();
        let column =
            if self.rules.classic { room / 2 } else { self.rng.random_range(0..room as u32) as usize };
        Falling { piece, column, top: self.rules.entry() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_come_in_proportion_to_their_weights() {
        let deal = Deal::Weighted(Weights::parse("0,6,3,0,1", Rules::COURSE).unwrap());
        let mut dealer = Dealer::new(Rules::COURSE, deal, 1);
        let shapes: Vec<usize> = (0..20_000).map(|_| dealer.deal(&Board::default(), None).shape()).collect();
        let tenths = |shape| (shapes.iter().filter(|&&dealt| dealt == shape).count() + 1000) / 2000;
        assert_eq!([0, 1, 2, 3, 4, 5, 6].map(tenths), [0, 6, 3, 0, 1, 0, 0]);
        assert_eq!((0..500).map(|_| dealer.enter(Piece::new(0, 0)).column).max(), Some(5));
    }
}
