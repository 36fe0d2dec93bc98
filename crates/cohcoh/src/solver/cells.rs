//! A set of numbered cells, in one word or in several.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

pub(super) const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cells<const WORDS: usize>(pub(super) [u64; WORDS]);

/// A value for each cell that a set can hold.
#[derive(Clone, Copy)]
pub(super) struct PerCell<T, const WORDS: usize>([[T; WORD_BITS]; WORDS]);

impl<T: Copy, const WORDS: usize> PerCell<T, WORDS> {
    #[inline(always)]
    pub(super) fn new(value: T) -> Self {
        Self([[value; WORD_BITS]; WORDS])
    }
}

/// An index past the end wraps around, which spares a bounds check.
impl<T, const WORDS: usize> std::ops::Index<usize> for PerCell<T, WORDS> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.0.as_flattened()[index % Cells::<WORDS>::MOST]
    }
}

impl<T, const WORDS: usize> std::ops::IndexMut<usize> for PerCell<T, WORDS> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0.as_flattened_mut()[index % Cells::<WORDS>::MOST]
    }
}

impl<const WORDS: usize> Cells<WORDS> {
    pub(super) const NONE: Self = Self([0; WORDS]);
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);
    pub(super) const MOST: usize = WORDS * WORD_BITS;

    /// The cell with this index, or none if that is [`Self::MOST`].
    #[inline(always)]
    pub(super) fn one(index: usize) -> Self {
        let mut cells = Self::NONE;
        for (place, word) in cells.0.iter_mut().enumerate() {
            *word = 1_u64.unbounded_shl(index.wrapping_sub(place * WORD_BITS) as u32);
        }
        cells
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(super) fn is_within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    #[inline(always)]
    pub(super) fn count(self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    /// Itself, or none, with no branch to mispredict.
    #[inline(always)]
    pub(super) fn only_if(self, condition: bool) -> Self {
        self.with(self, |word, _| if condition { word } else { 0 })
    }

    /// The index of its first cell, or [`Self::MOST`] if it has none.
    #[inline(always)]
    pub(super) fn first_index(self) -> usize {
        let mut index = 0;
        for word in self.0 {
            index += word.trailing_zeros() as usize;
            if word != 0 {
                break;
            }
        }
        index
    }

    #[inline(always)]
    pub(super) fn without_first(mut self) -> Self {
        let mut is_done = false;
        for word in &mut self.0 {
            let before = *word;
            *word &= before.wrapping_sub(u64::from(!is_done));
            is_done |= before != 0;
        }
        self
    }

    #[inline(always)]
    pub(super) fn first(self) -> Self {
        self ^ self.without_first()
    }

    /// It must have one.
    #[inline(always)]
    pub(super) fn last(self) -> Self {
        let place = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        Self::one(place * WORD_BITS + (self.0[place] | 1).ilog2() as usize)
    }

    /// From the lowest up.
    #[inline(always)]
    pub(super) fn indexes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if self.is_empty() {
                    return None;
                }
                let index = self.first_index();
                self = self.without_first();
                Some(index)
            },
        )
    }

    #[inline(always)]
    fn with(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for place in 0..WORDS {
            self.0[place] = operation(self.0[place], other.0[place]);
        }
        self
    }
}

impl<const WORDS: usize> BitAnd for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.with(other, |one, other| one & other)
    }
}

impl<const WORDS: usize> BitOr for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.with(other, |one, other| one | other)
    }
}

impl<const WORDS: usize> BitXor for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.with(other, |one, other| one ^ other)
    }
}

impl<const WORDS: usize> Not for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl<const WORDS: usize> BitAndAssign for Cells<WORDS> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const WORDS: usize> BitOrAssign for Cells<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(conformance::seeded(200))]

        #[test]
        fn a_set_of_several_words_acts_as_a_list(indexes in prop::collection::btree_set(0..256_usize, 1..6)) {
            let indexes: Vec<usize> = indexes.into_iter().collect();
            let cells = indexes.iter().fold(Cells::<4>::NONE, |cells, &index| cells | Cells::one(index));
            prop_assert_eq!(&cells.indexes().collect::<Vec<_>>(), &indexes);
            prop_assert_eq!(cells.count() as usize, indexes.len());
            prop_assert_eq!(cells.first(), Cells::one(indexes[0]));
            prop_assert_eq!(cells.last(), Cells::one(indexes[indexes.len() - 1]));
            prop_assert!(Cells::<4>::one(Cells::<4>::NONE.first_index()).is_empty());
        }
    }
}
