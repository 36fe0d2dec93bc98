//! Mirror images of an n×n board that is kept a byte to a row.

use super::{
    cells::Cells,
    reduced::{MOVER, OPPONENT, Reduced, last_cells},
};

/// The search for a way to halve the cells gives up after so many choices.
const HALVING_STEPS: u32 = 200;

/// Such a board lies in the first word of a set.
#[inline(always)]
fn turned<const WORDS: usize>(mut cells: Cells<WORDS>, turn: impl Fn(u64) -> u64) -> Cells<WORDS> {
    cells.0[0] = turn(cells.0[0]);
    cells
}

#[inline(always)]
fn upside_down(board: u64, n: u32) -> u64 {
    board.swap_bytes() >> (64 - 8 * n)
}

#[inline(always)]
fn left_to_right(board: u64, n: u32) -> u64 {
    board.reverse_bits().swap_bytes() >> (8 - n)
}

/// Swaps the bits of `mask` with those that are `distance` below them.
#[inline(always)]
fn delta_swap(board: u64, mask: u64, distance: u32) -> u64 {
    let differing = mask & (board ^ (board << distance));
    board ^ differing ^ (differing >> distance)
}

/// Swaps blocks of 4×4 across the diagonal, then blocks of 2×2 within those, then single cells.
#[inline(always)]
fn transposed(board: u64) -> u64 {
    let board = delta_swap(board, 0x0f0f_0f0f_0000_0000, 28);
    let board = delta_swap(board, 0x3333_0000_3333_0000, 14);
    delta_swap(board, 0x5500_5500_5500_5500, 7)
}

/// The least of the eight images of three boards, turned together.
#[inline(always)]
pub(super) fn least_image<const WORDS: usize>(mut boards: [Cells<WORDS>; 3], n: u32) -> [Cells<WORDS>; 3] {
    let mut least = boards;
    // Two reflections taken in turn pass through the seven other images.
    for step in 0..7 {
        for board in &mut boards {
            *board =
                turned(*board, |word| if step % 2 == 0 { transposed(word) } else { upside_down(word, n) });
        }
        least = least.min(boards);
    }
    least
}

/// A way to pair all the cells of an even board: by a half turn, or by a reflection in either axis.
#[derive(Clone, Copy)]
pub(super) struct Mirror {
    n: u32,
    swaps_rows: bool,
    swaps_columns: bool,
}

impl Mirror {
    #[inline(always)]
    pub(super) fn image<const WORDS: usize>(self, cells: Cells<WORDS>) -> Cells<WORDS> {
        turned(cells, |board| {
            let board = if self.swaps_columns { left_to_right(board, self.n) } else { board };
            if self.swaps_rows { upside_down(board, self.n) } else { board }
        })
    }

    /// The mirrors that turn each side's cells and lines into the other's.
    #[inline(always)]
    pub(super) fn all_of<const WORDS: usize>(
        position: &Reduced<WORDS>,
        n: u32,
    ) -> impl Iterator<Item = Self> {
        let ours = position.usable(MOVER);
        let theirs = position.usable(OPPONENT);
        let is_even = n.is_multiple_of(2)
            && position.spare == 0
            && !position.has_neutral
            && ours.count() == theirs.count();
        let mirrors = [
            Self { n, swaps_rows: true, swaps_columns: true },
            Self { n, swaps_rows: true, swaps_columns: false },
            Self { n, swaps_rows: false, swaps_columns: true },
        ];
        mirrors.into_iter().filter(move |mirror| {
            is_even
                && mirror.image(ours) == theirs
                && mirror.image(position.safe[MOVER]) == position.safe[OPPONENT]
        })
    }

    /// Whether a side might take one of each pair of `playable` cells, as it must to draw against this mirror.
    pub(super) fn might_be_halved<const WORDS: usize>(
        self,
        lines: &[Cells<WORDS>],
        safe: Cells<WORDS>,
        playable: Cells<WORDS>,
    ) -> bool {
        let mut steps_left = HALVING_STEPS;
        self.might_go_on(lines, safe, self.image(playable & !safe), &mut steps_left)
    }

    /// The same, once it has `taken` some of its `safe` cells. Out of steps, it says that it might.
    fn might_go_on<const WORDS: usize>(
        self,
        lines: &[Cells<WORDS>],
        safe: Cells<WORDS>,
        mut taken: Cells<WORDS>,
        steps_left: &mut u32,
    ) -> bool {
        // The image of a cell that would complete a line must be taken instead.
        loop {
            if taken.meets(self.image(taken)) || lines.iter().any(|&line| (line & safe).is_within(taken)) {
                return false;
            }
            let forced = self.image(last_cells(lines, safe & !taken));
            if forced.is_within(taken) {
                break;
            }
            taken |= forced;
        }
        let open = safe & !(taken | self.image(taken));
        if open.is_empty() || *steps_left == 0 {
            return true;
        }
        *steps_left -= 1;
        let choices = [open.first(), self.image(open.first())];
        choices.into_iter().any(|cell| self.might_go_on(lines, safe, taken | cell, steps_left))
    }
}
