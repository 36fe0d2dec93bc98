//! A position in which the exact result of every move is known, and what it tests.

use catalog::{Glance, Motif, Position, Prover};
use search::{Limits, Move, Outcome, Precision, Resources, Score};

use crate::Skill;

/// With more moves than this, some always hang on a diagonal, so no position is free of them.
const MANY_MOVES: usize = 40;
const LONGEST_LINE: usize = 11;
/// The nodes for each move's distance in a punishing line.
const LINE_NODES: u64 = 5_000;

/// The exact solver, held to counts of nodes so that every machine proves the same things.
pub(crate) struct Examiner {
    prover: Prover,
    /// About how much it has done, in nodes.
    pub(crate) work: u64,
}

/// What a position tests: a skill, and the part of the rules that it turns on.
pub(crate) type Topic = (Skill, Option<Motif>);

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) position: Position,
    pub(crate) topic: Topic,
    /// The mover's result after each legal move.
    results: Vec<(Move, Outcome)>,
}

pub(crate) fn topic_of(motif: Motif) -> Topic {
    let skill = match motif {
        Motif::Seam => Skill::Seam,
        Motif::Rising | Motif::Falling => Skill::Diagonals,
        Motif::Neutral => Skill::Neutral,
    };
    (skill, Some(motif))
}

/// The indexes of the moves that look best to a program that sees one reply ahead, but for its `blind` spot.
pub(crate) fn favourites(position: &Position, glances: &[Glance], blind: Option<Motif>) -> Vec<usize> {
    let look = |glance: &Glance| match blind {
        Some(Motif::Neutral) if position.gesture(glance.mv).shifted.is_some() => None,
        Some(motif) if glance.needs.has(motif) => Some(Outcome::Draw),
        _ => Some(glance.result.unwrap_or(Outcome::Draw)),
    };
    let looks: Vec<Option<Outcome>> = glances.iter().map(look).collect();
    let best = looks.iter().max();
    (0..looks.len()).filter(|&index| Some(&looks[index]) == best).collect()
}

/// What a position tests, given which moves are right, and whether it tests that clearly: a
/// program with the fault is likely to go wrong, and one without it cannot.
pub(crate) fn classify(position: &Position, glances: &[Glance], is_right: &[bool]) -> (Topic, bool) {
    let chance = |blind| {
        let favourites = favourites(position, glances, blind);
        favourites.iter().filter(|&&index| is_right[index]).count() as f32 / favourites.len() as f32
    };
    let right = is_right.iter().filter(|&&is_right| is_right).count();
    let is_sharp = 2 * right <= glances.len();
    if chance(None) < 1.0 {
        return ((Skill::Tactics, None), chance(None) <= 0.5);
    }
    let motifs = position.motifs();
    let worst = motifs.iter().map(|&motif| (chance(Some(motif)), motif)).min_by(|a, b| a.0.total_cmp(&b.0));
    let can_win = glances.iter().any(|glance| glance.result == Some(Outcome::Win));
    let wins = || glances.iter().filter(|glance| glance.result == Some(Outcome::Win));
    // Beside a win, a blind program may miss the win, or take for one a move that ends in its own loss.
    let is_trap = |glance: &Glance, motif| {
        glance.result == Some(Outcome::Loss)
            && glance.needs.has(motif)
            && position.after(glance.mv).verdict().is_some()
    };
    let can_mislead = |motif| {
        chance(Some(motif)) < 1.0
            || (can_win
                && (wins().all(|win| win.needs.has(motif))
                    || glances.iter().any(|glance| is_trap(glance, motif))))
    };
    let is_crowded = glances.len() > MANY_MOVES && !motifs.contains(&Motif::Neutral);
    // A crowded position tests both skills, so such positions are shared between them.
    let is_spared = is_crowded && (can_win || right % 2 == 1);
    match worst {
        Some((least, motif)) if least <= 0.5 && !is_spared => {
            // A diagonal that also crosses the seam would blame a program for the wrong skill.
            let needs_seam =
                motif != Motif::Seam && motifs.contains(&Motif::Seam) && can_mislead(Motif::Seam);
            (topic_of(motif), !needs_seam)
        }
        _ => {
            let is_plain = is_crowded || !motifs.iter().copied().any(can_mislead);
            let is_alone = right == favourites(position, glances, None).len();
            ((if can_win { Skill::Finish } else { Skill::Defence }, None), is_plain && is_alone && is_sharp)
        }
    }
}

