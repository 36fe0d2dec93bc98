//! Which skill a position tests, found by asking what a program with each blind spot would play.

use catalog::{Glance, Motif, Position};
use search::Outcome;

use crate::Skill;

/// With more moves than this, some always hang on a diagonal, so no position is free of them.
const MANY_MOVES: usize = 40;

/// What a position tests: a skill, and the part of the rules that it turns on.
pub(crate) type Topic = (Skill, Option<Motif>);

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
