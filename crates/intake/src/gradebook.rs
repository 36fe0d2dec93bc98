//! The roster's own file with a column of scores, ready to upload.

use input::{BadInput, to_hundredths};

use crate::{
    Roster,
    names::{is_number, spelling},
    roster::{
        columns::{Kind, Source},
        entries::is_points_possible,
        sheet::{Row, Sheet, quoted_text},
    },
};

const DEFAULT_HEADING: &str = "Score";
/// Canvas's own totals, which follow the assignments. It imports no column with one in its heading.
const CANVAS_TOTALS: [&str; 8] = [
    "Current Score",
    "Current Points",
    "Current Grade",
    "Final Score",
    "Final Points",
    "Final Grade",
    "Override Score",
    "Override Grade",
];

/// A roster with its scores.
#[derive(Clone, Debug)]
pub struct Gradebook {
    /// The file, with the roster's separator, encoding and line ending.
    pub bytes: Vec<u8>,
    /// The heading of the scores.
    pub heading: String,
    /// What the instructor should know before uploading it.
    pub notes: Vec<String>,
}

impl Roster {
    /// Fills or adds `column`. `scores` go by student, and a student without one keeps their cell.
    pub fn gradebook(
        &self,
        column: Option<&str>,
        out_of: f64,
        scores: &[Option<f64>],
    ) -> input::Result<Gradebook> {
        let mut sheet = self.sheet.clone();
        for row in &mut sheet.rows {
            row.cells.resize(self.columns.kinds.len(), String::new());
        }
        self.keep_cells_text(&mut sheet);
        let has_decimal_comma = has_decimal_comma(&sheet);
        let mut notes = Vec::new();

        let name = column.unwrap_or(DEFAULT_HEADING).trim();
        let found = match self.moodles_grade() {
            Some(grade) if column.is_none() => Some(grade),
            _ => self.find_column(name)?,
        };
        let column = match found {
            Some(column) => {
                notes.extend(self.note_on_points(column, out_of));
                column
            }
            None => {
                notes.extend(self.note_on_adding(name));
                add_column(&mut sheet, name, &written(out_of, has_decimal_comma))
            }
        };

        for (entry, score) in self.entries.iter().zip(scores) {
            let Some(score) = score else { continue };
            for &row in &entry.rows {
                let cell = &mut sheet.rows[row].cells[column];
                if cell.trim().eq_ignore_ascii_case("EX") {
                    notes.push(format!(
                        "{} is excused in the roster, and stays so",
                        input::quoted(&entry.person.name)
                    ));
                } else {
                    *cell = written(*score, has_decimal_comma);
                }
            }
        }
        Ok(Gradebook { bytes: sheet.to_bytes(), heading: sheet.rows[0].cells[column].clone(), notes })
    }

    fn header(&self) -> &Row {
        &self.sheet.rows[0]
    }

    fn moodles_grade(&self) -> Option<usize> {
        self.columns.first(Kind::Grade).filter(|_| self.columns.source == Source::MoodleWorksheet)
    }

    /// Students choose their names and what they type online, and the instructor may open the file.
    fn keep_cells_text(&self, sheet: &mut Sheet) {
        for row in &mut sheet.rows[1..] {
            for (cell, &kind) in row.cells.iter_mut().zip(&self.columns.kinds) {
                // Moodle writes a lone `-` for nothing.
                let is_harmless =
                    cell == "-" || number_in(cell.trim()).is_some() || quoted_text(cell).is_some();
                if !is_harmless && kind != Some(Kind::Feedback) {
                    *cell = input::for_spreadsheet(cell);
                }
            }
        }
    }

    /// The column whose whole heading is `name`, or else the one whose title is.
    fn find_column(&self, name: &str) -> input::Result<Option<usize>> {
        let mend = "give the assignment's name, as in --column \"Homework 2\"";
        if name.is_empty() {
            return Err(BadInput::new("the column has no name", mend));
        }
        let header = self.header();
        let wanted = comparable(name);
        let columns = 0..header.cells.len();
        let mut found: Vec<usize> =
            columns.clone().filter(|&column| comparable(header.text(column)) == wanted).collect();
        if found.is_empty() {
            found = columns.filter(|&column| comparable(title(header.text(column))) == wanted).collect();
        }
        match found[..] {
            [] => Ok(None),
            [column] if self.columns.kinds[column].is_some_and(Kind::identifies) => Err(BadInput::new(
                format!("the column {} says who the students are", input::quoted(name)),
                mend,
            )),
            [column] if self.points_possible(column) == Some("(read only)") => Err(BadInput::new(
                format!("Canvas does not let the column {} be changed", input::quoted(name)),
                mend,
            )),
            [column] => Ok(Some(column)),
            _ => {
                let headings: Vec<String> = found
                    .iter()
                    .map(|&column| format!("`{}`", input::printable(header.text(column))))
                    .collect();
                let cause = format!(
                    "the roster has several columns called {}: {}",
                    input::quoted(name),
                    headings.join(", ")
                );
                Err(BadInput::new(cause, "give the whole heading of one, or rename the others"))
            }
        }
    }

