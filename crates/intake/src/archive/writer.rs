//! The one place where a submission's files are written. It keeps them inside their folder and the limits.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Component, Path, PathBuf},
};

use super::{Failure, is_clutter, is_installed, shown};

pub(crate) const MOST_BYTES: u64 = 256 << 20;
pub(super) const MOST_ENTRIES: usize = 20_000;
const MOST_PATH_PARTS: usize = 64;
const CHUNK_BYTES: usize = 1 << 15;

/// What one submission has used of its limits, over all its archives.
#[derive(Debug, Default)]
pub(crate) struct Unpacking {
    bytes: u64,
    entries: usize,
    /// What the instructor should know.
    pub(crate) notes: Vec<String>,
}

impl Unpacking {
    pub(super) fn require_room(&self, path: &Path, bytes: u64) -> Result<(), Failure> {
        if bytes > MOST_BYTES - self.bytes {
            let problem = format!("takes the submission past its limit of {} MB", MOST_BYTES >> 20);
            return Err(Failure::of_entry(path, problem));
        }
        Ok(())
    }

    fn count_entry(&mut self) -> Result<(), Failure> {
        self.entries += 1;
        if self.entries > MOST_ENTRIES { Err(too_many_entries()) } else { Ok(()) }
    }
}

pub(super) fn too_many_entries() -> Failure {
    Failure::Refused(format!("the submission has more than {MOST_ENTRIES} files and folders"))
}

/// A link may climb first and then only descend: after passing through another link, `..` could lead anywhere.
pub(crate) fn link_stays_inside(link: &Path, target: &Path) -> bool {
    let is_name = |part: &Component| matches!(part, Component::Normal(_));
    let steps: Vec<Component> = target.components().filter(|&part| part != Component::CurDir).collect();
    let climbs = steps.iter().take_while(|&&part| part == Component::ParentDir).count();
    climbs < link.components().filter(is_name).count() && steps[climbs..].iter().all(is_name)
}

/// Tells a name that the file system refuses from trouble with the disk.
fn unwritable(path: &Path, error: io::Error) -> Failure {
    match error.kind() {
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory | ErrorKind::IsADirectory => {
            Failure::of_entry(path, "has the name of another file or folder")
        }
        ErrorKind::InvalidFilename | ErrorKind::InvalidInput => {
            Failure::of_entry(path, "has a name that no file can have")
        }
        _ => Failure::Host(error),
    }
}

/// Fills an empty folder. Paths are relative to it, and come from the student.
pub(crate) struct Writer<'a> {
    root: &'a Path,
    pub(super) unpacking: &'a mut Unpacking,
    /// Each link and its target. They are made last, so that nothing is written through one.
    links: Vec<(PathBuf, PathBuf)>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(root: &'a Path, unpacking: &'a mut Unpacking) -> Self {
        Self { root, unpacking, links: Vec::new() }
    }

    pub(crate) fn note(&mut self, note: String) {
        self.unpacking.notes.push(note);
    }

    /// Where an entry goes, with the folders above it made. Clutter goes nowhere.
    fn place(&mut self, path: &Path) -> Result<Option<PathBuf>, Failure> {
        let mut names = Vec::new();
        for part in path.components() {
            match part {
                Component::Normal(name) => names.push(name),
                Component::CurDir => {}
                _ => return Err(Failure::of_entry(path, "would lie outside the submission's folder")),
            }
        }
        if names.iter().any(|name| is_clutter(name)) {
            return Ok(None);
        }
        if names.len() > MOST_PATH_PARTS {
            return Err(Failure::of_entry(path, format!("lies more than {MOST_PATH_PARTS} folders deep")));
        }
        let Some((last, folders)) = names.split_last() else { return Ok(None) };
        let mut place = self.root.to_owned();
        for folder in folders {
            place.push(folder);
            self.make_folder(&place, path)?;
        }
        Ok(Some(place.join(last)))
    }

    fn make_folder(&mut self, place: &Path, path: &Path) -> Result<(), Failure> {
        if place.is_dir() {
            return Ok(());
        }
        self.unpacking.count_entry()?;
        fs::create_dir(place).map_err(|error| unwritable(path, error))
    }

    pub(crate) fn folder(&mut self, path: &Path) -> Result<(), Failure> {
        let Some(place) = self.place(path)? else { return Ok(()) };
        self.make_folder(&place, path)
    }

    /// `size` is what the archive claims. The bytes that really come are counted too.
    pub(crate) fn file(
        &mut self,
        path: &Path,
        size: u64,
        mode: u32,
        contents: &mut dyn Read,
    ) -> Result<(), Failure> {
        let Some(place) = self.place(path)? else { return Ok(()) };
        self.unpacking.count_entry()?;
        self.unpacking.require_room(path, size)?;
        if place.is_file() {
            self.note(format!("{} was there twice, and the last is used", shown(path)));
        }
        let mut file = create(&place, mode).map_err(|error| unwritable(path, error))?;
        let mut chunk = [0; CHUNK_BYTES];
        loop {
            let count = contents.read(&mut chunk).map_err(|_| Failure::of_entry(path, "is damaged"))?;
            if count == 0 {
                return Ok(());
            }
            self.unpacking.require_room(path, count as u64)?;
            self.unpacking.bytes += count as u64;
            file.write_all(&chunk[..count])?;
        }
    }

    pub(crate) fn link(&mut self, path: &Path, target: &Path) -> Result<(), Failure> {
        if self.place(path)?.is_none() {
            return Ok(());
        }
        self.unpacking.count_entry()?;
        if link_stays_inside(path, target) && !target.as_os_str().is_empty() {
            self.links.push((path.to_owned(), target.to_owned()));
        } else if !is_installed(path) {
            // A virtual environment's links to the student's own Python are of no use, and no offence.
            return Err(Failure::of_entry(path, "is a link that leads out of the submission"));
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<(), Failure> {
        for (path, target) in &self.links {
            match make_link(target, &self.root.join(path)) {
                Err(error) if error.kind() == ErrorKind::Unsupported => {
                    self.unpacking.notes.push(format!("the link {} cannot be made here", shown(path)));
                }
                result => result.map_err(|error| unwritable(path, error))?,
            }
        }
        Ok(())
    }
}

/// Of the mode, only the execute bits are kept.
#[cfg(unix)]
fn create(path: &Path, mode: u32) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    let mode = if mode & 0o111 == 0 { 0o666 } else { 0o777 };
    File::options().write(true).create(true).truncate(true).mode(mode).open(path)
}

#[cfg(not(unix))]
fn create(path: &Path, _mode: u32) -> io::Result<File> {
    File::create(path)
}

#[cfg(unix)]
fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Symbolic links need a privilege on Windows. A hard one does as well, but only for a file.
#[cfg(not(unix))]
fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::fs::hard_link(link.with_file_name(target), link).map_err(|_| ErrorKind::Unsupported.into())
}
