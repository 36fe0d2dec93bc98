//! A program runs in a copy of its folder, so it may write beside itself while the submission
//! stays unchanged and games that run at once stay apart. Large parts are linked, read-only.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::readable::{Secrets, entries};

/// The most that is copied for a game, as bytes with 4 KB added for each file.
const OWN_FOLDER_BUDGET: u64 = 16 << 20;
/// In a folder that holds other things too, most of it is not the program's.
const SHARED_FOLDER_BUDGET: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    MakeFolder,
    Copy,
    Link,
}

/// How to rebuild a folder: relative paths, parents first.
#[derive(Debug)]
pub(super) struct Mirror(Vec<(PathBuf, Way)>);

/// What copying `path` costs, or `None` if that is more than `most`.
fn cost(path: &Path, most: u64) -> Option<u64> {
    let facts = path.symlink_metadata().ok()?;
    let own = Some(4096 + if facts.is_file() { facts.len() } else { 0 }).filter(|&own| own <= most)?;
    let inside = if facts.is_dir() { entries(path) } else { Vec::new() };
    inside.iter().try_fold(own, |total, entry| Some(total + cost(entry, most - total)?))
}

impl Mirror {
    /// Leaves out secrets and, in a shared folder, hidden files that the command does not name.
    pub(super) fn plan(root: &Path, is_own: bool, named: &[&Path], secrets: &Secrets) -> Self {
        let (mut steps, mut folders) = (Vec::new(), vec![root.to_owned()]);
        let mut budget = if is_own { OWN_FOLDER_BUDGET } else { SHARED_FOLDER_BUDGET };
        while let Some(folder) = folders.pop() {
            let is_named = |path: &Path| named.iter().any(|file| file.starts_with(path));
            let mut inside = entries(&folder);
            inside.sort_by_cached_key(|path| {
                (!is_named(path), path.is_dir(), path.metadata().map_or(0, |facts| facts.len()))
            });
            for path in inside {
                let is_hidden =
                    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
                if secrets.includes(&path)
                    || (is_hidden && !is_named(&path) && (!is_own || path.ends_with(".git")))
                {
                    continue;
                }
                let must_open = !path.is_symlink() && path.is_dir() && secrets.lie_within(&path);
                let way = match cost(&path, budget) {
                    Some(cost) if !must_open => {
                        budget -= cost;
                        Way::Copy
                    }
                    _ if path.is_symlink() => Way::Copy,
                    _ if must_open || named.iter().any(|file| file.parent() == Some(&path)) => {
                        Way::MakeFolder
                    }
                    _ => Way::Link,
                };
                steps.extend(path.strip_prefix(root).map(|relative| (relative.to_owned(), way)));
                folders.extend((way == Way::MakeFolder).then_some(path));
            }
        }
        Self(steps)
    }

    /// The relative paths that are read from the original.
    pub(super) fn linked(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(|(_, way)| *way == Way::Link).map(|(path, _)| path.as_path())
    }

    pub(super) fn build(&self, root: &Path, copy: &Path) -> io::Result<()> {
        fs::create_dir(copy)?;
        self.0.iter().try_for_each(|(relative, way)| match way {
            Way::MakeFolder => fs::create_dir(copy.join(relative)),
            Way::Copy => copy_tree(&root.join(relative), &copy.join(relative)),
            Way::Link => link(&root.join(relative), &copy.join(relative)),
        })
    }
}

#[cfg(unix)]
fn link(original: &Path, copy: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, copy)
}

/// Links need a privilege on Windows, so everything is copied there.
#[cfg(not(unix))]
fn link(original: &Path, copy: &Path) -> io::Result<()> {
    copy_tree(original, copy)
}

/// A link is copied as a link: following it could fetch a rival's file.
fn copy_tree(original: &Path, copy: &Path) -> io::Result<()> {
    let Ok(facts) = original.symlink_metadata() else { return Ok(()) };
    if facts.is_symlink() && cfg!(unix) {
        link(&fs::read_link(original)?, copy)
    } else if facts.is_dir() {
        fs::create_dir(copy)?;
        entries(original)
            .iter()
            .try_for_each(|entry| copy_tree(entry, &copy.join(entry.file_name().unwrap_or_default())))
    } else if facts.is_file() {
        match fs::copy(original, copy) {
            Err(error)
                if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::NotFound) =>
            {
                Ok(())
            }
            other => other.map(drop),
        }
    } else {
        Ok(())
    }
}
