//! The paths outside its scratch space that a confined program may read and run.

use std::{
    collections::BTreeSet,
    env, fs,
    ops::Bound,
    path::{Path, PathBuf},
};

use crate::preflight::{on_path, search_path};

const SYSTEM: [&str; 15] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/nix",
    "/snap",
    "/proc",
    "/sys",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];
/// Interpreters that a wrapper script is likely to start.
const USUAL_INTERPRETERS: [&str; 5] = ["python3", "python", "python2", "java", "node"];
const LIBRARY_VARIABLES: [&str; 6] =
    ["JAVA_HOME", "CLASSPATH", "PYTHONPATH", "PYENV_ROOT", "LD_LIBRARY_PATH", "NODE_PATH"];

/// The absolute paths that one program must not read: rivals' files, results and scratch spaces.
#[derive(Debug)]
pub(crate) struct Secrets<'a> {
    pub(crate) all: &'a BTreeSet<PathBuf>,
    /// The program's own files, which are secrets only to the others.
    pub(crate) own: &'a [PathBuf],
}

impl Secrets<'_> {
    fn is_own(&self, path: &Path) -> bool {
        self.own.iter().any(|own| own.starts_with(path))
    }

    /// Whether `path` is a secret, or lies in one.
    pub(super) fn includes(&self, path: &Path) -> bool {
        path.ancestors().any(|folder| self.all.contains(folder) && !self.is_own(folder))
    }

    /// Whether there is a secret below `folder`.
    pub(super) fn lie_within(&self, folder: &Path) -> bool {
        let after = self.all.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        after.take_while(|secret| secret.starts_with(folder)).any(|secret| !self.is_own(secret))
    }

    /// Landlock can only allow, so a folder that holds a secret is allowed piece by piece.
    fn allow_around(&self, path: PathBuf, allowed: &mut Vec<PathBuf>) {
        if self.includes(&path) || path.is_symlink() {
            return;
        }
        if !self.lie_within(&path) {
            return allowed.push(path);
        }
        entries(&path).into_iter().for_each(|entry| self.allow_around(entry, allowed));
    }
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// The installation that a folder of programs belongs to: a conda or pyenv tree, a virtual
/// environment with the Python behind it, or a JDK.
fn installation(programs: &Path) -> Vec<PathBuf> {
    let is_programs = |folder: &&Path| ["bin", "shims", "condabin"].iter().any(|name| folder.ends_with(name));
    let Some(prefix) = Some(programs).filter(is_programs).and_then(Path::parent) else {
        return vec![programs.to_owned()];
    };
    let marks = ["pyvenv.cfg", "conda-meta", "versions", "installs", "release"];
    if marks.iter().any(|mark| prefix.join(mark).exists()) && Some(prefix) != env::home_dir().as_deref() {
        return vec![prefix.to_owned()];
    }
    // This may be the home folder or `~/.local`, which hold private things too.
    vec![programs.to_owned(), prefix.join("lib"), prefix.join("lib64"), prefix.join("libexec")]
}

/// The system, the installed interpreters and the folders of the files that the command names.
pub(super) fn for_program<'a>(
    executables: &[PathBuf],
    named: impl Iterator<Item = &'a Path>,
    secrets: &Secrets,
) -> Vec<PathBuf> {
    let programs: Vec<PathBuf> =
        executables.iter().cloned().chain(USUAL_INTERPRETERS.into_iter().filter_map(on_path)).collect();
    // A script of the program's own may be a link to anywhere, so only real interpreters are followed.
    let installed = programs.iter().filter(|program| {
        program.parent().is_some_and(|folder| folder.ends_with("bin") || folder.ends_with("shims"))
    });
    let both_ends =
        installed.flat_map(|program| [Some(program.clone()), program.canonicalize().ok()]).flatten();
    let program_folders =
        both_ends.filter_map(|program| program.parent().map(Path::to_owned)).chain(search_path());

    let mut wanted: Vec<PathBuf> = SYSTEM.map(PathBuf::from).into();
    wanted.extend(program_folders.flat_map(|folder| installation(&folder)));
    wanted.extend(
        LIBRARY_VARIABLES
            .into_iter()
            .filter_map(env::var_os)
            .flat_map(|list| env::split_paths(&list).collect::<Vec<_>>()),
    );
    wanted.extend(env::home_dir().map(|home| home.join(".local/lib")));
    let holds_much_else = |folder: &Path| {
        env::home_dir().is_some_and(|home| home.starts_with(folder)) || folder == env::temp_dir()
    };
    wanted.extend(named.map(|path| {
        path.parent().filter(|&folder| path.is_file() && !holds_much_else(folder)).unwrap_or(path).to_owned()
    }));

    let real: BTreeSet<PathBuf> =
        wanted.iter().filter(|path| path.is_absolute()).filter_map(|path| path.canonicalize().ok()).collect();
    let mut allowed = Vec::new();
    real.into_iter().for_each(|path| secrets.allow_around(path, &mut allowed));
    allowed
}
