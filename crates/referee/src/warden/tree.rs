//! A program's processes on Linux. The warden adopts orphans, so none escapes by `setsid`.

use std::{collections::HashMap, fs, io, os::unix::process::CommandExt, process::Command, time::Duration};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

const LARGEST_FILE: u64 = 1 << 30;

pub(super) struct Tree {
    leader: u32,
    /// Whether each process on the machine descends from the warden. That never changes, so each
    /// is looked up once.
    is_ours: HashMap<u32, bool>,
}

fn pid(number: u32) -> Option<Pid> {
    Pid::from_raw(number as i32)
}

/// A process's parent and its resident bytes.
fn facts(process: u32) -> Option<(u32, u64)> {
    let line = fs::read(format!("/proc/{process}/stat")).ok()?;
    // The name before the last bracket may hold anything.
    let fields = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
    let mut fields = fields.split_whitespace();
    Some((
        fields.nth(1)?.parse().ok()?,
        fields.nth(19)?.parse::<u64>().ok()? * rustix::param::page_size() as u64,
    ))
}

pub(super) fn freeze(leader: u32, frozen: bool) {
    let _ = pid(leader)
        .map(|group| process::kill_process_group(group, if frozen { Signal::STOP } else { Signal::CONT }));
}

impl Tree {
    pub(super) fn prepare(command: &mut Command) -> io::Result<()> {
        command.process_group(0);
        for (resource, most) in [(Resource::Core, 0), (Resource::Fsize, LARGEST_FILE)] {
            let most = Some(process::getrlimit(resource).current.map_or(most, |current| current.min(most)));
            process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
        }
        Ok(process::set_child_subreaper(Some(process::getpid()))?)
    }

    pub(super) fn new(leader: u32) -> Self {
        Self { leader, is_ours: HashMap::new() }
    }

    fn descends(&mut self, process: u32) -> Option<bool> {
        if let Some(&known) = self.is_ours.get(&process) {
            return Some(known);
        }
        let (parent, _) = facts(process)?;
        let is_ours = parent == std::process::id() || (parent > 1 && self.descends(parent)?);
        self.is_ours.insert(process, is_ours);
        Some(is_ours)
    }

    fn members(&mut self) -> Vec<u32> {
        let listing = fs::read_dir("/proc").into_iter().flatten().flatten();
        let mut living: Vec<u32> =
            listing.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
        living.sort_unstable();
        self.is_ours.retain(|process, _| living.binary_search(process).is_ok());
        living.retain(|&process| self.descends(process) == Some(true));
        living
    }

    /// The resident bytes and the number of processes.
    pub(super) fn usage(&mut self) -> (u64, usize) {
        let members = self.members();
        for orphan in members.iter().filter(|&&member| member != self.leader) {
            let _ = process::waitpid(pid(*orphan), WaitOptions::NOHANG);
        }
        (members.iter().filter_map(|&member| facts(member)).map(|(_, bytes)| bytes).sum(), members.len())
    }

    /// Returns once every process has gone.
    pub(super) fn end(&mut self) {
        let _ = pid(self.leader).map(|group| process::kill_process_group(group, Signal::KILL));
        while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
            if reaped.is_none() {
                self.members()
                    .into_iter()
                    .filter_map(pid)
                    .for_each(|member| _ = process::kill_process(member, Signal::KILL));
                std::thread::sleep(Duration::from_micros(200));
            }
        }
    }
}
