//! Puts a wheel together. Setuptools makes one of the Python files alone, from `pyproject.toml`, and each
//! system's copy of that gets its compiled files and its tag.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{System, toolchain::Toolchain};
use crate::{checkout::in_checkout, python::succeed};

/// What setuptools reads, besides `pyproject.toml`.
const SOURCES: [&str; 4] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "python/plyhall"];
/// One wheel serves this Python and every later one.
const PYTHON_TAG: &str = "cp310-abi3";

pub(super) struct Packer<'a> {
    toolchain: &'a Toolchain,
    /// Holds the wheel without compiled files.
    plain: TempDir,
}

/// The one thing in a folder.
fn only_entry(folder: &Path) -> anyhow::Result<PathBuf> {
    let entry = fs::read_dir(folder)?.next().with_context(|| format!("{} is empty", folder.display()))?;
    Ok(entry?.path())
}

/// Copies the sources, with a `pyproject.toml` that builds no Rust.
fn copy_sources(folder: &Path) -> anyhow::Result<()> {
    let root = in_checkout(".");
    for entry in SOURCES.into_iter().flat_map(|source| WalkDir::new(root.join(source))) {
        let entry = entry?;
        let copy = folder.join(entry.path().strip_prefix(&root)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    let mut project: toml::Table = fs::read_to_string(root.join("pyproject.toml"))?.parse()?;
    let tools =
        project.get_mut("tool").and_then(toml::Value::as_table_mut).context("pyproject.toml has no tools")?;
    tools.remove("setuptools-rust");
    Ok(fs::write(folder.join("pyproject.toml"), project.to_string())?)
}

impl<'a> Packer<'a> {
    pub(super) fn new(toolchain: &'a Toolchain) -> anyhow::Result<Self> {
        let sources = TempDir::new()?;
        copy_sources(sources.path())?;
        let plain = TempDir::new()?;
        let mut pip = toolchain.python()?;
        pip.args([
            "-m",
            "pip",
            "wheel",
            "--quiet",
            "--disable-pip-version-check",
            "--no-deps",
            "--no-build-isolation",
        ]);
        succeed(pip.arg("--wheel-dir").arg(plain.path()).arg(sources.path()))?;
        Ok(Self { toolchain, plain })
    }

    /// Writes a system's wheel in `out`, with the compiled files that are in `built`.
    pub(super) fn pack(&self, system: System, built: &Path, out: &Path) -> anyhow::Result<()> {
        let scratch = TempDir::new()?;
        let mut unpack = self.toolchain.python()?;
        unpack.args(["-m", "wheel", "unpack", "--dest"]).arg(scratch.path());
        succeed(unpack.arg(only_entry(self.plain.path())?))?;
        let wheel = only_entry(scratch.path())?;
        let name_and_version = wheel.file_name().unwrap_or_default().to_string_lossy();

        let scripts = wheel.join(format!("{name_and_version}.data/scripts"));
        fs::create_dir_all(&scripts)?;
        fs::copy(built.join(system.command_file()), scripts.join(system.command_file()))?;
        fs::copy(built.join(system.library_file()), wheel.join("plyhall").join(system.module_file()))?;
        let tag = format!("{PYTHON_TAG}-{}", system.platform_tag());
        let description =
            format!("Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\nTag: {tag}\n");
        fs::write(wheel.join(format!("{name_and_version}.dist-info/WHEEL")), description)?;

        fs::create_dir_all(out)?;
        succeed(self.toolchain.python()?.args(["-m", "wheel", "pack", "--dest-dir"]).arg(out).arg(&wheel))
    }
}
