//! `call:` starts the program for each move, and takes the last line that it prints in time.

use search::Move;

use super::{Driver, Turn, illegal, move_finder};
use crate::{
    Failure, Fault, Reason,
    process::{Heard, Process, explain},
    warden::Exit,
};

pub(super) struct Call;

impl Driver for Call {
    fn choose(&mut self, turn: &Turn) -> Result<Move, Failure> {
        let position = turn.record.position();
        // Whole seconds have no decimal point, since programs read them with `int`.
        let arguments = [position.call_arguments(), vec![turn.time.as_secs_f64().to_string()]].concat();
        let mut process = Process::start(&turn.sandbox.orders(turn.scratch, str::to_owned, arguments))?;
        process.close_input();
        let (deadline, mut last) = (turn.deadline(), String::new());
        let overran = loop {
            match process.listen(deadline, turn.control)? {
                Heard::Line(line) => last = line,
                Heard::End => break false,
                Heard::Late => break true,
            }
        };
        let report = process.finish()?;
        let as_move =
            || move_finder::find(&last, position, None).map(|sighting| position.parse_move(sighting.text));
        let fault = match position.call_answer(&last).or_else(as_move) {
            _ if overran && turn.sandbox.rules.overrun_forfeits => turn.too_late(&last),
            Some(Ok(mv)) if !matches!(report.exit, Exit::OverLimit(_)) => return Ok(mv),
            Some(Err(error)) => illegal(&error, &last),
            _ if overran => turn.too_late(&last),
            _ if last.is_empty() => Fault::new(Reason::Unreadable, "it printed nothing", ""),
            _ => Fault::new(Reason::Unreadable, "its last line is not an answer", &last),
        };
        Err(explain(fault, report).into())
    }
}
