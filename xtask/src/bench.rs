//! Benchmarks of the release binary, run as a user runs it.

mod basics;
mod belief;
mod learned;
mod referee;
mod solver;

use std::{
    io::Write,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::ensure;
use serde_json::Value;

use crate::{in_checkout, python::succeed};

#[derive(clap::Subcommand)]
pub(crate) enum Bench {
    /// Start-up, the L game and plain alpha-beta
    Basics,
    /// Choosing and solving 200 positions of each game, and marking them
    Grading,
    /// The time that Tetris players take for a piece
    Tetris,
    /// The cost of a UGI move, games into the database, and ratings
    Referee {
        /// Also run a tournament ten times as large, which takes minutes
        #[arg(long)]
        large: bool,
    },
    /// The Connect Four solver
    Solver(solver::Solver),
    /// The learned Connect Four evaluation against the hand-written one
    Learned(learned::Learned),
    /// The Tetris player with the true weights, its estimate and a uniform guess
    Belief(belief::Belief),
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        succeed(
            Command::new(env!("CARGO")).args(["build", "--release", "--quiet"]).current_dir(in_checkout(".")),
        )?;
        match self {
            Self::Solver(solver) => solver.run(),
            Self::Learned(learned) => learned.run(),
            Self::Belief(belief) => belief.run(),
            Self::Basics => basics::run(),
            Self::Grading => basics::grading(),
            Self::Tetris => basics::tetris(),
            Self::Referee { large } => referee::run(large),
        }
    }
}

fn binary() -> String {
    in_checkout("target/release/plyhall").display().to_string()
}

/// The lines of JSON that a command prints, and the seconds that the whole process takes.
fn timed(command: &mut Command, input: &str) -> anyhow::Result<(Vec<Value>, f64)> {
    let started = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let stdin = child.stdin.take();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    let seconds = started.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{command:?} failed");
    Ok((serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?, seconds))
}

fn plyhall(arguments: &[&str], input: &str) -> anyhow::Result<(Vec<Value>, f64)> {
    timed(Command::new(binary()).args(arguments).arg("--json"), input)
}

fn number(record: &Value, field: &str) -> f64 {
    record[field].as_f64().unwrap_or(f64::NAN)
}

fn median(runs: usize, mut measure: impl FnMut() -> anyhow::Result<f64>) -> anyhow::Result<f64> {
    let mut figures = (0..runs).map(|_| measure()).collect::<anyhow::Result<Vec<f64>>>()?;
    figures.sort_by(f64::total_cmp);
    Ok(figures[runs / 2])
}
