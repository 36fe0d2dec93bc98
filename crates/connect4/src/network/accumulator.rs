//! Which features a position has, and the first layer's sums as they follow the search.

use std::sync::Arc;

use search::{Game, Side};

use super::{
    CELL_FEATURES, COLUMNS, Network, PLANES, POINTS, ROWS,
    kernel::{Kernel, Planes, Portable, Units, columns},
};
use crate::{Position, Standard};

/// A column's height, and the feature for that and the colours of its top three stones.
#[inline(always)]
fn stack(stones: [u128; 2], column: usize) -> (usize, usize) {
    let [first, second] =
        [stones[0] >> (16 * column), stones[1] >> (16 * column)].map(|bits| usize::from(bits as u16));
    let height = (first | second).trailing_ones() as usize;
    (height, CELL_FEATURES + height * 8 + (first << 3 >> height))
}

fn boards(position: &Position<Standard>) -> ([u128; 2], [u128; 2]) {
    (Side::BOTH.map(|side| position.stones(side)), Side::BOTH.map(|side| position.threats(side)))
}

/// The features of each column of a position.
pub fn features(position: &Position<Standard>) -> [Vec<u16>; COLUMNS] {
    let (stones, threats) = boards(position);
    let planes = Portable.planes(stones, threats);
    std::array::from_fn(|column| {
        let (height, top) = stack(stones, column);
        let cells = (0..PLANES * ROWS)
            .filter(|cell| planes[cell / ROWS * COLUMNS + column] >> (cell % ROWS) & 1 == 1);
        std::iter::once(top)
            .chain(cells.map(|cell| height * PLANES * ROWS + cell))
            .map(|feature| feature as u16)
            .collect()
    })
}

/// A network with its first layer's sums for the position that it last judged.
#[derive(Clone, Debug)]
pub struct Accumulator {
    network: Arc<Network>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<super::avx2::Avx2>,
    stones: [u128; 2],
    planes: Planes,
    heights: [usize; COLUMNS],
    sums: [Units; COLUMNS],
}

impl Accumulator {
    /// Starts at the empty board.
    pub fn new(network: Arc<Network>) -> Self {
        Self {
            sums: [network.features[CELL_FEATURES]; COLUMNS],
            network,
            #[cfg(target_arch = "x86_64")]
            avx2: super::avx2::Avx2::detect(),
            stones: [0; 2],
            planes: [0; PLANES * COLUMNS],
            heights: [0; COLUMNS],
        }
    }

    /// The score of a position for the side to move.
    pub fn judge(&mut self, position: &Position<Standard>) -> i32 {
        let (stones, threats) = boards(position);
        self.score(stones, threats, position.side_to_move())
    }

    #[inline(always)]
    pub(crate) fn score(&mut self, stones: [u128; 2], threats: [u128; 2], mover: Side) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn compiled(
                this: &mut Accumulator,
                kernel: super::avx2::Avx2,
                stones: [u128; 2],
                threats: [u128; 2],
                mover: Side,
            ) -> i32 {
                this.score_with(kernel, stones, threats, mover)
            }
            #[allow(unsafe_code)]
            // SAFETY: an `Avx2` exists only where the processor has these features.
            return unsafe { compiled(self, kernel, stones, threats, mover) };
        }
        self.score_portably(stones, threats, mover)
    }

    #[inline(never)]
    fn score_portably(&mut self, stones: [u128; 2], threats: [u128; 2], mover: Side) -> i32 {
        self.score_with(Portable, stones, threats, mover)
    }

    #[inline(always)]
    fn score_with(&mut self, kernel: impl Kernel, stones: [u128; 2], threats: [u128; 2], mover: Side) -> i32 {
        let (planes, weights) = (kernel.planes(stones, threats), &self.network.features);
        // A column whose stones changed starts again, since all its features depend on its height.
        let (mut moved, mut untouched) =
            ((stones[0] ^ self.stones[0]) | (stones[1] ^ self.stones[1]), u128::MAX);
        while moved != 0 {
            let column = moved.trailing_zeros() as usize / 16;
            let (height, top) = stack(stones, column);
            (self.heights[column], self.sums[column]) = (height, weights[top]);
            untouched &= !(0xffff << (16 * column));
            moved &= untouched;
        }
        let (kept, mut old) = (columns(untouched), self.planes);
        old.iter_mut().enumerate().for_each(|(entry, rows)| *rows &= kept[entry % COLUMNS]);

        let mut entries = kernel.differences(&old, &planes);
        while entries != 0 {
            let entry = entries.trailing_zeros() as usize;
            let (column, mut rows) = (entry % COLUMNS, old[entry] ^ planes[entry]);
            let first = (self.heights[column] * PLANES + entry / COLUMNS) * ROWS;
            while rows != 0 {
                let row = rows.trailing_zeros() as usize;
                kernel.add(
                    &mut self.sums[column],
                    &weights[first + row],
                    2 * (planes[entry] >> row & 1) as i16 - 1,
                );
                rows &= rows - 1;
            }
            entries &= entries - 1;
        }
        (self.stones, self.planes) = (stones, planes);

        let terms = kernel.head(&self.sums, &self.network.heads[mover.index()]);
        let quarter = |unit: usize| (terms[unit] + terms[unit + 4]) + (terms[unit + 8] + terms[unit + 12]);
        (((quarter(0) + quarter(1)) + (quarter(2) + quarter(3))) * POINTS) as i32
    }
}
