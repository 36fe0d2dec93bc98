//! The solver's transposition table. It holds whole keys, so it never confuses two positions.
//!
//! A bucket has two entries: one kept for the most work, and one for the newest. An entry is three sets
//! of cells, and a last word of
//! `lock:1 | generation:21 | spare:10 | neutral:1 | side:1 | work:6 | can make:12 | cannot make:12`.
//! Generation to side are the key's *tag*. Work is the logarithm of the nodes that the result took.
//! Where threads share the table, one that finds a bucket locked goes on without it.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use search::Memory;

use super::{cells::Cells, reduced::Reduced};

/// Room for one bucket of the widest sets.
pub(super) const LEAST_BYTES: usize = 256;

// Within the tag.
pub(super) const LAST_GENERATION: u64 = (1 << 21) - 1;
const SPARE_SHIFT: u32 = 2;

// Within the last word.
const LOCK: u64 = 1 << 63;
const TAG_SHIFT: u32 = 30;
const WORK_SHIFT: u32 = 24;
const WORK_MASK: u64 = 63;
const MOVES_BITS: u32 = 12;
const MOVES_MASK: i32 = (1 << MOVES_BITS) - 1;

/// 2^64 over the golden ratio, as in Fibonacci hashing.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Names a reduced position and the side whose survival is asked about.
#[derive(Clone, Copy)]
pub(super) struct Key<const WORDS: usize> {
    cells: [[u64; WORDS]; 3],
    /// Never 0, so that no key matches an empty entry.
    tag: u64,
    pub(super) hash: u64,
}

impl<const WORDS: usize> Key<WORDS> {
    /// One word of cells needs only eight bits for the spare ones.
    const GENERATION_SHIFT: u32 = SPARE_SHIFT + (4 * Cells::<WORDS>::MOST).ilog2();

    /// `cells` are those of [`Reduced::key`], or an image of them.
    #[inline(always)]
    pub(super) fn new(
        cells: [Cells<WORDS>; 3],
        position: &Reduced<WORDS>,
        side: usize,
        generation: u64,
    ) -> Self {
        // With more spare cells than the other side has cells, a side outlasts it, and the bounds show that.
        let offset = 2 * Cells::<WORDS>::MOST as i32;
        let spare = (position.spare.clamp(-offset, offset - 1) + offset) as u64;
        let counts_and_side = (spare << SPARE_SHIFT) | (u64::from(position.has_neutral) << 1) | side as u64;
        let [ours, theirs, playable] = cells;
        Self::hashed([ours.0, theirs.0, playable.0], (generation << Self::GENERATION_SHIFT) | counts_and_side)
    }

    #[inline(always)]
    fn hashed(cells: [[u64; WORDS]; 3], tag: u64) -> Self {
        let hash = cells.as_flattened().iter().fold(mix(0, tag), |hash, &word| mix(hash, word));
        Self { cells, tag, hash }
    }
}

#[inline(always)]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word ^ (word >> 32)).wrapping_mul(HASH_MULTIPLIER)
}

/// What is proved of the number of safe moves that the side has left.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) can_make: i32,
    pub(super) cannot_make: i32,
}

impl Known {
    const NOTHING: Self = Self { can_make: 0, cannot_make: MOVES_MASK };

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        Self { can_make: (word as i32 >> MOVES_BITS) & MOVES_MASK, cannot_make: word as i32 & MOVES_MASK }
    }

    /// Whether the side can make `need` moves, if that is known.
    #[inline(always)]
    pub(super) fn answer(self, need: i32) -> Option<bool> {
        let is_too_many = need >= self.cannot_make && self.cannot_make < MOVES_MASK;
        (need <= self.can_make || is_too_many).then_some(need <= self.can_make)
    }

    /// With one more answer. An entry has no room for one about too many moves.
    #[inline(always)]
    pub(super) fn with(self, need: i32, survives: bool) -> Self {
        if survives {
            Self { can_make: need.min(MOVES_MASK - 1), ..self }
        } else {
            Self { cannot_make: need.min(MOVES_MASK), ..self }
        }
    }
}

struct Entry<'a> {
    cells: &'a [AtomicU64],
    last: &'a AtomicU64,
}

