//! The running account of one program's answers to the first exam, and the points that it comes to.

use std::collections::HashMap;

use catalog::Skill;
use contest::{Fault, Reason};
use input::to_hundredths;

use crate::{
    exam::Exam,
    mistake::Mistake,
    report::{Counts, Mark, PASSING_SHARE, PlayedDeal, Report},
    rubric::Rubric,
    skills,
};

/// A skill's two parts count equally, so that a few open boards are not lost among many endings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Main,
    OpenBoards,
}

/// What each test of one skill earned, from 0 to 1.
#[derive(Default)]
struct Shares {
    main: Vec<f64>,
    open_boards: Vec<f64>,
}

impl Shares {
    fn asked(&self) -> usize {
        self.main.len() + self.open_boards.len()
    }

    fn right(&self) -> usize {
        self.main.iter().chain(&self.open_boards).filter(|&&share| share == 1.0).count()
    }

    fn overall(&self) -> f64 {
        let parts: Vec<f64> = [mean(&self.main), mean(&self.open_boards)].into_iter().flatten().collect();
        mean(&parts).unwrap_or(0.0)
    }
}

fn mean(numbers: &[f64]) -> Option<f64> {
    if numbers.is_empty() {
        return None;
    }
    Some(numbers.iter().sum::<f64>() / numbers.len() as f64)
}

/// A late answer says nothing of legality, and an illegal one nothing of time.
pub(crate) fn skill_at_fault(fault: &Fault) -> Skill {
    if fault.reason == Reason::Timeout { skills::time() } else { skills::legal() }
}

#[derive(Default)]
pub(crate) struct Sheet {
    /// By the skills' keys.
    shares: HashMap<String, Shares>,
    pub(crate) counts: Counts,
    pub(crate) first_fault: Option<String>,
    pub(crate) has_moved: bool,
    pub(crate) mistakes: Vec<Mistake>,
    pub(crate) lapses: Vec<Mistake>,
    pub(crate) deals: Vec<PlayedDeal>,
}

impl Sheet {
    pub(crate) fn note(&mut self, skill: Skill, part: Part, share: f64) {
        let shares = self.shares.entry(skill.key).or_default();
        match part {
            Part::Main => shares.main.push(share),
            Part::OpenBoards => shares.open_boards.push(share),
        }
    }

    /// Notes whether an answer was legal and in time.
    pub(crate) fn note_conduct(&mut self, fault: Option<&Fault>, part: Part) {
        let Some(fault) = fault else {
            self.note(skills::legal(), part, 1.0);
            self.note(skills::time(), part, 1.0);
            return;
        };
        self.note(skill_at_fault(fault), part, 0.0);
        if self.first_fault.is_none() {
            self.first_fault = Some(format!("{}: {fault}", fault.reason));
        }
    }

    /// Shares the rubric's total between the skills that were tested.
    pub(crate) fn into_report(mut self, exam: &Exam, rubric: &Rubric) -> Report {
        let mut tested = exam.skills();
        // A skill that whole games never called for is left out, unless the program never played.
        if self.has_moved {
            tested.retain(|skill| self.shares.contains_key(&skill.key) || skill.key == skills::search().key);
        }
        let mut marks = Vec::new();
        let mut score = 0.0;
        for skill in &tested {
            let out_of = rubric.points_for(skill, &tested);
            let shares = self.shares.remove(&skill.key).unwrap_or_default();
            let share = shares.overall();
            score += out_of * share;
            marks.push(Mark {
                skill: skill.clone(),
                asked: shares.asked(),
                right: shares.right(),
                share,
                points: to_hundredths(out_of * share),
                out_of: to_hundredths(out_of),
                error: None,
                advice: (share < PASSING_SHARE).then(|| skill.advice.clone()),
            });
        }
        Report {
            counts: self.counts,
            marks,
            score: to_hundredths(score),
            reason: if self.has_moved { None } else { self.first_fault },
            mistakes: self.mistakes,
            lapses: self.lapses,
            deals: self.deals,
            ..Report::blank(exam, rubric)
        }
    }
}
