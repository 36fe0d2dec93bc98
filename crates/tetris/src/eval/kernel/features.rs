//! The nine features, of a batch of placements at once.

use super::{batch::Batch, lanes::Lanes};
use crate::{
    board::WIDTH,
    eval::features::{LANDING_FEATURES, STACK_FEATURES},
};

/// The board's columns in every lane, with a wall on each side.
type Walled<V> = [V; WIDTH + 2];

/// One column before the piece lands, the same in every lane.
#[derive(Clone, Copy)]
pub(super) struct Column<V> {
    pub(super) cells: V,
    pub(super) height: V,
}

/// A batch after its pieces have dropped and full rows have gone.
pub(super) struct Landed<V> {
    pub(super) columns: Walled<V>,
    /// The level above each piece.
    pub(super) top: V,
    pub(super) rows_cleared: V,
    pub(super) features: [V; LANDING_FEATURES],
}

/// Drops each lane's piece on the stack.
#[inline(always)]
pub(super) fn land<V: Lanes, const WIDE: bool>(batch: &Batch<V>, stack: &[Column<V>; WIDTH]) -> Landed<V> {
    let mut level = V::zero();
    for (column, &clearance) in stack.iter().zip(&batch.clearances) {
        level = level.max_16(column.height.sub_or_zero_16(clearance));
    }
    let lowest_row = level.bit::<WIDE>();
    let top = level.add::<WIDE>(batch.heights);

    let wall = V::splat::<WIDE>(u64::MAX);
    let mut columns = [wall; WIDTH + 2];
    let mut full_rows = wall;
    for x in 0..WIDTH {
        columns[x + 1] = stack[x].cells | batch.parts[x].mul::<WIDE>(lowest_row);
        full_rows = full_rows & columns[x + 1];
    }
    let own_cells = own_cells_cleared::<V, WIDE>(batch, lowest_row, full_rows);
    let rows_cleared = full_rows.ones().total::<WIDE>();
    clear_rows::<V, WIDE>(&mut columns, full_rows);

    let doubled_height = level.add::<WIDE>(top).sub::<WIDE>(V::splat::<WIDE>(1));
    let eroded_cells = own_cells.mul_16(rows_cleared);
    Landed { columns, top, rows_cleared, features: [doubled_height, eroded_cells] }
}

/// How many of the piece's cells lie in full rows.
#[inline(always)]
fn own_cells_cleared<V: Lanes, const WIDE: bool>(batch: &Batch<V>, lowest_row: V, full_rows: V) -> V {
    let mut own_cells = V::zero();
    let mut row = lowest_row;
    for &cells in &batch.row_cells {
        let stays = (full_rows & row).where_zero::<WIDE>();
        own_cells = own_cells.add::<WIDE>(cells.without(stays));
        row = row.add::<WIDE>(row);
    }
    own_cells
}

/// Removes each lane's lowest full row, until no lane has one.
#[inline(always)]
fn clear_rows<V: Lanes, const WIDE: bool>(columns: &mut Walled<V>, mut full_rows: V) {
    while full_rows.any() {
        let below = full_rows.sub::<WIDE>(V::splat::<WIDE>(1)).without(full_rows);
        for column in &mut columns[1..=WIDTH] {
            *column = (*column & below) | column.lowered::<WIDE>().without(below);
        }
        full_rows = full_rows.lowered::<WIDE>().without(below);
    }
}

