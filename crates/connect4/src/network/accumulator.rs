//! The first layer's sums as they follow the search, and the answers that the head gives from them.

use std::sync::Arc;

use numerics::{Instructions, narrowed, with_instructions};
use search::Side;

use super::{
    CELL_FEATURES, COLUMN_UNITS, COLUMNS, HEAD_UNITS, Network, POINTS, UNIT_BITS, UNIT_CEILING, Units,
    WEIGHT_BITS,
    features::{Stack, first_cell_feature, skyline_features},
    kernel::Kernel,
    planes::{Planes, Sides, planes},
};
use crate::{Layout, layout::LANE_STRIDE};

/// [`UNIT_CEILING`] as the sums count it.
const CEILING: i16 = (UNIT_CEILING as i16) << UNIT_BITS;

/// The first layer's sums for one position, without the skyline's features.
#[derive(Clone, Copy, Debug)]
struct Sums {
    columns: [Units; COLUMNS],
    planes: Planes,
    stones: [u128; 2],
    heights: [u16; COLUMNS],
}

/// A network, with what it worked out for the positions on the way to the one that it last judged.
#[derive(Clone, Debug)]
pub struct Accumulator {
    network: Arc<Network>,
    instructions: Instructions,
    /// Each position is worked out from `path[base]`, into the entry after it.
    path: Vec<Sums>,
    base: usize,
    mover: Side,
    /// The last position's sums with the skyline's features, and held within their range.
    units: [Units; COLUMNS],
    hidden: [i16; HEAD_UNITS],
}

#[inline(always)]
fn dot<const LENGTH: usize>(one: &[i16; LENGTH], other: &[i16; LENGTH]) -> i32 {
    let mut sum = 0_i32;
    for (&one, &other) in one.iter().zip(other) {
        sum = sum.wrapping_add(i32::from(one) * i32::from(other));
    }
    sum
}

impl Accumulator {
    /// Starts at the empty board.
    pub fn new(network: Arc<Network>) -> Self {
        Self::with(network, Instructions::fastest())
    }

    pub(super) fn with(network: Arc<Network>, instructions: Instructions) -> Self {
        let columns = [network.features[CELL_FEATURES]; COLUMNS];
        let empty = Sums { columns, planes: Planes::default(), stones: [0; 2], heights: [0; COLUMNS] };
        Self {
            network,
            instructions,
            path: vec![empty; 2],
            base: 0,
            mover: Side::First,
            units: columns,
            hidden: [0; HEAD_UNITS],
        }
    }

    /// Works out later positions from the one last scored, which is quick if they are near it.
    #[inline(always)]
    pub(crate) fn descend(&mut self) {
        self.base += 1;
        if self.base + 1 == self.path.len() {
            self.path.push(self.path[0]);
        }
    }

    /// Undoes [`Self::descend`].
    #[inline(always)]
    pub(crate) fn ascend(&mut self) {
        self.base -= 1;
    }

    /// The score for `mover`. The arrays are the first side's, then the second's.
    #[inline(never)]
    pub(crate) fn score(
        &mut self,
        layout: &Layout,
        stones: [u128; 2],
        threats: [u128; 2],
        mover: Side,
    ) -> i32 {
        with_instructions!(self.instructions, |kernel| self
            .score_with(kernel, layout, stones, threats, mover))
    }

    /// For each column of the last position, the logarithm of the odds that it is the best move, plus
    /// a constant. It has [`UNIT_BITS`] bits after the point.
    #[inline(never)]
    pub(crate) fn policy(&self) -> [i32; COLUMNS] {
        with_instructions!(self.instructions, |kernel| self.policy_with(kernel))
    }

