//! A match between two players.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use catalog::{Position, Verdict};
use referee::{Abandoned, Arena, Conditions, Fault};
use search::Side;

use crate::{
    Outcomes, Sprt,
    openings::{Openings, derive_seed},
    pool,
};

/// The first player's results so far.
#[derive(Clone, Debug, Default)]
pub struct DuelScore {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    /// The finished pairs of games, by their half points.
    pub pairs: [u64; 5],
    /// Each forfeit: the game's number from 0, the player's index, and what it did.
    pub forfeits: Vec<(u64, usize, Fault)>,
    /// Whether the higher Elo difference held, when the sequential test first crossed a bound.
    pub sprt_decision: Option<bool>,
    /// The half points of each pair with one game finished.
    half_pairs: HashMap<u64, usize>,
}

impl DuelScore {
    /// The results as pairs, whose variance is the true one, unless a game lacks its twin.
    pub fn outcomes(&self) -> Outcomes {
        if self.half_pairs.is_empty() { Outcomes::Pairs(self.pairs) } else { Outcomes::Games(self.games) }
    }

    fn add(&mut self, number: u64, half_points: usize) {
        self.games[half_points] += 1;
        match self.half_pairs.remove(&(number / 2)) {
            Some(twin) => self.pairs[twin + half_points] += 1,
            None => _ = self.half_pairs.insert(number / 2, half_points),
        }
    }
}

/// A match in which each opening is played twice, with sides swapped.
#[derive(Debug)]
pub struct Duel {
    /// Where each game starts.
    pub start: Position,
    /// The most games to play.
    pub games: u64,
    /// Random plies at the start of each pair of games.
    pub opening_plies: usize,
    /// A test that ends the match early.
    pub sprt: Option<Sprt>,
    /// Games at once.
    pub concurrency: usize,
    /// The terms of each game. The seed in them seeds the whole match.
    pub conditions: Conditions,
}

impl Duel {
    /// Plays the arena's first two entrants, telling `progress` of each game. If it is stopped,
    /// the result holds the games that were finished.
    pub fn play(&self, arena: &Arena, progress: impl Fn(&DuelScore) + Sync) -> anyhow::Result<DuelScore> {
        let seed = self.conditions.resources.seed;
        let (openings, score) =
            (Openings::new(self.start.clone(), self.opening_plies, seed), Mutex::new(DuelScore::default()));
        let current = || score.lock().unwrap_or_else(PoisonError::into_inner);
        let is_decided = || current().sprt_decision.is_some();
        let numbers = (0..self.games)
            .take_while(|number| !self.conditions.control.is_stopped() && (number % 2 == 1 || !is_decided()))
            .fuse();
        pool::for_each(self.concurrency, numbers, |number| {
            let our_side = Side::after(number as usize);
            let conditions = Conditions {
                resources: pool::resources(derive_seed(seed, &[0, number])),
                ..self.conditions.clone()
            };
            let played = match arena.play(
                [our_side.index(), our_side.other().index()],
                openings.get(number / 2),
                &conditions,
            ) {
                Err(Abandoned::Interrupted) => return Ok(()),
                other => other?,
            };
            let half_points = match played.record.ending().map(|ending| ending.verdict) {
                Some(Verdict::Won(side)) => 2 * usize::from(side == our_side),
                _ => 1,
            };
            let mut score = current();
            score.add(number, half_points);
            score.forfeits.extend(played.fault.map(|fault| (number, half_points / 2, fault)));
            score.sprt_decision = score
                .sprt_decision
                .or(self.sprt.and_then(|test| test.decision(&Outcomes::Pairs(score.pairs))));
            progress(&score);
            Ok(())
        })?;
        let mut score = score.into_inner().unwrap_or_else(PoisonError::into_inner);
        score.forfeits.sort_by_key(|&(number, ..)| number);
        Ok(score)
    }
}
