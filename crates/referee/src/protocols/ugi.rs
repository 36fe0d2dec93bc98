//! `ugi:` drives a program by the Universal Game Interface. The referee owns the rules, and never asks.

use std::time::Instant;

use search::Move;

use super::{Driver, Turn, ended_early, illegal, move_finder};
use crate::{
    Failure, Fault, Reason, Record,
    process::{Heard, Process},
};

#[derive(Default)]
pub(super) struct Ugi(Option<Process>);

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

fn position_command(record: &Record) -> String {
    let start = record.start();
    let is_usual = start.read("start").is_ok_and(|usual| usual.text() == start.text());
    let mut command =
        if is_usual { "position startpos".to_owned() } else { format!("position fen {}", start.text()) };
    for (index, &mv) in record.moves().iter().enumerate() {
        command += if index == 0 { " moves " } else { " " };
        command += &start.move_text(mv).replace(' ', ",");
    }
    command
}

impl Driver for Ugi {
    fn choose(&mut self, turn: &Turn) -> Result<Move, Failure> {
        let process = match &mut self.0 {
            Some(process) => process,
            None => self.0.insert(start(turn)?),
        };
        process.freeze(false);
        process.say(&format!(
            "{}\ngo movetime {}",
            position_command(turn.record),
            turn.time.as_millis().max(1)
        ));
        let answer = expect(process, "bestmove", turn.deadline(), turn)?;
        process.freeze(true);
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