    #[inline(always)]
    fn score_with<K: Kernel>(
        &mut self,
        kernel: K,
        layout: &Layout,
        stones: [u128; 2],
        threats: [u128; 2],
        mover: Side,
    ) -> i32 {
        let weights = &self.network.features[..];
        let [base, sums, ..] = &mut self.path[self.base..] else { unreachable!("the path has room") };
        for (units, base_units) in sums.columns.iter_mut().zip(&base.columns) {
            *units = *base_units;
        }
        sums.heights = base.heights;
        sums.stones = stones;
        sums.planes = planes::<K::Sides>(layout, stones, threats);
        let counted = sums.restart_changed_columns::<K::Sides>(weights, base);
        sums.count_planes(kernel, weights, &counted);
        let pooled = sums.pool(weights, layout, &mut self.units);
        self.mover = mover;
        let head = &self.network.heads[mover.index()];
        self.hidden = narrowed(kernel.apply(&head.hidden, &pooled.0), WEIGHT_BITS, 0);
        ((dot(&self.hidden, &head.output) >> UNIT_BITS) * POINTS) >> WEIGHT_BITS
    }

    #[inline(always)]
    fn policy_with(&self, kernel: impl Kernel) -> [i32; COLUMNS] {
        let head = &self.network.heads[self.mover.index()];
        let wanted = narrowed(kernel.apply(&head.policy, &self.hidden), UNIT_BITS, i16::MIN);
        let mut logarithms = [0; COLUMNS];
        for (logarithm, units) in logarithms.iter_mut().zip(&self.units) {
            *logarithm = dot(&units.0, &wanted) >> WEIGHT_BITS;
        }
        logarithms
    }
}

impl Sums {
    /// A column whose stones changed starts again, since all its features depend on its height.
    /// Returns the cells that the sums still count.
    #[inline(always)]
    fn restart_changed_columns<B: Sides>(&mut self, weights: &[Units], base: &Self) -> Planes {
        let mut changed = (base.stones[0] ^ self.stones[0]) | (base.stones[1] ^ self.stones[1]);
        let mut untouched = u128::MAX;
        while changed != 0 {
            let column = (changed.trailing_zeros() / LANE_STRIDE) as usize;
            let stack = Stack::of(self.stones, column);
            self.heights[column] = stack.height as u16;
            self.columns[column] = weights[stack.feature];
            untouched &= !(u128::from(u16::MAX) << (LANE_STRIDE as usize * column));
            changed &= untouched;
        }
        let kept = B::of([untouched; 2]).columns();
        let mut counted = base.planes;
        for columns in &mut counted {
            for (rows, kept) in columns.iter_mut().zip(&kept) {
                *rows &= kept;
            }
        }
        counted
    }

    /// Adds the features that are only in its planes, and subtracts those that are only in `old`.
    #[inline(always)]
    fn count_planes(&mut self, kernel: impl Kernel, weights: &[Units], old: &Planes) {
        let new = &self.planes;
        let mut entries = 0_u128;
        for (old, new) in old.iter().zip(new).rev() {
            entries = entries << u16::BITS | u128::from(kernel.differences(old, new));
        }
        while entries != 0 {
            let entry = entries.trailing_zeros() as usize;
            let column = entry % COLUMNS;
            let first = first_cell_feature(self.heights[column].into(), entry / COLUMNS);
            let new_rows = new.as_flattened()[entry];
            let mut rows = old.as_flattened()[entry] ^ new_rows;
            let mut sums = self.columns[column];
            while rows != 0 {
                let row = rows.trailing_zeros() as usize;
                let sign = 2 * (new_rows >> row & 1) as i16 - 1;
                for (sum, weight) in sums.0.iter_mut().zip(&weights[first + row].0) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
                rows &= rows - 1;
            }
            self.columns[column] = sums;
            entries &= entries - 1;
        }
    }

    /// Finishes each column's units, and adds them over the columns.
    #[inline(always)]
    fn pool(&self, weights: &[Units], layout: &Layout, finished: &mut [Units; COLUMNS]) -> Units {
        let skylines = skyline_features(layout, self.heights);
        let mut pooled = Units([0; COLUMN_UNITS]);
        for (column, skyline) in skylines.into_iter().enumerate() {
            let mut units = weights[usize::from(skyline)];
            for ((unit, sum), total) in units.0.iter_mut().zip(&self.columns[column].0).zip(&mut pooled.0) {
                *unit = unit.wrapping_add(*sum).clamp(0, CEILING);
                *total += *unit;
            }
            finished[column] = units;
        }
        pooled
    }
}
