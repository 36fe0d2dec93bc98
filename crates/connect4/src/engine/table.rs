//! The table of the playing search, shared by its threads without locks.
//!
//! An entry is one word: `check:34 | score:16 | depth:8 | column:4 | bound:2`. The check is part
//! of a hash, so about one look-up in ten billion finds another position's entry. That is fine for
//! play; the solver has exact tables of its own.

use std::sync::atomic::Ordering::Relaxed;

use search::Memory;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) score: i32,
    pub(super) depth: i32,
    pub(super) column: u32,
    /// Whether the true score is at least, and whether it is at most, this one.
    pub(super) is_floor: bool,
    pub(super) is_ceiling: bool,
}

#[derive(Debug)]
pub(super) struct Table(pub(super) Memory);

const DATA_BITS: u32 = 30;

#[inline(always)]
pub(super) fn hash(key: u128) -> u64 {
    let product = u128::from(key as u64 ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from((key >> 64) as u64 ^ 0xc2b2_ae3d_27d4_eb4f);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl Table {
    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.0.words().len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        self.0.prefetch(self.index(hash));
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: u64) -> Option<Entry> {
        let word = self.0.words()[self.index(hash)].load(Relaxed);
        ((word ^ hash << DATA_BITS) >> DATA_BITS == 0 && word != 0).then_some(Entry {
            score: i32::from((word >> 14) as i16),
            depth: i32::from((word >> 6) as u8),
            column: (word >> 2 & 15) as u32,
            is_floor: word & 2 != 0,
            is_ceiling: word & 1 != 0,
        })
    }

    #[inline(always)]
    pub(super) fn put(&self, hash: u64, entry: Entry) {
        let data = u64::from(entry.score as u16) << 14
            | u64::from(entry.depth as u8) << 6
            | u64::from(entry.column) << 2
            | u64::from(entry.is_floor) << 1
            | u64::from(entry.is_ceiling);
        self.0.words()[self.index(hash)].store(hash << DATA_BITS | data, Relaxed);
    }
}
