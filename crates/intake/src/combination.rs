//! One mark for each student, from several gradings and tournaments.

mod extra_credit;
mod marks_file;

pub use extra_credit::ExtraCredit;

use input::to_hundredths;

use crate::{Authors, LeftOut, Person, Roster};

/// What one student or group earned in one part.
#[derive(Clone, Debug)]
pub struct Mark {
    /// Whose it is.
    pub authors: Authors,
    /// It is `None` if the part has yet to mark them.
    pub points: Option<f64>,
}

/// One grading or tournament.
#[derive(Clone, Debug)]
pub struct Part {
    /// What it is called in messages.
    pub name: String,
    /// What it adds to the total that marks are out of. Extra credit has `None`: it is for those who want it.
    pub out_of: Option<f64>,
    /// Its marks, in any order.
    pub marks: Vec<Mark>,
    /// What it holds that is nobody's mark.
    pub left_out: Vec<LeftOut>,
}

/// One student's marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    /// Their name, which is unique, and their identifiers.
    pub student: Person,
    /// By part. A mark that is in doubt or has yet to be given is `None`.
    pub points: Vec<Option<f64>>,
}

impl Total {
    /// The sum, once every part is known.
    pub fn score(&self) -> Option<f64> {
        self.points.iter().copied().sum::<Option<f64>>().map(to_hundredths)
    }
}

/// The marks of a class.
#[derive(Clone, Debug)]
pub struct Combination {
    /// In the roster's order.
    pub totals: Vec<Total>,
    /// What the scores are out of. Extra credit may take one past it.
    pub out_of: f64,
    /// Each doubt, each absence, and everything that counts for nobody.
    pub warnings: Vec<String>,
}

impl Combination {
    /// Adds up the parts for each student of the roster, or without one for everyone who was graded.
    pub fn new(parts: &[Part], roster: Option<&Roster>) -> Self {
        let roster = match roster {
            Some(roster) => roster,
            None => &everyone_in(parts),
        };
        let students = roster.match_up(&[]).students.into_iter();
        let people = students.map(|student| Person { name: student.name, identifiers: student.identifiers });
        let mut combination = Self {
            totals: people.map(|student| Total { student, points: Vec::new() }).collect(),
            out_of: to_hundredths(parts.iter().filter_map(|part| part.out_of).sum()),
            warnings: roster.left_out.iter().map(|row| format!("{}: {}", row.what, row.why)).collect(),
        };
        for part in parts {
            combination.add(part, roster);
        }
        combination
    }

    fn add(&mut self, part: &Part, roster: &Roster) {
        let matching = roster.match_up(&part.authors());
        let mut warn = |what: &str, why: &str| self.warnings.push(format!("{}: {what}: {why}", part.name));
        for LeftOut { what, why } in part.left_out.iter().chain(&matching.doubts) {
            warn(what, why);
        }
        for (mark, notes) in part.marks.iter().zip(&matching.notes) {
            for note in notes {
                warn(&mark.authors.name, note);
            }
        }
        for &work in &matching.unmatched {
            warn(&part.marks[work].authors.name, "it is matched with no student, so it counts for nobody");
        }
        for (total, student) in self.totals.iter_mut().zip(&matching.students) {
            let points = match student.submission {
                Some(work) => part.marks[work].points.map(to_hundredths),
                None if student.is_doubtful => None,
                None => Some(0.0),
            };
            if points.is_none() {
                warn(&student.name, "their mark is not settled, so they get no total");
            } else if student.submission.is_none() && part.out_of.is_some() {
                warn(&student.name, "they are not in this part, so they get 0 for it");
            }
            total.points.push(points);
        }
    }
}

impl Part {
    fn authors(&self) -> Vec<Authors> {
        self.marks.iter().map(|mark| mark.authors.clone()).collect()
    }
}

/// A tournament may have built-in players, so it says who is in the class only if nothing was graded.
fn everyone_in(parts: &[Part]) -> Roster {
    let has_grading = parts.iter().any(|part| part.out_of.is_some());
    let mut people = Vec::new();
    for part in parts.iter().filter(|part| part.out_of.is_some() == has_grading) {
        let matching = Roster::of_people(people.clone()).match_up(&part.authors());
        people.extend(matching.strangers.into_iter().flatten());
    }
    people.sort_by_cached_key(|person| (person.name.to_lowercase(), person.name.clone()));
    Roster::of_people(people)
}
