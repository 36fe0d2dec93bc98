//! The transposition table of the generic search.
//!
//! An entry is three words: the whole 128-bit key, so that two positions are never confused, then
//! `score:16 | move:16 | depth:8 | bound:8`. Zeroed memory is an empty table, so the operating
//! system lends each page only when the search first writes to it.

use crate::{Move, Score};

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) score: Score,
    pub(crate) best: Move,
    pub(crate) depth: u32,
    pub(crate) bound: Bound,
}

#[derive(Debug)]
pub(crate) struct Table(Vec<[u64; 3]>);

impl Table {
    pub(crate) fn new(bytes: usize) -> Self {
        Self(vec![[0; 3]; (bytes / size_of::<[u64; 3]>()).max(1)])
    }

    #[inline]
    fn index(&self, key: u128) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let folded = ((key >> 64) as u64).wrapping_mul(ODD).rotate_left(32) ^ key as u64;
        let hash = (folded ^ folded >> 29).wrapping_mul(ODD);
        ((u128::from(hash) * self.0.len() as u128) >> 64) as usize
    }

    #[inline]
    pub(crate) fn get(&self, key: u128) -> Option<Entry> {
        let [low, high, data] = self.0[self.index(key)];
        let bound = match data as u8 {
            1 => Bound::AtMost,
            2 => Bound::AtLeast,
            3 => Bound::Exact,
            _ => return None,
        };
        (low == key as u64 && high == (key >> 64) as u64).then(|| Entry {
            score: Score(i32::from((data >> 32) as i16)),
            best: Move((data >> 16) as u16),
            depth: u32::from((data >> 8) as u8),
            bound,
        })
    }

    #[inline]
    pub(crate) fn put(&mut self, key: u128, entry: Entry) {
        let data = u64::from(entry.score.0 as u16) << 32
            | u64::from(entry.best.0) << 16
            | u64::from(entry.depth) << 8
            | entry.bound as u64;
        let index = self.index(key);
        self.0[index] = [key as u64, (key >> 64) as u64, data];
    }
}
