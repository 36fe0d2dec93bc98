//! Helpers for running the binary. A command line is split as a shell would split it.

use std::{path::Path, time::Duration};

use assert_cmd::Command;
use serde_json::Value;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_plyhall");

pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

pub(crate) fn run_in(folder: &Path, line: &str, input: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(BINARY);
    command
        .args(shlex::split(line).unwrap())
        .current_dir(folder)
        .write_stdin(input)
        .timeout(Duration::from_secs(300));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub(crate) fn run(line: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), line, input)
}

impl Run {
    #[track_caller]
    pub(crate) fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self
    }

    /// Asserts exit code 2 and one line on standard error that holds `cause`.
    #[track_caller]
    pub(crate) fn refused(&self, cause: &str) {
        assert_eq!((self.code, self.err.lines().count()), (Some(2), 1), "{}", self.err);
        assert!(
            self.err.starts_with("error: ") && self.err.contains(cause),
            "expected {cause:?} in {}",
            self.err
        );
    }

    #[track_caller]
    pub(crate) fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub(crate) fn last_line(line: &str) -> String {
    run(line, "").succeeded().out.lines().last().unwrap().to_owned()
}

#[track_caller]
pub(crate) fn json(line: &str) -> Value {
    serde_json::from_str(&last_line(&format!("{line} --json"))).unwrap()
}
