//! The instructor's one page about a class. It is one file without scripts, and the templates escape all text.

mod by_hand;
mod copies;
mod marks;

use std::collections::HashMap;

use intake::LeftOut;
use maud::{Markup, html};

use self::marks::SkillTally;
use crate::{final_mark::FinalMark, graded::Graded, similar::Comparison};

/// A longer list is folded away until it is asked for.
const LONGEST_OPEN_LIST: usize = 12;

/// Why a student's work wants a look, from the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FlagKind {
    /// An earlier run had a submission of theirs, and this one has none.
    Gone,
    /// The mark is not that of the last run.
    Changed,
    /// The program may run Plyhall itself.
    Suspicion,
    /// It is not certain whose work it is.
    Doubt,
    /// It came late, but an earlier attempt did not.
    Attempt,
    /// It came late.
    Late,
    /// The instructor's overrides changed its mark, or how it ran.
    Override,
    /// Anything else about how it was read or run.
    Note,
}

/// Something about a student's work to look at by hand.
#[derive(Clone, Debug)]
pub struct Flag {
    /// What sort of thing it is.
    pub kind: FlagKind,
    /// What was found.
    pub text: String,
}

/// What is kept of a [`Graded`], whose report may be large.
#[derive(Debug)]
struct Student {
    name: String,
    page: String,
    mark: FinalMark,
    /// Whether their score is no mark, since a submission may be theirs.
    is_in_doubt: bool,
    /// Why the exam gave nothing, if the program never moved.
    reason: Option<String>,
    flags: Vec<Flag>,
}

impl Student {
    fn link(&self) -> Markup {
        html! { a href={ "./" (self.page) } { (input::printable(&self.name)) } }
    }
}

/// A class's results, gathered one student at a time.
#[derive(Debug, Default)]
pub struct Overview {
    game: String,
    out_of: f64,
    students: Vec<Student>,
    skills: Vec<SkillTally>,
}

/// A heading with a count, over a list that is open if it is short.
fn fold(title: &str, count: usize, list: Markup) -> Markup {
    html! {
        details open[count <= LONGEST_OPEN_LIST] {
            summary { (title) " " span .count { (count) } }
            (list)
        }
    }
}

impl Overview {
    /// Adds a student. They are listed in the order that they are added.
    pub fn add(&mut self, graded: &Graded) {
        let report = &graded.report;
        self.game.clone_from(&report.game);
        self.out_of = report.out_of;
        // A program that never moved fails every skill for one cause, which the zeros tell.
        if report.reason.is_none() {
            marks::tally(&mut self.skills, &report.marks);
        }
        self.students.push(Student {
            name: graded.name.clone(),
            page: graded.page.clone(),
            mark: graded.mark.clone(),
            is_in_doubt: graded.is_in_doubt,
            reason: report.reason.clone(),
            flags: graded.flags.clone(),
        });
    }

    /// The contents of `overview.html`.
    pub fn page(&self, comparison: &Comparison, left_out: &[LeftOut]) -> String {
        let by_name: HashMap<&str, &Student> =
            self.students.iter().map(|student| (student.name.as_str(), student)).collect();
        let body = html! {
            h1 { "The class at " (self.game) }
            p .quiet { "For the instructor: this page names students and shows their code." }
            nav {
                a href="#marks" { "Marks" }
                a href="#skills" { "Skills" }
                a href="#zeros" { "Zeros" }
                a href="#oddities" { "To look at by hand" }
                a href="#similar" { "Shared code" }
                a href="#everyone" { "Everyone" }
            }
            h2 #marks { "Marks" }
            (marks::spread(&self.students, self.out_of))
            h2 #skills { "Skills" }
            (marks::skills(&self.skills))
            h2 #zeros { "Zeros" }
            (by_hand::zeros(&self.students))
            h2 #oddities { "To look at by hand" }
            (by_hand::oddities(&self.students, left_out))
            h2 #similar { "Shared code" }
            (copies::section(comparison, &by_name))
            h2 #everyone { "Everyone" }
            ul .everyone {
                @for student in &self.students {
                    li {
                        (student.link())
                        span { @if student.is_in_doubt { "in doubt" } @else { (student.mark.score) } }
                    }
                }
            }
        };
        checking::inert_page(
            &format!("The class at {}", self.game),
            &[include_str!("overview/overview.css")],
            body,
        )
    }
}
