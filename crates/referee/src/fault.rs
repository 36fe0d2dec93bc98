use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::Reason;

const LONGEST_OFFENCE: usize = 1000;

/// What a program did to forfeit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// The kind of fault.
    pub reason: Reason,
    /// What went wrong, in the referee's words.
    pub detail: String,
    /// The output at fault, cut to 1,000 characters.
    pub output: String,
    /// The end of its standard error.
    pub stderr: String,
}

impl Fault {
    pub(crate) fn new(reason: Reason, detail: impl Into<String>, output: &str) -> Self {
        Self {
            reason,
            detail: detail.into(),
            output: output.chars().take(LONGEST_OFFENCE).collect(),
            stderr: String::new(),
        }
    }
}

/// One printable line: the detail, the output and the last line of standard error.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", input::printable(&self.detail))?;
        if !self.output.is_empty() {
            write!(f, "; it printed {}", input::quoted(&self.output))?;
        }
        let last = self.stderr.lines().rfind(|line| !line.trim().is_empty());
        last.map_or(Ok(()), |line| {
            write!(
                f,
                "; standard error ends: {}",
                input::printable(&line.chars().take(200).collect::<String>())
            )
        })
    }
}

/// Why a game was left unfinished, through no fault of its players. It is never scored.
#[derive(Debug, thiserror::Error)]
pub enum Abandoned {
    /// The referee was told to stop.
    #[error("interrupted")]
    Interrupted,
    /// The referee could not do its work.
    #[error("cannot run the program: {0}")]
    Machine(#[from] io::Error),
}

/// Why a player gave no move.
#[derive(Debug)]
pub enum Failure {
    /// It forfeits.
    Fault(Fault),
    /// It was not its fault.
    Abandoned(Abandoned),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Abandoned(error.into())
    }
}
