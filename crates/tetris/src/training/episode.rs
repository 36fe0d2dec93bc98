//! The games that the network plays on one deal, to find stacks to learn from.
//!
//! What is learned of a stack is an exact mean over the true deal, so the pieces that are really dealt
//! may be *tilted* toward the harmful ones. A tilt of 1 gives them as they come in games that are lost.

use rand::{
    Rng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{deals::Subject, learner::Example};
use crate::{
    board::Board,
    dealer::entry_of,
    drops::{Arrival, DropsByShape, LOST},
    expectation::Expectation,
    expectimax::Expectimax,
    network::{self, HEADS, Network, UNSHOWN},
    piece::{Piece, SHAPES, TURNS},
    rules::{Falling, Rules},
    spots::Spots,
};

/// The pieces played on one deal, in however many games.
const PIECES: u32 = 400;
const GREATEST_TILT: f32 = 1.5;
/// The chance at each piece that a new tilt is drawn.
const RETILT_CHANCE: f64 = 0.03;
/// The adversary's tilts are steeper, as it would always deal the worst.
const HOSTILE_TILT: f32 = 15.0;

/// A deal is always played if the empty board has this risk, and otherwise in proportion to its chance.
const HARD_RISK: f32 = -5.5;
/// The chance that the easiest deal is played all the same.
const LEAST_INTEREST: f32 = 0.03;

/// The most careless player blurs each risk by up to this,
const BLUR: f32 = 0.25;
/// and with this chance by so much that it drops the piece almost anywhere.
const BLUNDER_CHANCE: f32 = 0.02;
const BLUNDER_BLUR: f32 = 20.0;

/// How much a shape's head counts in a game with a preview, and in one without.
const SHOWN_IMPORTANCE: f32 = 0.5;
const SIDE_IMPORTANCE: f32 = 0.04;

/// For each shape, the shape that a mirror makes of it. The last entry is for no shape.
const MIRRORED: [usize; HEADS] = [0, 5, 2, 6, 4, 1, 3, UNSHOWN];

pub(super) struct Episode {
    subject: Subject,
    rules: Rules,
    expectation: Expectation,
    board: Board,
    /// The shape in the preview, which is placed next.
    shown: Option<usize>,
    pieces: u32,
    tilt: f32,
    /// From 0 to 1. Careless play leads to the bad stacks that good play would seldom see.
    carelessness: f32,
}

impl Episode {
    /// A deal is the likelier to be taken, the more the network fears it.
    pub(super) fn new(subject: Subject, network: &Network, rng: &mut impl Rng) -> Self {
        let rules = subject.random_rules(rng);
        let board = Board::default();
        let expectation = loop {
            let expectation = subject.random_expectation(rng);
            if subject != Subject::Course {
                break expectation;
            }
            let mut search = Expectimax::new(network, Rules::COURSE, expectation, &board);
            let risk = search.risk(&board, expectation.shapes(rules).next().map(Arrival::Shape), 0.0);
            if rng.random::<f32>() < (risk - HARD_RISK).exp().max(LEAST_INTEREST) {
                break expectation;
            }
        };
        let carelessness = rng.random::<f32>().powi(2);
        Self { subject, rules, expectation, board, shown: None, pieces: 0, tilt: 0.0, carelessness }
    }

    /// Gives what there is to learn of the stack to `learn`, and then plays a piece.
    pub(super) fn advance(&mut self, network: &Network, rng: &mut impl Rng, mut learn: impl FnMut(Example)) {
        let mut search = Expectimax::new(network, self.rules, self.expectation, &self.board);
        if self.rules.preview && self.shown.is_none() {
            self.shown = self.deal([LOST; SHAPES], rng);
        }
        // With a preview only the shown shape's drops are needed. One other's teach the rare shapes' heads.
        let expected = self.expectation.shapes(self.rules);
        let other = expected.clone().choose(rng);
        let studied =
            expected.filter(|&shape| [None, Some(shape)].contains(&self.shown) || other == Some(shape));
        let by_shape = search.drops_by_shape(&self.board, studied);
        let example = self.example(&search, &by_shape);
        if self.rules.classic {
            learn(self.mirrored(&example));
        }
        learn(example);

        match self.play(&by_shape, rng) {
            Some(rest) => self.board = rest.locked_into(&self.board),
            None => self.board = Board::default(),
        }
        if rng.random_bool(RETILT_CHANCE) {
            let most = if self.expectation == Expectation::Worst { HOSTILE_TILT } else { GREATEST_TILT };
            self.tilt = most * rng.random::<f32>();
        }
        self.pieces += 1;
        if self.pieces == PIECES {
            *self = Self::new(self.subject, network, rng);
        }
    }

    /// What looking one piece ahead says of the stack.
    fn example(&self, search: &Expectimax, by_shape: &DropsByShape) -> Example {
        let mut risks = [LOST; HEADS];
        let mut importance = [0.0; HEADS];
        for shape in (0..SHAPES).filter(|&shape| by_shape[shape].is_some()) {
            risks[shape] = search.backed_up(&self.board, &self.harms(by_shape, Some(shape)));
            importance[shape] = if self.rules.preview { SHOWN_IMPORTANCE } else { SIDE_IMPORTANCE };
        }
        if !self.rules.preview {
            risks[UNSHOWN] = search.backed_up(&self.board, &self.harms(by_shape, None));
            importance[UNSHOWN] = 1.0;
        }
        Example {
            inputs: network::active_inputs(&self.board, self.rules.height),
            context: self.expectation.context(self.rules),
            risks,
            importance,
        }
    }

    /// Classic rules are the same in a mirror, so each example gives a second.
    fn mirrored(&self, example: &Example) -> Example {
        let mut board = self.board;
        board.columns.reverse();
        Example {
            inputs: network::active_inputs(&board, self.rules.height),
            risks: MIRRORED.map(|head| example.risks[head]),
            importance: MIRRORED.map(|head| example.importance[head]),
            ..*example
        }
    }

    /// The player's least risk if each expected shape is dealt, after the `shown` one if there is one.
    fn harms(&self, by_shape: &DropsByShape, shown: Option<usize>) -> [f32; SHAPES] {
        let mut harms = [f32::MIN; SHAPES];
        for dealt in self.expectation.shapes(self.rules) {
            let head = if shown.is_some() { dealt } else { UNSHOWN };
            if let Some(drops) = &by_shape[shown.unwrap_or(dealt)] {
                harms[dealt] = drops.least_risk(head);
            }
        }
        harms
    }

    fn deal(&self, harms: [f32; SHAPES], rng: &mut impl Rng) -> Option<usize> {
        let greatest = harms.into_iter().fold(f32::MIN, f32::max);
        let shapes: Vec<usize> = self.expectation.shapes(self.rules).collect();
        let tilted =
            |&shape: &usize| self.expectation.weight(shape) * (self.tilt * (harms[shape] - greatest)).exp();
        shapes.choose_weighted(rng, tilted).ok().copied()
    }

    /// Deals a shape and places a piece. Returns where it comes to rest, or `None` if the game is lost.
    fn play(&mut self, by_shape: &DropsByShape, rng: &mut impl Rng) -> Option<Falling> {
        let dealt = self.deal(self.harms(by_shape, self.shown), rng)?;
        let shape = self.shown.unwrap_or(dealt);
        self.shown = self.shown.and(Some(dealt));
        let head = self.shown.unwrap_or(UNSHOWN);

        let piece = Piece::new(shape, rng.random_range(0..TURNS as u8).into());
        let reached = Spots::around(entry_of(piece, self.rules, rng), &self.board, self.rules);
        let blunders = rng.random::<f32>() < BLUNDER_CHANCE * self.carelessness;
        let blur = if blunders { BLUNDER_BLUR } else { BLUR * self.carelessness };
        let landings =
            by_shape[shape].as_ref()?.reached_by(reached).filter(|landing| landing.risks[head] < LOST);
        let blurred =
            landings.map(|landing| (landing.risks[head] + blur * rng.random::<f32>(), landing.rest));
        blurred.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rest)| rest)
    }
}
