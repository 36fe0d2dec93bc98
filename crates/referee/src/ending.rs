use catalog::Verdict;
use input::{BadInput, quoted};
use search::Side;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// By the game's own rules.
    Rules,
    /// A position came again too often.
    Repetition,
    /// It lasted too many plies.
    Length,
    /// A program made a move that the rules forbid.
    Illegal,
    /// A program's output held no move.
    Unreadable,
    /// A program did not answer in time.
    Timeout,
    /// A program ended without answering.
    Crash,
    /// A program took too much memory.
    Memory,
}

impl Reason {
    const NAMES: [(Self, &str); 8] = [
        (Self::Rules, "rules"),
        (Self::Repetition, "repetition"),
        (Self::Length, "length"),
        (Self::Illegal, "illegal"),
        (Self::Unreadable, "unreadable"),
        (Self::Timeout, "timeout"),
        (Self::Crash, "crash"),
        (Self::Memory, "memory"),
    ];

    /// Its word in files and in JSON.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// The reason with this word.
    pub fn named(word: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|&(reason, _)| reason)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Who won.
    pub verdict: Verdict,
    /// Why.
    pub reason: Reason,
}

impl Ending {
    /// Reads a ruling, such as `first wins by timeout`.
    pub fn parse(text: &str) -> input::Result<Self> {
        let spaced = input::words(&text.to_lowercase()).join(" ");
        let verdicts = [Verdict::Won(Side::First), Verdict::Won(Side::Second), Verdict::Drawn];
        let mut all = verdicts
            .into_iter()
            .flat_map(|verdict| Reason::NAMES.map(|(reason, _)| Self { verdict, reason }));
        all.find(|ending| ending.to_string() == spaced).ok_or_else(|| {
            BadInput::new(
                format!("{} is not a ruling", quoted(text)),
                "write one like `first wins by timeout`",
            )
        })
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let verdict = match self.verdict {
            Verdict::Won(side) => ["first wins", "second wins"][side.index()],
            Verdict::Drawn => "draw",
        };
        write!(f, "{verdict} by {}", self.reason.name())
    }
}

/// When a game that could go on for ever is called a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRules {
    /// When a position appears for this many times.
    pub repetitions: usize,
    /// After this many plies.
    pub max_plies: usize,
}

impl DrawRules {
    /// The largest value of either setting.
    pub const LARGEST: usize = 10_000;
}

impl Default for DrawRules {
    fn default() -> Self {
        Self { repetitions: 3, max_plies: 200 }
    }
}
