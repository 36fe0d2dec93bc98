//! The best score for each kind of Tetris game, in a file that `docs/formats.md` describes.

use std::{env, fs, path::PathBuf};

use input::{BadInput, Settings};
use tetris::Terms;

const VERSION: u32 = 1;

/// One kind of game's line in the file of high scores.
#[derive(Clone, Debug)]
pub struct HighScore {
    path: Option<PathBuf>,
    /// The GAME string, and who plays.
    key: [String; 2],
}

impl HighScore {
    /// The high score of these terms, for a person or for the computer.
    pub fn of(terms: Terms, is_watched: bool) -> Self {
        let folder = env::var_os("PLYHALL_DATA")
            .map(PathBuf::from)
            .or_else(|| Some(dirs::data_dir()?.join("plyhall")));
        let key = [
            Terms { most_pieces: None, ..terms }.to_string(),
            if is_watched { "computer" } else { "human" }.to_owned(),
        ];
        Self { path: folder.map(|folder| folder.join("high-scores.toml")), key }
    }

    fn all(&self) -> input::Result<Vec<([String; 2], u64)>> {
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else { return Ok(Vec::new()) };
        let score = |table: &Settings| {
            let rows = table.get("rows", |text| input::whole("rows", text, 0..=u64::MAX, "rows = 12"))?;
            Ok((
                [table.text("game")?.unwrap_or_default(), table.text("who")?.unwrap_or_default()],
                rows.unwrap_or(0),
            ))
        };
        let read = || {
            let file = Settings::load(path)?;
            file.require_version(VERSION)?;
            file.tables("scores")?.into_iter().map(score).collect::<input::Result<_>>()
        };
        read().map_err(|error| error.at(path.display()))
    }

    /// The most rows so far.
    pub fn rows(&self) -> u64 {
        self.all().unwrap_or_default().iter().find(|(key, _)| *key == self.key).map_or(0, |&(_, rows)| rows)
    }

    /// Stores `rows` if it is a record. A file that cannot be read is left as it is.
    pub fn offer(&self, rows: u64) -> input::Result<()> {
        let Some(path) = self.path.as_ref().filter(|_| rows > self.rows()) else { return Ok(()) };
        let others = self.all()?.into_iter().filter(|(key, _)| *key != self.key);
        let table = |([game, who], rows): ([String; 2], u64)| {
            format!("\n[[scores]]\ngame = {game:?}\nwho = {who:?}\nrows = {rows}\n")
        };
        let text = format!("version = {VERSION}\n")
            + &others.chain([(self.key.clone(), rows)]).map(table).collect::<String>();
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| input::replace_file(path, text.as_bytes()));
        written.map_err(|error| {
            BadInput::new(error.to_string(), "set PLYHALL_DATA to a writable folder").at(path.display())
        })
    }
}
