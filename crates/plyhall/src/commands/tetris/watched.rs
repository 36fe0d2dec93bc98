//! A computer player whose game is drawn, with its time and its log.

use std::sync::Arc;

use contest::{Conditions, Participant, TetrisPlayer, TimeControl, Transcript};
use search::Resources;
use storage::{LogFile, LogFolder};

use crate::logging::echoing_errors;

/// The computer player of games that are drawn.
#[derive(Clone, Copy)]
pub(crate) struct Watched<'a> {
    pub(crate) participant: &'a dyn Participant,
    /// The time that the user gave, if any.
    pub(crate) time: Option<TimeControl>,
    pub(crate) logs: Option<&'a LogFolder>,
    /// Whether a program's standard error is shown, for which the full screen has no room.
    pub(crate) shows_errors: bool,
}

/// Its player for one game.
pub(super) struct Seat {
    pub(super) player: TetrisPlayer,
    /// To be checked when the game ends.
    pub(super) log: Option<Arc<LogFile>>,
}

impl Watched<'_> {
    /// Seats it for the game with this number, from 1.
    pub(super) fn seat(self, number: u64, seed: u64) -> anyhow::Result<Seat> {
        let title = format!("game{number}-{}", self.participant.name());
        let log = self.logs.map(|logs| logs.open(&title)).transpose()?;
        let mut transcript = log.clone().map(|log| log as Arc<dyn Transcript>);
        if self.shows_errors {
            transcript = Some(echoing_errors(transcript));
        }
        let time = self.time.unwrap_or(TimeControl::DEFAULT);
        let conditions = Conditions { time: Some(time), transcript, ..Conditions::default() };
        let resources = Resources { uses_spare_time: self.time.is_some(), ..contest::equal_resources(seed) };
        let player = self.participant.tetris_player(resources)?;
        let player = conditions.seat(&[self.participant], vec![player]).remove(0);
        Ok(Seat { player, log })
    }
}
