//! Swiss: each round pairs entrants with like scores who have not met.

use std::{cmp::Reverse, collections::HashSet};

use anyhow::Result;

use crate::{Database, database::HeadToHead, fixture::Slot, roster::Roster};

/// The round after a finished one, or `None` after the last.
pub(crate) fn next_round(
    database: &Database,
    roster: &Roster,
    event: u32,
    rounds: &[Vec<Slot>],
) -> Result<Option<Vec<Slot>>> {
    let entrants = roster.entrants.len();
    let wanted = Some(roster.count("rounds"))
        .filter(|&rounds| rounds > 0)
        .unwrap_or(entrants.next_power_of_two().ilog2());
    if rounds.len() >= wanted as usize {
        return Ok(None);
    }
    let mut half_points = vec![0; entrants];
    for (pair, HeadToHead { results: [losses, draws, wins], .. }) in database.head_to_head(Some(event))? {
        half_points[pair[0] as usize] += 2 * wins + draws;
        half_points[pair[1] as usize] += 2 * losses + draws;
    }
    for bye in rounds.iter().flatten().filter(|slot| slot.1.is_none()) {
        half_points[bye.0 as usize] += 2 * roster.count("games");
    }
    Ok(Some(draw(&half_points, rounds)))
}

fn draw(half_points: &[u32], rounds: &[Vec<Slot>]) -> Vec<Slot> {
    let met: HashSet<(u32, Option<u32>)> = rounds.iter().flatten().map(|slot| (slot.0, slot.1)).collect();
    let have_met = |a: u32, b: u32| met.contains(&(a.min(b), Some(a.max(b))));
    let mut waiting: Vec<u32> = (0..half_points.len() as u32).collect();
    waiting.sort_by_key(|&entrant| Reverse(half_points[entrant as usize]));

    // The bye goes to the lowest who has not had one.
    let bye = (waiting.len() % 2 == 1).then(|| {
        let place = waiting.iter().rposition(|&entrant| !met.contains(&(entrant, None)));
        Slot(waiting.remove(place.unwrap_or(waiting.len() - 1)), None)
    });
    let mut pairs: Vec<(u32, u32)> = Vec::new();
    while !waiting.is_empty() {
        let top = waiting.remove(0);
        // Among those on its score it looks to the lower half, so that the best seeds meet late.
        let level = waiting
            .iter()
            .take_while(|&&other| half_points[other as usize] == half_points[top as usize])
            .count();
        let mut places = (level / 2..level).chain(0..level / 2).chain(level..waiting.len());
        let other = waiting.remove(places.find(|&place| !have_met(top, waiting[place])).unwrap_or(0));
        pairs.push((top, other));
        // A rematch is mended by trading partners with the nearest pair that allows it.
        if have_met(top, other) {
            let trades = (0..pairs.len() - 1).rev().flat_map(|index| {
                [(index, pairs[index].0, pairs[index].1), (index, pairs[index].1, pairs[index].0)]
            });
            if let Some((index, a, b)) =
                { trades }.find(|&(_, a, b)| !have_met(a, top) && !have_met(b, other))
            {
                pairs[index] = (a, top);
                pairs.pop();
                pairs.push((b, other));
            }
        }
    }
    pairs.into_iter().map(|(a, b)| Slot::between(a, b)).chain(bye).collect()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn everyone_is_drawn_once_a_round_and_nothing_repeats() {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        for entrants in (2..40_usize).cycle().take(400) {
            let (mut half_points, mut rounds) = (vec![0; entrants], Vec::new());
            for _ in 0..entrants.next_power_of_two().ilog2() {
                let round = draw(&half_points, &rounds);
                let drawn: HashSet<u32> =
                    round.iter().flat_map(|slot| [Some(slot.0), slot.1]).flatten().collect();
                assert_eq!((drawn.len(), round.len()), (entrants, entrants.div_ceil(2)));
                assert!(
                    round.iter().all(|slot| !rounds.concat().contains(slot)),
                    "{rounds:?} then {round:?}"
                );
                round.iter().for_each(|slot| {
                    half_points[slot.1.filter(|_| rng.random()).unwrap_or(slot.0) as usize] += 2
                });
                rounds.push(round);
            }
        }
    }
}
