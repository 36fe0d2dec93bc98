//! Tables in which users' text stays text: no escape sequence reaches a terminal, and no formula a spreadsheet.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

pub(crate) enum Cell {
    Text(String),
    Number(String),
}

impl Cell {
    pub(crate) fn text(text: impl AsRef<str>) -> Self {
        Self::Text(input::printable(text.as_ref()))
    }

    pub(crate) fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    fn contents(&self) -> &str {
        let (Self::Text(text) | Self::Number(text)) = self;
        text
    }
}

/// `text` with spaces after it, up to `width` columns of the screen.
pub(crate) fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// Prints rows of equal length in columns. The last row's cells decide each column's alignment.
pub(crate) fn print(rows: &[Vec<Cell>]) -> io::Result<()> {
    let Some(model) = rows.last() else { return Ok(()) };
    let widths: Vec<usize> = (0..model.len())
        .map(|column| rows.iter().map(|row| row[column].contents().width()).max().unwrap_or(0))
        .collect();
    let mut out = io::BufWriter::new(io::stdout().lock());
    for row in rows {
        let cells = row.iter().zip(model).zip(&widths).map(|((cell, model), &width)| match model {
            Cell::Text(_) => padded(cell.contents(), width),
            Cell::Number(_) => format!("{:>width$}", cell.contents()),
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    out.flush()
}

pub(crate) fn print_csv(rows: &[Vec<Cell>]) -> anyhow::Result<()> {
    Ok(io::stdout().write_all(&csv(rows)?)?)
}

/// Rows as CSV. Text that a spreadsheet would run gets an apostrophe before it.
pub(crate) fn csv(rows: &[Vec<Cell>]) -> anyhow::Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for row in rows {
        sheet.write_record(row.iter().map(|cell| match cell {
            Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
            other => other.contents().to_owned(),
        }))?;
    }
    Ok(sheet.into_inner()?)
}
