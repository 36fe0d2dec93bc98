//! Draws a knockout bracket in text.

use tournament::{Bracket, Tie};
use unicode_width::UnicodeWidthStr;

use crate::table::padded;

fn winner(tie: &Tie) -> Option<&str> {
    tie.winner.map(|side| tie.sides[side].0.as_str())
}

/// The labels of each column from the top: every round's entrants with their points, then the champion.
fn columns(bracket: &Bracket) -> Vec<Vec<String>> {
    let mut columns: Vec<Vec<String>> = Vec::new();
    let mut arriving: Vec<Option<&str>> = Vec::new();
    for ties in &bracket.rounds {
        let labels = ties.iter().enumerate().flat_map(|(index, tie)| {
            let mut labels = match &tie.sides[..] {
                [(name, _)] => vec![input::printable(name), "(bye)".to_owned()],
                sides => sides
                    .iter()
                    .map(|(name, points)| format!("{} {points}", input::printable(name)))
                    .collect(),
            };
            // A tie lists the higher seed first, but the drawing follows where each came from.
            if arriving.get(2 * index).is_some_and(|&upper| upper != Some(&tie.sides[0].0)) {
                labels.reverse();
            }
            labels
        });
        columns.push(labels.collect());
        arriving = ties.iter().map(winner).collect();
    }
    columns.push(arriving.iter().map(|name| input::printable(name.unwrap_or("?"))).collect());
    while let Some(waiting) = columns.last().map(Vec::len).filter(|&waiting| waiting > 1) {
        columns.push(vec!["?".to_owned(); waiting / 2]);
    }
    columns
}

pub(super) fn draw(bracket: &Bracket) -> String {
    let columns = columns(bracket);
    let mut lines = vec![String::new(); (2 * columns[0].len()).saturating_sub(1)];
    for (depth, labels) in columns.iter().enumerate() {
        let (width, spacing) = (labels.iter().map(|label| label.width()).max().unwrap_or(0) + 1, 2 << depth);
        for (index, line) in lines.iter_mut().enumerate() {
            // Labels stand `spacing` lines apart, and each two are joined half-way between.
            let Some(offset) =
                (index + 1).checked_sub(spacing / 2).filter(|offset| offset / spacing < labels.len())
            else {
                *line += &padded("", width + 3);
                continue;
            };
            let label = if offset % spacing == 0 { labels[offset / spacing].as_str() } else { "" };
            let joint = match offset % (2 * spacing) {
                _ if labels.len() == 1 => "",
                0 => "┐  ",
                at if at == spacing / 2 => "├─ ",
                at if at < spacing => "│  ",
                at if at == spacing => "┘  ",
                _ => "   ",
            };
            *line += &(padded(label, width) + joint);
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
