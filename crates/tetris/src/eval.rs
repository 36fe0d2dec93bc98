//! A placement's worth: nine features with the DT-20 weights of Gabillon, Ghavamzadeh and
//! Scherrer (2013), in hundredths.

use crate::{Board, Falling, board::HEIGHT};

const LANDING_HEIGHT: i32 = -268;
const ERODED_CELLS: i32 = 138;
const ROW_TRANSITIONS: i32 = -241;
const COLUMN_TRANSITIONS: i32 = -632;
const HOLES: i32 = 203;
const WELLS: i32 = -271;
const HOLE_DEPTH: i32 = -43;
const ROWS_WITH_HOLES: i32 = -948;
const DIVERSITY: i32 = 89;

fn count(cells: u32) -> i32 {
    cells.count_ones() as i32
}

fn height(column: u32) -> i32 {
    32 - column.leading_zeros() as i32
}

/// The worth of the move itself: landing low, and clearing rows with the piece's own cells.
pub(crate) fn of_landing(landed: Falling, cleared: u32) -> i32 {
    let own_cells: i32 =
        landed.piece.columns().iter().map(|part| count(part << landed.level() & cleared)).sum();
    let doubled_height = (2 * landed.level() + landed.piece.height() - 1) as i32;
    LANDING_HEIGHT / 2 * doubled_height + ERODED_CELLS * count(cleared) * own_cells
}

/// The worth of the stack that a move leaves.
pub(crate) fn of_stack(board: &Board) -> i32 {
    const WALL: u32 = (1 << HEIGHT) - 1;
    let columns = &board.columns;
    let mut worth = ROW_TRANSITIONS * count(columns[columns.len() - 1] ^ WALL);
    let (mut holed_rows, mut steps) = (0, 0);
    for (index, &column) in columns.iter().enumerate() {
        let (left, right) = (index.checked_sub(1).map_or(WALL, |left| columns[left]), columns.get(index + 1));
        let holes = !column & ((1 << height(column)) - 1);
        holed_rows |= holes;
        worth += ROW_TRANSITIONS * count(column ^ left)
            + COLUMN_TRANSITIONS * count(column ^ (column << 1 | 1))
            + HOLES * count(holes)
            + HOLE_DEPTH * count(column.unbounded_shr(holes.trailing_zeros()));

        // Each well cell counts once, and once more for every empty cell in the run under it.
        let mut well = left & right.unwrap_or(&WALL) & !column;
        while well != 0 {
            worth += WELLS * count(well);
            well = well >> 1 & !column;
        }
        if let Some(step @ -2..=2) = right.map(|&right| height(right) - height(column)) {
            steps |= 1 << (step + 2);
        }
    }
    worth + ROWS_WITH_HOLES * count(holed_rows) + DIVERSITY * count(steps)
}
