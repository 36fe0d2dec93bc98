//! A program's marks and mistakes, and how they read as text.

use std::fmt;

use catalog::Skill;
use contest::{Fault, Reason};
use search::Outcome;
use serde::Serialize;

use crate::{
    answer::Answer,
    command::Command,
    deal::{Baseline, Deal},
    edition::Edition,
    exam::Exam,
    lone_answer::LoneAnswer,
    mistake::Mistake,
    rubric::Rubric,
    second::Reach,
};

/// A skill is passed with this share of its marks.
pub(crate) const PASSING_SHARE: f64 = 0.9;
/// How many mistakes plain text shows.
const LISTED_MISTAKES: usize = 5;

/// How a program did at one skill.
#[derive(Clone, Debug)]
pub struct Mark {
    /// The skill.
    pub skill: Skill,
    /// How often it was tested.
    pub asked: usize,
    /// How often the program was right.
    pub right: usize,
    /// The share of the skill's points that it earned, from 0 to 1.
    pub share: f64,
    /// The points earned.
    pub points: f64,
    /// The points for a perfect program.
    pub out_of: f64,
    /// The standard error of the points. The first exam gives none.
    pub error: Option<f64>,
    /// What the student is told, if the skill was failed.
    pub advice: Option<String>,
}

impl Mark {
    /// Whether it earned enough of the points to need no advice.
    pub fn is_passed(&self) -> bool {
        self.advice.is_none()
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tally = format!("{}/{}", self.right, self.asked);
        let verdict = if self.is_passed() { "passed" } else { "FAILED" };
        write!(f, "{:24}{tally:>10}  {verdict}  {:6.2} of {:.2}", self.skill.title, self.points, self.out_of)
    }
}

/// How the solved positions, or the deals, were answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// How many there were.
    pub positions: usize,
    /// Those answered without a fault.
    pub legal: usize,
    /// Those not answered late.
    pub in_time: usize,
    /// Those answered rightly.
    pub optimal: usize,
}

impl Counts {
    pub(crate) fn add(&mut self, fault: Option<&Fault>, is_right: bool) {
        let is_in_time = fault.is_none_or(|fault| fault.reason != Reason::Timeout);
        self.positions += 1;
        self.legal += usize::from(fault.is_none());
        self.in_time += usize::from(is_in_time);
        self.optimal += usize::from(is_right);
    }
}

/// How a program did in one game against a level.
#[derive(Clone, Debug)]
pub(crate) struct PlayedGame {
    /// Its place among the exam's games, from 1.
    pub(crate) number: usize,
    pub(crate) level: usize,
    /// The name of the program's side.
    pub(crate) side: String,
    pub(crate) result: Outcome,
    pub(crate) is_forfeited: bool,
    /// The command line that plays it again, if there is one and it is not withheld.
    pub(crate) command: Option<Command>,
}

impl fmt::Display for PlayedGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { number, level, side, result, .. } = self;
        let how = if self.is_forfeited { " by a fault" } else { "" };
        write!(f, "Game {number}, as {side} against level {level}: a {result}{how}")
    }
}

/// How a program did at one game of Tetris.
#[derive(Clone, Debug)]
pub(crate) struct PlayedDeal {
    /// Its place in the exam, from 1.
    pub(crate) number: usize,
    /// `None` if it is withheld.
    pub(crate) seed: Option<u64>,
    pub(crate) baselines: Vec<Baseline>,
    pub(crate) rows: u64,
    pub(crate) fault: Option<Fault>,
    /// The command line that plays it again, unless it is withheld.
    pub(crate) command: Option<Command>,
}

impl PlayedDeal {
    pub(crate) fn new(exam: &Exam, number: usize, deal: &Deal, answer: &Answer) -> Self {
        Self {
            number,
            seed: Some(deal.seed),
            baselines: deal.baselines.clone(),
            rows: answer.tally.unwrap_or_default().rows,
            fault: answer.fault.clone(),
            command: Some(Command::for_game(exam, deal.seed)),
        }
    }

    pub(crate) fn name(&self) -> String {
        match self.seed {
            Some(seed) => format!("Seed {seed}"),
            None => format!("Deal {}", self.number),
        }
    }
}

impl fmt::Display for PlayedDeal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let baselines = self.baselines.iter();
        let published: Vec<String> =
            baselines.map(|baseline| format!("{} {}", baseline.controller, baseline.rows)).collect();
        write!(f, "{}: {} rows ({})", self.name(), self.rows, published.join(", "))?;
        if let Some(fault) = &self.fault {
            write!(f, "; {}: {fault}", fault.reason)?;
        }
        Ok(())
    }
}

