//! The moves that some thread is searching now. The others put those off, as in ABDADA, and so
//! threads that start from one position soon share out its work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::table::mix;

const SLOT_BITS: u32 = 12;

pub(super) struct Busy {
    slots: Vec<AtomicU64>,
}

/// Names a move in a position. Two may share a name, which changes only the order of the work.
#[derive(Clone, Copy)]
pub(super) struct Task(u64);

impl Task {
    pub(super) fn new(position_hash: u64, cell_index: usize) -> Self {
        Self(mix(position_hash, cell_index as u64))
    }
}

impl Busy {
    pub(super) fn new() -> Self {
        Self { slots: (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect() }
    }

    fn slot(&self, task: Task) -> &AtomicU64 {
        &self.slots[(task.0 >> (u64::BITS - SLOT_BITS)) as usize]
    }

    /// Marks a task as begun, and tells whether it already was.
    pub(super) fn begin(&self, task: Task) -> bool {
        self.slot(task).swap(task.0, Relaxed) == task.0
    }

    pub(super) fn end(&self, task: Task) {
        self.slot(task).store(0, Relaxed);
    }
}