impl Entry<'_> {
    #[inline(always)]
    fn word(&self) -> u64 {
        self.last.load(Relaxed) & !LOCK
    }

    #[inline(always)]
    fn matches<const WORDS: usize>(&self, key: &Key<WORDS>) -> bool {
        self.word() >> TAG_SHIFT == key.tag
            && self
                .cells
                .iter()
                .zip(key.cells.as_flattened())
                .all(|(word, &cells)| word.load(Relaxed) == cells)
    }
}

#[derive(Debug)]
pub(super) struct Table<const WORDS: usize> {
    memory: Memory,
    /// Whether several threads may use it at once.
    pub(super) is_shared: bool,
}

impl<const WORDS: usize> Table<WORDS> {
    const ENTRY_WORDS: usize = 3 * WORDS + 1;
    const BUCKET_WORDS: usize = 2 * Self::ENTRY_WORDS;

    pub(super) fn new(bytes: usize) -> Self {
        Self { memory: Memory::up_to(bytes), is_shared: false }
    }

    /// Scales the hash to the number of buckets, which need not be a power of two.
    #[inline(always)]
    fn first_word(&self, key: &Key<WORDS>) -> usize {
        let buckets = self.memory.words().len() / Self::BUCKET_WORDS;
        Self::BUCKET_WORDS * ((u128::from(key.hash) * buckets as u128) >> 64) as usize
    }

    #[inline(always)]
    fn entry(&self, first_word: usize) -> Entry<'_> {
        let words = &self.memory.words()[first_word..][..Self::ENTRY_WORDS];
        Entry { cells: &words[..Self::ENTRY_WORDS - 1], last: &words[Self::ENTRY_WORDS - 1] }
    }

    /// Does `work` on a key's bucket, unless another thread is there.
    #[inline(always)]
    fn in_bucket<T>(&self, key: &Key<WORDS>, work: impl FnOnce(&[Entry; 2]) -> T) -> Option<T> {
        let first_word = self.first_word(key);
        let entries = [self.entry(first_word), self.entry(first_word + Self::ENTRY_WORDS)];
        if self.is_shared && entries[0].last.fetch_or(LOCK, Acquire) & LOCK != 0 {
            return None;
        }
        let result = work(&entries);
        if self.is_shared {
            entries[0].last.store(entries[0].word(), Release);
        }
        Some(result)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: &Key<WORDS>) {
        self.memory.prefetch(self.first_word(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: &Key<WORDS>) -> Known {
        let word = self.in_bucket(
            key,
            #[inline(always)]
            |entries| entries.iter().find(|entry| entry.matches(key)).map(Entry::word),
        );
        word.flatten().map_or(Known::NOTHING, Known::from_word)
    }

    /// Stores what took `nodes` nodes to prove.
    #[inline(always)]
    pub(super) fn put(&self, key: &Key<WORDS>, known: Known, nodes: u64) {
        let work = u64::from((nodes | 1).ilog2());
        let moves = (known.can_make << MOVES_BITS) | known.cannot_make;
        self.in_bucket(
            key,
            #[inline(always)]
            |entries| {
                let first = entries[0].word();
                let first_is_current =
                    ((first >> TAG_SHIFT) ^ key.tag) >> Key::<WORDS>::GENERATION_SHIFT == 0;
                let keeps_first = first_is_current && work < (first >> WORK_SHIFT) & WORK_MASK;
                let own_slot = entries.iter().position(|entry| entry.matches(key));
                let entry = &entries[own_slot.unwrap_or(usize::from(keeps_first))];
                for (word, &cells) in entry.cells.iter().zip(key.cells.as_flattened()) {
                    word.store(cells, Relaxed);
                }
                let lock = entry.last.load(Relaxed) & LOCK;
                entry
                    .last
                    .store(lock | (key.tag << TAG_SHIFT) | (work << WORK_SHIFT) | moves as u64, Relaxed);
            },
        );
    }

    /// Takes over what a smaller table knows.
    pub(super) fn inherit(&self, smaller: &Self) {
        for index in 0..smaller.memory.words().len() / Self::ENTRY_WORDS {
            let entry = smaller.entry(index * Self::ENTRY_WORDS);
            let word = entry.word();
            if word != 0 {
                let cell_word = |set: usize, place: usize| entry.cells[set * WORDS + place].load(Relaxed);
                let cells = [0, 1, 2].map(|set| std::array::from_fn(|place| cell_word(set, place)));
                let nodes = 1 << ((word >> WORK_SHIFT) & WORK_MASK);
                self.put(&Key::hashed(cells, word >> TAG_SHIFT), Known::from_word(word), nodes);
            }
        }
    }
}
