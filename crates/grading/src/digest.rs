//! Short digests that tell whether an exam or a submission has changed. Stored answers depend on them.

use std::{fs::File, io::Read, path::Path};

use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

const DIGEST_BYTES: usize = 12;
/// How much of a submission is read to tell whether it has changed.
const MOST_FILES: usize = 10_000;
const MOST_BYTES_A_FILE: u64 = 1 << 20;

fn in_hex(hasher: Sha256) -> String {
    hex::encode(&hasher.finalize()[..DIGEST_BYTES])
}

pub(crate) fn of_text(text: &str) -> String {
    in_hex(Sha256::new_with_prefix(text))
}

fn is_litter(entry: &DirEntry) -> bool {
    entry.depth() > 0 && files::is_litter(&entry.file_name().to_string_lossy())
}

/// The start of a file. One that cannot be read is as empty to the program as it is here.
fn first_bytes(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Ok(file) = File::open(path) {
        let _ = file.take(MOST_BYTES_A_FILE).read_to_end(&mut bytes);
    }
    bytes
}

/// How version 1 of the answers knew a submission: by the name, size and first bytes of each file.
pub(crate) fn of_submission(folder: &Path) -> String {
    let entries =
        WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| !is_litter(entry));
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    let mut hasher = Sha256::new();
    for file in files.take(MOST_FILES) {
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        hasher.update(format!("{}\n{size}\n", file.file_name().display()));
        hasher.update(first_bytes(file.path()));
    }
    in_hex(hasher)
}
