use input::{BadInput, quoted};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Falling, Piece, board::WIDTH, piece::SHAPES};

/// How often each shape is dealt, in the order I, Z, O, J, T. At least one is above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights([u32; SHAPES]);

impl Weights {
    /// Reads five whole numbers.
    pub fn parse(text: &str) -> input::Result<Self> {
        const EXAMPLE: &str = "--weights 5,5,5,5,5";
        let refuse = |cause: String| {
            BadInput::new(cause, format!("give weights for I, Z, O, J and T, as in {EXAMPLE}"))
        };
        let words = input::words(text);
        let numbers = words.iter().map(|word| input::whole("the weight", word, 0..=1_000_000, EXAMPLE));
        let weights = <[u32; SHAPES]>::try_from(numbers.collect::<input::Result<Vec<u32>>>()?)
            .map_err(|_| refuse(format!("{} holds {} weights, not {SHAPES}", quoted(text), words.len())))?;
        if weights == [0; SHAPES] {
            return Err(refuse("all weights are zero, so no piece could be dealt".to_owned()));
        }
        Ok(Self(weights))
    }

    /// The course's draw: each from 0 to 10.
    fn random(rng: &mut impl Rng) -> Self {
        loop {
            let weights = std::array::from_fn(|_| rng.random_range(0..=10));
            if weights != [0; SHAPES] {
                return Self(weights);
            }
        }
    }
}

/// Deals pieces. Nothing that a player does changes what a seed deals.
#[derive(Debug)]
pub struct Dealer {
    weights: Weights,
    rng: Pcg64Mcg,
}

impl Dealer {
    /// A dealer with these weights, or with weights drawn from the seed.
    pub fn new(seed: u64, weights: Option<Weights>) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        Self { weights: weights.unwrap_or_else(|| Weights::random(&mut rng)), rng }
    }

    /// The next preview, turned at random.
    pub(crate) fn deal(&mut self) -> Piece {
        let mut ticket = self.rng.random_range(0..self.weights.0.iter().sum());
        let mut shape = 0;
        while ticket >= self.weights.0[shape] {
            ticket -= self.weights.0[shape];
            shape += 1;
        }
        Piece::new(shape, self.rng.random_range(0..4))
    }

    /// Where a piece enters. As in the course's game, it never enters against the right wall.
    pub(crate) fn enter(&mut self, piece: Piece) -> Falling {
        Falling { piece, row: 0, column: self.rng.random_range(0..(WIDTH - piece.width()) as u32) as usize }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_come_in_proportion_to_their_weights() {
        let mut dealer = Dealer::new(1, Weights::parse("0,6,3,0,1").ok());
        let pieces: Vec<Piece> = (0..20_000).map(|_| dealer.deal()).collect();
        let tenths = |shape| {
            let dealt = pieces.iter().filter(|&&piece| (0..4).any(|turns| piece == Piece::new(shape, turns)));
            (dealt.count() + 1000) / 2000
        };
        assert_eq!([0, 1, 2, 3, 4].map(tenths), [0, 6, 3, 0, 1]);
        assert_eq!((0..500).map(|_| dealer.enter(Piece::new(0, 0)).column).max(), Some(5));
    }
}
