//! Digests that tell whether a submission, or the way that it is run, has changed.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use sha2::{Digest, Sha256};

use crate::listing::{Listing, is_executable};

/// Enough that no two differ by chance, and short enough for a folder's name.
const DIGEST_BYTES: usize = 12;
const CHUNK_BYTES: usize = 64 << 10;

/// A digest of a series of parts, each of which is told apart from its neighbours.
#[derive(Default)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    pub(crate) fn of(parts: &[&str]) -> String {
        let mut fingerprint = Self::default();
        for part in parts {
            fingerprint.add(part.as_bytes());
        }
        fingerprint.finish()
    }

    /// Covers each file's path within the listing, its contents and its execute bit.
    pub(crate) fn of_files(listing: &Listing) -> io::Result<String> {
        let mut fingerprint = Self::default();
        for file in listing.files() {
            let names: Vec<&[u8]> = file.iter().map(|name| name.as_encoded_bytes()).collect();
            fingerprint.add(&names.join(&b'/'));
            match fingerprint.add_file(&listing.root().join(file)) {
                // It is as closed to the program as it is here.
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => fingerprint.add(b"closed"),
                result => result?,
            }
        }
        Ok(fingerprint.finish())
    }

    /// Covers one file's contents and its execute bit.
    pub(crate) fn of_file(path: &Path) -> io::Result<String> {
        let mut fingerprint = Self::default();
        match fingerprint.add_file(path) {
            Err(error) if error.kind() != io::ErrorKind::PermissionDenied => Err(error),
            _ => Ok(fingerprint.finish()),
        }
    }

    fn add(&mut self, part: &[u8]) {
        self.0.update((part.len() as u64).to_le_bytes());
        self.0.update(part);
    }

    fn add_file(&mut self, path: &Path) -> io::Result<()> {
        let metadata = path.symlink_metadata()?;
        if metadata.is_symlink() {
            self.add(b"link");
            self.add(fs::read_link(path)?.as_os_str().as_encoded_bytes());
            return Ok(());
        }
        let mut file = File::open(path)?;
        let mut contents = Sha256::new();
        let mut chunk = [0; CHUNK_BYTES];
        while let count @ 1.. = file.read(&mut chunk)? {
            contents.update(&chunk[..count]);
        }
        self.add(if is_executable(&metadata) { b"program" } else { b"file" });
        self.add(&contents.finalize());
        Ok(())
    }

    fn finish(self) -> String {
        hex::encode(&self.0.finalize()[..DIGEST_BYTES])
    }
}
