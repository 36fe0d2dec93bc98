//! `tetris`.

pub(super) mod animated;
mod compact;
mod frames;
mod simple;
pub(super) mod watched;

use std::{
    io, slice,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use catalog::{AnyGame, Family};
use clap::ValueEnum;
use contest::{Conditions, Fault, Played, TimeControl, Turn};
use indicatif::HumanCount;
use input::BadInput;
use referee::{Arena, Entrant};
use search::{Control, Resources};
use serde::Serialize;
use storage::LogFolder;
use tetris::{Game, Rules, Strategy, Terms};
use tournament::{Mean, OpeningSource, Series, TetrisRepeat};

use self::{
    frames::{Frames, Show},
    watched::Watched,
};
use crate::{
    arguments::{Concurrency, Programs, Seed},
    interrupt,
    logging::Logging,
    output::{is_interactive, note, print_json, warn},
    progress::Progress,
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Who {
    Human,
    Computer,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Interface {
    /// The piece falls in real time, and can be steered on its way
    Animated,
    /// A line of commands for each piece, which then drops
    Simple,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dealer {
    /// Each piece is chosen to end the game soonest
    Adversarial,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Rulebook {
    /// Five pieces with hidden weights, and a preview
    Course,
    /// Seven even pieces dropped from above, as in the literature
    Classic,
}

/// Play Tetris, or let the computer play
#[derive(clap::Args)]
#[command(after_help = "Example: plyhall tetris computer animated")]
pub(crate) struct Tetris {
    /// Who plays
    #[arg(ignore_case = true)]
    who: Who,
    /// How pieces are steered
    #[arg(ignore_case = true)]
    interface: Interface,
    /// Who deals, if not chance
    #[arg(ignore_case = true)]
    dealer: Option<Dealer>,
    /// The computer player: best, dellacherie, bcts, dt10, dt20, linear:W1/W2/…, random, json:COMMAND or course:PYTHON FILE [default: best]
    #[arg(long, value_parser = |text: &str| Entrant::parse_for(text, Family::Tetris))]
    player: Option<Entrant>,
    /// A key of the player's file, as in folder=bots/ada or startup=30; may be repeated
    #[arg(long, value_name = "KEY=VALUE", requires = "player")]
    set: Vec<String>,
    /// The dealer's weights, which the player does not see; classic rules add S,L [default: drawn for each game]
    #[arg(long, value_name = "I,Z,O,J,T", allow_hyphen_values = true)]
    weights: Option<String>,
    /// Which Tetris
    #[arg(long, default_value = "course", ignore_case = true)]
    rules: Rulebook,
    /// The rows of the board
    #[arg(long, value_name = "N", default_value = "20", value_parser = |text: &str| input::whole("the height", text, Rules::HEIGHTS, "--height 10"))]
    height: usize,
    /// Hide the next piece, as classic rules do
    #[arg(long)]
    no_preview: bool,
    /// Show the next piece, as the course's rules do
    #[arg(long, conflicts_with = "no_preview")]
    preview: bool,
    /// Games to play, with seeds counting up from --seed; the computer's are then not drawn
    #[arg(long, value_name = "N", default_value = "1", value_parser = |text: &str| input::whole("games", text, 1..=1_000_000_000_u64, "--games 10"))]
    games: u64,
    /// End a game after this many pieces
    #[arg(long, value_name = "N", value_parser = |text: &str| input::whole("max-pieces", text, 1..=u64::MAX, "--max-pieces 5000"))]
    max_pieces: Option<u64>,
    /// Seconds for each piece, or a clock with an increment, as in 60+0.5. With it, best looks further when in danger [default: 1, for an outside program]
    #[arg(long, value_name = "SECONDS", value_parser = TimeControl::parse)]
    time: Option<TimeControl>,
    /// Draw nothing, and print a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    programs: Programs,
    #[command(flatten)]
    logging: Logging,
}

#[derive(Serialize)]
struct GameJson<'a> {
    seed: u64,
    rows: u64,
    pieces: u64,
    topped_out: bool,
    fault: Option<&'a Fault>,
}

/// The computer player, ready to play.
struct Computer {
    entrant: Entrant,
    arena: Arena,
    logs: Option<LogFolder>,
}

impl Computer {
    fn watched(&self, time: Option<TimeControl>, shows_errors: bool) -> Watched<'_> {
        let participant = self.arena.participant(0).as_ref();
        Watched { participant, time, logs: self.logs.as_ref(), shows_errors }
    }
}

/// How far a series has come.
#[derive(Default)]
struct Counts {
    games: AtomicU64,
    pieces: AtomicU64,
}

impl Tetris {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let terms = self.terms()?;
        let seed = self.seed.or_new();
        let computer = self.computer(terms.rules)?;
        let is_drawn = !self.json && (self.games == 1 || computer.is_none());
        interrupt::deferred(|control| {
            if is_drawn && terms.rules.animated && is_interactive() {
                return self.play_on_screen(computer.as_ref(), terms, seed, control);
            }
            match &computer {
                Some(computer) if is_drawn => self.watch(computer, terms, seed, control),
                Some(computer) => self.play_unseen(computer, terms, seed, control),
                None => self.play_by_hand(terms, seed, control),
            }
        })
    }

    fn terms(&self) -> input::Result<Terms> {
        let classic = self.rules == Rulebook::Classic;
        let preview = if classic { self.preview } else { !self.no_preview };
        let animated = self.interface == Interface::Animated;
        let rules = Rules { classic, height: self.height, preview, animated };
        let deal = Terms::deal(rules, self.weights.as_deref(), self.dealer.is_some())?;
        Ok(Terms { rules, deal, most_pieces: self.max_pieces })
    }

    /// `None` if a person plays.
    fn computer(&self, rules: Rules) -> input::Result<Option<Computer>> {
        if self.who == Who::Human {
            if self.player.is_some() {
                return Err(BadInput::new(
                    "--player names a computer player",
                    "write computer in place of human",
                ));
            }
            if self.logging.is_wanted() {
                let cause = "--log takes down a computer player's games";
                return Err(BadInput::new(cause, "write computer in place of human"));
            }
            return Ok(None);
        }
        let player = self.player.clone().unwrap_or_else(|| Strategy::Best.into());
        let entrant = player.with_settings(&self.set)?;
        entrant.require_rules(rules)?;
        let logs = self.logging.folder()?;
        let hidden: Vec<_> = logs.iter().map(|logs| logs.path().to_owned()).collect();
        let arena = Arena::new(slice::from_ref(&entrant), self.programs.rules(), &hidden)?;
        warn(arena.warning());
        Ok(Some(Computer { entrant, arena, logs }))
    }

    fn play_on_screen(
        &self,
        computer: Option<&Computer>,
        terms: Terms,
        seed: u64,
        control: &Control,
    ) -> anyhow::Result<()> {
        let mut screen = tui::Screen::open(control.clone())?;
        let watched = computer.map(|computer| computer.watched(self.time, false));
        let last_game = animated::play(&mut screen, terms, seed, watched)?;
        drop(screen);
        for warning in &last_game.warnings {
            warn(Some(warning));
        }
        Ok(print_final_score(last_game.rows)?)
    }

    fn watch(&self, computer: &Computer, terms: Terms, seed: u64, control: &Control) -> anyhow::Result<()> {
        let mut seat = computer.watched(self.time, true).seat(1, seed)?;
        let turn = Turn::new(None, control);
        let mut played =
            simple::play(Game::new(terms, seed), seat.player.as_mut(), &Frames::new(Show::SlowFrames), turn)?;
        // Whatever the program says as it ends belongs in the log too.
        drop(seat.player);
        if let Some(log) = seat.log {
            log.check()?;
        }
        let repeat = TetrisRepeat {
            terms,
            seed,
            entrant: &computer.entrant,
            time: Some(self.time.unwrap_or(TimeControl::DEFAULT)),
            program_rules: self.programs.rules(),
        };
        repeat.add_to(&mut played);
        Ok(self.report(seed, &played)?)
    }

    fn play_by_hand(&self, terms: Terms, first_seed: u64, control: &Control) -> anyhow::Result<()> {
        let frames = Frames::new(if self.json { Show::Nothing } else { Show::Frames });
        let mut person = simple::Person::at_keyboard(&frames);
        for number in 0..self.games {
            let seed = first_seed.wrapping_add(number);
            let played =
                simple::play(Game::new(terms, seed), &mut person, &frames, Turn::new(None, control))?;
            self.report(seed, &played)?;
            if person.has_left() || control.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    fn play_unseen(
        &self,
        computer: &Computer,
        terms: Terms,
        seed: u64,
        control: &Control,
    ) -> anyhow::Result<()> {
        let counts = Arc::new(Counts::default());
        let count_pieces = |pieces| {
            counts.pieces.fetch_add(pieces, Relaxed);
        };
        let series = Series {
            game: AnyGame::Tetris(terms),
            entrants: slice::from_ref(&computer.entrant),
            program_rules: self.programs.rules(),
            games: self.games,
            openings: OpeningSource::NONE,
            logs: computer.logs.as_ref(),
            concurrency: self.concurrency.games(),
            conditions: Conditions {
                time: Some(self.time.unwrap_or(TimeControl::DEFAULT)),
                resources: Resources { seed, uses_spare_time: self.time.is_some(), ..Resources::default() },
                control: control.clone(),
                progress: Some(&count_pieces),
                ..Conditions::default()
            },
        };
        let watched = Arc::clone(&counts);
        let describe = move || {
            let pieces = HumanCount(watched.pieces.load(Relaxed));
            format!("{} of {} games, {pieces} pieces", watched.games.load(Relaxed), series.games)
        };
        let mut rows = Mean::default();
        Progress::new().during(describe, || {
            series.play(&computer.arena, |game| {
                counts.games.fetch_add(1, Relaxed);
                rows.add(game.score_of(0));
                Ok(self.report(game.seed, &game.contests[0].played)?)
            })
        })?;
        if !self.json {
            note(&format!("{rows} rows a game, from seed {seed}"));
        }
        Ok(())
    }

    fn report(&self, seed: u64, played: &Played) -> io::Result<()> {
        let tally = played.tally();
        let fault = played.forfeit.as_ref().map(|forfeit| &forfeit.fault);
        if self.json {
            return print_json(&GameJson {
                seed,
                rows: tally.rows,
                pieces: tally.pieces,
                topped_out: tally.topped_out,
                fault,
            });
        }
        if let Some(fault) = fault {
            self.explain(fault);
        }
        print_final_score(tally.rows)
    }

    /// A single game's forfeit is told in full, and each of many in a line and its command.
    fn explain(&self, fault: &Fault) {
        if self.games == 1 {
            for line in format!("warning: {}", fault.report(None)).lines() {
                note(line);
            }
            return;
        }
        warn(Some(&format!("{}: {fault}", fault.reason)));
        if let Some(command) = &fault.command {
            note(&format!("repeat it: {command}"));
        }
    }
}

fn print_final_score(rows: u64) -> io::Result<()> {
    say!("Game over! Final score: {rows}")
}
