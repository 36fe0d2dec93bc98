//! `talk:` keeps the program for the whole game. It reads its opponent's moves and prints its own.

use std::io;

use search::Move;

use super::{Driver, Turn, ended_early, illegal, move_finder};
use crate::{
    Failure, Fault, Reason,
    process::{Heard, Process},
};

#[derive(Default)]
pub(super) struct Talk {
    /// The program, the position that the game started from, and the moves that it knows of.
    running: Option<(Process, String, Vec<Move>)>,
}

/// Starts the program. It moves second after a single move, and else first from where the game stands.
fn start(turn: &Turn) -> io::Result<(Process, bool)> {
    let (record, program) = (turn.record, &turn.sandbox.program);
    let moves_second = record.moves().len() == 1;
    let position = if moves_second { record.start() } else { record.position() };
    if !program.takes_position()
        && position.text() != position.read("start").map_err(io::Error::other)?.text()
    {
        return Err(io::Error::other("it cannot be given a position; put {position} in its command"));
    }
    let fill = |text: &str| {
        let side = if moves_second { "second" } else { "first" };
        text.replace("{position}", &position.text())
            .replace("{side}", side)
            .replace("{seconds}", &turn.time.as_secs_f64().to_string())
    };
    let process = Process::start(&turn.sandbox.orders(turn.scratch, fill, Vec::new()))?;
    program.greetings[usize::from(moves_second)].iter().for_each(|line| process.say(&fill(line)));
    Ok((process, moves_second))
}

impl Driver for Talk {
    fn choose(&mut self, turn: &Turn) -> Result<Move, Failure> {
        let (record, mut deadline) = (turn.record, turn.deadline());
        let (start_text, last_move) = (record.start().text(), record.moves().split_last());
        let is_in_step = |(_, start, known): &(Process, String, Vec<Move>)| {
            *start == start_text && last_move.is_some_and(|(_, earlier)| earlier == known)
        };
        let (mut process, needs_last_move) = match self.running.take().filter(is_in_step) {
            Some((mut process, ..)) => {
                process.forget_output();
                process.wake();
                (process, true)
            }
            None => {
                deadline += turn.sandbox.program.startup;
                start(turn)?
            }
        };
        let sent = last_move.filter(|_| needs_last_move).map(|(&mv, _)| record.start().move_text(mv));
        sent.iter().for_each(|text| process.say(text));

        // An illegal move inside a sentence may be a sample, so it counts only if nothing better comes.
        let (mut suspect, mut last) = (None, String::new());
        let fault = loop {
            let heard = process.listen(deadline, turn.control)?;
            let (line, gave_up) = match heard {
                Heard::Line(line) => (line, None),
                Heard::End if last.is_empty() => break ended_early(""),
                Heard::End => {
                    break suspect.unwrap_or(Fault::new(
                        Reason::Unreadable,
                        "it ended, and its output holds no move",
                        &last,
                    ));
                }
                Heard::Late => (process.unfinished_line().unwrap_or_default(), Some(turn.too_late(&last))),
            };
            if let Some(sighting) =
                move_finder::find(&line, record.position(), turn.sandbox.program.pattern.as_ref())
            {
                match record.position().parse_move(sighting.text) {
                    Ok(mv) => {
                        process.rest();
                        self.running = Some((process, start_text, [record.moves(), &[mv]].concat()));
                        return Ok(mv);
                    }
                    Err(error) if sighting.is_certain => break illegal(&error, &line),
                    Err(_)
                        if sent
                            .as_ref()
                            .is_some_and(|sent| input::words(sent) == input::words(sighting.text)) => {}
                    Err(error) => suspect = Some(illegal(&error, &line)),
                }
            }
            if let Some(late) = gave_up {
                break suspect.unwrap_or(late);
            }
            last = line;
        };
        Err(process.condemn(fault))
    }
}
