use std::{io, path::PathBuf};

use input::BadInput;
use serde_json::json;
use tournament::{Database, Standing, Standings};

use super::bracket;
use crate::table::{self, Cell};

/// Print the standings, and a knockout's bracket
#[derive(clap::Args)]
#[command(after_help = "Example: plyhall tournament standings cup.db --cross-table")]
pub(crate) struct Report {
    /// The results database
    db: PathBuf,
    /// Count only this event: its games and times are numbered from 1
    #[arg(long, value_name = "N", value_parser = |text: &str| input::whole("the event", text, 1..=u32::MAX, "--event 1"))]
    event: Option<u32>,
    /// Print each entrant's points against each other entrant
    #[arg(long, conflicts_with = "json")]
    cross_table: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Report {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let database = Database::open(&self.db)?;
        let events = database.events()?;
        if let Some(event) = self.event.filter(|&event| event as usize > events.len()) {
            let listed: Vec<String> =
                events.iter().zip(1..).map(|(event, number)| format!("{number} for {event}")).collect();
            return Err(BadInput::new(
                format!("there is no event {event}"),
                format!("give {}", listed.join(", ")),
            )
            .into());
        }
        let standings = Standings::of(&database, self.event.map(|event| event - 1))?;
        match (self.cross_table, self.csv) {
            _ if self.json => print_json(&standings)?,
            (true, true) => table::print_csv(&cross_table(&standings))?,
            (true, false) => table::print(&cross_table(&standings))?,
            (false, true) => table::print_csv(&rows(&standings))?,
            (false, false) => print(&standings)?,
        }
        Ok(())
    }
}

fn tetris_rows(standings: &Standings) -> Vec<Vec<Cell>> {
    let heading = ["rank", "name", "games", "rows", "rows_error", "forfeits"].map(Cell::text);
    let line = |(row, rank): (&Standing, u32)| {
        let rows = row.rows.unwrap_or_default();
        let [mean, error] = [Some(rows.value()), rows.error()]
            .map(|rows| Cell::number(rows.map(|rows| format!("{rows:.1}")).unwrap_or_default()));
        vec![
            Cell::number(rank),
            Cell::text(&row.name),
            Cell::number(row.games),
            mean,
            error,
            Cell::number(row.forfeits),
        ]
    };
    std::iter::once(heading.into()).chain(standings.rows.iter().zip(1..).map(line)).collect()
}

fn rows(standings: &Standings) -> Vec<Vec<Cell>> {
    if standings.rows.iter().any(|row| row.rows.is_some()) {
        return tetris_rows(standings);
    }
    let heading =
        ["rank", "name", "games", "points", "wins", "draws", "losses", "forfeits", "elo", "elo_error"]
            .map(Cell::text);
    let line = |(row, rank): (&Standing, u32)| {
        let [losses, draws, wins] = row.results;
        let counts = [wins, draws, losses, row.forfeits].map(Cell::number);
        let rating = [row.rating.elo, row.rating.error].map(|elo| Cell::number(elo.round() as i64));
        [Cell::number(rank), Cell::text(&row.name), Cell::number(row.games), Cell::number(row.points)]
            .into_iter()
            .chain(counts)
            .chain(rating)
            .collect()
    };
    std::iter::once(heading.into()).chain(standings.rows.iter().zip(1..).map(line)).collect()
}

fn cross_table(standings: &Standings) -> Vec<Vec<Cell>> {
    let heading = ["rank", "name"]
        .map(Cell::text)
        .into_iter()
        .chain((1..=standings.rows.len()).map(Cell::number))
        .collect();
    let line = |(row, rank): (&Standing, u32)| {
        let against = standings
            .rows
            .iter()
            .map(|other| standings.points_against(row, other).map_or(Cell::number(""), Cell::number));
        [Cell::number(rank), Cell::text(&row.name)].into_iter().chain(against).collect()
    };
    std::iter::once(heading).chain(standings.rows.iter().zip(1..).map(line)).collect()
}

pub(super) fn print(standings: &Standings) -> io::Result<()> {
    standings
        .brackets
        .iter()
        .try_for_each(|bracket| say!("{}\n{}\n", bracket.event, bracket::draw(bracket)))?;
    table::print(&rows(standings))
}

pub(super) fn print_json(standings: &Standings) -> io::Result<()> {
    say!("{}", json!({ "standings": standings.rows.iter().map(Standing::json).collect::<Vec<_>>() }))
}
