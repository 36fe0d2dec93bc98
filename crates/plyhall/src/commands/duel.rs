//! `match`.

use std::{io, path::PathBuf, slice};

use catalog::AnyGame;
use contest::{Conditions, Fault, Reason, TimeControl};
use input::BadInput;
use referee::{Arena, Entrant};
use search::{Control, Resources};
use serde::Serialize;
use tournament::{
    Hypothesis, MatchForfeit, MatchScore, MatchStore, OpeningFile, OpeningSource, Results, Series, Sprt,
};

use crate::{
    arguments::{self, Concurrency, Draws, Programs, Seed},
    interrupt,
    logging::Logging,
    output::{note, print_json, warn},
    progress,
};

const USUAL_GAMES: u64 = 10;
/// So many that the test, and not the count, ends the match.
const USUAL_SPRT_GAMES: u64 = 100_000;
const LISTED_FORFEITS: usize = 5;

/// Play two computer players against each other, and rate the difference
#[derive(clap::Args)]
#[command(after_help = "Example: plyhall match cohcoh:n=4,k=3 \"call:python3 bot.py\" level:3 --games 20")]
pub(crate) struct Match {
    /// The game
    #[arg(value_parser = arguments::any_game)]
    game: AnyGame,
    /// The player whose results are reported
    player: String,
    /// Its opponent
    opponent: String,
    /// Games to play; each opening is played from both sides, and each deal by both players [default: 10, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = |text: &str| input::whole("games", text, 1..=Series::MOST_GAMES, "--games 100"))]
    games: Option<u64>,
    /// Seconds for each move, or a clock with an increment, as in 60+0.5 [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = TimeControl::parse)]
    time: Option<TimeControl>,
    /// The opponent's time, if that differs
    #[arg(long, value_name = "SECONDS", value_parser = TimeControl::parse)]
    opponent_time: Option<TimeControl>,
    /// Random plies that open each pair of games
    #[arg(long, value_name = "N", default_value = "2", value_parser = |text: &str| input::whole("opening-plies", text, 0..=OpeningSource::MOST_PLIES, "--opening-plies 4"))]
    opening_plies: u32,
    /// Take the openings from this file: a position or a list of moves on each line
    #[arg(long, value_name = "FILE", conflicts_with = "opening_plies")]
    openings: Option<PathBuf>,
    /// Keep the games in this database; the same command goes on where it stopped
    #[arg(long)]
    db: Option<PathBuf>,
    /// Stop once a sequential test tells these two Elo differences apart
    #[arg(long, value_name = "ELO0,ELO1", value_parser = Sprt::parse, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    draws: Draws,
    #[command(flatten)]
    programs: Programs,
    #[command(flatten)]
    logging: Logging,
}

#[derive(Serialize)]
struct MatchJson<'a> {
    wins: u32,
    draws: u32,
    losses: u32,
    elo: f64,
    elo_error: f64,
    superiority: f64,
    pairs: [u64; 5],
    sprt: Option<SprtState>,
    seed: u64,
    rows: Option<[f64; 2]>,
    rows_error: Option<[Option<f64>; 2]>,
    forfeits: Vec<ForfeitJson<'a>>,
}

#[derive(Serialize)]
struct SprtState {
    ratio: f64,
    accepted: Option<Hypothesis>,
}

/// Players and games are numbered from 1.
#[derive(Serialize)]
struct ForfeitJson<'a> {
    player: usize,
    reason: Reason,
    game: u64,
    detail: &'a str,
    output: &'a str,
    stderr: &'a str,
    position: Option<&'a str>,
    hint: Option<&'a str>,
    command: Option<&'a str>,
}

impl<'a> ForfeitJson<'a> {
    fn new(MatchForfeit { game, player, fault }: &'a MatchForfeit) -> Self {
        Self {
            player: player + 1,
            reason: fault.reason,
            game: game + 1,
            detail: &fault.detail,
            output: &fault.output,
            stderr: &fault.stderr,
            position: fault.position.as_deref(),
            hint: fault.hint.as_deref(),
            command: fault.command.as_deref(),
        }
    }
}

