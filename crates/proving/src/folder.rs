//! The folder in which a solve keeps its findings.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use catalog::Position;
use input::{BadInput, quoted};
use jobs::Journal;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::finding::Finding;

const VERSION: u64 = 1;
const JOURNAL: &str = "solve.jsonl";
const SHARDS: &str = "shards";
const MEND: &str = "give a new or empty folder to --work";

fn digest(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..8])
}

/// What is being solved.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(crate) struct Subject {
    game: String,
    /// A digest of the game's rules file, if it has one.
    rules: Option<String>,
    pub(crate) position: String,
}

impl Subject {
    pub(crate) fn of(position: &Position) -> input::Result<Self> {
        let source = position.facts().argument.as_deref().map(rulebook::source_of).transpose()?;
        let rules = source.map(|source| digest(source.as_bytes()));
        Ok(Self { game: position.game().to_owned(), rules, position: position.text() })
    }

    pub(crate) fn require_same(&self, stored: &Self) -> input::Result<()> {
        if (&stored.game, &stored.position) != (&self.game, &self.position) {
            let cause = format!("it holds a solve of {} from {}", stored.game, quoted(&stored.position));
            return Err(BadInput::new(
                cause,
                "give that game and position to go on with it, or another folder",
            ));
        }
        if stored.rules != self.rules {
            return Err(BadInput::new("the rules file has changed since this solve began", MEND));
        }
        Ok(())
    }
}

#[derive(Deserialize, Serialize)]
struct Header {
    solve_version: u64,
    #[serde(flatten)]
    subject: Subject,
}

fn check_header(stored: &Value, subject: &Subject) -> input::Result<()> {
    if let Some(version) = stored["solve_version"].as_u64().filter(|&version| version > VERSION) {
        let cause = format!("it has version {version}, and this Plyhall reads version {VERSION}");
        return Err(BadInput::new(cause, "upgrade Plyhall"));
    }
    let header =
        Header::deserialize(stored).map_err(|_| BadInput::new("it does not hold a solve's results", MEND))?;
    subject.require_same(&header.subject)
}

/// One wrong digit would prove something false, so a finding carries a digest of itself and its subject.
#[derive(Deserialize, Serialize)]
struct Line {
    #[serde(flatten)]
    finding: Finding,
    check: String,
}

fn check_of(subject: &Subject, finding: &Finding) -> String {
    digest(&serde_json::to_vec(&(subject, finding)).expect("a finding is plain data"))
}

pub(crate) struct Folder {
    journal: Journal<Line>,
    path: PathBuf,
}

impl Folder {
    /// Passes each stored finding to `add`. Nothing is written unless all of them are sound.
    pub(crate) fn open(
        path: &Path,
        subject: &Subject,
        add: impl FnMut(&Finding) -> input::Result<()>,
    ) -> Result<Self> {
        if path.is_file() {
            return Err(BadInput::new("it is a file", "give a folder to --work").at(path.display()).into());
        }
        let file = path.join(JOURNAL);
        let unreadable = |error: std::io::Error| BadInput::new(error.to_string(), MEND).at(path.display());
        match fs::read(&file) {
            Ok(bytes) => {
                let whole = read_lines(&bytes, subject, add).map_err(|error| error.at(file.display()))?;
                // A line that a power cut left unfinished is done again.
                if whole < bytes.len() {
                    let cut =
                        File::options().write(true).open(&file).and_then(|file| file.set_len(whole as u64));
                    cut.with_context(|| format!("cannot write {}", file.display()))?;
                }
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::create_dir_all(path).map_err(unreadable)?;
                if fs::read_dir(path).map_err(unreadable)?.next().is_some() {
                    return Err(BadInput::new("it holds other files, and no solve", MEND)
                        .at(path.display())
                        .into());
                }
            }
            Err(error) => return Err(unreadable(error).into()),
        }
        let header = Header { solve_version: VERSION, subject: subject.clone() };
        let journal = Journal::open_with_header(&file, MEND, &header, |_already_checked| Ok(()))?;
        Ok(Self { journal, path: path.to_owned() })
    }

    pub(crate) fn append(&self, subject: &Subject, finding: Finding) -> Result<()> {
        self.journal.append(&Line { check: check_of(subject, &finding), finding })
    }

    pub(crate) fn shards(&self) -> PathBuf {
        self.path.join(SHARDS)
    }
}

/// Returns the length of the whole lines.
fn read_lines(
    bytes: &[u8],
    subject: &Subject,
    mut add: impl FnMut(&Finding) -> input::Result<()>,
) -> input::Result<usize> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let Some(header) = lines.next() else { return Ok(0) };
    check_header(
        &serde_json::from_str(input::tidy(&String::from_utf8_lossy(header))).unwrap_or_default(),
        subject,
    )?;
    let mut length = header.len();
    for (text, number) in lines.filter(|line| line.ends_with(b"\n")).zip(2..) {
        length += text.len();
        if text.trim_ascii().is_empty() {
            continue;
        }
        let at_line = |error: BadInput| error.at(format!("line {number}"));
        let line = serde_json::from_slice::<Line>(text)
            .ok()
            .filter(|line| line.check == check_of(subject, &line.finding));
        let line = line.ok_or_else(|| {
            at_line(BadInput::new("it is damaged", "delete that line to do its work again"))
        })?;
        add(&line.finding).map_err(at_line)?;
    }
    Ok(length)
}
