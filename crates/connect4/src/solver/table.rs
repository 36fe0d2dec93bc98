//! The solver's transposition tables. Threads share them, and neither ever confuses two keys.
//!
//! A bucket is found by a hash, and holds a few entries in one cache line. An entry has both bounds
//! on a value, and the logarithm of the work that they took; the cheapest entry is the one replaced.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
    fence,
};

use search::Memory;

use crate::bits::Word;

/// `lower:8 | upper:8 | work:4`, with the bounds offset by 128. Never 0, so 0 is an empty entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds(u32);

impl Bounds {
    const BITS: u32 = 20;
    pub(crate) const UNKNOWN: Self = Self(0xff << 4);

    #[inline(always)]
    pub(crate) fn new(lower: i32, upper: i32, nodes: u64) -> Self {
        Self(((lower + 128) << 12 | (upper + 128) << 4) as u32 | ((nodes | 1).ilog2() * 2 / 3).min(15))
    }

    #[inline(always)]
    pub(crate) fn lower(self) -> i32 {
        (self.0 >> 12) as i32 - 128
    }

    #[inline(always)]
    pub(crate) fn upper(self) -> i32 {
        (self.0 >> 4 & 0xff) as i32 - 128
    }

    /// The bound that tells whether the value reaches `target`, if either does.
    #[inline(always)]
    pub(crate) fn answer(self, target: i32) -> Option<i32> {
        if self.lower() >= target {
            Some(self.lower())
        } else {
            Some(self.upper()).filter(|&upper| upper < target)
        }
    }

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        Self(word as u32 & ((1 << Self::BITS) - 1))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        let field = |mask: u32| (self.0 & mask, other.0 & mask);
        let (lower, upper, work) = (field(0xff << 12), field(0xff << 4), field(15));
        Self(lower.0.max(lower.1) | upper.0.min(upper.1) | work.0.max(work.1))
    }

    /// An empty entry is cheaper than any.
    #[inline(always)]
    fn cost(self) -> u32 {
        (self.0 & 15) + u32::from(self.0 != 0)
    }
}

pub(crate) trait Table: Send + Sync + Sized {
    type Word: Word;
    /// A key, prepared for look-up.
    type Address: Copy + Default;