impl Match {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let entrants = self.entrants()?;
        let openings = self.openings(&entrants)?;
        interrupt::deferred(|control| {
            let store = self.open_store(&entrants)?;
            let stored_seed = store.as_ref().and_then(MatchStore::seed);
            let seed = self.seed.given().or(stored_seed).unwrap_or_else(|| self.seed.or_new());
            let score = self.play(&entrants, openings, store, seed, control)?;
            if self.json {
                print_json(&self.json(&score, seed))?;
            } else {
                self.print(&entrants, &score, seed)?;
            }
            if control.is_stopped() && self.db.is_some() {
                note(interrupt::GAMES_ARE_KEPT);
            }
            Ok(())
        })
    }

    fn entrants(&self) -> input::Result<[Entrant; 2]> {
        let mut player = Entrant::of_game(&self.player, &self.game)?;
        let mut opponent = Entrant::of_game(&self.opponent, &self.game)?;
        opponent.time = self.opponent_time.or(opponent.time);
        // A database tells players apart by name.
        if player.name == opponent.name && self.db.is_some() {
            player.name += " (1)";
            opponent.name += " (2)";
        }
        Ok([player, opponent])
    }

    fn games(&self) -> u64 {
        let usual = if self.sprt.is_some() { USUAL_SPRT_GAMES } else { USUAL_GAMES };
        self.games.unwrap_or(usual)
    }

    fn openings(&self, entrants: &[Entrant]) -> input::Result<OpeningSource> {
        let Some(path) = &self.openings else {
            let (openings, remark) = OpeningSource::random_for(entrants, self.opening_plies);
            if let Some(remark) = remark {
                note(&format!("note: {remark}"));
            }
            return Ok(openings);
        };
        let file = OpeningFile::load(path, slice::from_ref(&self.game))?;
        if !entrants.iter().all(Entrant::takes_position) {
            return Err(BadInput::new(
                OpeningSource::UNFIT_PROGRAM,
                "put {position} in its command, or leave out --openings",
            ));
        }
        if let Some(shortage) = file.note_if_too_few(self.games()) {
            note(&format!("note: {shortage}"));
        }
        Ok(OpeningSource::File(file))
    }

    fn open_store(&self, entrants: &[Entrant]) -> anyhow::Result<Option<MatchStore>> {
        let Some(path) = &self.db else { return Ok(None) };
        // A program that cannot start must not leave an empty file behind.
        Arena::new(entrants, self.programs.rules(), &[])?;
        Ok(Some(MatchStore::open(path)?))
    }

    fn play(
        &self,
        entrants: &[Entrant; 2],
        openings: OpeningSource,
        mut store: Option<MatchStore>,
        seed: u64,
        control: &Control,
    ) -> anyhow::Result<MatchScore> {
        let logs = self.logging.folder()?;
        let mut hidden = store.as_ref().map(MatchStore::files).unwrap_or_default();
        hidden.extend(logs.iter().map(|logs| logs.path().to_owned()));
        let arena = Arena::new(entrants, self.programs.rules(), &hidden)?;
        warn(arena.warning());
        let series = Series {
            game: self.game.clone(),
            entrants,
            program_rules: self.programs.rules(),
            games: self.games(),
            concurrency: self.concurrency.games(),
            openings,
            logs: logs.as_ref(),
            conditions: Conditions {
                time: Some(self.time.unwrap_or(TimeControl::DEFAULT)),
                resources: Resources { seed, uses_spare_time: self.time.is_some(), ..Resources::default() },
                draw_rules: self.draws.rules(),
                control: control.clone(),
                ..Conditions::default()
            },
        };
        if let Some(store) = &mut store {
            store.enter(&series)?;
            if store.games_begun()? > 0 {
                note("note: the database holds this match, so its games count and only the rest are played");
            }
        }
        progress::counting("games", |bar| {
            bar.set_length(series.games);
            tournament::play_match(&series, &arena, store.as_ref(), self.sprt, |_, score| {
                let Results { wins, draws, losses } = score.results;
                bar.set_message(format!("+{wins} ={draws} -{losses}"));
                bar.inc(1);
            })
        })
    }

    fn sprt_state(&self, score: &MatchScore) -> Option<SprtState> {
        self.sprt.map(|test| SprtState { ratio: test.ratio(&score.tested()), accepted: score.accepted })
    }

    fn json<'a>(&self, score: &'a MatchScore, seed: u64) -> MatchJson<'a> {
        let outcomes = score.outcomes();
        let rating = outcomes.rating();
        MatchJson {
            wins: score.results.wins,
            draws: score.results.draws,
            losses: score.results.losses,
            elo: rating.elo,
            elo_error: rating.error,
            superiority: outcomes.superiority(),
            pairs: score.pairs,
            sprt: self.sprt_state(score),
            seed,
            rows: score.rows.map(|means| means.map(|mean| mean.value())),
            rows_error: score.rows.map(|means| means.map(|mean| mean.error())),
            forfeits: score.forfeits.iter().map(ForfeitJson::new).collect(),
        }
    }

    /// Each player's first forfeit in full, and the first few others a line each.
    fn print_forfeits(&self, names: &[String; 2], forfeits: &[MatchForfeit]) -> io::Result<()> {
        let mut was_reported = [false; 2];
        let mut printed = 0;
        for MatchForfeit { game, player, fault } in forfeits {
            let heading = format!("Game {}: {} forfeits ({})", game + 1, names[*player], fault.reason);
            if !was_reported[*player] {
                was_reported[*player] = true;
                say!("{heading}:\n{}\n", self.full_report(fault))?;
            } else if printed < LISTED_FORFEITS {
                say!("{heading}: {fault}")?;
            } else {
                continue;
            }
            printed += 1;
        }
        if forfeits.len() > printed {
            say!("{} forfeits in all; --json lists them.", forfeits.len())?;
        }
        Ok(())
    }

    fn full_report(&self, fault: &Fault) -> String {
        let position = match (&self.game, &fault.position) {
            (AnyGame::Board(start), Some(text)) => start.read(text).ok(),
            _ => None,
        };
        fault.report(position.as_ref())
    }

    fn print(&self, entrants: &[Entrant; 2], score: &MatchScore, seed: u64) -> io::Result<()> {
        let names = entrants.each_ref().map(|entrant| input::printable(&entrant.name));
        self.print_forfeits(&names, &score.forfeits)?;
        if let Some(SprtState { ratio, accepted }) = self.sprt_state(score) {
            let decision = match accepted {
                Some(hypothesis) => format!("{hypothesis} accepted"),
                None => "undecided".to_owned(),
            };
            say!("SPRT: ratio {ratio:.2} of ±{:.2}, {decision}", Sprt::BOUND)?;
        }
        let [player, opponent] = &names;
        say!("{player} against {opponent}, seed {seed}:")?;
        if let Some([own_rows, opponents_rows]) = score.rows {
            say!("{own_rows} rows a game against {opponents_rows}")?;
        }
        let Results { wins, draws, losses } = score.results;
        let rating = score.outcomes().rating();
        say!("{wins} wins, {draws} draws, {losses} losses; Elo {:+.0} ± {:.0}", rating.elo, rating.error)
    }
}
