//! Standings, from the stored games.

use std::collections::HashMap;

use anyhow::Result;
use catalog::Family;

use crate::{
    Bracket, Database, Mean, Rating,
    database::{HeadToHead, Stack},
    ratings::{Meeting, rate},
    roster::Format,
};

/// One entrant's line in the standings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// Its losses, draws and wins.
    pub results: [u32; 3],
    /// How many of the losses were forfeits.
    pub forfeits: u32,
    /// 1 for a win and ½ for a draw. A Swiss bye counts as winning its games.
    pub points: f64,
    /// Its strength, with the mean at 0.
    pub rating: Rating,
    /// At Tetris, its rows a game. Its results then compare it with each rival on each deal, and its
    /// points are all its rows.
    pub rows: Option<Mean>,
    /// The games that it has played.
    pub games: u32,
    id: u32,
    knockout_rounds_won: usize,
}

impl Standing {
    /// The line as `tournament standings --json` prints it.
    pub fn json(&self) -> serde_json::Value {
        serde_json::json!({
            "name": self.name,
            "games": self.games,
            "points": self.points,
            "elo": self.rating.elo,
            "elo_error": self.rating.error,
            "wins": self.results[2],
            "draws": self.results[1],
            "losses": self.results[0],
            "forfeits": self.forfeits,
            "rows": self.rows.map(|rows| rows.value()),
            "rows_error": self.rows.and_then(|rows| rows.error()),
        })
    }
}

/// Who leads, and how each did against each.
#[derive(Clone, Debug)]
pub struct Standings {
    /// Best first: by knockout rounds won, then points, then Elo. In a gauntlet, where the numbers
    /// of games differ, the share of points stands for points; at Tetris, the mean of the rows.
    pub rows: Vec<Standing>,
    /// The bracket of each event, if the tournament is a knockout.
    pub brackets: Vec<Bracket>,
    head_to_head: HashMap<[u32; 2], HeadToHead>,
}

fn points([_, draws, wins]: [u32; 3]) -> f64 {
    f64::from(wins) + f64::from(draws) / 2.0
}

fn reversed([losses, draws, wins]: [u32; 3]) -> [u32; 3] {
    [wins, draws, losses]
}

/// On each deal, the one with more rows beats the other.
fn compare_stacks(stacks: &[Stack]) -> HashMap<[u32; 2], HeadToHead> {
    let mut pairs: HashMap<_, HeadToHead> = HashMap::new();
    for deal in stacks.chunk_by(|a, b| a.deal == b.deal) {
        for (index, low) in deal.iter().enumerate() {
            for high in &deal[index + 1..] {
                pairs.entry([low.entrant, high.entrant]).or_default().results
                    [(low.rows.cmp(&high.rows) as isize + 1) as usize] += 1;
            }
        }
    }
    pairs
}

impl Standings {
    /// The standings of the event with this index, or of all events together.
    pub fn of(database: &Database, event: Option<u32>) -> Result<Self> {
        database.snapshot(|| Self::read(database, event))
    }

    fn read(database: &Database, only: Option<u32>) -> Result<Self> {
        let roster = database.roster()?;
        let stacks = (roster.family() == Family::Tetris).then(|| database.stacks(only)).transpose()?;
        let head_to_head = stacks
            .as_deref()
            .map_or_else(|| database.head_to_head(only), |stacks| Ok(compare_stacks(stacks)))?;
        let mut rows: Vec<Standing> = roster
            .entrants
            .iter()
            .zip(0..)
            .map(|(entrant, id)| Standing { name: entrant.name.clone(), id, ..Standing::default() })
            .collect();
        let mut meetings = vec![Vec::new(); rows.len()];
        for (&[low, high], &HeadToHead { results, forfeits }) in &head_to_head {
            for (own, other, results, forfeits) in
                [(low, high, results, forfeits[0]), (high, low, reversed(results), forfeits[1])]
            {
                let row = &mut rows[own as usize];
                row.results = std::array::from_fn(|kind| row.results[kind] + results[kind]);
                (row.forfeits, row.points) = (row.forfeits + forfeits, row.points + points(results));
                row.games += results.iter().sum::<u32>();
                meetings[own as usize].push(Meeting {
                    opponent: other as usize,
                    games: results.iter().sum::<u32>().into(),
                    points: points(results),
                });
            }
        }
        if let Some(stacks) = &stacks {
            rows.iter_mut()
                .for_each(|row| (row.games, row.points, row.rows) = (0, 0.0, Some(Mean::default())));
            for stack in stacks {
                let row = &mut rows[stack.entrant as usize];
                row.rows.get_or_insert_default().add(stack.rows);
                (row.games, row.points) = (row.games + 1, row.points + stack.rows as f64);
                row.forfeits += u32::from(stack.is_forfeit);
            }
        }
        // Sums in a fixed order give the same ratings on every run.
        meetings.iter_mut().for_each(|meetings| meetings.sort_unstable_by_key(|meeting| meeting.opponent));
        rows.iter_mut().zip(rate(&meetings)).for_each(|(row, rating)| row.rating = rating);

        for event in (0..roster.events.len() as u32)
            .filter(|&event| roster.format() == Format::Swiss && only.is_none_or(|only| only == event))
        {
            for bye in database.rounds(event)?.concat().into_iter().filter(|slot| slot.1.is_none()) {
                rows[bye.0 as usize].points += f64::from(roster.count("games"));
            }
        }
        let brackets = Bracket::all(database, &roster, only)?;
        let mut rounds_won: HashMap<&str, usize> = HashMap::new();
        for tie in brackets.iter().flat_map(|bracket| bracket.rounds.iter().flatten()) {
            tie.winner.inspect(|&winner| *rounds_won.entry(&tie.sides[winner].0).or_default() += 1);
        }
        rows.iter_mut().for_each(|row| {
            row.knockout_rounds_won = rounds_won.get(row.name.as_str()).copied().unwrap_or(0)
        });

        let merit = |row: &Standing| {
            let per =
                if roster.format() == Format::Gauntlet || stacks.is_some() { row.games.max(1) } else { 1 };
            (row.knockout_rounds_won, row.points / f64::from(per), (row.rating.elo * 100.0).round())
        };
        rows.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
        Ok(Self { rows, brackets, head_to_head })
    }

    /// The points that one entrant took from another, if they met.
    pub fn points_against(&self, own: &Standing, other: &Standing) -> Option<f64> {
        let &HeadToHead { results, .. } =
            self.head_to_head.get(&[own.id.min(other.id), own.id.max(other.id)])?;
        Some(points(if own.id < other.id { results } else { reversed(results) }))
    }
}
