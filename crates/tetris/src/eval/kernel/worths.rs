//! The placements' worths, and the greatest of them. A vector multiplies only 16 bits at its full
//! speed, so each weight and worth is kept in two parts: its low bits, and the rest.

use std::array;

use super::{batch::FIRST_RANK, lanes::Lanes};
use crate::{
    eval::{
        controller::{BestDrop, Controller, FATAL},
        features::{FEATURES, LANDING_FEATURES, STACK_FEATURES},
    },
    spots::Spots,
};

/// With its sign, a low part fills 16 bits.
const LOW_BITS: i32 = 15;
const LOW_MASK: i32 = (1 << LOW_BITS) - 1;
const RANK_BITS: i32 = Spots::INDEXES.ilog2() as i32;
/// One instruction weighs two features.
const PAIRS: usize = FEATURES.div_ceil(2);

/// The parts of a controller's weights, two features to a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    high: [i32; PAIRS],
    low: [i32; PAIRS],
}

/// A vector's worths. A low part may still hold a carry.
#[derive(Clone, Copy)]
pub(super) struct Worths<V> {
    high: V,
    low: V,
}

impl Weights {
    pub(super) fn new(controller: Controller) -> Self {
        let weight = |feature| if feature < FEATURES { controller.weight(feature) } else { 0 };
        let words = |part: fn(i32) -> i32| {
            array::from_fn(|pair| (part(weight(2 * pair)) & 0xffff) | (part(weight(2 * pair + 1)) << 16))
        };
        Self { high: words(|weight| weight >> LOW_BITS), low: words(|weight| weight & LOW_MASK) }
    }

    /// The sum of each feature times its weight, in widened lanes.
    #[inline(always)]
    pub(super) fn weigh<V: Lanes, const WIDE: bool>(
        &self,
        of_landing: [V; LANDING_FEATURES],
        of_stack: [V; STACK_FEATURES],
    ) -> [Worths<V>; 2] {
        let zero = V::zero();
        let mut features = [zero; 2 * PAIRS];
        features[..LANDING_FEATURES].copy_from_slice(&of_landing);
        features[LANDING_FEATURES..FEATURES].copy_from_slice(&of_stack);

        let mut sums = [Worths { high: zero, low: zero }; 2];
        for index in 0..PAIRS {
            let high = V::splat_32(self.high[index]);
            let low = V::splat_32(self.low[index]);
            let paired = features[2 * index].widened::<WIDE>(features[2 * index + 1]);
            for (sum, values) in sums.iter_mut().zip(paired) {
                sum.high = sum.high.add_32(values.dot_16(high));
                sum.low = sum.low.add_32(values.dot_16(low));
            }
        }
        sums
    }
}

/// A vector's keys. A key is a worth with its spot's rank under the low part, so that one maximum finds both.
#[derive(Clone, Copy)]
pub(super) struct Keys<V> {
    high: V,
    low: V,
}

impl<V: Lanes> Keys<V> {
    #[inline(always)]
    pub(super) fn lowest() -> Self {
        Self { high: V::splat_32(i32::MIN), low: V::zero() }
    }

    #[inline(always)]
    pub(super) fn new(worths: Worths<V>, is_fatal: V, ranks: V) -> Self {
        let high = worths.high.add_32(worths.low.shift_down_32(LOW_BITS));
        let low = worths.low & V::splat_32(LOW_MASK);
        // The low part of a fatal worth is zero.
        let high = high.without(is_fatal) | (V::splat_32((FATAL >> LOW_BITS) as i32) & is_fatal);
        Self { high, low: low.without(is_fatal).shift_up_32(RANK_BITS) | ranks }
    }

    /// The greater key of each lane.
    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        let high = self.high.max_32(other.high);
        Self { high, low: self.low_where(high).max_32(other.low_where(high)) }
    }

    #[inline(always)]
    pub(super) fn greatest(self) -> BestDrop {
        let high = self.high.greatest_32();
        let low = self.low_where(V::splat_32(high)).greatest_32();
        let rank = low & ((1 << RANK_BITS) - 1);
        let worth = (i64::from(high) << LOW_BITS) + i64::from(low >> RANK_BITS);
        BestDrop { worth, index: FIRST_RANK - rank as usize }
    }

    /// The low parts of the lanes that have this high part, and zero in the others.
    #[inline(always)]
    fn low_where(self, high: V) -> V {
        self.low & self.high.equal_32(high)
    }
}
