//! The rules and deals that each network practises on.

use rand::{Rng, seq::IndexedRandom};

use crate::{
    expectation::{EVEN_DEAL, Expectation},
    piece::{COURSE_SHAPES, SHAPES},
    rules::Rules,
};

/// Most games are on the usual board, and the rest on one of these heights.
const USUAL_HEIGHT_CHANCE: f64 = 0.93;
const OTHER_HEIGHTS: std::ops::RangeInclusive<u8> = 6..=20;
/// The literature's small board, where classic games are lost often enough.
const CLASSIC_HEIGHT: usize = 10;
/// The chance of a game without the preview that its rules usually have, or with one that they lack.
const OTHER_PREVIEW_CHANCE: f64 = 0.08;
/// The adversary also meets classic rules.
const HOSTILE_CLASSIC_CHANCE: f64 = 0.15;

/// The chance that a deal leaves a shape out.
const ABSENT_CHANCE: f64 = 0.15;
/// Weights that add up to less are drawn again.
const LEAST_TOTAL_WEIGHT: f32 = 0.1;
/// Games are lost where I is rare and Z is common, so each has its weight scaled by one of these.
const I_FACTORS: [f32; 5] = [0.0, 0.0, 0.2, 0.4, 1.0];
const Z_FACTORS: [f32; 4] = [1.0, 1.0, 2.0, 4.0];

/// What a network is trained for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Subject {
    /// The course's rules, under any weights.
    Course,
    /// Classic rules.
    Classic,
    /// Either rules, against the adversary.
    Hostile,
}

impl Subject {
    pub(super) fn random_rules(self, rng: &mut impl Rng) -> Rules {
        let classic = match self {
            Self::Course => false,
            Self::Classic => true,
            Self::Hostile => rng.random_bool(HOSTILE_CLASSIC_CHANCE),
        };
        let usual_height = if self == Self::Classic { CLASSIC_HEIGHT } else { Rules::COURSE.height };
        let is_usual = rng.random_bool(USUAL_HEIGHT_CHANCE);
        let height = if is_usual { usual_height } else { rng.random_range(OTHER_HEIGHTS).into() };
        let preview = rng.random_bool(OTHER_PREVIEW_CHANCE) == classic;
        Rules { classic, height, preview, animated: false }
    }

    pub(super) fn random_expectation(self, rng: &mut impl Rng) -> Expectation {
        match self {
            Self::Course => Expectation::Chances(random_shares(rng)),
            Self::Classic => Expectation::Chances(EVEN_DEAL),
            Self::Hostile => Expectation::Worst,
        }
    }
}

/// From weights that are real numbers, so no deal that is measured on was trained on.
fn random_shares(rng: &mut impl Rng) -> [f32; SHAPES] {
    // Squaring makes half of the deals more uneven.
    let power = rng.random_range(1..=2);
    loop {
        let mut weights = [0.0; SHAPES];
        for weight in &mut weights[..COURSE_SHAPES] {
            if !rng.random_bool(ABSENT_CHANCE) {
                *weight = rng.random::<f32>().powi(power);
            }
        }
        let [i_weight, z_weight, ..] = &mut weights;
        *i_weight *= I_FACTORS.choose(rng).unwrap_or(&1.0);
        *z_weight *= Z_FACTORS.choose(rng).unwrap_or(&1.0);
        let total: f32 = weights.iter().sum();
        if total >= LEAST_TOTAL_WEIGHT {
            return weights.map(|weight| weight / total);
        }
    }
}
