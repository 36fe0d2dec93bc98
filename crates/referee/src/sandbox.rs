//! What a program may see and touch: a private copy of its folder, and a list of readable paths.

mod mirror;
mod readable;

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use tempfile::TempDir;

use crate::{ProgramRules, entrant::Program, preflight::Found, warden::Orders};
use mirror::Mirror;
pub(crate) use readable::Secrets;

/// What interpreters need. The rest of the environment may hold the instructor's keys.
const KEPT_VARIABLES: [&str; 19] = [
    "PATH",
    "HOME",
    "USER",
    "LANG",
    "LC_",
    "TZ",
    "JAVA_HOME",
    "CLASSPATH",
    "PYTHON",
    "PYENV_",
    "CONDA_",
    "VIRTUAL_ENV",
    "LD_LIBRARY_PATH",
    "NODE_PATH",
    "ASDF_",
    "OPENBLAS_",
    "SYSTEMROOT",
    "COMSPEC",
    "WINDIR",
];

/// A program that has been checked and is ready to be started.
#[derive(Debug)]
pub(crate) struct Sandbox {
    pub(crate) program: Program,
    pub(crate) rules: ProgramRules,
    folder: PathBuf,
    found: Found,
    mirror: Mirror,
    readable: Vec<PathBuf>,
    /// Holds the scratch space of every game of this run.
    scratch_root: Arc<TempDir>,
}

/// One game's scratch space. It lasts from move to move, and goes with the game.
#[derive(Debug)]
pub(crate) struct Scratch(TempDir);

impl Scratch {
    fn work(&self) -> PathBuf {
        self.0.path().join("work")
    }

    pub(crate) fn temporary(&self) -> PathBuf {
        self.0.path().join("tmp")
    }
}

impl Sandbox {
    pub(crate) fn new(
        program: Program,
        folder: PathBuf,
        found: Found,
        rules: ProgramRules,
        secrets: &Secrets,
        scratch_root: Arc<TempDir>,
    ) -> Self {
        let named: Vec<&Path> = found.files.iter().map(|(_, path)| path.as_path()).collect();
        let mirror = Mirror::plan(&folder, program.owns_folder, &named, secrets);
        let outside = named.iter().filter(|path| !path.starts_with(&folder));
        let mut readable = readable::for_program(&found.executables, outside.copied(), secrets);
        readable.extend(mirror.linked().map(|relative| folder.join(relative)));
        Self { program, rules, folder, found, mirror, readable, scratch_root }
    }

    pub(crate) fn new_scratch(&self) -> io::Result<Scratch> {
        let scratch = Scratch(TempDir::new_in(self.scratch_root.path())?);
        fs::create_dir(scratch.temporary())?;
        self.mirror.build(&self.folder, &scratch.work())?;
        Ok(scratch)
    }

    /// How to start the program in `scratch`. `fill` completes the placeholders in its words.
    pub(crate) fn orders(
        &self,
        scratch: &Scratch,
        fill: impl Fn(&str) -> String,
        arguments: Vec<String>,
    ) -> Orders {
        let mut command: Vec<OsString> = self
            .program
            .words
            .iter()
            .map(|word| fill(word).into())
            .chain(arguments.into_iter().map(Into::into))
            .collect();
        command[0] = self.found.executables[0].clone().into();
        for (index, path) in &self.found.files {
            match path.strip_prefix(&self.folder) {
                // A plain relative word already means the copy, and may not be a path at all.
                Ok(relative) if *index > 0 && Path::new(&self.program.words[*index]) == relative => {}
                Ok(relative) => command[*index] = scratch.work().join(relative).into(),
                Err(_) => command[*index] = path.into(),
            }
        }
        Orders {
            command,
            folder: scratch.work().into(),
            environment: self.environment(scratch),
            readable: self.readable.iter().map(Into::into).collect(),
            writable: vec![scratch.work().into(), scratch.temporary().into()],
            confined: self.rules.confined,
            memory: self.rules.memory,
            report: scratch.0.path().join("report").into(),
        }
    }

    fn environment(&self, scratch: &Scratch) -> Vec<(OsString, OsString)> {
        let is_kept = |name: &OsString| {
            KEPT_VARIABLES.iter().any(|kept| name.to_string_lossy().to_uppercase().starts_with(kept))
        };
        let mut variables: Vec<_> =
            env::vars_os().filter(|(name, _)| !self.rules.confined || is_kept(name)).collect();
        // Left alone, a JVM plans its heap by the machine's memory and would run past the limit.
        let java = format!(
            "-XX:MaxRAM={} -XX:MaxRAMPercentage=70 -XX:-UsePerfData -Djava.io.tmpdir=../tmp",
            self.rules.memory
        );
        variables
            .extend([("PYTHONUNBUFFERED".into(), "1".into()), ("JAVA_TOOL_OPTIONS".into(), java.into())]);
        variables.extend(["TMPDIR", "TEMP", "TMP"].map(|name| (name.into(), scratch.temporary().into())));
        variables.push(("PWD".into(), scratch.work().into()));
        variables
    }
}
