/// Something that a program is marked on, from the shallowest to the deepest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    /// Its answers are legal moves in the right format.
    Legal,
    /// It answers in time.
    Time,
    /// It takes a win that is there at once.
    Finish,
    /// It avoids a loss that would come at once.
    Defence,
    /// It sees lines across the seam.
    Seam,
    /// It sees both diagonals.
    Diagonals,
    /// It moves the L game's neutral pieces.
    Neutral,
    /// It sees further than the next reply.
    Tactics,
    /// It clears rows at Tetris.
    Rows,
}

/// Each skill's key in files, its title, its weight where a rubric gives none, and what to check if it fails.
const SKILLS: [(Skill, &str, &str, f64, &str); 9] = [
    (Skill::Legal, "legal", "Legal output", 2.0, "Print a legal move, in the assignment's format."),
    (
        Skill::Time,
        "time",
        "Keeping time",
        1.0,
        "Watch the clock inside the search, above all on open or large boards.",
    ),
    (
        Skill::Finish,
        "finish",
        "Ending the game at once",
        1.0,
        "Test for the end of the game before evaluating, and check whose win it is.",
    ),
    (
        Skill::Defence,
        "defence",
        "Avoiding a loss at once",
        1.0,
        "Look at your move and every reply, and check who loses when the game ends.",
    ),
    (
        Skill::Seam,
        "seam",
        "Lines across the seam",
        1.0,
        "A line may leave the board on the right and go on from the left.",
    ),
    (
        Skill::Diagonals,
        "diagonals",
        "Diagonals",
        1.0,
        "Check both diagonals, the rising one and the falling one.",
    ),
    (
        Skill::Neutral,
        "neutral",
        "Moving a neutral piece",
        1.0,
        "After the L, a move may also shift one neutral piece.",
    ),
    (
        Skill::Tactics,
        "tactics",
        "Deeper tactics",
        2.0,
        "Search deeper: pruning and move ordering buy the time for it.",
    ),
    (Skill::Rows, "rows", "Rows cleared", 7.0, "Try every placement, and prefer a low stack without holes."),
];

impl Skill {
    pub(crate) fn all() -> [Self; SKILLS.len()] {
        SKILLS.map(|(skill, ..)| skill)
    }

    /// Its name in rubrics, CSV and JSON.
    pub fn key(self) -> &'static str {
        SKILLS[self as usize].1
    }

    pub(crate) fn title(self) -> &'static str {
        SKILLS[self as usize].2
    }

    pub(crate) fn usual_weight(self) -> f64 {
        SKILLS[self as usize].3
    }

    pub(crate) fn advice(self) -> &'static str {
        SKILLS[self as usize].4
    }
}
