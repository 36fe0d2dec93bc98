//! `ugi:` drives a program by the Universal Game Interface. The referee owns the rules, and never asks.

use std::time::Instant;

use search::Move;

use super::{Driver, Turn, ended_early, illegal, move_finder};
use crate::{
    Failure, Fault, Reason, Record,
    process::{Heard, Process},
};

#[derive(Default)]
pub(super) struct Ugi {
    process: Option<Process>,
    told: Told,
}

/// The last `position` command. It is extended rather than rebuilt, so a long game costs no more a move.
#[derive(Default)]
struct Told {
    start: String,
    moves: Vec<Move>,
    command: String,
}

/// Waits for a line that starts with `word`, and returns the rest of it.
fn expect(process: &mut Process, word: &str, deadline: Instant, turn: &Turn) -> Result<String, Failure> {
    let mut last = String::new();
    let fault = loop {
        match process.listen(deadline, turn.control)? {
            Heard::Line(line) if line.split_whitespace().next() == Some(word) => {
                return Ok(line[word.len()..].trim().to_owned());
            }
            Heard::Line(line) => last = line,
            Heard::End => break ended_early(&last),
            Heard::Late if word == "bestmove" => break turn.too_late(&last),
            Heard::Late => break Fault::new(Reason::Timeout, format!("it never said {word}"), &last),
        }
    };
    Err(process.condemn(fault))
}

fn start(turn: &Turn) -> Result<Process, Failure> {
    let deadline = Instant::now() + turn.sandbox.program.startup;
    let mut process = Process::start(&turn.sandbox.orders(turn.scratch, str::to_owned, Vec::new()))?;
    process.say("ugi");
    expect(&mut process, "ugiok", deadline, turn)?;
    process.say("uginewgame\nisready");
    expect(&mut process, "readyok", deadline, turn)?;
    Ok(process)
}

impl Told {
    fn command(&mut self, record: &Record) -> &str {
        let start = record.start().text();
        if start != self.start || !record.moves().starts_with(&self.moves) {
            let is_usual = record.start().read("start").is_ok_and(|usual| usual.text() == start);
            let command =
                if is_usual { "position startpos".to_owned() } else { format!("position fen {start}") };
            *self = Self { start, moves: Vec::new(), command };
        }
        for &mv in &record.moves()[self.moves.len()..] {
            self.command += if self.moves.is_empty() { " moves " } else { " " };
            self.command += &record.start().move_text(mv).replace(' ', ",");
            self.moves.push(mv);
        }
        &self.command
    }
}

impl Driver for Ugi {
    fn choose(&mut self, turn: &Turn) -> Result<Move, Failure> {
        let process = match &mut self.process {
            Some(process) => process,
            None => self.process.insert(start(turn)?),
        };
        process.wake();
        process.say(&format!(
            "{}\ngo movetime {}",
            self.told.command(turn.record),
            turn.time.as_millis().max(1)
        ));
        let answer = expect(process, "bestmove", turn.deadline(), turn)?;
        process.rest();
        let (text, position) = (answer.split(" ponder").next().unwrap_or_default(), turn.record.position());
        position.parse_move(text).map_err(|error| {
            let line = format!("bestmove {answer}");
            process.condemn(match move_finder::find(text, position, None) {
                Some(sighting) if sighting.is_certain => illegal(&error, &line),
                _ => Fault::new(Reason::Unreadable, error.cause(), &line),
            })
        })
    }
}
