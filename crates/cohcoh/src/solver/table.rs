//! The solver's table. It holds whole keys, so it never confuses two positions.
//!
//! A bucket is one cache line with two entries: one kept for the most work, and one for the newest.
//! An entry is three words of key and `frame:24 | counts:9 | side:1 | work:6 | true to:12 | false from:12`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use search::Memory;

const DATA_BITS: u32 = 30;
const NEVER: i32 = 0xfff;

/// Names a race and the side whose survival is asked about.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub(super) cells: [u64; 3],
    /// The frame, the counts and the side, in 34 bits. Never 0.
    pub(super) rest: u64,
}

/// The side can make this many more moves, and cannot make that many.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) true_to: i32,
    pub(super) false_from: i32,
}

impl Known {
    pub(super) const NOTHING: Self = Self { true_to: 0, false_from: NEVER };
}

#[derive(Debug)]
pub(super) struct Table(Memory);

type Entry = [AtomicU64; 4];

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        Self(Memory::up_to(bytes))
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.0.words().len()
    }

    #[inline(always)]
    pub(super) fn bucket(&self, key: &Key) -> usize {
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(29) ^ word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        ((u128::from(key.cells.into_iter().fold(mix(0, key.rest), mix)) * (self.0.words().len() / 8) as u128)
            >> 64) as usize
    }

    #[inline(always)]
    fn entries(&self, bucket: usize) -> &[Entry] {
        self.0.words()[8 * bucket..][..8].as_chunks().0
    }

    #[inline(always)]
    fn matches(entry: &Entry, key: &Key) -> bool {
        entry[3].load(Relaxed) >> DATA_BITS == key.rest
            && (0..3).all(|word| entry[word].load(Relaxed) == key.cells[word])
    }

    #[inline(always)]
    pub(super) fn get(&self, bucket: usize, key: &Key) -> Known {
        let data = self
            .entries(bucket)
            .iter()
            .find(|entry| Self::matches(entry, key))
            .map(|entry| entry[3].load(Relaxed) as i32);
        data.map_or(Known::NOTHING, |data| Known { true_to: data >> 12 & NEVER, false_from: data & NEVER })
    }

    #[inline(always)]
    pub(super) fn put(&self, bucket: usize, key: &Key, known: Known, nodes: u64) {
        let (entries, work) = (self.entries(bucket), u64::from((nodes | 1).ilog2()));
        let kept = entries[0][3].load(Relaxed);
        let is_stale = (kept >> DATA_BITS ^ key.rest) >> 10 != 0;
        let slot = entries
            .iter()
            .position(|entry| Self::matches(entry, key))
            .unwrap_or(usize::from(!is_stale && work < kept >> 24 & 63));
        let data = key.rest << DATA_BITS | work << 24 | (known.true_to << 12 | known.false_from) as u64;
        entries[slot]
            .iter()
            .zip(key.cells.into_iter().chain([data]))
            .for_each(|(word, value)| word.store(value, Relaxed));
    }
}