/// A bit for the step between two heights, if it is from -2 to 2. Heights are in every byte.
#[inline(always)]
fn step_bit<V: Lanes>(left_height: V, height: V) -> V {
    let from_lowest = height.add_8(V::splat_8(2)).sub_8(left_height);
    from_lowest.min_8(V::splat_8(5)).looked_up([1, 2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
}

/// The features of each lane's stack, which has `cells` cells. One pass over the columns gathers all.
#[inline(always)]
pub(super) fn of_stack<V: Lanes, const WIDE: bool>(columns: &Walled<V>, cells: V) -> [V; STACK_FEATURES] {
    /// So high that the step from the wall never counts.
    const WALL_HEIGHT: i8 = 64;

    let zero = V::zero();
    // These four count in each byte, and a lane's bytes are added up at the end.
    let mut empty_runs = zero;
    let mut hole_runs = zero;
    let mut hole_depth = zero;
    let mut buried_well_cells = zero;
    // These two count in each lane.
    let mut area = zero;
    let mut wells = zero;
    // These are sets of bits.
    let mut holed_rows = zero;
    let mut steps_seen = zero;
    let mut under_wells = [zero; WIDTH];
    let mut any_under_wells = zero;

    let mut left_height = V::splat_8(WALL_HEIGHT);
    // Neighbours never both start an empty run, or hold a well cell, in one row; so they share those counts.
    for pair in 0..WIDTH / 2 {
        let mut run_starts = zero;
        let mut open_wells = zero;
        let mut buried_wells = zero;
        for x in [2 * pair, 2 * pair + 1] {
            let left = columns[x];
            let column = columns[x + 1];
            let right = columns[x + 2];
            let height = column.heights::<WIDE>();
            let covered = height.cells_below::<WIDE>();
            let holes = covered ^ column;
            area = area.add::<WIDE>(height & V::splat::<WIDE>(0xff));
            holed_rows = holed_rows | holes;
            run_starts = run_starts | left.without(column);
            let highest_of_runs = column.lowered::<WIDE>().without(column);
            hole_runs = hole_runs.add_8(highest_of_runs.ones());
            let above_holes = column & column.add::<WIDE>(V::splat::<WIDE>(1));
            hole_depth = hole_depth.add_8(above_holes.ones());

            // The run under an open well cell ends at the column's height, so no loop is needed for it:
            // it is the cell's place in its byte, plus that byte's level, less the height.
            let between = left & right;
            let open = between.without(covered);
            let buried = holes & between;
            let above_column = V::byte_levels::<WIDE>().sub_8(height);
            wells = wells.add::<WIDE>(open.ones().dot::<WIDE>(above_column));
            open_wells = open_wells | open;
            buried_wells = buried_wells | buried;
            under_wells[x] = buried.lowered::<WIDE>().without(column);
            any_under_wells = any_under_wells | under_wells[x];

            steps_seen = steps_seen | step_bit(left_height, height);
            left_height = height;
        }
        empty_runs = empty_runs.add_8(run_starts.ones());
        wells = wells.add::<WIDE>(open_wells.places().total::<WIDE>());
        buried_well_cells = buried_well_cells.add_8(buried_wells.ones());
    }
    wells = wells.add::<WIDE>(buried_well_cells.total::<WIDE>());

    // The runs under buried well cells are followed down, a row at a time.
    while any_under_wells.any() {
        let mut run_cells = zero;
        any_under_wells = zero;
        for (under, &column) in under_wells.iter_mut().zip(&columns[1..]) {
            run_cells = run_cells.add_8(under.ones());
            *under = under.lowered::<WIDE>().without(column);
            any_under_wells = any_under_wells | *under;
        }
        wells = wells.add::<WIDE>(run_cells.total::<WIDE>());
    }

    // Each run of empty cells makes two transitions, and an empty board has one run a row.
    let twice = V::splat_8(2);
    let rows = if WIDE { u32::BITS } else { u16::BITS };
    let row_transitions = empty_runs.dot::<WIDE>(twice).sub::<WIDE>(V::splat::<WIDE>(2 * u64::from(rows)));
    let column_transitions = hole_runs.dot::<WIDE>(twice);
    let hole_count = area.sub::<WIDE>(cells);
    let hole_depth = hole_depth.total::<WIDE>();
    let rows_with_holes = holed_rows.ones().total::<WIDE>();
    // Every byte of a lane holds the same steps, so only the first is counted.
    let diversity = (steps_seen & V::splat::<WIDE>(0b1_1111)).ones().total::<WIDE>();
    [row_transitions, column_transitions, hole_count, wells, hole_depth, rows_with_holes, diversity]
}
