use search::{Move, Side};

use crate::{Grid, Size, grid::marble_key, size::DIRECTIONS};

#[derive(Clone, Debug)]
struct Bitset(Vec<u64>);

impl Bitset {
    #[inline]
    fn has(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    fn toggle(&mut self, cell: usize) {
        self.0[cell / 64] ^= 1 << (cell % 64);
    }
}

/// A board of any size in many words. A move looks only along its own four lines.
#[derive(Clone, Debug)]
pub struct Wide {
    size: Size,
    empty: Bitset,
    marbles: [Bitset; 2],
    poisoned: [Bitset; 2],
    poisoned_counts: [u32; 2],
    key: u128,
}

impl Wide {
    /// How many marbles of `side` follow `cell` without a gap, and the cell after them.
    #[inline]
    fn run(&self, cell: usize, direction: (isize, isize), side: Side) -> (usize, Option<usize>) {
        let mut length = 0;
        let end = self.size.ray(cell, direction).find(|&next| {
            let ours = self.marbles[side.index()].has(next);
            length += usize::from(ours);
            !ours
        });
        (length, end)
    }

    /// Fills or empties a cell, and keeps the counts true.
    #[inline]
    fn toggle(&mut self, cell: usize, side: Side) {
        self.empty.toggle(cell);
        self.marbles[side.index()].toggle(cell);
        self.key ^= marble_key(self.size, cell, side);
        let change = if self.empty.has(cell) { 1 } else { -1 };
        for (count, poisoned) in self.poisoned_counts.iter_mut().zip(&self.poisoned) {
            *count = count.wrapping_add_signed(change * i32::from(poisoned.has(cell)));
        }
    }
}

impl Grid for Wide {
    /// The cells that the move poisoned: at most one at each end of each of its lines.
    type Undo = [Option<u16>; 8];

    fn new(size: Size) -> Self {
        let none = Bitset(vec![0; size.cells().div_ceil(64)]);
        let mut all = none.clone();
        (0..size.cells()).for_each(|cell| all.toggle(cell));
        let (poisoned, count) = if size.k == 1 { (&all, size.cells() as u32) } else { (&none, 0) };
        Self {
            size,
            poisoned: [poisoned.clone(), poisoned.clone()],
            poisoned_counts: [count; 2],
            empty: all,
            marbles: [none.clone(), none],
            key: 0,
        }
    }

    #[inline]
    fn marble(&self, cell: usize) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.marbles[side.index()].has(cell))
    }

    #[inline]
    fn is_poisoned(&self, cell: usize, side: Side) -> bool {
        self.poisoned[side.index()].has(cell)
    }

    #[inline]
    fn poisoned_counts(&self) -> [u32; 2] {
        self.poisoned_counts
    }

    fn empty_cells(&self, moves: &mut Vec<Move>) {
        for (index, &word) in self.empty.0.iter().enumerate() {
            let mut left = word;
            while left != 0 {
                moves.push(Move(64 * index as u16 + left.trailing_zeros() as u16));
                left &= left - 1;
            }
        }
    }

    fn put(&mut self, cell: usize, side: Side) -> Self::Undo {
        self.toggle(cell, side);
        let mut newly_poisoned = [None; 8];
        for ((down, right), slots) in DIRECTIONS.into_iter().zip(newly_poisoned.chunks_mut(2)) {
            let ways = [(down, right), (-down, -right)];
            let runs = ways.map(|way| self.run(cell, way, side));
            let length = runs[0].0 + 1 + runs[1].0;
            for (((_, end), way), slot) in runs.into_iter().zip(ways).zip(slots) {
                let Some(end) = end.filter(|&end| self.empty.has(end) && !self.is_poisoned(end, side)) else {
                    continue;
                };
                if length + 1 + self.run(end, way, side).0 >= self.size.k {
                    self.poisoned[side.index()].toggle(end);
                    self.poisoned_counts[side.index()] += 1;
                    *slot = Some(end as u16);
                }
            }
        }
        newly_poisoned
    }

    fn lift(&mut self, cell: usize, side: Side, newly_poisoned: Self::Undo) {
        for end in newly_poisoned.into_iter().flatten() {
            self.poisoned[side.index()].toggle(end.into());
            self.poisoned_counts[side.index()] -= 1;
        }
        self.toggle(cell, side);
    }

    #[inline]
    fn key(&self) -> u128 {
        self.key
    }
}
