//! Sides that cannot lose for a reason that holds on a board of any size.

use search::{Game, Move, Side, Symmetry};

use crate::{Grid, Position};

/// Where a cell of an n×n board goes under the half turn, and under each reflection.
const IMAGES: [fn(usize, usize) -> usize; 3] = [
    |n, cell| n * n - 1 - cell,
    |n, cell| Symmetry::Flip.on_square(n, cell),
    |n, cell| (n - 1 - cell / n) * n + cell % n,
];

/// Whether the side that has just moved can answer every move with its image for the rest of the
/// game. Any line of its own would then be the image of one that the mover completed first.
///
/// On an even board the image is a reflection or a half turn. On an odd one it is a half turn about
/// White's marble in the centre, if every line through the centre reaches both sides of it.
fn can_mirror<G: Grid>(position: &Position<G>) -> bool {
    let (n, k, last) = (position.size.n, position.size.k, position.size.cells() - 1);
    let is_kept_by = |image: fn(usize, usize) -> usize| {
        (0..=last).all(|cell| {
            image(n, cell) == cell
                || position.marble(image(n, cell)) == position.marble(cell).map(Side::other)
        })
    };
    if n % 2 == 1 {
        return (n + 3) / 2 <= k && position.marble(last / 2) == Some(Side::First) && is_kept_by(IMAGES[0]);
    }
    IMAGES.into_iter().any(is_kept_by)
}

/// A move after which the mover can mirror.
pub(crate) fn mirroring_move<G: Grid>(position: &Position<G>) -> Option<Move> {
    let (n, last, mover) = (position.size.n, position.size.cells() - 1, position.side_to_move());
    let unanswered = IMAGES.into_iter().filter_map(|image| {
        (0..=last).find(|&cell| {
            position.marble(image(n, cell)) == Some(mover.other()) && position.marble(cell).is_none()
        })
    });
    let candidates = unanswered
        .chain([last / 2])
        .filter(|&cell| position.is_safe(cell, mover))
        .map(|cell| Move(cell as u16));
    { candidates }.find(|&mv| can_mirror(&position.after(mv)))
}

/// Lu's potential over the whole board, as in `bounds.rs`.
fn has_small_potential<G: Grid>(position: &Position<G>, side: Side) -> bool {
    let takes_last = Side::after(position.size.cells() - 1) == side;
    // Rounding each term up keeps the test sound.
    let (mut room, unit) = (1_u64 << (40 - u32::from(takes_last)), 1_u64 << 40);
    position.size.lines().all(|line| {
        let empty = |cell| position.marble(cell).map_or(Some(1), |owner| (owner == side).then_some(0));
        room = room.saturating_sub(
            line.cells().map(empty).sum::<Option<u32>>().map_or(0, |empties| unit >> empties.min(40)),
        );
        room > 0
    })
}

fn cannot_lose<G: Grid>(position: &Position<G>, side: Side) -> bool {
    let by_mirroring = if side == position.side_to_move() {
        mirroring_move(position).is_some()
    } else {
        can_mirror(position)
    };
    by_mirroring || has_small_potential(position, side)
}

/// Whether some way of colouring the empty cells might leave no line. Cells are coloured outward
/// from a corner, so on a large board a hopeless corner settles it.
fn might_be_drawn<G: Grid>(position: &Position<G>) -> bool {
    fn colour<G: Grid>(grid: &mut G, cells: &[usize], steps: &mut u32) -> bool {
        let Some((&cell, rest)) = cells.split_first().filter(|_| *steps > 0) else { return true };
        *steps -= 1;
        Side::BOTH.into_iter().any(|side| {
            !grid.is_poisoned(cell, side) && {
                let undo = grid.put(cell, side);
                let succeeds = colour(grid, rest, steps);
                grid.lift(cell, side, undo);
                succeeds
            }
        })
    }
    let (n, mut cells) =
        (position.size.n, Vec::from_iter(position.legal_moves().into_iter().map(|mv| usize::from(mv.0))));
    if cells.iter().any(|&cell| Side::BOTH.iter().all(|&side| !position.is_safe(cell, side))) {
        return false;
    }
    cells.sort_by_key(|cell| (cell / n).max(cell % n));
    colour(&mut position.grid.clone(), &cells[..cells.len().min(64)], &mut 5000)
}

/// Whether `side` can avoid losing, if one of these arguments tells.
pub(super) fn holds<G: Grid>(position: &Position<G>, side: Side) -> Option<bool> {
    if cannot_lose(position, side) {
        return Some(true);
    }
    (cannot_lose(position, side.other()) && !might_be_drawn(position)).then_some(false)
}
