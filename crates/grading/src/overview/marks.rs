//! The spread of a class's marks, and the skills that it failed.

use std::collections::BTreeMap;

use catalog::Skill;
use input::to_hundredths;
use marking::Mark;
use maud::{Markup, html};

use super::Student;

const BARS: usize = 10;

/// How the class did at one skill.
#[derive(Debug)]
pub(super) struct SkillTally {
    skill: Skill,
    tested: usize,
    failed: usize,
    /// How many got each piece of advice.
    told: BTreeMap<String, usize>,
}

impl SkillTally {
    fn failed_percent(&self) -> usize {
        100 * self.failed / self.tested
    }
}

pub(super) fn tally(tallies: &mut Vec<SkillTally>, marks: &[Mark]) {
    for mark in marks {
        let known = tallies.iter().position(|tally| tally.skill.key == mark.skill.key);
        let index = known.unwrap_or_else(|| {
            tallies.push(SkillTally {
                skill: mark.skill.clone(),
                tested: 0,
                failed: 0,
                told: BTreeMap::new(),
            });
            tallies.len() - 1
        });
        let tally = &mut tallies[index];
        tally.tested += 1;
        if let Some(advice) = &mark.advice {
            tally.failed += 1;
            *tally.told.entry(advice.clone()).or_default() += 1;
        }
    }
}

/// How many scores fall in each tenth of the total. The last tenth takes full marks and more.
fn bar_counts(scores: &[f64], out_of: f64) -> [usize; BARS] {
    let mut counts = [0; BARS];
    for score in scores {
        let bar = (score * BARS as f64 / out_of) as usize;
        counts[bar.min(BARS - 1)] += 1;
    }
    counts
}

fn histogram(scores: &[f64], out_of: f64) -> Markup {
    let counts = bar_counts(scores, out_of);
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let edge = |bar: usize| to_hundredths(out_of * bar as f64 / BARS as f64);
    html! {
        ol .histogram aria-label="Students by score" {
            @for (bar, count) in counts.into_iter().enumerate() {
                li {
                    @if count > 0 { (count) }
                    div style={ "height:" (9.0 * count as f64 / tallest as f64) "rem" } {}
                    small { (edge(bar)) "+" }
                }
            }
        }
    }
}

pub(super) fn spread(students: &[Student], out_of: f64) -> Markup {
    let marked = students.iter().filter(|student| !student.is_in_doubt);
    let mut scores: Vec<f64> = marked.map(|student| student.mark.score).collect();
    scores.sort_by(f64::total_cmp);
    let count = scores.len();
    if count == 0 {
        return html! { p { "Nobody was marked." } };
    }
    let figures = [
        ("Students", count as f64),
        ("Lowest", scores[0]),
        ("Median", scores[(count - 1) / 2].midpoint(scores[count / 2])),
        ("Mean", scores.iter().sum::<f64>() / count as f64),
        ("Highest", scores[count - 1]),
        ("Out of", out_of),
    ];
    html! {
        dl .figures { @for (label, figure) in figures { div { dt { (label) } dd { (to_hundredths(figure)) } } } }
        (histogram(&scores, out_of))
    }
}

pub(super) fn skills(tallies: &[SkillTally]) -> Markup {
    if tallies.is_empty() {
        return html! { p { "No program made a move." } };
    }
    let mut worst_first: Vec<&SkillTally> = tallies.iter().collect();
    worst_first.sort_by_key(|tally| std::cmp::Reverse(tally.failed_percent()));
    html! {
        p .quiet { "Among the students whose programs made a move." }
        table .skills {
            tr { th { "Skill" } th colspan="2" { "Failed by" } th { "What they are told" } }
            @for tally in worst_first {
                tr {
                    td { (tally.skill.title) }
                    td { (tally.failed) " of " (tally.tested) }
                    td { div .meter { div style={ "width:" (tally.failed_percent()) "%" } {} } }
                    td .quiet {
                        @for (advice, count) in &tally.told {
                            div { (advice) @if tally.told.len() > 1 { " (" (count) ")" } }
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_starts_at_its_label_and_the_last_takes_extra_credit() {
        assert_eq!(bar_counts(&[0.0, 1.99, 2.0, 14.0, 20.0, 25.0], 20.0), [2, 1, 0, 0, 0, 0, 0, 1, 0, 2]);
    }
}
