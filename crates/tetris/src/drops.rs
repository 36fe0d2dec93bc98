//! The straight drops of one shape on one stack, with their risks, and which of them a piece can reach.

use crate::{
    board::WIDTH,
    expectation::expected_risk,
    network::{HEADS, Risks},
    piece::{Piece, SHAPES},
    rules::Falling,
    spots::Spots,
};

/// The risk of a lost game: the log of certainty.
pub(crate) const LOST: f32 = 0.0;

/// A place where a piece could come to rest, and the network's risks after that.
#[derive(Clone, Copy)]
pub(crate) struct Landing {
    pub(crate) rest: Falling,
    pub(crate) risks: Risks,
}

/// How much is known of a piece that is to be placed.
#[derive(Clone, Copy)]
pub(crate) enum Arrival {
    /// Only its shape.
    Shape(usize),
    /// It is in the preview, so its orientation is known too.
    Shown(Piece),
    /// It has entered, so its column is.
    Entered(Falling),
}

impl Arrival {
    pub(crate) fn shape(self) -> usize {
        match self {
            Self::Shape(shape) => shape,
            Self::Shown(piece) => piece.shape(),
            Self::Entered(falling) => falling.piece.shape(),
        }
    }

    fn allows(self, piece: Piece, column: usize) -> bool {
        match self {
            Self::Shape(_) => column + piece.width() < WIDTH,
            Self::Shown(shown) => piece == shown && column + piece.width() < WIDTH,
            Self::Entered(falling) => piece == falling.piece && column == falling.column,
        }
    }
}

/// A part of the entry row that a tall stack cuts off from the rest.
pub(crate) struct Region {
    pub(crate) spots: Spots,
    /// In proportion to the chance that the piece enters there.
    pub(crate) weight: f32,
    /// For each head, the least risk of a drop from there.
    pub(crate) least: Risks,
}

pub(crate) struct Drops {
    landings: Vec<Landing>,
    pub(crate) regions: Vec<Region>,
}

pub(crate) type DropsByShape = [Option<Drops>; SHAPES];

impl Drops {
    /// `landings` are those from the `free` spots, which lie clear of the stack.
    pub(crate) fn new(arrival: Arrival, free: Spots, landings: Vec<Landing>) -> Self {
        let mut regions = entry_regions(arrival, free);
        for region in &mut regions {
            for landing in landings.iter().filter(|landing| region.spots.has(landing.rest)) {
                for (least, risk) in region.least.iter_mut().zip(landing.risks) {
                    *least = if risk < *least { risk } else { *least };
                }
            }
        }
        Self { landings, regions }
    }

    pub(crate) fn reached_by(&self, spots: Spots) -> impl Iterator<Item = &Landing> {
        self.landings.iter().filter(move |landing| spots.has(landing.rest))
    }

    /// The risk before the piece has entered, from the risk in each region.
    pub(crate) fn before_entering(&self, mut risk_in: impl FnMut(&Region) -> f32) -> f32 {
        if let [only] = &self.regions[..] {
            return risk_in(only);
        }
        let outcomes: Vec<(f32, f32)> =
            self.regions.iter().map(|region| (region.weight, risk_in(region))).collect();
        expected_risk(outcomes.into_iter())
    }

    /// That risk by one head of the network, with no look further.
    pub(crate) fn least_risk(&self, head: usize) -> f32 {
        self.before_entering(|region| region.least[head])
    }
}

/// The regions of the `free` spots in which the piece may enter. Where it cannot, the region is empty.
fn entry_regions(arrival: Arrival, free: Spots) -> Vec<Region> {
    let shape = arrival.shape();
    let region = |spots, weight| Region { spots, weight, least: [LOST; HEADS] };
    if free == Spots::all(shape) {
        return vec![region(free, 1.0)];
    }
    let mut regions: Vec<Region> = Vec::new();
    for piece in Piece::orientations(shape) {
        let weight = 1.0 / (WIDTH - piece.width()) as f32;
        for column in (0..WIDTH).filter(|&column| arrival.allows(piece, column)) {
            let spots = free.reached_from(shape, Spots::index(piece, column));
            match regions.iter_mut().find(|known| known.spots == spots) {
                Some(known) => known.weight += weight,
                None => regions.push(region(spots, weight)),
            }
        }
    }
    regions
}
