//! The compilers for other systems, kept under `target/cross` so that nothing is installed on the machine.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Context;
use clap::ValueEnum;

use super::{OLDEST_MACOS, System};
use crate::{checkout::in_checkout, python::succeed};

/// From PyPI.
const TOOLS: [&str; 4] = ["ziglang==0.14.1", "cargo-zigbuild==0.24.1", "setuptools>=77", "wheel>=0.45"];
/// From conda-forge, where that is the source of Rust.
const CONDA_RUST: &str = "1.94.0";

pub(super) struct Toolchain {
    folder: PathBuf,
    /// Whether Rust comes from conda-forge. If not, rustup adds each target to the usual one.
    has_own_rust: bool,
}

impl Toolchain {
    pub(super) fn prepare() -> anyhow::Result<Self> {
        let conda = ["micromamba", "conda"].into_iter().find_map(|name| which::which(name).ok());
        let toolchain = Self { folder: in_checkout("target/cross"), has_own_rust: conda.is_some() };
        succeed(Command::new("python3").args(["-m", "venv"]).arg(toolchain.folder.join("tools")))?;
        succeed(
            toolchain
                .python()?
                .args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"])
                .args(TOOLS),
        )?;
        if let Some(conda) = conda
            && !toolchain.folder.join("rust/bin/cargo").exists()
        {
            toolchain.fetch_rust(&conda)?;
        }
        Ok(toolchain)
    }

    /// Conda-forge has no standard library for this Windows target, so that one is built from its source.
    fn fetch_rust(&self, conda: &Path) -> anyhow::Result<()> {
        let systems = System::value_variants().iter().filter(|&&system| system != System::Windows);
        let libraries = systems.map(|system| format!("rust-std-{}", system.rust_target()));
        let packages = ["rust", "rust-src"].map(str::to_owned).into_iter().chain(libraries);
        let mut create = Command::new(conda);
        create.args([
            "create",
            "--yes",
            "--quiet",
            "--no-deps",
            "--override-channels",
            "--channel",
            "conda-forge",
        ]);
        create.arg("--prefix").arg(self.folder.join("rust"));
        succeed(create.args(packages.map(|package| format!("{package}={CONDA_RUST}"))))
    }

    /// One of its tools, with the others first on the path.
    fn command(&self, name: &str) -> anyhow::Result<Command> {
        let tools = self.folder.join("tools/bin");
        let own_rust = self.has_own_rust.then(|| self.folder.join("rust/bin"));
        let usual = env::var_os("PATH").unwrap_or_default();
        let path = own_rust.into_iter().chain([tools.clone()]).chain(env::split_paths(&usual));
        let mut command = Command::new(tools.join(name));
        command.env("PATH", env::join_paths(path)?);
        Ok(command)
    }

    pub(super) fn python(&self) -> anyhow::Result<Command> {
        self.command("python")
    }

    fn cargo_rustc(&self, system: System, package: &str) -> anyhow::Result<Command> {
        let mut cargo = self.command("cargo-zigbuild")?;
        cargo.current_dir(in_checkout(".")).env_remove("CARGO").env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS);
        cargo.args([
            "rustc",
            "--release",
            "--locked",
            "--package",
            package,
            "--target",
            &system.zig_target(),
        ]);
        cargo.arg("--target-dir").arg(self.folder.join("build"));
        if self.has_own_rust && system == System::Windows {
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
        }
        Ok(cargo)
    }

    /// Builds the command and the Python module. Returns their folder.
    pub(super) fn build(&self, system: System) -> anyhow::Result<PathBuf> {
        if !self.has_own_rust {
            succeed(Command::new("rustup").args(["target", "add", system.rust_target()]))
                .context("install rustup or micromamba")?;
        }
        succeed(self.cargo_rustc(system, "plyhall")?.args(["--bin", "plyhall"]))?;
        let mut module = self.cargo_rustc(system, "python")?;
        module.args(["--lib", "--features", "wheel"]);
        if system.is_macos() {
            // Python's own functions are found when it loads the module.
            module.args(["--", "-C", "link-arg=-undefined", "-C", "link-arg=dynamic_lookup"]);
        }
        succeed(&mut module)?;
        Ok(self.folder.join("build").join(system.rust_target()).join("release"))
    }
}
