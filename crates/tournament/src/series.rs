//! Numbered games among a few players, of either kind. A match is a series, and so is `tetris --games`.

use std::ops::Range;

use anyhow::Result;
use catalog::AnyGame;
use contest::{Abandoned, Conditions, Played, Start, Unfinished, derive_seed};
use referee::{Arena, Entrant, ProgramRules};
use search::{Control, Resources};
use storage::LogFolder;

use crate::{
    game_log::{Place, run_logged},
    openings::{OpeningSource, Setup},
    pairing::{FinishedGame, ScheduledGame, unusual_position},
    repeat::TetrisRepeat,
};

/// Games among the entrants of an arena, who are called its players.
///
/// At a board game two players play each opening twice, with sides swapped. At Tetris a game is one
/// deal, which each player plays alone; the deals' seeds count up.
pub struct Series<'a> {
    /// What is played.
    pub game: AnyGame,
    /// The players, as the arena has them.
    pub entrants: &'a [Entrant],
    /// The arena's limits on programs.
    pub program_rules: ProgramRules,
    /// The most games to play.
    pub games: u64,
    /// How each pair of board games begins.
    pub openings: OpeningSource,
    /// Where each game's log goes.
    pub logs: Option<&'a LogFolder>,
    /// Games at once.
    pub concurrency: usize,
    /// The terms of each game. The seed in them seeds the whole series.
    pub conditions: Conditions<'a>,
}

/// Keeps each contest as it ends, so that none is played twice.
pub(crate) trait SeriesStore: Sync {
    fn find(&self, game: &ScheduledGame) -> Result<Option<Played>>;
    fn keep(&self, finished: FinishedGame) -> Result<()>;
}

/// A contest, with who sat where.
#[derive(Clone, Debug)]
pub struct SeatedContest {
    /// The player in each seat.
    pub seats: Vec<usize>,
    /// How it went.
    pub played: Played,
}

/// One game of a series, in which every player has one seat.
#[derive(Clone, Debug)]
pub struct SeriesGame {
    /// Its number, from 0.
    pub number: u64,
    /// Its own seed.
    pub seed: u64,
    /// One contest at a board game, and one for each player at Tetris.
    pub contests: Vec<SeatedContest>,
    /// Whether a stop ended it where it stood. It may then be shown, but not scored.
    pub is_cut_short: bool,
}

impl SeriesGame {
    /// A player's half points or rows.
    pub fn score_of(&self, player: usize) -> u64 {
        let mut total = 0;
        for contest in &self.contests {
            for (&seated, score) in contest.seats.iter().zip(&contest.played.scores) {
                if seated == player {
                    total += score;
                }
            }
        }
        total
    }
}

/// What one game's contests are to be.
struct Lineup {
    start: Start,
    seed: u64,
    /// The seats of each contest.
    seatings: Vec<Vec<usize>>,
}

impl Series<'_> {
    /// The longest match.
    pub const MOST_GAMES: u64 = 10_000_000;

    /// Plays every game. `report` gets them in order, whichever ends first.
    pub fn play(&self, arena: &Arena, report: impl FnMut(SeriesGame) -> Result<()> + Send) -> Result<()> {
        self.play_while(arena, None, 0..self.games, |_| true, report)
    }

    /// Like [`Series::play`], for some of the games. It starts none after `is_wanted` refuses a number,
    /// and reports those that `store` has without playing them.
    pub(crate) fn play_while(
        &self,
        arena: &Arena,
        store: Option<&dyn SeriesStore>,
        numbers: Range<u64>,
        is_wanted: impl Fn(u64) -> bool + Send,
        report: impl FnMut(SeriesGame) -> Result<()> + Send,
    ) -> Result<()> {
        let setup = Setup::new(self.game.clone(), &self.openings, self.seed())?;
        let numbers = numbers.take_while(move |&number| is_wanted(number));
        let play = |number, control: &Control| self.play_game(arena, store, &setup, number, control);
        jobs::for_each_in_order(self.concurrency, numbers, &self.conditions.control, play, report)
    }

    pub(crate) fn seed(&self) -> u64 {
        self.conditions.resources.seed
    }

    fn lineup(&self, setup: &Setup, number: u64) -> Lineup {
        match setup {
            Setup::Board(openings) => {
                let mut seats: Vec<usize> = (0..self.entrants.len()).collect();
                if number % 2 == 1 {
                    seats.reverse();
                }
                Lineup {
                    start: Start::Board(openings.get(number / 2)),
                    // The leading 0 keeps these seeds apart from those of the openings.
                    seed: derive_seed(self.seed(), &[0, number]),
                    seatings: vec![seats],
                }
            }
            Setup::Tetris(terms) => Lineup {
                start: Start::Tetris(*terms),
                seed: self.seed().wrapping_add(number),
                seatings: (0..self.entrants.len()).map(|player| vec![player]).collect(),
            },
        }
    }

    fn play_game(
        &self,
        arena: &Arena,
        store: Option<&dyn SeriesStore>,
        setup: &Setup,
        number: u64,
        control: &Control,
    ) -> Result<SeriesGame> {
        let Lineup { start, seed, seatings } = self.lineup(setup, number);
        let conditions = Conditions {
            resources: Resources {
                uses_spare_time: self.conditions.resources.uses_spare_time,
                ..contest::equal_resources(seed)
            },
            keeps_moves: self.conditions.keeps_moves || store.is_some(),
            control: control.clone(),
            ..self.conditions.clone()
        };
        let mut game = SeriesGame { number, seed, contests: Vec::new(), is_cut_short: false };
        for seats in seatings {
            if let Some(store) = store
                && let Some(played) = store.find(&key_of(number, &seats))?
            {
                game.contests.push(SeatedContest { seats, played });
                continue;
            }
            let played = match self.play_contest(arena, &start, &seats, number, &conditions) {
                Ok(played) => played,
                Err(Unfinished { why: Abandoned::Interrupted, so_far: Some(so_far) }) => {
                    game.contests.push(SeatedContest { seats, played: *so_far });
                    game.is_cut_short = true;
                    break;
                }
                Err(unfinished) => return Err(unfinished.into()),
            };
            if let Some(store) = store {
                let position = unusual_position(&start);
                store.keep(FinishedGame {
                    game: key_of(number, &seats),
                    played: played.clone(),
                    position,
                })?;
            }
            game.contests.push(SeatedContest { seats, played });
        }
        Ok(game)
    }

    fn play_contest(
        &self,
        arena: &Arena,
        start: &Start,
        seats: &[usize],
        number: u64,
        conditions: &Conditions,
    ) -> Result<Played, Unfinished> {
        let place = Place { event: 1, round: 1, number: number + 1 };
        let mut played = run_logged(start.clone(), &arena.seats(seats), conditions, self.logs, &place)?;
        if let &Start::Tetris(terms) = start {
            let repeat = TetrisRepeat {
                terms,
                seed: conditions.resources.seed,
                entrant: &self.entrants[seats[0]],
                time: conditions.time,
                program_rules: self.program_rules,
            };
            repeat.add_to(&mut played);
        }
        Ok(played)
    }
}

/// A series is stored as the first round of the first event.
fn key_of(number: u64, seats: &[usize]) -> ScheduledGame {
    let seats = seats.iter().map(|&player| player as u32).collect();
    ScheduledGame { event: 0, round: 0, number: number as u32, seats }
}
