//! Sides that cannot lose for a reason that holds on a board of any size.

use search::{Game, Move, Side, Symmetry};

use super::bounds::{line_potential, potential_limit};
use crate::{Grid, Position, line::Line};

/// The search for a drawn board colours at most this many cells, and gives up after this many steps.
/// It looks for a contradiction in one corner, which comes soon or not at all.
const COLOURED_CELLS: usize = 64;
const COLOURING_STEPS: u32 = 5000;

/// A way to pair each cell with its image.
#[derive(Clone, Copy)]
enum Pairing {
    HalfTurn,
    LeftRight,
    TopBottom,
}

impl Pairing {
    const ALL: [Self; 3] = [Self::HalfTurn, Self::LeftRight, Self::TopBottom];

    fn image(self, n: usize, cell: usize) -> usize {
        match self {
            Self::HalfTurn => n * n - 1 - cell,
            Self::LeftRight => Symmetry::Flip.on_square(n, cell),
            Self::TopBottom => (n - 1 - cell / n) * n + cell % n,
        }
    }

    /// Whether each marble's image is a marble of the other side. The centre is its own image.
    fn swaps_colours<G: Grid>(self, position: &Position<G>) -> bool {
        (0..position.size.cells()).all(|cell| {
            let image = self.image(position.size.n, cell);
            image == cell || position.marble(image) == position.marble(cell).map(Side::other)
        })
    }

    /// The first empty cell whose image holds a marble of the side that has just moved.
    fn unanswered_cell<G: Grid>(self, position: &Position<G>) -> Option<usize> {
        let opponent = position.side_to_move().other();
        (0..position.size.cells()).find(|&cell| {
            let image = self.image(position.size.n, cell);
            position.marble(image) == Some(opponent) && position.marble(cell).is_none()
        })
    }
}

fn centre<G: Grid>(position: &Position<G>) -> usize {
    (position.size.cells() - 1) / 2
}

/// Whether the side that has just moved can answer every move with its image for the rest of the
/// game. Any line of its own would then be the image of one that the mover completed first.
///
/// On an even board the image is a reflection or a half turn. On an odd one it is a half turn about
/// White's marble in the centre, if every line through the centre reaches both sides of it.
fn can_mirror<G: Grid>(position: &Position<G>) -> bool {
    let size = position.size;
    if size.n.is_multiple_of(2) {
        return Pairing::ALL.into_iter().any(|pairing| pairing.swaps_colours(position));
    }
    let centre_to_edge = size.n.div_ceil(2);
    size.k > centre_to_edge
        && position.marble(centre(position)) == Some(Side::First)
        && Pairing::HalfTurn.swaps_colours(position)
}

/// A move after which the mover can mirror.
pub(crate) fn mirroring_move<G: Grid>(position: &Position<G>) -> Option<Move> {
    let unanswered = Pairing::ALL.into_iter().filter_map(|pairing| pairing.unanswered_cell(position));
    for cell in unanswered.chain([centre(position)]) {
        let mv = Move(cell as u16);
        if position.is_safe(cell, position.side_to_move()) && can_mirror(&position.after(mv)) {
            return Some(mv);
        }
    }
    None
}

/// A line's empty cells, or `None` if the other side has a marble on it.
fn cells_to_fill<G: Grid>(position: &Position<G>, line: Line, side: Side) -> Option<i32> {
    let mut empty_cells = 0;
    for cell in line.cells() {
        match position.marble(cell) {
            None => empty_cells += 1,
            Some(owner) if owner == side => {}
            Some(_) => return None,
        }
    }
    Some(empty_cells)
}

/// Lu's potential over the whole board, as in `bounds.rs`.
fn has_small_potential<G: Grid>(position: &Position<G>, side: Side) -> bool {
    let takes_last_cell = Side::after(position.size.cells() - 1) == side;
    let mut potential = 0;
    for line in position.size.lines() {
        potential += cells_to_fill(position, line, side).map_or(0, line_potential);
        if potential >= potential_limit(takes_last_cell) {
            return false;
        }
    }
    true
}

fn cannot_lose<G: Grid>(position: &Position<G>, side: Side) -> bool {
    let by_mirroring = if side == position.side_to_move() {
        mirroring_move(position).is_some()
    } else {
        can_mirror(position)
    };
    by_mirroring || has_small_potential(position, side)
}

/// Whether `cells` can be filled without a line, by backtracking. Out of steps, it says that they might.
fn might_be_coloured<G: Grid>(grid: &mut G, cells: &[usize], steps_left: &mut u32) -> bool {
    let Some((&cell, rest)) = cells.split_first() else { return true };
    if *steps_left == 0 {
        return true;
    }
    *steps_left -= 1;
    for side in Side::BOTH {
        if grid.is_poisoned(cell, side) {
            continue;
        }
        let undo = grid.put(cell, side);
        let succeeds = might_be_coloured(grid, rest, steps_left);
        grid.lift(cell, side, undo);
        if succeeds {
            return true;
        }
    }
    false
}

/// Whether some way of colouring the empty cells might leave no line. Cells are coloured outward
/// from a corner, so on a large board a hopeless corner settles it.
fn might_be_drawn<G: Grid>(position: &Position<G>) -> bool {
    let n = position.size.n;
    let mut cells: Vec<usize> = position.legal_moves().into_iter().map(|mv| usize::from(mv.0)).collect();
    if !cells.iter().all(|&cell| position.is_safe_for_anyone(cell)) {
        return false;
    }
    cells.sort_by_key(|cell| (cell / n).max(cell % n));
    cells.truncate(COLOURED_CELLS);
    let mut steps_left = COLOURING_STEPS;
    might_be_coloured(&mut position.grid.clone(), &cells, &mut steps_left)
}

/// Whether `side` can avoid losing, if one of these arguments tells.
pub(super) fn avoids_loss<G: Grid>(position: &Position<G>, side: Side) -> Option<bool> {
    if cannot_lose(position, side) {
        Some(true)
    } else if cannot_lose(position, side.other()) && !might_be_drawn(position) {
        Some(false)
    } else {
        None
    }
}
