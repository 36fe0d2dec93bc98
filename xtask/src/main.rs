//! Tasks for Plyhall's developers. Run them as `cargo xtask TASK`.

mod bench;
mod levels;
mod python;
mod report;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the L game report, target/report/report.pdf
    Report,
    /// Play each level against the one below, and a beginner against level 1
    Levels(levels::Levels),
    /// Measure speed, beside a peer where there is one
    #[command(subcommand)]
    Bench(bench::Bench),
}

/// A path in the checkout.
fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(bench) => bench.run(),
        Task::Report => report::build(),
        Task::Levels(levels) => levels.run(),
    }
}