    /// A table in `memory` for keys of `key_bits` bits.
    fn new(memory: Memory, key_bits: u32) -> Self;
    fn memory(&self) -> &Memory;
    /// Also starts to fetch the bucket.
    fn address(&self, key: Self::Word) -> Self::Address;
    fn get(&self, address: Self::Address) -> Bounds;
    /// Adds to what is known of a key.
    fn put(&self, address: Self::Address, bounds: Bounds);
    /// Puts every entry into another table for the same keys.
    fn copy_into(&self, larger: &Self);
    /// A hash of the key.
    fn tag(address: Self::Address) -> u64;
}

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline(always)]
fn scaled(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

/// Four one-word entries a bucket, for keys of up to 56 bits.
///
/// Multiplying by an odd number permutes the keys. The product's high bits pick the bucket, and its
/// low 44 bits are stored. Any table has over 2¹² buckets, so the two together are the whole key.
pub(crate) struct Narrow {
    memory: Memory,
    key_bits: u32,
}

impl Narrow {
    pub(crate) const MOST_KEY_BITS: u32 = 56;
    const STORED_BITS: u32 = 64 - Bounds::BITS;

    #[inline(always)]
    fn buckets(&self) -> &[[AtomicU64; 4]] {
        self.memory.words().as_chunks().0
    }

    #[inline(always)]
    fn locate(&self, product: u64) -> (usize, u64) {
        (scaled(product << (64 - self.key_bits), self.buckets().len()), product << Bounds::BITS)
    }
}

impl Table for Narrow {
    type Word = u64;
    /// The bucket, and the stored bits in their place.
    type Address = (usize, u64);

    fn new(memory: Memory, key_bits: u32) -> Self {
        let table = Self { memory, key_bits: key_bits.max(Self::STORED_BITS) };
        assert!(
            table.buckets().len() > 1 << (table.key_bits - Self::STORED_BITS),
            "the table is too small to be exact"
        );
        table
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    #[inline(always)]
    fn address(&self, key: u64) -> Self::Address {
        let address = self.locate(key.wrapping_mul(ODD));
        self.memory.prefetch(4 * address.0);
        address
    }

    #[inline(always)]
    fn get(&self, (bucket, stored): Self::Address) -> Bounds {
        // Without a branch for each entry: the one that matches is the least.
        let nearest = self.buckets()[bucket]
            .iter()
            .map(|entry| (entry.load(Relaxed) ^ stored).wrapping_sub(1))
            .fold(u64::MAX, u64::min);
        if nearest < (1 << Bounds::BITS) - 1 { Bounds(nearest as u32 + 1) } else { Bounds::UNKNOWN }
    }

    #[inline(always)]
    fn put(&self, (bucket, stored): Self::Address, bounds: Bounds) {
        let entries = &self.buckets()[bucket];
        let words = entries.each_ref().map(|entry| entry.load(Relaxed));
        let is_ours = |word: u64| word != 0 && (word ^ stored) >> Bounds::BITS == 0;
        let rank = |slot: usize| {
            if is_ours(words[slot]) {
                slot
            } else {
                (Bounds::from_word(words[slot]).cost() as usize + 1) * 4 + slot
            }
        };
        let slot = rank(0).min(rank(1)).min(rank(2).min(rank(3))) % 4;
        let merged = if is_ours(words[slot]) { bounds.and(Bounds::from_word(words[slot])) } else { bounds };
        entries[slot].store(stored | u64::from(merged.0), Relaxed);
    }

    fn copy_into(&self, larger: &Self) {
        for (bucket, entries) in self.buckets().iter().enumerate() {
            let first = (((bucket as u128) << self.key_bits) / self.buckets().len() as u128) as u64;
            for word in entries.iter().map(|entry| entry.load(Relaxed)).filter(|&word| word != 0) {
                let product =
                    first + ((word >> Bounds::BITS).wrapping_sub(first) & ((1 << Self::STORED_BITS) - 1));
                larger.put(larger.locate(product), Bounds::from_word(word));
            }
        }
    }

    #[inline(always)]
    fn tag((_, stored): Self::Address) -> u64 {
        stored
    }
}

/// Three entries with whole keys a bucket, for any board.
///
/// A bucket is a sequence number, a word with the three bounds, and two words for each key. A writer
/// makes the number odd while it works, and a reader that sees it change believes nothing it read.
pub(crate) struct Wide<W> {
    memory: Memory,
    word: std::marker::PhantomData<W>,
}

impl<W: Word> Wide<W> {
    #[inline(always)]
    fn buckets(&self) -> &[[AtomicU64; 8]] {
        self.memory.words().as_chunks().0
    }

    #[inline(always)]
    fn entry(bucket: &[AtomicU64; 8], slot: usize) -> (u128, Bounds) {
        let key = u128::from(bucket[2 + 2 * slot].load(Relaxed))
            | u128::from(bucket[3 + 2 * slot].load(Relaxed)) << 64;
        (key, Bounds::from_word(bucket[1].load(Relaxed) >> (slot as u32 * Bounds::BITS)))
    }
}

impl<W: Word> Table for Wide<W> {
    type Word = W;
    /// The hash and the key.
    type Address = (u64, W);

    fn new(memory: Memory, _: u32) -> Self {
        Self { memory, word: std::marker::PhantomData }
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    #[inline(always)]
    fn address(&self, key: W) -> Self::Address {
        let wide: u128 = key.into();
        let hash = (((wide >> 64) as u64).wrapping_mul(ODD).rotate_left(32) ^ wide as u64).wrapping_mul(ODD);
        let hash = (hash ^ hash >> 32).wrapping_mul(ODD);
        self.memory.prefetch(8 * scaled(hash, self.buckets().len()));
        (hash, key)
    }

    /// No key is 0, since each column has a marker, so an empty entry matches none.
    #[inline(always)]
    fn get(&self, (hash, key): Self::Address) -> Bounds {
        let bucket = &self.buckets()[scaled(hash, self.buckets().len())];
        let sequence = bucket[0].load(Acquire);
        let found = (0..3).map(|slot| Self::entry(bucket, slot)).find(|entry| entry.0 == key.into());
        fence(Acquire);
        found.filter(|_| bucket[0].load(Relaxed) == sequence & !1).map_or(Bounds::UNKNOWN, |entry| entry.1)
    }

    #[inline(always)]
    fn put(&self, (hash, key): Self::Address, bounds: Bounds) {
        let (bucket, key) = (&self.buckets()[scaled(hash, self.buckets().len())], key.into());
        let sequence = bucket[0].load(Relaxed) & !1;
        if bucket[0].compare_exchange(sequence, sequence + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let entries = [0, 1, 2].map(|slot| Self::entry(bucket, slot));
        let rank = |slot: usize| {
            if entries[slot].0 == key { slot } else { (entries[slot].1.cost() as usize + 1) * 4 + slot }
        };
        let slot = rank(0).min(rank(1)).min(rank(2)) % 4;
        let (old_key, old) = entries[slot];
        let merged = if old_key == key { bounds.and(old) } else { bounds };
        bucket[1].store(
            bucket[1].load(Relaxed) ^ u64::from(old.0 ^ merged.0) << (slot as u32 * Bounds::BITS),
            Relaxed,
        );
        bucket[2 + 2 * slot].store(key as u64, Relaxed);
        bucket[3 + 2 * slot].store((key >> 64) as u64, Relaxed);
        bucket[0].store(sequence + 2, Release);
    }

    fn copy_into(&self, larger: &Self) {
        let entries =
            self.buckets().iter().flat_map(|bucket| [0, 1, 2].map(|slot| Self::entry(bucket, slot)));
        entries
            .filter(|entry| entry.0 != 0)
            .for_each(|(key, bounds)| larger.put(larger.address(W::of(key)), bounds));
    }

    #[inline(always)]
    fn tag((hash, _): Self::Address) -> u64 {
        hash
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keys that differ in a single bit, or not at all in the stored bits, are the likeliest to be confused.
    fn check_exactness<T: Table>(key_bits: u32) {
        let [small, large] = [3 << 16, 5 << 18].map(|bytes| T::new(Memory::new(bytes).unwrap(), key_bits));
        let bounds_of =
            |key: u128| Bounds::new(-((key % 101) as i32), (key % 103) as i32, (key % 1000) as u64);
        let keys = || {
            (1..3000_u128).flat_map(|seed| {
                (0..key_bits).map(move |bit| {
                    (seed.wrapping_mul(u128::MAX / 4099) ^ 1 << bit) >> (128 - key_bits) ^ 1 << bit
                })
            })
        };
        let address = |table: &T, key| table.address(crate::bits::Bits::of(key));
        let is_sound =
            |table: &T, key| [bounds_of(key), Bounds::UNKNOWN].contains(&table.get(address(table, key)));
        std::thread::scope(|scope| {
            for start in [0, 1] {
                let small = &small;
                scope.spawn(move || {
                    for key in keys().skip(start).step_by(2) {
                        small.put(address(small, key), bounds_of(key));
                        assert!(is_sound(small, key) && is_sound(small, key ^ 1 << (key_bits - 1)));
                    }
                });
            }
        });
        small.copy_into(&large);
        let found =
            |table: &T| keys().filter(|&key| table.get(address(table, key)) == bounds_of(key)).count();
        assert!(
            keys().all(|key| is_sound(&large, key))
                && found(&small) > 5000
                && found(&large) * 10 > found(&small) * 9
        );
    }

    #[test]
    fn an_overfull_shared_table_never_gives_another_keys_bounds() {
        check_exactness::<Narrow>(Narrow::MOST_KEY_BITS);
        check_exactness::<Narrow>(30);
        check_exactness::<Wide<u128>>(126);
    }
}
