//! A computer player seated at a game of Tetris.

use std::{sync::Arc, time::Duration};

use search::Control;
use tetris::{Belief, Command, Game, Player, Strategy, Tally, View};

use crate::{Abandoned, Failure, Fault, Reason, protocols::JsonLines, sandbox::Sandbox};

enum Mind {
    BuiltIn(Player),
    Program(Box<JsonLines>),
}

/// A Tetris player for one game. Dropping it ends its processes.
pub struct Stacker(Mind);

/// How one player did on one deal. A program that fails keeps the rows that it had.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Run {
    /// The rows and pieces.
    pub tally: Tally,
    /// What the program did, if that ended the game.
    pub fault: Option<Fault>,
}

impl Run {
    /// Why the game ended: by the rules, by its length, or by a fault.
    pub fn reason(&self) -> Reason {
        self.fault
            .as_ref()
            .map_or(if self.tally.topped_out { Reason::Rules } else { Reason::Length }, |fault| fault.reason)
    }
}

impl Stacker {
    /// Seats one of Plyhall's own players. [`Arena::seat_at_tetris`](crate::Arena::seat_at_tetris) seats any.
    pub fn built_in(strategy: Strategy) -> Self {
        Self(Mind::BuiltIn(Player::new(strategy)))
    }

    pub(crate) fn program(sandbox: Arc<Sandbox>) -> Self {
        Self(Mind::Program(Box::new(JsonLines::new(sandbox))))
    }

    /// Asks for the commands for a piece that has just entered. Only a program needs the time limit.
    pub fn commands(
        &mut self,
        view: &View,
        time: Duration,
        control: &Control,
    ) -> Result<Vec<Command>, Failure> {
        match &mut self.0 {
            Mind::BuiltIn(player) => Ok(player.commands(view)),
            Mind::Program(program) => program.commands(view, time, control),
        }
    }

    /// Its estimate of the deal, if it shows one.
    pub fn belief(&self) -> Option<Belief> {
        if let Mind::BuiltIn(player) = &self.0 { player.belief() } else { None }
    }

    /// Plays until the game is over or `control` is stopped, telling `progress` of new pieces.
    pub fn play(
        mut self,
        mut game: Game,
        time: Duration,
        control: &Control,
        progress: &dyn Fn(u64),
    ) -> Result<Run, Abandoned> {
        let mut fault = None;
        while let Some(view) = game.view().filter(|_| fault.is_none() && !control.is_stopped()) {
            let before = game.tally().pieces;
            match &mut self.0 {
                Mind::BuiltIn(player) => game.run(player, 64),
                Mind::Program(program) => match program.commands(&view, time, control) {
                    Ok(commands) => game.play(&commands),
                    Err(Failure::Fault(found)) => fault = Some(found),
                    Err(Failure::Abandoned(Abandoned::Interrupted)) => {}
                    Err(Failure::Abandoned(why)) => return Err(why),
                },
            }
            progress(game.tally().pieces - before);
        }
        Ok(Run { tally: game.tally(), fault })
    }
}
