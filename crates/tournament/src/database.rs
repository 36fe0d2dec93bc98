//! The results, in SQLite. All SQL is in this module and the schema files.

mod games;

use std::{
    collections::HashMap,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use input::BadInput;
use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, ErrorCode, OpenFlags, Row, params};

pub use self::games::{GameFilter, StoredGame};
use crate::{
    fixture::{Finished, Fixture, Pairing, Slot},
    roster::{Enrolled, Event, Roster},
};

/// Each takes a database from the version of its index to the next.
const MIGRATIONS: [&str; 2] = [include_str!("schema.sql"), include_str!("schema-2.sql")];
const VERSION: u32 = MIGRATIONS.len() as u32;
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"Plyh");

/// How two entrants did against each other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeadToHead {
    /// The higher seed's losses, draws and wins.
    pub(crate) results: [u32; 3],
    /// The games that each forfeited, the higher seed first.
    pub(crate) forfeits: [u32; 2],
}

/// One entrant's rows on one deal of Tetris.
pub(crate) struct Stack {
    /// The event, and the deal's number in it.
    pub(crate) deal: (u32, u32),
    pub(crate) entrant: u32,
    pub(crate) rows: u64,
    pub(crate) is_forfeit: bool,
}

/// A tournament's results.
#[derive(Debug)]
pub struct Database {
    connection: Mutex<Connection>,
    /// A reader leaves an older database as it is.
    version: u32,
    /// Held by the one process that may write. The system frees it however that process ends.
    lock: Option<File>,
}

/// The file beside the database that has this suffix.
pub(crate) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.canonicalize().unwrap_or(database.to_owned()).into_os_string();
    name.push(suffix);
    name.into()
}

