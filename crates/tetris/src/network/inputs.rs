//! The inputs that a stack switches on. Each feature has an input for each of its values.
//!
//! The numbering is that of the networks' files, so a change here needs new training.

use crate::board::{Board, WIDTH, above_holes, height, holes};

/// The most free rows above a column that the network tells apart.
pub(crate) const HEADROOM: usize = 20;
/// The cells under a column's highest one whose pattern of holes is seen.
const NEAR_CELLS: u32 = 5;
/// The most holes below those that are told apart.
const MOST_DEEP_HOLES: usize = 3;
/// The greatest step to a neighbouring column that is told apart. A wall counts as one.
const STEEPEST: i32 = 4;
const STEP_VALUES: usize = 2 * STEEPEST as usize + 1;
/// The rows under the highest row with a hole whose pattern is seen.
const NEAR_ROWS: u32 = 6;
/// Buried cells are counted exactly up to here, and in groups beyond.
const EXACT_BURIED: usize = 32;
const BURIED_GROUP: usize = 3;

/// A run of inputs, of which one is on.
#[derive(Clone, Copy)]
struct Feature {
    first: usize,
    values: usize,
}

// These three have a run for each column, one after another.
const FREE_ROWS: Feature = Feature { first: 0, values: HEADROOM + 1 };
const COLUMN_HOLES: Feature =
    Feature { first: FREE_ROWS.end(WIDTH), values: (MOST_DEEP_HOLES + 1) << NEAR_CELLS };
const STEPS: Feature = Feature { first: COLUMN_HOLES.end(WIDTH), values: STEP_VALUES * STEP_VALUES };
const COLUMN_FEATURES: usize = 3;

// These six are of the whole stack.
const HOLED_ROWS: Feature = Feature { first: STEPS.end(WIDTH), values: 21 };
const HOLED_PATTERN: Feature = Feature { first: HOLED_ROWS.end(1), values: 1 << NEAR_ROWS };
/// Which of the highest row with a hole, and the near rows under it, have more than one.
const RIDDLED_PATTERN: Feature = Feature { first: HOLED_PATTERN.end(1), values: 2 << NEAR_ROWS };
/// The free rows above the highest hole. The last value is for a stack without holes.
const ROWS_ABOVE_HOLES: Feature = Feature { first: RIDDLED_PATTERN.end(1), values: HEADROOM + 2 };
const EMPTY_RUNS: Feature = Feature { first: ROWS_ABOVE_HOLES.end(1), values: 48 };
const BURIED_CELLS: Feature = Feature { first: EMPTY_RUNS.end(1), values: 64 };
const STACK_FEATURES: usize = 6;

pub(crate) const INPUTS: usize = BURIED_CELLS.end(1);
/// How many inputs are on at once.
pub(crate) const ACTIVE: usize = COLUMN_FEATURES * WIDTH + STACK_FEATURES;

impl Feature {
    /// The first input after this many runs.
    const fn end(self, runs: usize) -> usize {
        self.first + runs * self.values
    }

    /// The input for a value. The last one stands for all greater values too.
    #[inline(always)]
    fn input(self, value: usize) -> usize {
        self.first + value.min(self.values - 1)
    }

    /// The input for a value in column `x`.
    #[inline(always)]
    fn column_input(self, x: usize, value: usize) -> usize {
        self.first + x * self.values + value
    }
}

/// The `count` bits under the highest of the lowest `height`. Those below the floor are zero.
#[inline(always)]
fn bits_under_highest(bits: u64, height: usize, count: u32) -> usize {
    let lowest = (height as u32).wrapping_sub(count + 1);
    (bits.rotate_right(lowest) & ((1 << count) - 1)) as usize
}

/// The inputs that depend on one column alone: its free rows and its holes.
#[inline(always)]
pub(super) fn column_inputs(board: &Board, x: usize, ceiling: usize) -> [usize; 2] {
    let holes = holes(board.columns[x]);
    let height = height(board.columns[x]);
    let free_rows = ceiling.saturating_sub(height).min(HEADROOM);
    let near_holes = bits_under_highest(holes, height, NEAR_CELLS);
    let deep_holes = (holes.count_ones() - near_holes.count_ones()).min(MOST_DEEP_HOLES as u32) as usize;
    [
        FREE_ROWS.column_input(x, free_rows),
        COLUMN_HOLES.column_input(x, (deep_holes << NEAR_CELLS) + near_holes),
    ]
}

/// The step from a column of `own_height` to its neighbour, counted from the steepest way down.
#[inline(always)]
fn step_to(neighbour: Option<&u64>, own_height: i32) -> i32 {
    let step = match neighbour {
        Some(&column) => (height(column) as i32 - own_height).clamp(-STEEPEST, STEEPEST),
        None => STEEPEST,
    };
    step + STEEPEST
}

/// The input for the steps from a column to its two neighbours.
#[inline(always)]
pub(super) fn surface_input(board: &Board, x: usize) -> usize {
    let own_height = height(board.columns[x]) as i32;
    let left = step_to(board.columns.get(x.wrapping_sub(1)), own_height);
    let right = step_to(board.columns.get(x + 1), own_height);
    STEPS.column_input(x, (left * STEP_VALUES as i32 + right) as usize)
}

/// The inputs that depend on all columns.
#[inline(always)]
pub(super) fn stack_inputs(board: &Board, ceiling: usize) -> [usize; STACK_FEATURES] {
    let mut holed_rows = 0;
    let mut riddled_rows = 0;
    let mut empty_runs = 0;
    let mut buried = 0;
    let mut left = u64::MAX;
    for column in board.columns {
        riddled_rows |= holed_rows & holes(column);
        holed_rows |= holes(column);
        empty_runs += (left & !column).count_ones();
        buried += above_holes(column).count_ones();
        left = column;
    }
    let highest_hole = height(holed_rows);
    let rows_above_holes =
        if holed_rows == 0 { HEADROOM + 1 } else { ceiling.saturating_sub(highest_hole).min(HEADROOM) };
    // Even an empty board has one run in each row of its words.
    let extra_runs = empty_runs - u64::BITS;
    let buried = buried as usize;
    let buried_value =
        if buried < EXACT_BURIED { buried } else { EXACT_BURIED + (buried - EXACT_BURIED) / BURIED_GROUP };
    [
        HOLED_ROWS.input(holed_rows.count_ones() as usize),
        HOLED_PATTERN.input(bits_under_highest(holed_rows, highest_hole, NEAR_ROWS)),
        RIDDLED_PATTERN.input(bits_under_highest(riddled_rows, highest_hole + 1, NEAR_ROWS + 1)),
        ROWS_ABOVE_HOLES.input(rows_above_holes),
        EMPTY_RUNS.input(extra_runs as usize),
        BURIED_CELLS.input(buried_value),
    ]
}

/// All the inputs that a stack switches on.
pub(crate) fn active_inputs(board: &Board, ceiling: usize) -> [u16; ACTIVE] {
    let mut inputs = [0; ACTIVE];
    let (of_columns, of_stack) = inputs.split_at_mut(COLUMN_FEATURES * WIDTH);
    for (x, of_column) in of_columns.chunks_mut(COLUMN_FEATURES).enumerate() {
        let [free_rows, holes] = column_inputs(board, x, ceiling);
        of_column.copy_from_slice(&[free_rows, holes, surface_input(board, x)]);
    }
    of_stack.copy_from_slice(&stack_inputs(board, ceiling));
    inputs.map(|input| input as u16)
}
