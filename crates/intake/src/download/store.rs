//! Giving each submission a folder: its own if that will do, or else a copy that later runs reuse.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use super::disk::{has_link_leading_out, has_link_or_archive};
use crate::{
    archive::{self, Failure, Survey, Unpacking, Writer},
    layout::{Draft, Part},
};

/// The first word of a stamp. Raise it when the same submission would be unpacked differently.
const VERSION: u32 = 1;
const LONGEST_READABLE_NAME: usize = 40;
const NAME_DIGEST_BYTES: usize = 6;

/// The unpacked copies. Each has a *stamp*: a digest of what it was made from, then its notes.
/// A stamp is removed first and written last, so a copy that was cut short has none.
pub(super) struct Store {
    folder: PathBuf,
    /// Held from the first copy on, since the tasks of a cluster may all come at once.
    lock: Option<File>,
}

/// A name that any file system takes, and that differs for keys that differ only in case.
fn folder_name(key: &str) -> String {
    let letters = key.chars().take(LONGEST_READABLE_NAME);
    let readable: String =
        letters.map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }).collect();
    format!("{readable}-{}", hex::encode(&Sha256::digest(key)[..NAME_DIGEST_BYTES]))
}

fn digest(parts: &[Part]) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(format!("{:?} {:?}\n", part.name, part.alias));
        part.item.digest(&mut hasher);
    }
    format!("{VERSION} {}", hex::encode(hasher.finalize()))
}

fn unless_missing(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Fills the empty folder `copy`, and returns the notes.
fn unpack(parts: &[Part], copy: &Path) -> Result<Vec<String>, Failure> {
    let mut unpacking = Unpacking::default();
    let mut writer = Writer::new(copy, &mut unpacking);
    for part in parts {
        part.item.copy(Path::new(&part.name), &mut writer)?;
        if let Some(alias) = &part.alias {
            writer.link(Path::new(alias), Path::new(&part.name))?;
        }
    }
    writer.finish()?;
    archive::open_archives(copy, &mut unpacking)?;
    Ok(unpacking.notes)
}

impl Store {
    pub(super) fn new(work: &Path) -> Self {
        Self { folder: work.join("unpacked"), lock: None }
    }

    /// The store and all in it, with the copies of students who have since left the download.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(&self.folder) else { return Vec::new() };
        entries.flatten().map(|entry| entry.path()).chain([self.folder.clone()]).collect()
    }

    /// The folder with a submission's files. Adds to its notes.
    pub(super) fn files_of(&mut self, draft: &mut Draft) -> Result<PathBuf, Failure> {
        if draft.parts.is_empty() {
            return Err(Failure::Refused("no file was handed in".to_owned()));
        }
        let Some(original) = draft.original() else { return self.copy_of(draft) };
        if !has_link_or_archive(&original) {
            return Ok(original);
        }
        if has_link_leading_out(&original) {
            return self.copy_of(draft);
        }
        let survey = Survey::of(&original);
        if survey.archives.is_empty() {
            return Ok(original);
        }
        match self.copy_of(draft) {
            Err(Failure::Refused(why)) if survey.has_code() => {
                draft.notes.push(format!("its archives are not opened: {why}"));
                Ok(original)
            }
            result => result,
        }
    }

    fn copy_of(&mut self, draft: &mut Draft) -> Result<PathBuf, Failure> {
        let stamps = self.folder.join(".stamps");
        self.take_lock(&stamps)?;
        let name = folder_name(&draft.key);
        let copy = self.folder.join(&name);
        let stamp = stamps.join(&name);
        let digest = digest(&draft.parts);

        let stamped = fs::read_to_string(&stamp).unwrap_or_default();
        if stamped.lines().next() == Some(&digest) && copy.is_dir() {
            draft.notes.extend(stamped.lines().skip(1).map(str::to_owned));
            return Ok(copy);
        }

        unless_missing(fs::remove_file(&stamp))?;
        unless_missing(fs::remove_dir_all(&copy))?;
        fs::create_dir(&copy)?;
        let notes = unpack(&draft.parts, &copy).inspect_err(|_| {
            // This only frees the disk: without a stamp, what is left is never used.
            let _ = fs::remove_dir_all(&copy);
        })?;
        let unfinished = stamps.join("unfinished");
        fs::write(&unfinished, format!("{digest}\n{}", notes.join("\n")))?;
        fs::rename(&unfinished, &stamp)?;
        draft.notes.extend(notes);
        Ok(copy)
    }

    fn take_lock(&mut self, stamps: &Path) -> io::Result<()> {
        if self.lock.is_none() {
            fs::create_dir_all(stamps)?;
            let file = File::create(stamps.join("lock"))?;
            // Some shared file systems have no locks. One run at a time is safe without.
            let _ = file.lock();
            self.lock = Some(file);
        }
        Ok(())
    }
}
