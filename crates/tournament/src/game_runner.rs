//! Plays one scheduled game, on this machine.

use std::{collections::HashMap, mem};

use anyhow::{Context, Result};
use contest::{Conditions, Played, Record, Start, derive_seed};
use referee::{Arena, ProgramRules};
use search::{Control, Resources};
use storage::LogFolder;

use crate::{
    field::Lineup,
    game_log::{Place, run_logged},
    openings::{Openings, Setup},
    pairing::{FinishedGame, ScheduledGame, unusual_position},
    plan::Plan,
    repeat::TetrisRepeat,
    roster::Roster,
    walkover::walkover,
};

/// A tournament's entrants, checked and ready to play.
pub(crate) struct GameRunner {
    pub(crate) roster: Roster,
    pub(crate) lineup: Lineup,
    /// In the order of the lineup.
    pub(crate) arena: Arena,
    /// For each entrant of the roster, its place in the lineup, if it can start.
    places: Vec<Option<usize>>,
    program_rules: ProgramRules,
    /// For each event.
    setups: Vec<Setup>,
    pub(crate) logs: Option<LogFolder>,
}

impl GameRunner {
    /// `roster` numbers the plan's events and the lineup's players.
    pub(crate) fn new(
        plan: &Plan,
        roster: Roster,
        mut lineup: Lineup,
        logs: Option<LogFolder>,
    ) -> Result<Self> {
        let commands = mem::take(&mut lineup.commands);
        let arena = Arena::with_checked(&lineup.players, commands, plan.program_rules, &lineup.hidden)?;
        let by_name: HashMap<&String, usize> =
            lineup.players.iter().map(|player| &player.name).zip(0..).collect();
        let places = roster.entrants.iter().map(|entry| by_name.get(&entry.name).copied()).collect();

        let mut setups = Vec::new();
        for event in &roster.events {
            setups.push(Setup::new(plan.registry.game(&event.game)?, &plan.openings, roster.settings.seed)?);
        }
        Ok(Self { roster, lineup, arena, places, program_rules: plan.program_rules, setups, logs })
    }

    pub(crate) fn play(&self, game: ScheduledGame, control: &Control) -> Result<FinishedGame> {
        if let Some(played) = walkover(&game, &self.roster) {
            return Ok(FinishedGame { game, played, position: None });
        }
        let seats: Option<Vec<usize>> =
            game.seats.iter().map(|&entrant| self.places[entrant as usize]).collect();
        let seats = seats.context("a game has an entrant who has been withdrawn")?;
        let event = game.event as usize;
        let setup = self.setups.get(event).context("a game belongs to no event")?;
        let start = match setup {
            Setup::Board(openings) => Start::Board(self.opening(&game, &seats, openings)),
            Setup::Tetris(terms) => Start::Tetris(*terms),
        };
        let conditions = Conditions {
            time: Some(self.roster.events[event].time()),
            resources: Resources { uses_spare_time: true, ..contest::equal_resources(self.seed(&game)?) },
            draw_rules: self.roster.settings.draw_rules(),
            keeps_moves: true,
            control: control.clone(),
            ..Conditions::default()
        };
        let place =
            Place { event: game.event + 1, round: game.round + 1, number: u64::from(game.number) + 1 };
        let position = unusual_position(&start);
        let mut played =
            run_logged(start, &self.arena.seats(&seats), &conditions, self.logs.as_ref(), &place)?;
        if let &Setup::Tetris(terms) = setup {
            let repeat = TetrisRepeat {
                terms,
                seed: conditions.resources.seed,
                entrant: &self.lineup.players[seats[0]],
                time: conditions.time,
                program_rules: self.program_rules,
            };
            repeat.add_to(&mut played);
        }
        self.add_advice(&mut played, &game, &seats);
        Ok(FinishedGame { game, played, position })
    }

    /// Points out a student's program that crashed because it is for the other Python.
    fn add_advice(&self, played: &mut Played, game: &ScheduledGame, seats: &[usize]) {
        let Some(forfeit) = &mut played.forfeit else { return };
        if self.roster.entrants[game.seats[forfeit.seat] as usize].is_of_class() {
            let program = &self.lineup.players[seats[forfeit.seat]];
            let fault = &mut forfeit.fault;
            fault.hint = intake::advice_after_crash(program, &fault.stderr).or(fault.hint.take());
        }
    }

    /// Without a file, the first pair of games is from the start, as the assignments have it.
    fn opening(&self, game: &ScheduledGame, seats: &[usize], openings: &Openings) -> Record {
        let pair_of_games = game.number / 2;
        let takes_position = |&place: &usize| self.arena.participant(place).takes_position();
        let wants_opening = pair_of_games > 0 || openings.are_listed();
        if wants_opening && seats.iter().all(takes_position) {
            openings.get(pair_of_games.into())
        } else {
            openings.none()
        }
    }

    fn seed(&self, game: &ScheduledGame) -> Result<u64> {
        let seed = self.roster.settings.seed;
        let pairing = game.pairing().context("a game has one seat or two")?;
        Ok(match pairing.high {
            Some(high) => {
                derive_seed(seed, &[game.event, game.round, pairing.low, high, game.number].map(u64::from))
            }
            // A deal follows from the game's number alone, so everyone gets the same ones.
            None => seed + u64::from(game.number),
        })
    }
}