    /// What the roster says that a column is out of.
    fn points_possible(&self, column: usize) -> Option<&str> {
        if let Some(row) = self.sheet.rows.iter().find(|row| is_points_possible(row)) {
            return Some(row.text(column));
        }
        if self.moodles_grade() == Some(column) {
            return Some(self.columns.text(self.sheet.rows.get(1)?, Kind::MaximumGrade));
        }
        let (_title, blackboards) = self.header().text(column).split_once("[Total Pts:")?;
        blackboards.split([' ', ']']).find(|word| number_in(word).is_some())
    }

    fn note_on_points(&self, column: usize, out_of: f64) -> Option<String> {
        let possible = written(number_in(self.points_possible(column)?)?, false);
        let out_of = written(out_of, false);
        let heading = input::quoted(title(self.header().text(column)));
        (possible != out_of).then(|| {
            format!("the column {heading} is out of {possible}, but the scores in it are out of {out_of}; change one of the totals before uploading")
        })
    }

    fn note_on_adding(&self, name: &str) -> Option<String> {
        let added = format!("the roster has no column {}, so it is added", input::quoted(name));
        if let Some(grade) = self.moodles_grade() {
            let grade = input::quoted(self.header().text(grade));
            return Some(format!("{added}; Moodle reads only {grade}, which is filled without --column"));
        }
        if self.columns.source == Source::Canvas && is_canvas_total(name) {
            return Some(format!(
                "{added}; Canvas takes that for a total of its own, so choose another name"
            ));
        }
        let headings = self.header().cells.iter().map(|heading| heading.trim());
        let assignments: Vec<String> = headings
            .filter(|heading| title(heading) != *heading)
            .map(|heading| input::quoted(title(heading)))
            .collect();
        if !assignments.is_empty() {
            return Some(format!("{added}; --column can also name {}", assignments.join(", ")));
        }
        (self.columns.source != Source::NameList).then_some(added)
    }
}

fn comparable(heading: &str) -> String {
    spelling(heading).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The assignment's name in Canvas's `NAME (123)`, Blackboard's `NAME [Total Pts: 100 Score] |123` or
/// `NAME |123`, and `Assignment: NAME (Real)` from Moodle's gradebook.
fn title(heading: &str) -> &str {
    if let Some((title, _points)) = heading.split_once("[Total Pts:") {
        return title.trim_end();
    }
    if let Some(title) = heading.strip_suffix(" (Real)") {
        return title.strip_prefix("Assignment: ").unwrap_or(title);
    }
    let numbered =
        heading.strip_suffix(')').map_or_else(|| heading.rsplit_once('|'), |rest| rest.rsplit_once('('));
    match numbered {
        Some((title, number)) if is_number(number) => title.trim_end(),
        _ => heading,
    }
}

fn is_canvas_total(heading: &str) -> bool {
    CANVAS_TOTALS.iter().any(|total| heading.contains(total))
}

/// Adds a column after the other assignments, and says where.
fn add_column(sheet: &mut Sheet, heading: &str, points_possible: &str) -> usize {
    let headings = &sheet.rows[0].cells;
    let has_points_row = sheet.rows.iter().any(is_points_possible);
    let first_total = headings.iter().position(|heading| has_points_row && is_canvas_total(heading));
    let column = first_total.unwrap_or(headings.len());
    for row in &mut sheet.rows {
        let cell = if is_points_possible(row) { points_possible } else { "" };
        row.cells.insert(column, cell.to_owned());
    }
    sheet.rows[0].cells[column] = input::for_spreadsheet(heading);
    column
}

fn number_in(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether more of its numbers have a decimal comma than a point. `1,000` could be either, and is not counted.
fn has_decimal_comma(sheet: &Sheet) -> bool {
    let count = |sign: char| {
        let parts =
            sheet.rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.trim().split_once(sign));
        parts
            .filter(|(whole, fraction)| is_number(whole) && is_number(fraction) && fraction.len() != 3)
            .count()
    };
    count(',') > count('.')
}

fn written(score: f64, has_decimal_comma: bool) -> String {
    let text = to_hundredths(score).to_string();
    if has_decimal_comma { text.replace('.', ",") } else { text }
}
