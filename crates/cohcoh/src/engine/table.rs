//! The selective search's transposition table, which its threads share.
//!
//! An entry is one word, so it cannot be torn: `check:17 | value:24 | move:14 | depth:7 | bound:2`.
//! Two positions may pass for each other, which costs a guess and no proof.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use search::{Memory, Move};

const DEPTH_SHIFT: u32 = 2;
const MOVE_SHIFT: u32 = 9;
const VALUE_SHIFT: u32 = 23;
const CHECK_SHIFT: u32 = 47;
const DEEPEST: u32 = (1 << (MOVE_SHIFT - DEPTH_SHIFT)) - 1;
/// Every value lies nearer to 0 than this.
pub(crate) const INFINITY: i32 = 1 << (CHECK_SHIFT - VALUE_SHIFT - 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: i32,
    pub(super) best: Move,
    pub(super) depth: u32,
    /// Whether the true value is at least `value`, and whether it is at most that. One of them holds.
    pub(super) is_at_least: bool,
    pub(super) is_at_most: bool,
}

pub(crate) struct Table {
    memory: Memory,
}

impl Table {
    pub(crate) fn new(bytes: usize) -> Self {
        Self { memory: Memory::up_to(bytes) }
    }

    /// The key's high bits choose the slot, and its low ones are the check.
    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        let words = self.memory.words();
        &words[((u128::from(key) * words.len() as u128) >> u64::BITS) as usize]
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let word = self.slot(key).load(Relaxed);
        let field = |shift: u32, end: u32| (word & ((1 << end) - 1)) >> shift;
        let is_match =
            word >> CHECK_SHIFT == (key << CHECK_SHIFT) >> CHECK_SHIFT && field(0, DEPTH_SHIFT) != 0;
        is_match.then(|| Entry {
            value: field(VALUE_SHIFT, CHECK_SHIFT) as i32 - INFINITY,
            best: Move(field(MOVE_SHIFT, VALUE_SHIFT) as u16),
            depth: field(DEPTH_SHIFT, MOVE_SHIFT) as u32,
            is_at_least: word & 1 != 0,
            is_at_most: word & 2 != 0,
        })
    }

    #[inline]
    pub(super) fn put(&self, key: u64, entry: Entry) {
        let word = (key << CHECK_SHIFT)
            | ((entry.value + INFINITY) as u64) << VALUE_SHIFT
            | u64::from(entry.best.0) << MOVE_SHIFT
            | u64::from(entry.depth.min(DEEPEST)) << DEPTH_SHIFT
            | u64::from(entry.is_at_most) << 1
            | u64::from(entry.is_at_least);
        self.slot(key).store(word, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let table = Table::new(1 << 10);
        assert_eq!(table.get(0), None);
        for value in [1 - INFINITY, -1, INFINITY - 1] {
            let entry =
                Entry { value, best: Move(9999), depth: DEEPEST, is_at_least: false, is_at_most: true };
            table.put(u64::MAX, entry);
            assert_eq!(table.get(u64::MAX), Some(entry));
            assert_eq!(table.get(u64::MAX - 1), None);
        }
    }
}
