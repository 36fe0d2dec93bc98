//! The Connect Four solver beside BitBully, and on one thread and two.

use std::{
    fs, iter,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use catalog::{Position, Registry};
use rand::{SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use super::measure::{number, plyhall, timed};
use crate::python;

/// The plies and the size of each set of random positions. The early ones take the longest.
const RANDOM_SETS: [(usize, usize); 3] = [(16, 200), (10, 50), (6, 10)];
const PEER: &str = "bitbully==0.0.79";
/// Prints the seconds that each of its two methods takes. Its own package imports drawing
/// libraries, so the core is loaded alone.
const PEER_SOLVES: &str = "
import importlib.util, json, sys, time
sys.path.insert(0, importlib.util.find_spec('bitbully').submodule_search_locations[0])
from bitbully_core import BitBullyCore, BoardCore
positions = sys.stdin.read().split()
for method in (lambda solver, board: solver.mtdf(board, 0), BitBullyCore.nullWindow):
    solver, seconds = BitBullyCore(), 0
    for position in positions:
        board = BoardCore()
        for column in position:
            board.play(int(column) - 1)
        if sys.argv[1] == 'true':
            solver.resetTranspositionTable()
        started = time.perf_counter()
        method(solver, board)
        seconds += time.perf_counter() - started
    print(json.dumps({'seconds': seconds}))
";

#[derive(clap::Args)]
pub(crate) struct Solver {
    /// Files whose lines start with a 7x6 position. Unless the name has "easy" in it, tables are emptied before each position [default: seeded random positions]
    files: Vec<PathBuf>,
    /// The most positions in a set
    #[arg(long, default_value_t = 500)]
    count: usize,
    /// Compare one thread with two, instead of with the peer
    #[arg(long)]
    threads: bool,
}

fn total(answers: &[Value], field: &str) -> f64 {
    answers.iter().map(|answer| number(answer, field)).sum()
}

/// The positions of one file.
struct PositionSet {
    name: String,
    positions: Vec<String>,
    /// Whether the tables are emptied before each position.
    is_fresh: bool,
}

impl PositionSet {
    fn read(file: &Path, most: usize) -> anyhow::Result<Self> {
        let text = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let positions = text
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .filter(|word| word.starts_with(char::is_numeric))
            .take(most)
            .map(str::to_owned)
            .collect();
        Ok(Self { is_fresh: !name.contains("easy"), name, positions })
    }

    /// Positions after so many random plies, none of which could have won or has let the opponent win at once.
    fn random(plies: usize, count: usize) -> anyhow::Result<Self> {
        let start = Registry::built_in().board_game("connect4:classic")?;
        let mut rng = Pcg64Mcg::seed_from_u64(plies as u64);
        let is_quiet = |position: &Position| {
            position.legal_moves().into_iter().all(|mv| position.after(mv).verdict().is_none())
        };
        let mut positions = Vec::new();
        while positions.len() < count {
            let after_random_move = |position: &Position| {
                let next = position.legal_moves().into_iter().map(|mv| position.after(mv));
                next.filter(is_quiet).choose(&mut rng)
            };
            let reached = iter::successors(Some(start.clone()), after_random_move).nth(plies);
            positions.extend(reached.map(|position| position.text()));
        }
        Ok(Self { name: format!("after {plies} plies"), positions, is_fresh: true })
    }

    /// Our answer for each position.
    fn solve(&self, threads: &str) -> anyhow::Result<Vec<Value>> {
        let mut arguments = vec!["solve", "connect4:classic", "--no-book", "--threads", threads];
        if self.is_fresh {
            arguments.push("--fresh");
        }
        let answers = plyhall(&arguments, &self.positions.join("\n"))?.records;
        Ok(answers)
    }

    /// The time that the peer's faster method takes for them all.
    fn peers_seconds(&self) -> anyhow::Result<f64> {
        let mut command = python::with(&[PEER])?;
        command.args(["-c", PEER_SOLVES, &self.is_fresh.to_string()]);
        let methods = timed(&mut command, &self.positions.join("\n"))?.records;
        Ok(methods.iter().map(|method| number(method, "seconds")).fold(f64::INFINITY, f64::min))
    }
}

impl Solver {
    pub(super) fn run(self) -> anyhow::Result<()> {
        if self.files.is_empty() {
            for (plies, count) in RANDOM_SETS {
                self.compare(&PositionSet::random(plies, count.min(self.count))?)?;
            }
        }
        for file in &self.files {
            self.compare(&PositionSet::read(file, self.count)?)?;
        }
        Ok(())
    }

    fn compare(&self, set: &PositionSet) -> anyhow::Result<()> {
        let count = set.positions.len() as f64;
        let ours = set.solve("1")?;
        let seconds = total(&ours, "seconds");
        print!(
            "{}, {count} positions: {:.3} ms and {:.0} nodes each; ",
            set.name,
            1000.0 * seconds / count,
            total(&ours, "nodes") / count
        );
        if self.threads {
            let on_two = set.solve("2")?;
            ensure!(
                ours.iter().zip(&on_two).all(|(one, two)| one["known"] == two["known"]),
                "the values differ"
            );
            println!("two threads are {:.2} times as fast", seconds / total(&on_two, "seconds"));
        } else {
            let theirs = set.peers_seconds()?;
            println!(
                "BitBully {:.3} ms, which is {:.1} times as long",
                1000.0 * theirs / count,
                theirs / seconds
            );
        }
        Ok(())
    }
}