impl Examiner {
    pub(crate) fn new(game: &Position, megabytes: usize) -> Self {
        Self {
            prover: Prover::new(
                game,
                Resources { threads: 1, memory: megabytes << 20, seed: 0, book: false },
            ),
            work: 0,
        }
    }

    /// The position as a question, and whether it is a clear one, if `nodes` solve every move.
    pub(crate) fn solve(
        &mut self,
        position: &Position,
        glances: &[Glance],
        mut nodes: u64,
    ) -> Option<(Question, bool)> {
        let mut result = |glance: &Glance| {
            glance.result.or_else(|| {
                let proof = self.prover.solve(
                    &position.after(glance.mv),
                    Precision::Outcome,
                    &Limits::nodes(nodes),
                    &mut |_| {},
                );
                self.work += proof.nodes + 50 + 4 * glances.len() as u64;
                nodes = nodes.saturating_sub(proof.nodes).max(1);
                proof.outcome().map(Outcome::reversed)
            })
        };
        let results: Vec<(Move, Outcome)> =
            glances.iter().map(|glance| Some((glance.mv, result(glance)?))).collect::<Option<_>>()?;
        let value = results.iter().map(|&(_, result)| result).max()?;
        let is_right: Vec<bool> = results.iter().map(|&(_, result)| result == value).collect();
        let (topic, is_clear) = classify(position, glances, &is_right);
        Some((Question { position: position.clone(), topic, results }, is_clear))
    }

    /// Best play from `position`, whose result for the mover is `value`, for as far as it can be proved.
    pub(crate) fn line(&mut self, mut position: Position, mut value: Outcome, nodes: u64) -> Vec<Move> {
        let mut line = Vec::new();
        // A draw has no end worth showing, only the move that holds it.
        while position.verdict().is_none()
            && line.len() < if value == Outcome::Draw { 1 } else { LONGEST_LINE }
        {
            let glances = position.glance();
            let favourites = favourites(&position, &glances, None);
            let mut worth = |Glance { mv, result, .. }: Glance| {
                let after = position.after(mv);
                let mut solve = |precision, nodes| {
                    self.prover.solve(&after, precision, &Limits::nodes(nodes), &mut |_| {}).backed_up()
                };
                match result {
                    Some(result) => {
                        (Some(result), Score::of(result, if after.verdict().is_some() { 1 } else { 2 }))
                    }
                    None => {
                        let proof =
                            solve(Precision::Outcome, nodes).and(solve(Precision::Distance, LINE_NODES));
                        (proof.outcome(), if value == Outcome::Loss { proof.at_most } else { proof.at_least })
                    }
                }
            };
            let ranked = favourites
                .into_iter()
                .take(4 * MANY_MOVES)
                .map(|index| (worth(glances[index]), glances[index].mv));
            let Some((_, mv)) = ranked
                .filter(|((result, _), _)| *result == Some(value))
                .min_by_key(|&((_, score), _)| -score)
            else {
                break;
            };
            position.play(mv);
            line.push(mv);
            value = value.reversed();
        }
        line
    }
}

impl Question {
    /// The position's exact value for the mover.
    pub(crate) fn value(&self) -> Outcome {
        self.results.iter().map(|&(_, result)| result).max().unwrap_or(Outcome::Loss)
    }

    pub(crate) fn result_of(&self, mv: Move) -> Option<Outcome> {
        self.results.iter().find(|&&(known, _)| known == mv).map(|&(_, result)| result)
    }

    /// Every move that keeps the value.
    pub(crate) fn right_moves(&self) -> Vec<Move> {
        let value = self.value();
        self.results.iter().filter(|&&(_, result)| result == value).map(|&(mv, _)| mv).collect()
    }

    /// Whether some move throws the value away.
    pub(crate) fn matters(&self) -> bool {
        self.right_moves().len() < self.results.len()
    }
}
