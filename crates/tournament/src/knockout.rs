//! Knockout: the draw, tie-breaks and the bracket.

use anyhow::Result;

use crate::{
    Database, Event,
    fixture::Slot,
    roster::{Format, Roster},
};

/// Entrants are seeded in order. The top seeds get the byes, and meet as late as they can.
pub(crate) fn first_round(entrants: u32) -> Vec<Slot> {
    let mut seeds = vec![0];
    while seeds.len() < entrants as usize {
        let last = 2 * seeds.len() as u32 - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds.chunks(2).map(|pair| Slot(pair[0], pair.get(1).copied().filter(|&seed| seed < entrants))).collect()
}

/// How many games a tie needs, given those finished: a level tie gets two more, up to the limit.
pub(crate) fn games_needed(roster: &Roster, results: &[(u32, u32)]) -> u32 {
    let is_level_after = |games: u32| {
        results
            .get(..games as usize)
            .is_some_and(|played| played.iter().map(|result| result.1).sum::<u32>() == games)
    };
    let usual = roster.count("games");
    usual
        + 2 * (0..roster.count("tiebreaks")).take_while(|extra| is_level_after(usual + 2 * extra)).count()
            as u32
}

/// Two entrants' meeting in a knockout round, or a bye.
#[derive(Clone, Debug, PartialEq)]
pub struct Tie {
    /// Each side's name and points, the higher seed first. A bye has one.
    pub sides: Vec<(String, f64)>,
    /// The index in `sides` of who goes on, once that is settled.
    pub winner: Option<usize>,
}

impl Tie {
    /// If tie-breaks do not part them, the higher seed goes on.
    fn of(database: &Database, roster: &Roster, slot: Slot, event: u32, round: u32) -> Result<Self> {
        let results =
            slot.pairing(event, round).map_or(Ok(Vec::new()), |pairing| database.results(pairing))?;
        let (games, half_points) = (results.len() as u32, results.iter().map(|result| result.1).sum::<u32>());
        let side = |entrant: u32, half_points: u32| {
            (roster.entrants[entrant as usize].name.clone(), f64::from(half_points) / 2.0)
        };
        let is_settled = slot.1.is_none() || games >= games_needed(roster, &results);
        Ok(Self {
            sides: [side(slot.0, half_points)]
                .into_iter()
                .chain(slot.1.map(|high| side(high, 2 * games - half_points)))
                .collect(),
            winner: is_settled.then_some(usize::from(half_points < games)),
        })
    }
}

/// The round after a finished one, or `None` after the final.
pub(crate) fn next_round(
    database: &Database,
    roster: &Roster,
    event: u32,
    rounds: &[Vec<Slot>],
) -> Result<Option<Vec<Slot>>> {
    let Some(last) = rounds.last() else { return Ok(Some(first_round(roster.entrants.len() as u32))) };
    let winner = |&slot: &Slot| {
        let tie = Tie::of(database, roster, slot, event, rounds.len() as u32 - 1)?;
        Ok(slot.1.filter(|_| tie.winner == Some(1)).unwrap_or(slot.0))
    };
    let winners = last.iter().map(winner).collect::<Result<Vec<u32>>>()?;
    Ok((winners.len() > 1).then(|| winners.chunks(2).map(|pair| Slot::between(pair[0], pair[1])).collect()))
}

/// One event of a knockout, as far as it has been drawn.
#[derive(Clone, Debug)]
pub struct Bracket {
    /// Its game and time.
    pub event: Event,
    /// The ties of each round, from the top of the bracket.
    pub rounds: Vec<Vec<Tie>>,
}

impl Bracket {
    /// The brackets of one event or of all; none unless the tournament is a knockout.
    pub(crate) fn all(database: &Database, roster: &Roster, only: Option<u32>) -> Result<Vec<Self>> {
        let wanted = roster
            .events
            .iter()
            .zip(0..)
            .filter(|(_, id)| roster.format() == Format::Knockout && only.is_none_or(|only| only == *id));
        let bracket = |(event, id): (&Event, u32)| {
            let ties = |(slots, round): (Vec<Slot>, u32)| {
                slots.into_iter().map(|slot| Tie::of(database, roster, slot, id, round)).collect()
            };
            Ok(Self {
                event: event.clone(),
                rounds: database.rounds(id)?.into_iter().zip(0..).map(ties).collect::<Result<_>>()?,
            })
        };
        wanted.map(bracket).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_seeds_get_the_byes_and_opposite_halves() {
        assert_eq!(first_round(6), [Slot(0, None), Slot(3, Some(4)), Slot(1, None), Slot(2, Some(5))]);
        assert_eq!(first_round(2), [Slot(0, Some(1))]);
    }
}
