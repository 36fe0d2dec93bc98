use std::time::{Duration, Instant};

use catalog::{Position, Prover};
use indicatif::HumanCount;
use search::{Limits, MoveValue};
use serde_json::json;

use crate::{
    arguments::{Machine, Setting},
    interrupt,
    progress::Progress,
};

/// Give every legal move its proved result, or else a score
#[derive(clap::Args)]
#[command(after_help = "Example: plyhall analyze cohcoh:n=3,k=3 start")]
pub(crate) struct Analyze {
    #[command(flatten)]
    setting: Setting,
    /// Seconds for all the moves together
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = input::seconds)]
    time: Duration,
    #[command(flatten)]
    machine: Machine,
    /// Print the moves as JSON
    #[arg(long)]
    json: bool,
}

impl Analyze {
    pub(crate) fn run(self, started: Instant) -> anyhow::Result<()> {
        let position = self.setting.unfinished()?;
        let mut prover = Prover::new(&position, self.machine.resources());
        interrupt::deferred(|control| {
            let (limits, watched) =
                (Limits { control: control.clone(), ..Limits::within(self.time, started) }, control.clone());
            let describe = move || format!("{} nodes", HumanCount(watched.nodes()));
            let values = Progress::new().during(describe, || prover.analyze(&position, &limits));
            Ok(if self.json { print_json(&position, &values) } else { print_table(&position, &values) }?)
        })
    }
}

fn print_json(position: &Position, values: &[MoveValue]) -> std::io::Result<()> {
    let fields = |value: &MoveValue| {
        json!({
            "move": position.move_text(value.mv),
            "result": value.solution.outcome(),
            "plies": value.solution.plies(),
            "score": value.score(),
        })
    };
    say!("{}", json!({ "position": position.text(), "moves": values.iter().map(fields).collect::<Vec<_>>() }))
}

fn print_table(position: &Position, values: &[MoveValue]) -> std::io::Result<()> {
    say!("{}\n{} to move, best first:", position.picture(), position.side_name(position.side_to_move()))?;
    let width = values.iter().map(|value| position.move_text(value.mv).len()).max().unwrap_or(0);
    values.iter().try_for_each(|value| {
        let verdict = if value.solution.outcome().is_some() {
            value.solution.to_string()
        } else {
            format!("{} (estimate)", value.score())
        };
        say!("  {:width$}  {verdict}", position.move_text(value.mv))
    })
}
