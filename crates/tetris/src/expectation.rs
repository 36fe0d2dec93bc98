//! What a player expects of the pieces to come, and the risk that it takes them to bring.

use crate::{
    network::{self, Context, Network},
    piece::SHAPES,
    rules::Rules,
};

/// Shapes rarer than this are left out of the average.
const NEGLIGIBLE: f32 = 0.002;
/// The network for the worst case starts its training as the course's network for this deal.
const HARD_DEAL: [f32; SHAPES] = [0.08, 0.37, 0.25, 0.15, 0.15, 0.0, 0.0];
pub(crate) const EVEN_DEAL: [f32; SHAPES] = [1.0 / SHAPES as f32; SHAPES];

/// What the log of the chance of losing falls by for each piece that the loss is put off. With less,
/// all of a hard deal's stacks look equally lost.
const DISCOUNT: f32 = 0.02;
const HOSTILE_DISCOUNT: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Expectation {
    /// Each shape has this chance.
    Chances([f32; SHAPES]),
    /// Each is the worst that could come.
    Worst,
}

/// The risk before chance has chosen between outcomes, each a weight and a risk. Risks are logs, so this
/// is the log of a mean of exponentials.
pub(crate) fn expected_risk(outcomes: impl Iterator<Item = (f32, f32)> + Clone) -> f32 {
    // Taking out the greatest keeps the exponentials from all rounding to zero.
    let greatest = outcomes.clone().map(|(_, risk)| risk).fold(f32::MIN, f32::max);
    let mut total = 0.0;
    let mut total_weight = 0.0;
    for (weight, risk) in outcomes {
        total += weight * (risk - greatest).exp();
        total_weight += weight;
    }
    greatest + (total / total_weight).ln()
}

impl Expectation {
    /// The network for these rules and this expectation.
    pub(crate) fn network(self, rules: Rules) -> &'static Network {
        match self {
            Self::Worst => &network::HOSTILE,
            Self::Chances(_) if rules.classic => &network::CLASSIC,
            Self::Chances(_) => &network::COURSE,
        }
    }

    /// Only the course's network has learned many deals.
    pub(crate) fn context(self, rules: Rules) -> Context {
        match self {
            _ if rules.classic => Context::new(EVEN_DEAL),
            Self::Worst => Context::new(HARD_DEAL),
            Self::Chances(shares) => Context::new(shares),
        }
    }

    pub(crate) fn discount(self) -> f32 {
        match self {
            Self::Chances(_) => DISCOUNT,
            Self::Worst => HOSTILE_DISCOUNT,
        }
    }

    /// In proportion to a shape's chance. The adversary may deal any.
    pub(crate) fn weight(&self, shape: usize) -> f32 {
        match self {
            Self::Chances(shares) => shares[shape],
            Self::Worst => 1.0,
        }
    }

    /// The shapes that are worth a thought.
    pub(crate) fn shapes(self, rules: Rules) -> impl Iterator<Item = usize> + Clone {
        (0..rules.shapes()).filter(move |&shape| self.weight(shape) >= NEGLIGIBLE)
    }

    /// The risk before the dealer has chosen, from the risk that each of [`Self::shapes`] brings.
    pub(crate) fn before_dealing(self, rules: Rules, risks: &[f32; SHAPES]) -> f32 {
        let shapes = self.shapes(rules);
        match self {
            Self::Chances(shares) => expected_risk(shapes.map(|shape| (shares[shape], risks[shape]))),
            Self::Worst => shapes.map(|shape| risks[shape]).fold(f32::MIN, f32::max),
        }
    }
}
