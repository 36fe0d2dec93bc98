//! Confinement on Linux: Landlock for files and signals, seccomp for sockets.

use std::{ffi::OsString, io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

const WANTED: ABI = ABI::V6;

fn restrict_files(readable: &[OsString], writable: &[OsString]) -> Result<(), RulesetError> {
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(WANTED) & !devices))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_all(WANTED)))?
        .restrict_self()?;
    Ok(())
}

/// Landlock knows only TCP, so making any socket is refused. io_uring could make one unseen.
fn forbid_sockets() -> Result<(), seccompiler::Error> {
    let calls = [libc::SYS_socket, libc::SYS_io_uring_setup].map(|call| (call as _, Vec::new()));
    let refuse = SeccompAction::Errno(libc::EACCES as u32);
    let filter =
        SeccompFilter::new(calls.into(), SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

/// Confines the calling thread, and whatever it starts, as far as the kernel can.
pub(super) fn this_thread(readable: &[OsString], writable: &[OsString]) -> io::Result<()> {
    restrict_files(readable, writable).map_err(io::Error::other)?;
    // The user has been told by `gap` if this cannot be done.
    let _ = forbid_sockets();
    Ok(())
}

pub(super) fn gap() -> Option<&'static str> {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if strict().handle_access(AccessFs::from_all(ABI::V1)).is_err() {
        Some("this kernel has no Landlock, so programs can read and write whatever you can")
    } else if !thread::spawn(|| forbid_sockets().is_ok()).join().unwrap_or(false) {
        Some("this kernel cannot filter system calls, so programs may reach the network")
    } else if strict().handle_access(AccessFs::from_all(ABI::V3)).is_err() {
        Some("on this kernel (before Linux 6.2) programs can empty your files and signal your processes")
    } else if strict().scope(Scope::Signal).is_err() {
        Some("on this kernel (before Linux 6.12) programs can signal your other processes")
    } else {
        None
    }
}
