//! How long a player may think: so long for each move, or on a clock for the whole game.

use std::{fmt, time::Duration};

use catalog::Position;
use input::{BadInput, quoted};
use serde::{Deserialize, Serialize};

/// A clock is spent as if the game had so many more moves for its player.
const MOVES_TO_PLAN_FOR: u32 = 25;
/// Even a player whose clock has run down is given the time to name a move.
const SHORTEST_SHARE: Duration = Duration::from_millis(1);

/// A player's time. It is written `0.5` for each move, or `60+0.5` for a clock with an increment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum TimeControl {
    /// The same time for each move.
    PerMove(Duration),
    /// A clock, as it stands before the first move.
    Clock(Clock),
}

/// A player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time that it may still use.
    pub left: Duration,
    /// What it gains after each move.
    pub increment: Duration,
}

impl Clock {
    /// A sensible time for one move, for a player that does not manage a clock itself.
    pub fn share(self) -> Duration {
        self.share_among(MOVES_TO_PLAN_FOR)
    }

    /// The time that one of Plyhall's own players takes, which knows where its game needs thought.
    pub fn share_in(self, position: &Position) -> Duration {
        self.share_among(position.hard_moves_left().unwrap_or(MOVES_TO_PLAN_FOR))
    }

    fn share_among(self, moves: u32) -> Duration {
        (self.left / moves.max(1) + self.increment).min(self.left / 2).max(SHORTEST_SHARE)
    }

    /// The clock after a move that took `used`.
    #[must_use]
    pub fn after_move(self, used: Duration) -> Self {
        Self { left: self.left.saturating_sub(used) + self.increment, ..self }
    }
}

impl TimeControl {
    /// A second for each move.
    pub const DEFAULT: Self = Self::PerMove(Duration::from_secs(1));

    /// Reads `SECONDS` or `SECONDS+INCREMENT`.
    pub fn parse(text: &str) -> input::Result<Self> {
        // A number such as 1e+2 holds a plus too.
        let as_seconds = input::seconds(text);
        let Some((left, increment)) = text.split_once('+').filter(|_| as_seconds.is_err()) else {
            return as_seconds.map(Self::PerMove);
        };
        let refuse = |error: BadInput| {
            BadInput::new(
                format!("in the clock {}, {}", quoted(text), error.cause()),
                "write it as in 60+0.5",
            )
        };
        let is_zero = input::tidy(increment).parse() == Ok(0.0);
        Ok(Self::Clock(Clock {
            left: input::seconds(left).map_err(refuse)?,
            increment: if is_zero { Duration::ZERO } else { input::seconds(increment).map_err(refuse)? },
        }))
    }

    /// The clock, if it is one.
    pub fn clock(self) -> Option<Clock> {
        match self {
            Self::PerMove(_) => None,
            Self::Clock(clock) => Some(clock),
        }
    }

    /// The time for the next move.
    pub fn share(self) -> Duration {
        match self {
            Self::PerMove(time) => time,
            Self::Clock(clock) => clock.share(),
        }
    }
}

impl From<Duration> for TimeControl {
    fn from(time: Duration) -> Self {
        Self::PerMove(time)
    }
}

/// What [`TimeControl::parse`] reads back.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PerMove(time) => write!(f, "{}", time.as_secs_f64()),
            Self::Clock(clock) => write!(f, "{}+{}", clock.left.as_secs_f64(), clock.increment.as_secs_f64()),
        }
    }
}

impl From<TimeControl> for String {
    fn from(time: TimeControl) -> Self {
        time.to_string()
    }
}

impl TryFrom<String> for TimeControl {
    type Error = BadInput;

    fn try_from(text: String) -> input::Result<Self> {
        Self::parse(&text)
    }
}
