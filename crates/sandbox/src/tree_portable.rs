//! A program's processes outside Linux: ended as a group, and neither measured nor suspended.

use std::{path::PathBuf, time::Duration};

use crate::termination::{Excess, ProcessorTime};

pub(crate) fn suspend(_leader: u32) {}

pub(crate) fn resume(_leader: u32) {}

#[cfg(unix)]
pub(crate) fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = Pid::from_raw(leader as i32) {
        // This fails if all of the group have gone, which is as good.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

/// A warden's job ends with it, and so do all the processes in that job.
#[cfg(windows)]
pub(crate) fn kill_group(_leader: u32) {}

/// Puts this process in a *job*, which all that it starts will be in too, whoever their parents are.
#[cfg(windows)]
fn join_new_job() -> Result<win32job::Job, win32job::JobError> {
    let job =
        win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_current_process()?;
    Ok(job)
}

pub(crate) fn processor_time_below(_warden: u32) -> Option<ProcessorTime> {
    None
}

pub(crate) fn waiting_time_at_end(_leader: u32) -> Duration {
    Duration::ZERO
}

pub(crate) fn largest_file() -> u64 {
    u64::MAX
}

pub(crate) struct Tree {
    /// Closing it would end the warden too, so that is left to its exit.
    #[cfg(windows)]
    job: Option<std::mem::ManuallyDrop<win32job::Job>>,
}

impl Tree {
    pub(crate) fn prepare(_largest_file: u64) -> Self {
        Self {
            #[cfg(windows)]
            job: join_new_job().ok().map(std::mem::ManuallyDrop::new),
        }
    }

    pub(crate) fn open_files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    pub(crate) fn excess(&mut self, _leader: u32, _memory_limit: u64, _shared_bytes: u64) -> Option<Excess> {
        None
    }

    #[cfg(unix)]
    pub(crate) fn end(&mut self, leader: u32) {
        kill_group(leader);
    }

    #[cfg(windows)]
    pub(crate) fn end(&mut self, leader: u32) {
        let members = self.job.as_ref().and_then(|job| job.query_process_id_list().ok());
        let mut others = members.unwrap_or_else(|| vec![leader as usize]);
        others.retain(|&id| id != std::process::id() as usize);
        if others.is_empty() {
            return;
        }
        let mut taskkill = std::process::Command::new("taskkill");
        for id in others {
            taskkill.args(["/PID", &id.to_string()]);
        }
        // This fails for any that have gone meanwhile, which is as good.
        let _ = taskkill.arg("/F").output();
    }
}
