//! Plyhall's own players.

use std::fmt;

use input::{BadInput, quoted};
use rand::{SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64Mcg;
use search::Limits;
use strum::{IntoStaticStr, VariantNames};

use crate::{
    belief::Belief,
    eval::{Controller, Greedy},
    linear::Linear,
    planner::Planner,
    routes::Routes,
    rules::{Command, Falling, Mode},
    view::View,
    weights::Weights,
};

/// Mixed into a player's seed, so that a dealer with the same seed draws unrelated numbers.
const PLAYER_STREAM: u64 = u64::from_be_bytes(*b"a player");

/// A built-in player, as its name gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Strategy {
    /// Learns the deal, and searches with a trained network.
    Best,
    /// Pierre Dellacherie's controller.
    Dellacherie,
    /// Thiery and Scherrer's controller.
    Bcts,
    /// Gabillon, Ghavamzadeh and Scherrer's controller for 10×10.
    Dt10,
    /// Their controller for 10×20.
    Dt20,
    /// A controller with its user's weights.
    Linear(Linear),
    /// Drops each piece anywhere.
    Random,
}

impl Strategy {
    /// Every strategy that a name alone gives.
    pub const ALL: [Self; 6] =
        [Self::Best, Self::Dellacherie, Self::Bcts, Self::Dt10, Self::Dt20, Self::Random];

    /// Reads its PLAYER string.
    pub fn parse(text: &str) -> input::Result<Self> {
        let (name, options) = input::name_and_rest(text);
        if name == "linear" {
            return Linear::parse(options).map(Self::Linear);
        }
        match Self::ALL.into_iter().find(|strategy| strategy.to_string() == name) {
            Some(strategy) if options.is_empty() => Ok(strategy),
            _ => Err(BadInput::new(
                format!("there is no Tetris player {}", quoted(text)),
                input::suggestion(text, Self::VARIANTS),
            )),
        }
    }
}

/// The PLAYER string that [`Strategy::parse`] reads back.
impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Linear(weights) => write!(f, "linear:{weights}"),
            _ => f.pad(self.into()),
        }
    }
}

/// How a player chooses, with all that it remembers.
#[derive(Clone, Debug)]
enum Policy {
    Best(Planner),
    Greedy(Greedy),
    Random(Pcg64Mcg),
}

/// A built-in player in one game. It must be asked once for each piece, and gets nothing but [`View`]s.
#[derive(Clone, Debug)]
pub struct Player {
    policy: Policy,
}

impl Player {
    /// A player that has seen no piece yet, and whose random choices follow `seed`.
    pub fn new(strategy: Strategy, seed: u64) -> Self {
        let policy = match strategy {
            Strategy::Best => Policy::Best(Planner::default()),
            Strategy::Dellacherie => Policy::Greedy(Greedy::new(Controller::DELLACHERIE)),
            Strategy::Bcts => Policy::Greedy(Greedy::new(Controller::BCTS)),
            Strategy::Dt10 => Policy::Greedy(Greedy::new(Controller::DT10)),
            Strategy::Dt20 => Policy::Greedy(Greedy::new(Controller::DT20)),
            Strategy::Linear(linear) => Policy::Greedy(Greedy::new(linear.controller())),
            Strategy::Random => Policy::Random(Pcg64Mcg::seed_from_u64(seed ^ PLAYER_STREAM)),
        };
        Self { policy }
    }

    /// The best player with its estimate replaced by `weights`, to measure what the estimate is worth.
    pub fn assuming(weights: Weights) -> Self {
        Self { policy: Policy::Best(Planner::assuming(weights.shares())) }
    }

    /// Where the falling piece should come to rest.
    #[inline(always)]
    pub(crate) fn choose(&mut self, view: &View, limits: Option<&Limits>) -> Falling {
        match &mut self.policy {
            Policy::Best(planner) => planner.choose(view, limits),
            Policy::Greedy(greedy) => greedy.choose(view),
            Policy::Random(rng) => {
                let straight_drops = Routes::find(view.falling, &view.board, Mode::Simple);
                straight_drops.rests().choose(rng).unwrap_or(view.falling)
            }
        }
    }

    /// The keys for a piece that has just entered. A drop is to follow them.
    pub fn commands(&mut self, view: &View) -> Vec<Command> {
        self.commands_within(view, None)
    }

    /// The same, but `best` uses the time of `limits` to look further when it is in danger. Its games
    /// then depend on the machine's speed.
    pub fn commands_within(&mut self, view: &View, limits: Option<&Limits>) -> Vec<Command> {
        let rest = self.choose(view, limits);
        Routes::find(view.falling, &view.board, view.rules.mode()).commands_to(rest)
    }

    /// Whether more time would make it play better.
    pub fn can_use_time(&self) -> bool {
        matches!(self.policy, Policy::Best(_))
    }

    /// Its estimate of the deal, if it makes one.
    pub fn belief(&self) -> Option<Belief> {
        match &self.policy {
            Policy::Best(planner) => planner.belief(),
            Policy::Greedy(_) | Policy::Random(_) => None,
        }
    }
}