/// Opens the file and gives its version, which is 0 while it is empty. A foreign file is left untouched.
fn connect(path: &Path, flags: OpenFlags) -> Result<(Connection, u32)> {
    let refuse = |cause: &str, mend: &str| BadInput::new(cause, mend).at(path.display());
    let foreign =
        || refuse("this is not a Plyhall results database", "give the --db of a tournament, or a new path");
    // An absolute path is never taken for one of SQLite's special names.
    let connection =
        Connection::open_with_flags(std::path::absolute(path)?, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)
            .map_err(|_| refuse("the database cannot be opened", "check its path"))?;
    let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
    match connection.query_row(header, [], |row| <(i64, i64, i64)>::try_from(row)) {
        Ok((0, 0, 0)) => Ok((connection, 0)),
        Ok((id, ..)) if id != i64::from(APPLICATION_ID) => Err(foreign().into()),
        Ok((_, version, _)) if version > VERSION.into() => Err(refuse(
            &format!("the database has version {version}, and this Plyhall reads up to {VERSION}"),
            "open it with a newer Plyhall",
        )
        .into()),
        Ok((_, version, _)) => Ok((connection, version.max(1) as u32)),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => Err(foreign().into()),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

impl Database {
    /// Opens a database for reading, also while a run is writing it.
    pub fn open(path: &Path) -> Result<Self> {
        match connect(path, OpenFlags::empty())? {
            (connection, version @ 1..) => {
                Ok(Self { connection: Mutex::new(connection), version, lock: None })
            }
            (_, 0) => Err(BadInput::new(
                format!("{} holds no tournament yet", path.display()),
                "start one with tournament run",
            )
            .into()),
        }
    }

    /// Opens or makes a database for the one run that may write it.
    pub(crate) fn open_to_write(path: &Path) -> Result<Self> {
        drop(connect(path, OpenFlags::SQLITE_OPEN_CREATE)?);
        let lock = File::create(beside(path, "-lock"))
            .with_context(|| format!("cannot write beside {}", path.display()))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another run is writing {}; wait for it to end, or stop it", path.display())
            }
            // Where files cannot be locked, the table's unique key still keeps a game from being doubled.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        let (connection, version) = connect(path, OpenFlags::empty())?;
        // With a write-ahead log a commit needs no wait for the disk, and still survives a kill.
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        if version < VERSION {
            let schema = MIGRATIONS[version as usize..].concat();
            connection.execute_batch(&format!("BEGIN; {schema} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; COMMIT"))?;
        }
        Ok(Self { connection: Mutex::new(connection), version: VERSION, lock: Some(lock) })
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock()
    }

    fn rows<T>(
        &self,
        query: &str,
        parameters: impl rusqlite::Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.connection().prepare_cached(query)?.query_map(parameters, read)?.collect::<Result<_, _>>()?)
    }

    /// Runs `read` on one unchanging view of the results.
    pub(crate) fn snapshot<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        self.connection().execute_batch("BEGIN")?;
        let result = read();
        self.connection().execute_batch("COMMIT")?;
        result
    }

    /// The events, in the order that numbers them.
    pub fn events(&self) -> Result<Vec<Event>> {
        self.rows("SELECT game, seconds FROM events ORDER BY id", [], |row| {
            Ok(Event { game: row.get(0)?, seconds: row.get(1)? })
        })
    }

    pub(crate) fn roster(&self) -> Result<Roster> {
        let enrolled =
            |row: &Row| Ok(Enrolled { name: row.get(0)?, player: row.get(1)?, is_challenger: row.get(2)? });
        Ok(Roster {
            settings: self
                .rows("SELECT key, value FROM settings", [], |row| row.try_into())?
                .into_iter()
                .collect(),
            events: self.events()?,
            entrants: self.rows(
                "SELECT name, player, is_challenger FROM entrants ORDER BY id",
                [],
                enrolled,
            )?,
        })
    }

    /// Stores a roster that extends the stored one.
    pub(crate) fn store_roster(&self, roster: &Roster) -> Result<()> {
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        for (key, value) in &roster.settings {
            transaction.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", [key, value])?;
        }
        for (event, id) in roster.events.iter().zip(0..) {
            transaction.execute(
                "INSERT OR IGNORE INTO events VALUES (?, ?, ?)",
                params![id, event.game, event.seconds],
            )?;
        }
        for (entrant, id) in roster.entrants.iter().zip(0..) {
            transaction.execute(
                "INSERT OR IGNORE INTO entrants VALUES (?, ?, ?, ?)",
                params![id, entrant.name, entrant.player, entrant.is_challenger],
            )?;
        }
        Ok(transaction.commit()?)
    }

    /// The rounds drawn so far in an event.
    pub(crate) fn rounds(&self, event: u32) -> Result<Vec<Vec<Slot>>> {
        let query = "SELECT round, low, high FROM slots WHERE event = ? ORDER BY round, place";
        let slots: Vec<(u32, u32, Option<u32>)> = self.rows(query, [event], |row| row.try_into())?;
        Ok(slots
            .chunk_by(|a, b| a.0 == b.0)
            .map(|round| round.iter().map(|&(_, low, high)| Slot(low, high)).collect())
            .collect())
    }

    pub(crate) fn store_round(&self, event: u32, round: u32, slots: &[Slot]) -> Result<()> {
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        for (Slot(low, high), place) in slots.iter().zip(0..) {
            transaction.execute(
                "INSERT INTO slots VALUES (?, ?, ?, ?, ?)",
                params![event, round, place, low, high],
            )?;
        }
        Ok(transaction.commit()?)
    }

    /// The number of each finished game of a pairing, in order, with the higher seed's half points.
    pub(crate) fn results(
        &self,
        Pairing { event, round, pair: [low, high] }: Pairing,
    ) -> Result<Vec<(u32, u32)>> {
        let query = "SELECT number, iif(first = low, half_points, 2 - half_points) FROM games
                     WHERE event = ? AND round = ? AND low = ? AND high = ? ORDER BY number";
        self.rows(query, [event, round, low, high], |row| row.try_into())
    }

    /// Stores a game in a transaction of its own. Returns false if it was already there.
    pub(crate) fn store(&self, game: &Finished) -> Result<bool> {
        let Fixture { pairing: Pairing { event, round, pair: [low, high] }, number } = game.fixture;
        let (first, moves) = (game.fixture.sides()[0], game.moves.join(";"));
        let [detail, output, stderr] = game
            .fault
            .as_ref()
            .map_or([None; 3], |fault| [&fault.detail, &fault.output, &fault.stderr].map(Some));
        let values = params![
            event,
            round,
            low,
            high,
            number,
            first,
            game.half_points,
            game.reason.name(),
            moves,
            detail,
            output,
            stderr,
            game.stacked.map(|[rows, _]| rows as i64),
            game.stacked.map(|[_, pieces]| pieces as i64)
        ];
        let insert = "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
        Ok(self.connection().prepare_cached(insert)?.execute(values).context("cannot store a game")? == 1)
    }

    pub(crate) fn count_games(&self) -> Result<u64> {
        Ok(self.connection().query_row("SELECT count(*) FROM games", [], |row| row.get::<_, i64>(0))? as u64)
    }

    /// The number of games, and a text that changes whenever a run stores anything.
    pub fn progress(&self) -> Result<(u64, String)> {
        let query = "SELECT coalesce(max(id), 0), (SELECT count(*) FROM slots), (SELECT count(*) FROM entrants), (SELECT count(*) FROM events) FROM games";
        let counts: (i64, i64, i64, i64) = self.connection().query_row(query, [], |row| row.try_into())?;
        Ok((counts.0 as u64, format!("{counts:?}")))
    }

    /// The results of each pair of entrants that met, in one event or in all.
    pub(crate) fn head_to_head(&self, event: Option<u32>) -> Result<HashMap<[u32; 2], HeadToHead>> {
        let query = "SELECT low, high, iif(first = low, half_points, 2 - half_points), detail IS NOT NULL FROM games WHERE ?1 IS NULL OR event = ?1";
        let mut pairs: HashMap<_, HeadToHead> = HashMap::new();
        self.rows(query, [event], |row| {
            let (low, high, half_points, is_forfeit): (u32, u32, u8, bool) = row.try_into()?;
            let HeadToHead { results, forfeits } = pairs.entry([low, high]).or_default();
            results[usize::from(half_points.min(2))] += 1;
            forfeits[usize::from(half_points > 0)] += u32::from(is_forfeit);
            Ok(())
        })?;
        Ok(pairs)
    }

    /// Every game of Tetris in one event or in all, deal by deal.
    pub(crate) fn stacks(&self, event: Option<u32>) -> Result<Vec<Stack>> {
        let query = "SELECT event, number, low, tetris_rows, detail IS NOT NULL FROM games WHERE ?1 IS NULL OR event = ?1 ORDER BY 1, 2, 3";
        self.rows(query, [event], |row| {
            let (event, number, entrant, rows, is_forfeit): (u32, u32, u32, i64, bool) = row.try_into()?;
            Ok(Stack { deal: (event, number), entrant, rows: rows as u64, is_forfeit })
        })
    }
}

impl Drop for Database {
    /// Leaves one plain file that opens even from a read-only folder, unless a reader is in the way.
    fn drop(&mut self) {
        if self.lock.is_some() {
            let _ = self.connection().execute_batch("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
        }
    }
}
