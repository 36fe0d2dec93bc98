//! What the pieces so far say about the hidden deal.

use crate::{Rules, piece::SHAPES};

/// The other four shapes' weights together, on average, under the course's draw.
const OTHER_WEIGHTS: f32 = 20.0;
/// Classic rules promise an even deal, so each shape starts with this many sightings.
const CLASSIC_PRIOR: f32 = 200.0;
/// The adversary is taken to deal its worst shape with the first of these chances, and so on down.
const ADVERSARY_CHANCES: [f32; SHAPES] = [0.6, 0.22, 0.09, 0.05, 0.02, 0.01, 0.01];
/// The log odds for an adversary above which it is believed, and below which the matter is closed.
const CONVINCED: f32 = 4.0;
const DISMISSED: f32 = -25.0;

/// A player's estimate of the deal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Belief {
    rules: Rules,
    seen: [u64; SHAPES],
    /// The log of how much better an adversary explains the pieces than fixed weights do.
    suspicion: f32,
}

impl Belief {
    pub(crate) fn new(rules: Rules) -> Self {
        Self { rules, seen: [0; SHAPES], suspicion: 0.0 }
    }

    pub(crate) fn shapes(&self) -> usize {
        self.rules.shapes()
    }

    /// Counts a newly shown piece. `harm` gives how bad each shape would have been in its place.
    pub(crate) fn observe(&mut self, shape: usize, harm: impl FnOnce() -> [f32; SHAPES]) {
        if self.suspicion > DISMISSED {
            let harm = harm();
            let rank = harm[..self.rules.shapes()].iter().filter(|&&other| other > harm[shape]).count();
            self.suspicion += (ADVERSARY_CHANCES[rank] / self.shares()[shape].max(0.01)).ln();
        }
        self.seen[shape] += 1;
    }

    /// The chance of each shape, by Laplace's rule of succession. The course's draw can leave a
    /// shape out, so one that has not been seen is discounted by the chance that it is there at all.
    pub(crate) fn shares(&self) -> [f32; SHAPES] {
        let pieces = self.seen.iter().sum::<u64>().min(100_000) as i32;
        let odds: f32 =
            (1..=10).map(|weight| (OTHER_WEIGHTS / (OTHER_WEIGHTS + weight as f32)).powi(pieces)).sum();
        let counts: [f32; SHAPES] = std::array::from_fn(|shape| match self.seen[shape] {
            seen if self.rules.classic => seen as f32 + CLASSIC_PRIOR,
            _ if shape >= self.rules.shapes() => 0.0,
            0 => odds / (odds + 1.0),
            seen => seen as f32 + 1.0,
        });
        counts.map(|count| count / counts.iter().sum::<f32>())
    }

    /// The chance that the next piece has each of the rules' shapes.
    pub fn chances(&self) -> Vec<f32> {
        self.shares()[..self.rules.shapes()].to_vec()
    }

    /// Whether the pieces follow the board too closely to be chance.
    pub fn suspects_adversary(&self) -> bool {
        self.suspicion > CONVINCED
    }
}
