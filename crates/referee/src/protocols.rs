//! The ways to drive an outside program.

mod call;
mod json;
mod move_finder;
mod talk;
mod ugi;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use search::{Control, Move};

use crate::{
    Failure, Fault, Reason, Record,
    entrant::Protocol,
    sandbox::{Sandbox, Scratch},
};

pub(crate) use json::JsonLines;

/// One request for a move.
pub(crate) struct Turn<'a> {
    pub(crate) record: &'a Record,
    pub(crate) time: Duration,
    pub(crate) control: &'a Control,
    sandbox: &'a Sandbox,
    scratch: &'a Scratch,
}

impl Turn<'_> {
    /// When an answer that is asked for now becomes late.
    fn deadline(&self) -> Instant {
        Instant::now() + self.time + self.sandbox.rules.margin
    }

    fn too_late(&self, output: &str) -> Fault {
        Fault::new(Reason::Timeout, format!("it gave no move within {} s", self.time.as_secs_f64()), output)
    }
}

fn ended_early(output: &str) -> Fault {
    Fault::new(Reason::Crash, "it ended without giving a move", output)
}

fn illegal(error: &input::BadInput, output: &str) -> Fault {
    Fault::new(Reason::Illegal, error.cause(), output)
}

trait Driver: Send {
    fn choose(&mut self, turn: &Turn) -> Result<Move, Failure>;
}

/// An outside program in one game.
pub(crate) struct Outsider {
    sandbox: Arc<Sandbox>,
    /// The driver comes first, so that its process ends before its scratch space goes.
    running: Option<(Box<dyn Driver>, Scratch)>,
}

impl Outsider {
    pub(crate) fn new(sandbox: Arc<Sandbox>) -> Self {
        Self { sandbox, running: None }
    }

    pub(crate) fn choose(
        &mut self,
        record: &Record,
        time: Duration,
        control: &Control,
    ) -> Result<Move, Failure> {
        let (driver, scratch) = match &mut self.running {
            Some(running) => running,
            None => {
                let driver: Box<dyn Driver> = match self.sandbox.program.protocol {
                    Protocol::Call => Box::new(call::Call),
                    Protocol::Talk => Box::new(talk::Talk::default()),
                    Protocol::Ugi => Box::new(ugi::Ugi::default()),
                    Protocol::Json | Protocol::Course => {
                        unreachable!("entrants are read for the game that they play")
                    }
                };
                self.running.insert((driver, self.sandbox.new_scratch()?))
            }
        };
        let answer = driver.choose(&Turn { record, time, control, sandbox: &self.sandbox, scratch });
        if answer.is_err() {
            self.running = None;
        }
        answer
    }
}
