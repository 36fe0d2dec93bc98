//! A run: brings the database up to date with the file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use referee::Arena;
use search::Control;

use crate::{Database, Plan, database::beside, pool, schedule, venue::Venue};

/// The suffix of the folder in which cluster tasks find their games and leave their results.
pub(crate) const SHARDS: &str = "-shards";

/// Hears how a run is going.
pub trait Watcher: Sync {
    /// So many more games are about to be played.
    fn scheduled(&self, games: u64);
    /// A game has been stored.
    fn stored(&self);
}

/// A tournament whose entrants have been checked, and whose database this process alone may write.
pub struct Tournament {
    pub(crate) plan_path: PathBuf,
    pub(crate) database_path: PathBuf,
    pub(crate) database: Database,
    pub(crate) venue: Venue,
}

/// Every file that holds results.
pub(crate) fn result_files(database: &Path) -> [PathBuf; 6] {
    ["", "-wal", "-shm", "-journal", "-lock", SHARDS].map(|suffix| beside(database, suffix))
}

impl Tournament {
    /// Checks that every program can start and that the plan fits the database, and enters
    /// latecomers. If either check fails, nothing has been stored.
    pub fn open(plan: &Plan, path: &Path) -> Result<Self> {
        if !path.exists() {
            Arena::new(&plan.entrants, plan.program_rules, &[])?;
        }
        let database = Database::open_to_write(path)?;
        let venue = Venue::new(plan, database.roster()?.extended_by(&plan.roster)?, &result_files(path))?;
        database.store_roster(&venue.roster)?;
        Ok(Self {
            plan_path: std::path::absolute(&plan.path)?,
            database_path: path.canonicalize()?,
            database,
            venue,
        })
    }

    /// What the user should be told about confinement on this machine.
    pub fn warning(&self) -> Option<&'static str> {
        self.venue.arena.warning()
    }

    /// The results so far.
    pub fn database(&self) -> &Database {
        &self.database
    }

    /// Plays what the database lacks on this machine, `concurrency` games at once.
    pub fn run(&self, concurrency: usize, control: &Control, watcher: &dyn Watcher) -> Result<()> {
        self.merge_leftover_shards()?;
        while let Some(batch) = schedule::next_batch(&self.database, &self.venue.roster)? {
            watcher.scheduled(batch.size);
            pool::for_each(concurrency, batch.fixtures, |fixture| {
                self.database.store(&self.venue.play(fixture?, control)?)?;
                watcher.stored();
                Ok(())
            })?;
        }
        Ok(())
    }
}
