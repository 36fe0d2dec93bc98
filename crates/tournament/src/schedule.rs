//! What is still to be played. It follows from the database alone, so a run resumes anywhere.

use anyhow::Result;
use catalog::Family;

use crate::{
    Database,
    fixture::{Fixture, Pairing, Slot},
    knockout,
    roster::{Format, Roster},
    swiss,
};

/// Games that can be played in any order. They are listed as they are needed, never all at once.
pub(crate) struct Batch<'a> {
    pub(crate) size: u64,
    pub(crate) fixtures: Box<dyn Iterator<Item = Result<Fixture>> + Send + 'a>,
}

fn missing_games(database: &Database, roster: &Roster, pairing: Pairing) -> Result<Vec<Fixture>> {
    let results = database.results(pairing)?;
    let needed = if roster.format() == Format::Knockout {
        knockout::games_needed(roster, &results)
    } else {
        roster.count("games")
    };
    let is_missing = |number: &u32| results.binary_search_by_key(number, |result| result.0).is_err();
    Ok((0..needed).filter(is_missing).map(|number| Fixture { pairing, number }).collect())
}

/// Round-robin and gauntlet. Near seeds meet first, so that everyone's games grow evenly. At Tetris
/// each entrant plays alone.
fn all_pairs<'a>(database: &'a Database, roster: &'a Roster) -> Result<Batch<'a>> {
    let (entrants, events) = (roster.entrants.len() as u32, roster.events.len() as u32);
    let is_challenger = |entrant: u32| roster.entrants[entrant as usize].is_challenger;
    let meets = move |&[a, b]: &[u32; 2]| {
        roster.format() == Format::RoundRobin || is_challenger(a) != is_challenger(b)
    };
    let gaps = if roster.family() == Family::Tetris { 0..1 } else { 1..entrants };
    let pairs = move || {
        gaps.clone().flat_map(move |gap| (0..entrants - gap).map(move |low| [low, low + gap])).filter(meets)
    };
    let planned = pairs().count() as u64 * u64::from(events) * u64::from(roster.count("games"));
    let pairings =
        (0..events).flat_map(move |event| pairs().map(move |pair| Pairing { event, round: 0, pair }));
    let fixtures = pairings.flat_map(|pairing| match missing_games(database, roster, pairing) {
        Ok(fixtures) => fixtures.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    });
    Ok(Batch { size: planned.saturating_sub(database.count_games()?), fixtures: Box::new(fixtures) })
}

/// The missing games of an event's latest round, drawing the next round if there are none.
fn current_round(database: &Database, roster: &Roster, event: u32) -> Result<Vec<Fixture>> {
    let mut rounds = database.rounds(event)?;
    loop {
        let pairings = rounds
            .last()
            .into_iter()
            .flatten()
            .filter_map(|slot: &Slot| slot.pairing(event, rounds.len() as u32 - 1));
        let missing = pairings
            .map(|pairing| missing_games(database, roster, pairing))
            .collect::<Result<Vec<_>>>()?
            .concat();
        if !missing.is_empty() {
            return Ok(missing);
        }
        let draw = if roster.format() == Format::Knockout { knockout::next_round } else { swiss::next_round };
        let Some(round) = draw(database, roster, event, &rounds)? else { return Ok(missing) };
        database.store_round(event, rounds.len() as u32, &round)?;
        rounds.push(round);
    }
}

/// The games that can be played now, or `None` when the tournament is over.
pub(crate) fn next_batch<'a>(database: &'a Database, roster: &'a Roster) -> Result<Option<Batch<'a>>> {
    let batch = if matches!(roster.format(), Format::RoundRobin | Format::Gauntlet) {
        all_pairs(database, roster)?
    } else {
        let rounds = (0..roster.events.len() as u32).map(|event| current_round(database, roster, event));
        let fixtures = rounds.collect::<Result<Vec<_>>>()?.concat();
        Batch { size: fixtures.len() as u64, fixtures: Box::new(fixtures.into_iter().map(Ok)) }
    };
    Ok((batch.size > 0).then_some(batch))
}
