use std::path::PathBuf;

use indicatif::ProgressBar;
use input::BadInput;
use tournament::{Plan, Slurm, Standings, Tournament, Watcher};

use super::standings;
use crate::{
    arguments::Concurrency,
    interrupt,
    output::{note, warn},
    progress,
};

pub(super) const EXAMPLE: &str = "Example: plyhall tournament run examples/class/cup.toml --db cup.db";

/// Play the games that the database still lacks
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Run {
    /// The tournament file
    file: PathBuf,
    /// The results database, which is made if it is not there
    #[arg(long)]
    db: PathBuf,
    #[command(flatten)]
    concurrency: Concurrency,
    /// Play on a Slurm cluster, as job arrays
    #[arg(long, conflicts_with = "threads")]
    slurm: bool,
    /// The most tasks in a job array
    #[arg(long, value_name = "N", default_value = "16", requires = "slurm", value_parser = |text: &str| input::whole("shards", text, 1..=1000_usize, "--shards 50"))]
    shards: usize,
    /// Further arguments for sbatch, as in "--partition=short --time=2:00:00"
    #[arg(long, value_name = "ARGUMENTS", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Option<String>,
    /// Print the final standings as JSON
    #[arg(long)]
    json: bool,
}

struct Bar<'a>(&'a ProgressBar);

impl Watcher for Bar<'_> {
    fn scheduled(&self, games: u64) {
        self.0.set_length(self.0.position() + games);
    }

    fn stored(&self) {
        self.0.inc(1);
    }
}

impl Run {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let arguments = shlex::split(self.sbatch.as_deref().unwrap_or_default());
        let arguments = arguments.ok_or_else(|| {
            BadInput::new("--sbatch has an open quote", "write --sbatch \"--partition=short\"")
        })?;
        let plan = Plan::load(&self.file)?;
        interrupt::deferred(|control| {
            let tournament = Tournament::open(&plan, &self.db)?;
            warn(tournament.warning().filter(|_| !self.slurm));
            let concurrency = self.concurrency.games();
            let result = progress::counting("games", |bar| match self.slurm {
                true => {
                    tournament.run_on_slurm(&Slurm { shards: self.shards, arguments }, control, &Bar(bar))
                }
                false => tournament.run(concurrency, control, &Bar(bar)),
            });
            if control.is_stopped() {
                note("Stopped. The finished games are kept, and the same command goes on from here.");
            }
            result?;
            let standings = Standings::of(tournament.database(), None)?;
            Ok(if self.json { standings::print_json(&standings) } else { standings::print(&standings) }?)
        })
    }
}

/// Play one shard of a cluster run; each Slurm task calls this
#[derive(clap::Args)]
pub(crate) struct Shard {
    folder: PathBuf,
    index: usize,
}

impl Shard {
    pub(super) fn run(self) -> anyhow::Result<()> {
        interrupt::deferred(|control| {
            tournament::play_shard(&self.folder.canonicalize()?, self.index, control, warn)
        })
    }
}
