//! What each move of a game was worth, and which moves threw the result away.

use std::time::{Duration, Instant};

use catalog::{BuiltIn, Player, Prover};
use referee::Record;
use search::{Control, Limits, MoveValue, Outcome, Precision, Resources, Score, Solution};

/// The part of each position's time that goes to solving it. The rest is for an estimate.
const SOLVING_SHARE: f64 = 0.75;

/// A game's positions, judged from the last one back: each proof then helps with the one before.
#[derive(Clone, Debug)]
pub struct Review {
    record: Record,
    /// For the side to move after each ply: what is proved, and the estimate.
    judged: Vec<Option<(Solution, Score)>>,
}

/// A move after which its side was worse off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    /// Its number, from 1.
    pub ply: usize,
    /// The result that the side was sure of. `None` if the move is proved to lose, and the position
    /// before it was not solved.
    pub thrown: Option<Outcome>,
    /// Whether the position before it was solved, so that the side had no more than that.
    pub is_exact: bool,
}

impl Review {
    /// Gives each position `time`, and tells `progress` after each.
    pub fn of(
        record: &Record,
        resources: Resources,
        time: Duration,
        control: &Control,
        progress: &mut dyn FnMut(&Self),
    ) -> Self {
        let half = Resources { memory: resources.memory / 2, ..resources };
        let (mut prover, mut player) = (Prover::new(record.start(), half), Player::new(BuiltIn::BEST, half));
        let mut review = Self { record: record.clone(), judged: vec![None; record.moves().len() + 1] };
        for ply in (0..review.judged.len()).rev().take_while(|_| !control.is_stopped()) {
            let position = record.position_after(ply);
            let limits = Limits {
                deadline: Some(Instant::now() + time),
                control: control.clone(),
                ..Limits::default()
            };
            let mut proof =
                prover.solve(&position, Precision::Outcome, &limits.share(SOLVING_SHARE), &mut |_| {});
            // The move that was played is one of those that the side had.
            if let Some(&Some((next, _))) = review.judged.get(ply + 1) {
                proof.at_least = proof.at_least.max(next.backed_up().at_least);
            }
            let estimate = match proof.outcome() {
                Some(_) => Score::DRAW,
                None => player.choose(&position, &limits, &mut |_| {}).score,
            };
            review.judged[ply] = Some((proof, estimate));
            progress(&review);
        }
        review
    }

    /// The number and the value of each move that has been judged, for the side that made it.
    pub fn values(&self) -> impl Iterator<Item = (usize, MoveValue)> {
        self.record.moves().iter().zip(1..).filter_map(|(&mv, ply)| {
            let (solution, estimate) = self.judged[ply]?;
            Some((ply, MoveValue { mv, solution: solution.backed_up(), estimate: estimate.backed_up() }))
        })
    }

    /// The moves that made a result worse, in order.
    pub fn slips(&self) -> impl Iterator<Item = Slip> {
        self.values().filter_map(|(ply, MoveValue { solution: after, .. })| {
            let (before, _) = self.judged[ply - 1]?;
            let is_exact = before.outcome().is_some();
            let thrown = match (before.at_least.0.signum(), after.at_most.0.signum()) {
                (1, ..1) => Some(Outcome::Win),
                (0, -1) => Some(Outcome::Draw),
                (_, -1) if !is_exact => None,
                _ => return None,
            };
            Some(Slip { ply, thrown, is_exact })
        })
    }
}
