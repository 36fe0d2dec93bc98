//! Each shape's placements, laid out once with a lane for each.

use std::array;

use super::{
    lanes::{self, NARROW_BYTES, WIDE_BYTES},
    vector::Vector,
};
use crate::{
    board::WIDTH,
    piece::{CELLS, SHAPES},
    rules::{Falling, Rules},
    spots::Spots,
};

/// The rank of the spot with index 0. Ranks fall as indexes rise, so that ties go to the first.
pub(super) const FIRST_RANK: usize = Spots::INDEXES - 1;

/// A vector's worth of a shape's placements.
pub(super) struct Batch<V> {
    /// For each board column, the piece's cells in it when it stands on the floor.
    pub(super) parts: [V; WIDTH],
    /// How far the piece's lowest cell in that column is above its bottom; very far if it has none.
    pub(super) clearances: [V; WIDTH],
    /// The cells in each row of the piece, from the bottom.
    pub(super) row_cells: [V; CELLS],
    pub(super) heights: V,
    /// The rank of each lane's spot, in the order that widening leaves the lanes.
    pub(super) ranks: [V; 2],
}

/// The piece's cells in one column of the board, when it stands on the floor.
fn part_in(falling: Falling, x: usize) -> u64 {
    let Some(offset) = x.checked_sub(falling.column) else { return 0 };
    falling.piece.columns().get(offset).copied().unwrap_or(0)
}

fn cells_in_row(falling: Falling, row: usize) -> usize {
    falling.piece.columns().iter().filter(|&part| (part >> row) & 1 == 1).count()
}

impl<V: Vector> Batch<V> {
    fn new(shape: usize, indexes: &[usize], lane_bytes: usize) -> Self {
        // Spare lanes repeat the last placement.
        let index = |lane: usize| indexes[lane.min(indexes.len() - 1)];
        let falling = |lane| Spots::piece_at(index(lane), shape, Rules::COURSE);
        Self {
            parts: array::from_fn(|x| lanes::from_fn(lane_bytes, |lane| part_in(falling(lane), x) as usize)),
            clearances: array::from_fn(|x| {
                lanes::from_fn(lane_bytes, |lane| part_in(falling(lane), x).trailing_zeros() as usize)
            }),
            row_cells: array::from_fn(|row| {
                lanes::from_fn(lane_bytes, |lane| cells_in_row(falling(lane), row))
            }),
            heights: lanes::from_fn(lane_bytes, |lane| falling(lane).piece.height()),
            ranks: array::from_fn(|vector| {
                lanes::from_fn(WIDE_BYTES, |lane| {
                    FIRST_RANK - index(lanes::lane_before_widening(lane_bytes, vector, lane))
                })
            }),
        }
    }
}

/// The batches of each shape.
pub(super) struct Batches<V> {
    narrow: [Vec<Batch<V>>; SHAPES],
    wide: [Vec<Batch<V>>; SHAPES],
}

impl<V: Vector> Batches<V> {
    pub(super) fn new() -> Self {
        let by_shape = |lane_bytes: usize| {
            array::from_fn(|shape| {
                let indexes: Vec<usize> = Spots::all(shape).indexes().collect();
                indexes
                    .chunks(V::BYTES / lane_bytes)
                    .map(|indexes| Batch::new(shape, indexes, lane_bytes))
                    .collect()
            })
        };
        Self { narrow: by_shape(NARROW_BYTES), wide: by_shape(WIDE_BYTES) }
    }

    /// All the placements of a shape.
    #[inline(always)]
    pub(super) fn of<const WIDE: bool>(&self, shape: usize) -> &[Batch<V>] {
        if WIDE { &self.wide[shape] } else { &self.narrow[shape] }
    }
}
