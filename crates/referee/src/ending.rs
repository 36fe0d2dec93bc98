use catalog::Verdict;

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