/// One program's result.
#[derive(Clone, Debug)]
pub struct Report {
    /// The GAME string.
    pub game: String,
    /// Which exam it was.
    pub edition: Edition,
    /// The exam's seed, unless it is withheld.
    pub seed: Option<u64>,
    /// How the solved positions, or the deals, were answered.
    pub counts: Counts,
    /// The skills that were tested, from the shallowest.
    pub marks: Vec<Mark>,
    /// The points earned.
    pub score: f64,
    /// The points for a perfect program.
    pub out_of: f64,
    /// The standard error of what the exam gave: about how far that would move with another seed.
    pub error: Option<f64>,
    /// How deep the program seems to search, if enough of its moves show it.
    pub reach: Option<Reach>,
    /// Why the mark is less sure than it should be.
    pub caution: Option<String>,
    /// Why it earned nothing, if it never made a move.
    pub reason: Option<String>,
    /// What the instructor has to say of the score, such as a penalty.
    pub remarks: Vec<String>,
    pub(crate) mistakes: Vec<Mistake>,
    /// Faults in positions that are too open to solve.
    pub(crate) lapses: Vec<Mistake>,
    pub(crate) deals: Vec<PlayedDeal>,
    pub(crate) games: Vec<PlayedGame>,
    pub(crate) lone_answer: Option<LoneAnswer>,
    pub(crate) search: Option<checking::Report>,
}

impl Report {
    /// A report with nothing marked yet.
    pub(crate) fn blank(exam: &Exam, rubric: &Rubric) -> Self {
        Self {
            game: exam.game().to_string(),
            edition: exam.scope().edition,
            seed: Some(exam.scope().seed),
            counts: Counts::default(),
            marks: Vec::new(),
            score: 0.0,
            out_of: rubric.total(),
            error: None,
            reach: None,
            caution: None,
            reason: None,
            remarks: Vec::new(),
            mistakes: Vec::new(),
            lapses: Vec::new(),
            deals: Vec::new(),
            games: Vec::new(),
            lone_answer: None,
            search: None,
        }
    }

    /// What the mark means and how sure it is, a sentence at a time.
    pub(crate) fn meaning(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.lone_answer.as_ref().map(ToString::to_string));
        sentences.extend(self.reach.map(|reach| format!("It {reach}.")));
        if let Some(error) = self.error {
            sentences.push(format!(
                "The standard error is {error:.1} points: another seed would move the mark by about that."
            ));
        }
        sentences.extend(self.caution.clone());
        sentences
    }

    /// The points earned at a skill, if the program was tested on it.
    pub fn points_at(&self, skill: &Skill) -> Option<f64> {
        let mark = self.marks.iter().find(|mark| mark.skill.key == skill.key)?;
        Some(mark.points)
    }

    /// Every mistake and lapse at one skill.
    pub(crate) fn mistakes_at(&self, skill: &Skill) -> impl Iterator<Item = &Mistake> {
        self.mistakes.iter().chain(&self.lapses).filter(|mistake| mistake.skill.key == skill.key)
    }
}

/// The first mistake at each skill, then the marks.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let first_mistakes = self.marks.iter().filter_map(|mark| self.mistakes_at(&mark.skill).next());
        let mut unlisted = self.mistakes.len() + self.lapses.len();
        for mistake in first_mistakes.take(LISTED_MISTAKES) {
            writeln!(f, "{mistake}")?;
            unlisted -= 1;
        }
        if unlisted > 0 {
            writeln!(f, "{unlisted} more like these; --html or --json shows them all.\n")?;
        }
        if let Some(search) = self.failed_search() {
            writeln!(f, "{search}\n")?;
        }
        for deal in &self.deals {
            writeln!(f, "{deal}")?;
        }
        for game in &self.games {
            writeln!(f, "{game}")?;
        }
        // A program that never moved has one thing wrong with it, and one position shows no cause.
        let gives_advice =
            self.edition == Edition::Second && self.reason.is_none() && self.lone_answer.is_none();
        for mark in &self.marks {
            writeln!(f, "{mark}")?;
            if let Some(advice) = mark.advice.as_ref().filter(|_| gives_advice) {
                writeln!(f, "  {}", input::printable(advice))?;
            }
        }
        for sentence in self.meaning() {
            writeln!(f, "{sentence}")?;
        }
        if let Some(reason) = &self.reason {
            writeln!(f, "No marks: {}", input::printable(reason))?;
        }
        write!(f, "Score: {} of {}", self.score, self.out_of)
    }
}
