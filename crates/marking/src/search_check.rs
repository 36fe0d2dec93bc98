//! `plyhall check` as part of an exam: whose command is run, and the points that its report earns.
//!
//! It follows the tasks without being one of them, so it can be added to stored answers or dropped.

use catalog::Skill;
use contest::{Fault, Reason};
use input::to_hundredths;
use serde::{Deserialize, Serialize};

use crate::{answer::Answer, exam::Exam, report::Report, skills};

/// Minimax and alpha-beta earn half of the points each.
const ALGORITHMS: usize = 2;
/// The usual weight, as a part of all the others'. That makes it a fifth of the total.
const WEIGHT_BESIDE_OTHERS: f64 = 0.25;

/// The command that answers the trees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckCommand {
    /// As the instructor gave it.
    pub words: Vec<String>,
    /// The PLAYER's command, as the instructor gave it.
    pub player_words: Vec<String>,
}

impl CheckCommand {
    /// The command for a student whose player runs as `own_player`. Where it starts as the PLAYER does,
    /// it follows the student's interpreter and file.
    pub fn words_for(&self, own_player: &[String]) -> Vec<String> {
        let shared =
            self.words.iter().zip(&self.player_words).take_while(|(one, other)| one == other).count();
        let own_start = match own_player.strip_suffix(&self.player_words[shared..]) {
            _ if shared == 0 => &[],
            Some(start) => start,
            None if own_player.len() == self.player_words.len() => &own_player[..shared],
            None => &self.words[..shared],
        };
        [own_start, &self.words[shared..]].concat()
    }
}

/// What came of the check, in the form that is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckedSearch {
    /// The words that were run.
    pub command: Vec<String>,
    /// `None` if they could not start.
    pub report: Option<checking::Report>,
}

impl Answer {
    /// The answer to the check. It has a fault if the program could not start or stopped replying.
    pub fn to_check(command: Vec<String>, outcome: input::Result<checking::Report>) -> Self {
        let problem = match &outcome {
            Ok(report) => report.no_reply().map(|why| why.problem.clone()),
            Err(error) => Some(format!("it cannot start: {}", error.cause())),
        };
        Self {
            fault: problem.map(|problem| Fault::new(Reason::Crash, problem, "")),
            search: Some(Box::new(CheckedSearch { command, report: outcome.ok() })),
            ..Self::default()
        }
    }
}

impl Exam {
    /// The index of the check's answer, if there is one to get. Whoever runs programs must ask for it.
    pub fn check_index(&self) -> Option<usize> {
        self.scope().check.as_ref().map(|_| self.tasks().len())
    }

    /// The seed of the check's trees, which does not give the exam's away.
    pub fn check_seed(&self) -> u64 {
        crate::seeding::check_seed(self.scope().seed)
    }

    pub(crate) fn search_skill(&self, others: &[Skill]) -> Option<Skill> {
        let weight = WEIGHT_BESIDE_OTHERS * others.iter().map(|skill| skill.weight).sum::<f64>();
        self.check_index().map(|_| Skill { weight, ..skills::search() })
    }
}

impl Report {
    /// Fills in the mark for the search. A program that never moved earns nothing here either.
    pub(crate) fn mark_search(&mut self, answer: &Answer) {
        let key = skills::search().key;
        let mark = self.marks.iter_mut().find(|mark| mark.skill.key == key);
        let Some(mark) = mark.filter(|_| self.reason.is_none()) else { return };
        let report = answer.search.as_ref().and_then(|search| search.report.clone());

        mark.asked = ALGORITHMS;
        mark.right = report.as_ref().map_or(0, checking::Report::right_algorithms);
        mark.share = mark.right as f64 / ALGORITHMS as f64;
        mark.points = to_hundredths(mark.out_of * mark.share);
        mark.error = None;
        mark.advice = match (&answer.fault, report.as_ref().and_then(checking::Report::diagnosis)) {
            _ if mark.right == ALGORITHMS => None,
            (Some(fault), _) => Some(format!("The check got no answer: {}.", fault.detail)),
            (None, Some(name)) => Some(format!("Its diagnosis is `{name}`. {}", mark.skill.advice)),
            (None, None) => Some(mark.skill.advice.clone()),
        };
        self.score = to_hundredths(self.score + mark.points).min(self.out_of);
        self.search = report;
    }

    /// The check's report, if there is something to learn from it.
    pub(crate) fn failed_search(&self) -> Option<&checking::Report> {
        self.search.as_ref().filter(|report| !report.has_passed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_follows_a_students_own_player() {
        let words = |text: &str| text.split(' ').map(str::to_owned).collect::<Vec<_>>();
        for (check, player, own_player, expected) in [
            ("python3 bot.py", "python3 bot.py", "python2 My.py", "python2 My.py"),
            ("python3 bot.py --trees", "python3 bot.py", "python3 -u My.py", "python3 -u My.py --trees"),
            ("java Bot", "java Bot {side}", "java -cp . ai.Bot {side}", "java -cp . ai.Bot"),
            ("python3 trees.py", "python3 bot.py", "python2 My.py", "python2 trees.py"),
            ("python3 trees.py", "python3 bot.py", "java -jar bot.jar", "python3 trees.py"),
            ("./trees", "./bot", "sh run.sh ./bot", "./trees"),
        ] {
            let command = CheckCommand { words: words(check), player_words: words(player) };
            assert_eq!(command.words_for(&words(own_player)), words(expected));
        }
    }
}
