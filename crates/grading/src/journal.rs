//! A class's answers, appended as they come so that a run resumes. `docs/formats.md` describes the file.

use std::{
    collections::HashMap,
    fs::{self, File, TryLockError},
    io::{BufRead, BufReader, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, bail};
use input::BadInput;
use parking_lot::Mutex;
use referee::ProgramRules;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{Answer, Exam, Student};

const VERSION: u64 = 1;
/// How much of a submission is read to tell whether it has changed.
const MOST_FILES: usize = 10_000;
const MOST_BYTES_A_FILE: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Entry {
    student: String,
    /// The digest of the submission that gave the answer.
    submission: String,
    task: usize,
    #[serde(flatten)]
    answer: Answer,
}

/// The open file of answers, which one run at a time may write.
#[derive(Debug)]
pub struct Journal {
    file: Mutex<File>,
    /// Each student's name and the digest of their submission.
    keys: Vec<(String, String)>,
}

fn hex(hasher: Sha256) -> String {
    hasher.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn digest(folder: &Path) -> String {
    let mut hasher = Sha256::new();
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| {
        entry.depth() == 0 || !tournament::is_litter(&entry.file_name().to_string_lossy())
    });
    for entry in entries.flatten().filter(|entry| entry.file_type().is_file()).take(MOST_FILES) {
        let mut contents = Vec::new();
        // A file that cannot be read is as empty to the program as it is here.
        _ = File::open(entry.path()).and_then(|file| file.take(MOST_BYTES_A_FILE).read_to_end(&mut contents));
        hasher.update(format!(
            "{}\n{}\n",
            entry.file_name().display(),
            entry.metadata().map_or(0, |facts| facts.len())
        ));
        hasher.update(contents);
    }
    hex(hasher)
}

fn header(exam: &Exam, rules: ProgramRules) -> Value {
    json!({
        "version": VERSION,
        "game": exam.game.to_string(),
        "player": exam.player,
        "seed": exam.scope.seed,
        "positions": exam.scope.positions,
        "games": exam.scope.games,
        "time": exam.scope.time.as_secs_f64(),
        "program-memory": rules.memory >> 20,
        "margin": rules.margin.as_secs_f64(),
        "overrun-forfeits": rules.overrun_forfeits,
        "tasks": hex(Sha256::new_with_prefix(exam.contents())),
    })
}

fn require_same(stored: &[u8], header: &Value) -> input::Result<()> {
    let refuse = |cause: String| Err(BadInput::new(cause, "grade as before, or give a new --out"));
    let stored: Value = serde_json::from_slice(stored).unwrap_or_default();
    match stored["version"].as_u64() {
        None => return refuse("this is not a file of answers".to_owned()),
        Some(newer) if newer > VERSION => {
            return Err(BadInput::new(
                format!("it has format version {newer}, and this Plyhall reads up to {VERSION}"),
                "use a newer Plyhall",
            ));
        }
        Some(_) => {}
    }
    let changed = header.as_object().into_iter().flatten().find(|&(key, now)| stored[key] != *now);
    changed.map_or(Ok(()), |(key, now)| refuse(format!("its `{key}` is {}, not {now}", stored[key])))
}

impl Journal {
    /// Opens or starts the journal in `folder`. Also gives each student's stored answers, by task;
    /// a changed submission has none.
    pub fn open(
        folder: &Path,
        exam: &Exam,
        rules: ProgramRules,
        students: &[&Student],
    ) -> Result<(Self, Vec<Vec<Option<Answer>>>)> {
        let (path, header) = (folder.join("answers.jsonl"), header(exam, rules));
        let open = || {
            fs::create_dir_all(folder)
                .and_then(|()| File::options().read(true).append(true).create(true).open(&path))
        };
        let mut file = open()
            .map_err(|error| BadInput::new(error.to_string(), "give a writable --out").at(path.display()))?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            bail!("another run is writing {}; wait for it to end, or stop it", path.display());
        }
        let keys: Vec<(String, String)> =
            students.iter().map(|student| (student.name.clone(), digest(&student.folder))).collect();
        let places: HashMap<&(String, String), usize> = keys.iter().zip(0..).collect();
        let mut known = vec![vec![None; exam.size()]; keys.len()];
        let mut lines = BufReader::new(&file).split(b'\n');
        let first = lines.next().transpose()?;
        first
            .as_ref()
            .map_or(Ok(()), |first| require_same(first, &header))
            .map_err(|error| error.at(path.display()))?;
        for line in lines {
            // A line that a kill cut short is asked again.
            if let Ok(Entry { student, submission, task, answer }) = serde_json::from_slice(&line?)
                && let Some(slot) =
                    places.get(&(student, submission)).and_then(|&place| known[place].get_mut(task))
            {
                *slot = Some(answer);
            }
        }
        let start = if first.is_some() { "\n".to_owned() } else { format!("{header}\n") };
        file.write_all(start.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
        Ok((Self { file: Mutex::new(file), keys }, known))
    }

    /// Stores an answer of the student with this index.
    pub fn keep(&self, student: usize, task: usize, answer: &Answer) -> Result<()> {
        let (student, submission) = self.keys[student].clone();
        let line =
            serde_json::to_string(&Entry { student, submission, task, answer: answer.clone() })? + "\n";
        self.file.lock().write_all(line.as_bytes()).context("cannot store an answer")
    }
}
