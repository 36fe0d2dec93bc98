//! Plays one fixture, on this machine.

use std::{collections::HashMap, path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use catalog::{AnyGame, Verdict};
use referee::{Abandoned, Arena, Conditions, DrawRules, Entrant};
use search::{Control, Side};
use tetris::{Game, Terms};

use crate::{
    Event, Plan,
    fixture::{Finished, Fixture, Pairing},
    openings::{Openings, derive_seed},
    pool,
    roster::Roster,
};

/// A tournament's entrants, checked and ready to play.
pub(crate) struct Venue {
    pub(crate) roster: Roster,
    pub(crate) arena: Arena,
    takes_position: Vec<bool>,
    /// For each event.
    starts: Vec<Start>,
}

/// How an event's games begin.
enum Start {
    Board(Openings),
    Tetris(Terms),
}

impl Venue {
    /// `roster` numbers the plan's entrants and events. No program can read `results`.
    pub(crate) fn new(plan: &Plan, roster: Roster, results: &[PathBuf]) -> Result<Self> {
        let by_name: HashMap<&str, &Entrant> =
            plan.entrants.iter().map(|entrant| (entrant.name.as_str(), entrant)).collect();
        let entrants: Vec<Entrant> =
            roster.entrants.iter().map(|enrolled| by_name[enrolled.name.as_str()].clone()).collect();
        let arena = Arena::new(&entrants, plan.program_rules, &[results, &plan.left_out].concat())?;
        let (plies, seed) = (roster.count("opening_plies") as usize, roster.count("seed").into());
        let start = |event: &Event| {
            Ok(match AnyGame::parse(&event.game)? {
                AnyGame::Board(start) => Start::Board(Openings::new(start, plies, seed)),
                AnyGame::Tetris(terms) => Start::Tetris(terms),
            })
        };
        let starts = roster.events.iter().map(start).collect::<Result<_>>()?;
        Ok(Self {
            takes_position: entrants.iter().map(Entrant::takes_position).collect(),
            roster,
            arena,
            starts,
        })
    }

    pub(crate) fn play(&self, fixture: Fixture, control: &Control) -> Result<Finished> {
        let event = fixture.pairing.event as usize;
        let time = Duration::from_secs_f64(self.roster.events[event].seconds);
        match &self.starts[event] {
            Start::Board(openings) => self.play_board(fixture, openings, time, control),
            &Start::Tetris(terms) => self.play_tetris(fixture, terms, time, control),
        }
    }

    /// The deal follows from the game's number alone, so everyone gets the same ones.
    fn play_tetris(
        &self,
        fixture: Fixture,
        terms: Terms,
        time: Duration,
        control: &Control,
    ) -> Result<Finished> {
        let game = Game::new(terms, u64::from(self.roster.count("seed")) + u64::from(fixture.number));
        let run =
            self.arena.seat_at_tetris(fixture.pairing.pair[0] as usize).play(game, time, control, &|_| {})?;
        ensure!(!control.is_stopped(), Abandoned::Interrupted);
        let stacked = Some([run.tally.rows, run.tally.pieces]);
        Ok(Finished {
            fixture,
            moves: Vec::new(),
            half_points: 1,
            reason: run.reason(),
            fault: run.fault,
            stacked,
        })
    }

    fn play_board(
        &self,
        fixture: Fixture,
        openings: &Openings,
        time: Duration,
        control: &Control,
    ) -> Result<Finished> {
        let Fixture { pairing: Pairing { event, round, pair }, number } = fixture;
        let sides = fixture.sides().map(|entrant| entrant as usize);
        // The first two games are from the start, as the assignments have it. Later ones must differ.
        let has_opening = number >= 2 && sides.iter().all(|&entrant| self.takes_position[entrant]);
        let record = if has_opening { openings.get((number / 2).into()) } else { openings.none() };
        let count = |key| self.roster.count(key);
        let conditions = Conditions {
            time: Some(time),
            resources: pool::resources(derive_seed(
                count("seed").into(),
                &[event, round, pair[0], pair[1], number].map(u64::from),
            )),
            draw_rules: DrawRules {
                repetitions: count("repetitions") as usize,
                max_plies: count("max_plies") as usize,
            },
            control: control.clone(),
        };
        let played = self.arena.play(sides, record, &conditions)?;
        let ending = played.record.ending().expect("the arena plays to the end");
        Ok(Finished {
            fixture,
            moves: played.record.moves().iter().map(|&mv| played.record.start().move_text(mv)).collect(),
            half_points: if let Verdict::Won(side) = ending.verdict {
                2 * u32::from(side == Side::First)
            } else {
                1
            },
            reason: ending.reason,
            fault: played.fault,
            stacked: None,
        })
    }
}
