//! Builds the Python wheels for every system, from Linux. Zig is the C compiler and the linker.

mod packing;
mod toolchain;

use std::path::PathBuf;

use clap::ValueEnum;

use self::{packing::Packer, toolchain::Toolchain};
use crate::checkout::in_checkout;

/// The oldest C library that the Linux wheels run on: that of RHEL 7.
const GLIBC: &str = "2.17";
const OLDEST_MACOS: &str = "11.0";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum System {
    Linux,
    LinuxArm,
    Windows,
    Macos,
    MacosIntel,
}

impl System {
    fn rust_target(self) -> &'static str {
        match self {
            Self::Linux => "x86_64-unknown-linux-gnu",
            Self::LinuxArm => "aarch64-unknown-linux-gnu",
            Self::Windows => "x86_64-pc-windows-gnullvm",
            Self::Macos => "aarch64-apple-darwin",
            Self::MacosIntel => "x86_64-apple-darwin",
        }
    }

    /// The same, as `cargo-zigbuild` takes it.
    fn zig_target(self) -> String {
        match self {
            Self::Linux | Self::LinuxArm => format!("{}.{GLIBC}", self.rust_target()),
            Self::Windows | Self::Macos | Self::MacosIntel => self.rust_target().to_owned(),
        }
    }

    /// The end of a wheel's name, by which pip tells where it runs.
    fn platform_tag(self) -> String {
        let tag = match self {
            Self::Linux => format!("manylinux_{GLIBC}_x86_64"),
            Self::LinuxArm => format!("manylinux_{GLIBC}_aarch64"),
            Self::Windows => "win_amd64".to_owned(),
            Self::Macos => format!("macosx_{OLDEST_MACOS}_arm64"),
            Self::MacosIntel => format!("macosx_{OLDEST_MACOS}_x86_64"),
        };
        tag.replace('.', "_")
    }

    fn is_macos(self) -> bool {
        matches!(self, Self::Macos | Self::MacosIntel)
    }

    fn command_file(self) -> &'static str {
        if self == Self::Windows { "plyhall.exe" } else { "plyhall" }
    }

    /// What cargo calls the compiled half of the package.
    fn library_file(self) -> &'static str {
        match self {
            Self::Linux | Self::LinuxArm => "libplyhall_native.so",
            Self::Windows => "plyhall_native.dll",
            Self::Macos | Self::MacosIntel => "libplyhall_native.dylib",
        }
    }

    /// What Python calls it.
    fn module_file(self) -> &'static str {
        if self == Self::Windows { "_native.pyd" } else { "_native.abi3.so" }
    }
}

#[derive(clap::Args)]
pub(crate) struct Wheels {
    /// The systems to build for [default: all]
    systems: Vec<System>,
    /// The folder for the wheels [default: dist]
    #[arg(long)]
    out: Option<PathBuf>,
}

impl Wheels {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let systems = if self.systems.is_empty() { System::value_variants() } else { &self.systems };
        let out = self.out.unwrap_or_else(|| in_checkout("dist"));
        let toolchain = Toolchain::prepare()?;
        let packer = Packer::new(&toolchain)?;
        for &system in systems {
            let built = toolchain.build(system)?;
            packer.pack(system, &built, &out)?;
        }
        Ok(())
    }
}
