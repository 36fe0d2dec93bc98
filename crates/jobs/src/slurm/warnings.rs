//! What tasks have to tell the user, who never sees their logs.

use std::{cell::RefCell, collections::HashSet, env, path::Path};

use anyhow::Result;
use search::Control;
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use crate::journal::Journal;

/// A line of `N.warnings`.
#[derive(Serialize, Deserialize)]
pub(super) struct NodeWarning {
    node: String,
    text: String,
}

/// From a task, has the submitting process show `text` with this node's name.
pub fn warn_submitter(folder: &Path, shard: usize, text: &str) -> Result<()> {
    let node = env::var("SLURMD_NODENAME").ok();
    #[cfg(not(target_os = "macos"))]
    let node = node.or_else(sysinfo::System::host_name);
    let warning = NodeWarning { node: node.unwrap_or_else(|| "unknown".to_owned()), text: text.to_owned() };
    Journal::open_without_lock(&Folder::new(folder).warnings_path(shard))?.append(&warning)
}

/// Does all of a task's `work`, and tells the submitting process if that fails without a stop.
pub fn reporting_failure(
    folder: &Path,
    shard: usize,
    control: &Control,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let result = work();
    if let Err(error) = &result
        && !control.is_stopped()
    {
        // If the disk refuses this too, the first error is the one for the task's log.
        let _ = warn_submitter(folder, shard, &format!("a task failed: {error:#}"));
    }
    result
}

/// Shows each distinct warning of a run once.
pub(super) struct Warnings<'a> {
    show: &'a dyn Fn(&str),
    shown: RefCell<HashSet<String>>,
}

impl<'a> Warnings<'a> {
    pub(super) fn new(show: &'a dyn Fn(&str)) -> Self {
        Self { show, shown: RefCell::default() }
    }

    pub(super) fn add(&self, text: &str) {
        if self.is_new(text) {
            (self.show)(text);
        }
    }

    /// Of many nodes that say the same, the first is named.
    pub(super) fn add_from_node(&self, warning: &NodeWarning) {
        if self.is_new(&warning.text) {
            (self.show)(&format!("on node {}: {}", warning.node, warning.text));
        }
    }

    fn is_new(&self, text: &str) -> bool {
        self.shown.borrow_mut().insert(text.to_owned())
    }
}
