//! The Connect Four solver beside BitBully, and on one thread and two.

use std::{fs, path::PathBuf};

use anyhow::ensure;
use serde_json::Value;

use super::{number, plyhall, timed};
use crate::python;

const PEER: &str = "bitbully==0.0.79";
/// Prints the seconds that each of its two methods takes. Its own package imports drawing libraries, so the core is loaded alone.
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
    /// Files whose lines start with a 7x6 position. Unless the name has "easy" in it, tables are emptied before each position
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Positions to take from each file
    #[arg(long, default_value_t = 500)]
    count: usize,
    /// Compare one thread with two, instead of with the peer
    #[arg(long)]
    threads: bool,
}

fn total(answers: &[Value], field: &str) -> f64 {
    answers.iter().map(|answer| number(answer, field)).sum()
}

impl Solver {
    pub(super) fn run(self) -> anyhow::Result<()> {
        for file in &self.files {
            let (text, name) =
                (fs::read_to_string(file)?, file.file_stem().unwrap_or_default().to_string_lossy());
            let first_words = text.lines().filter_map(|line| line.split_whitespace().next());
            let positions: Vec<&str> =
                first_words.filter(|word| word.starts_with(char::is_numeric)).take(self.count).collect();
            let (input, fresh, count) =
                (positions.join("\n"), !name.contains("easy"), positions.len() as f64);
            let solve = |threads| {
                let arguments = ["solve", "connect4:classic", "--no-book", "--threads", threads, "--fresh"];
                plyhall(&arguments[..5 + usize::from(fresh)], &input).map(|(answers, _)| answers)
            };
            let ours = solve("1")?;
            let seconds = total(&ours, "seconds");
            print!(
                "{name}, {count} positions: {:.3} ms and {:.0} nodes each; ",
                1000.0 * seconds / count,
                total(&ours, "nodes") / count
            );
            if self.threads {
                let two = solve("2")?;
                ensure!(
                    ours.iter().zip(&two).all(|(one, two)| one["known"] == two["known"]),
                    "the values differ"
                );
                println!("two threads are {:.2} times as fast", seconds / total(&two, "seconds"));
            } else {
                let (methods, _) =
                    timed(python::with(&[PEER])?.args(["-c", PEER_SOLVES, &fresh.to_string()]), &input)?;
                let theirs =
                    methods.iter().map(|method| number(method, "seconds")).fold(f64::INFINITY, f64::min);
                println!(
                    "BitBully {:.3} ms, which is {:.1} times as long",
                    1000.0 * theirs / count,
                    theirs / seconds
                );
            }
        }
        Ok(())
    }
}
