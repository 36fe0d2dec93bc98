use std::time::{Duration, Instant};

use catalog::{BuiltIn, Player};
use search::{Control, Limits, Report, Resources};

use crate::Record;

/// A computer player, as a PLAYER string names it.
#[derive(Clone, Debug)]
pub enum Entrant {
    /// One of Plyhall's own.
    BuiltIn(BuiltIn),
}

impl Entrant {
    /// Reads a PLAYER string.
    pub fn parse(text: &str) -> input::Result<Self> {
        BuiltIn::parse(text).map(Self::BuiltIn)
    }
}

impl std::fmt::Display for Entrant {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self::BuiltIn(player) = self;
        player.fmt(f)
    }
}

/// An [`Entrant`] seated at one game.
pub struct Contestant(Player);

impl Contestant {
    /// Seats a player.
    pub fn new(entrant: &Entrant, resources: Resources) -> Self {
        let Entrant::BuiltIn(player) = entrant;
        Self(Player::new(*player, resources))
    }

    /// Asks for a move in an unfinished game.
    pub fn choose(
        &mut self,
        record: &Record,
        time: Option<Duration>,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let limits = Limits { control: control.clone(), ..self.0.limits(time, Instant::now()) };
        self.0.choose(record.position(), &limits, progress)
    }
}
