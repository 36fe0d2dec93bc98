//! From the exam's score to the one that is handed back: lateness, and the instructor's overrides.

use input::to_hundredths;
use intake::{Adjustment, Lateness};
use marking::Report;

use crate::lateness::{Delay, LatePolicy};

/// A student's score, and how it came about.
#[derive(Clone, Debug)]
pub struct FinalMark {
    /// What is handed back.
    pub score: f64,
    /// What the program earned.
    pub exam_score: f64,
    /// How many days late it was, whether or not that cost anything.
    pub days_late: u64,
    /// The points that lateness cost.
    pub late_penalty: f64,
    /// The points that an override took off.
    pub deduction: f64,
    /// Each step in a sentence, for the student.
    pub remarks: Vec<String>,
}

fn days_in_words(days: u64) -> String {
    if days == 1 { "1 day".to_owned() } else { format!("{days} days") }
}

/// A delay as the start of a sentence. `None` for work that is on time.
pub(crate) fn delay_in_words(delay: Delay) -> Option<String> {
    match delay {
        Delay::OnTime => None,
        Delay::Days(days) => Some(format!("Late by {}", days_in_words(days))),
        Delay::Flagged => Some("Late, counted as 1 day".to_owned()),
    }
}

impl FinalMark {
    /// No step takes a score below zero, and a score that the instructor set bears no late penalty.
    pub(crate) fn new(report: &Report, lateness: Lateness, policy: &LatePolicy, own: &Adjustment) -> Self {
        let delay = policy.delay(lateness, own);
        let mut mark = Self {
            score: report.score,
            exam_score: report.score,
            days_late: delay.days(),
            late_penalty: 0.0,
            deduction: 0.0,
            remarks: Vec::new(),
        };
        if let Some(late) = delay_in_words(delay) {
            if own.excuses_lateness || own.score.is_some() {
                mark.remarks.push(format!("{late}: excused."));
            } else {
                mark.late_penalty = mark.take_off(report.out_of * policy.share_lost(delay));
                mark.remarks.push(match policy.limit_passed_by(delay) {
                    Some(most) => format!("{late}: nothing is earned after {}.", days_in_words(most)),
                    None if mark.late_penalty > 0.0 => format!("{late}: {} off.", mark.late_penalty),
                    None => format!("{late}."),
                });
            }
        }
        if let Some(score) = own.score {
            mark.score = score;
            mark.remarks.push(format!("The instructor set the score to {score}."));
        }
        if own.deduction != 0.0 {
            mark.deduction = mark.take_off(own.deduction);
            mark.remarks.push(format!("The instructor took {} off.", own.deduction));
        }
        if mark.score != mark.exam_score {
            mark.remarks.insert(0, format!("The program earned {}.", mark.exam_score));
        }
        mark.remarks.extend(own.message.iter().map(|message| format!("From the instructor: {message}")));
        mark
    }

    /// Takes off as many of `points` as are left, and returns that number.
    fn take_off(&mut self, points: f64) -> f64 {
        let taken = to_hundredths(points.min(self.score));
        self.score = to_hundredths(self.score - taken);
        taken
    }
}
