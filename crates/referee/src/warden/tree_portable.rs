//! A program's processes outside Linux: ended as a group, and not measured.

use std::{io, process::Command};

pub(super) struct Tree {
    leader: u32,
}

pub(super) fn freeze(_leader: u32, _frozen: bool) {}

impl Tree {
    pub(super) fn prepare(_command: &mut Command) -> io::Result<()> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(_command, 0);
        Ok(())
    }

    pub(super) fn new(leader: u32) -> Self {
        Self { leader }
    }

    pub(super) fn usage(&mut self) -> (u64, usize) {
        (0, 1)
    }

    pub(super) fn end(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::Pid::from_raw(self.leader as i32)
            .map(|group| rustix::process::kill_process_group(group, rustix::process::Signal::KILL));
        #[cfg(windows)]
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.leader.to_string()]).output();
    }
}
