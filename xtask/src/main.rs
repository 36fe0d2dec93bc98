//! Tasks for Plyhall's developers. Run them as `cargo xtask TASK`.

mod bench;
mod book;
mod checkout;
mod confirm;
mod levels;
mod marks;
mod python;
mod report;
mod train;
mod train_cohcoh;
mod train_tetris;
mod wheels;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the L game report, target/report/report.pdf
    Report,
    /// Play each level against the one below, and a beginner against level 1
    Levels(levels::Levels),
    /// Grade a reference panel of players on several seeds
    Marks(marks::Marks),
    /// Learn a Connect Four network by self-play
    Train(train::Train),
    /// Learn the coh-coh networks by self-play
    TrainCohcoh(train_cohcoh::TrainCohcoh),
    /// Learn the Tetris networks by value iteration
    TrainTetris(train_tetris::TrainTetris),
    /// Build the opening book of classic Connect Four
    Book,
    /// Solve an empty Connect Four board again, with the moves in another order
    Confirm(confirm::Confirm),
    /// Build the Python wheels for Linux, Windows and macOS
    Wheels(wheels::Wheels),
    /// Measure speed, beside a peer where there is one
    #[command(subcommand)]
    Bench(bench::Bench),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(bench) => bench.run(),
        Task::Train(train) => train.run(),
        Task::TrainCohcoh(train) => train.run(),
        Task::TrainTetris(train) => train.run(),
        Task::Wheels(wheels) => wheels.run(),
        Task::Book => book::build(),
        Task::Confirm(confirm) => confirm.run(),
        Task::Report => report::build(),
        Task::Levels(levels) => levels.run(),
        Task::Marks(marks) => marks.run(),
    }
}
