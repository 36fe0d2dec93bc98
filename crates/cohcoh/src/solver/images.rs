//! Mirror images of an n×n board that is kept a byte to a row.

use super::race::Race;

#[inline(always)]
fn upside_down(board: u64, n: u32) -> u64 {
    board.swap_bytes() >> (64 - 8 * n)
}

#[inline(always)]
fn transposed(mut board: u64) -> u64 {
    for (distance, mask) in
        [(28, 0x0f0f_0f0f_0000_0000), (14, 0x3333_0000_3333_0000), (7, 0x5500_5500_5500_5500_u64)]
    {
        let moved = mask & (board ^ board << distance);
        board ^= moved ^ moved >> distance;
    }
    board
}

/// The least of the eight images of three boards, turned together.
#[inline(always)]
pub(super) fn least_image(mut boards: [u64; 3], n: u32) -> [u64; 3] {
    let mut least = boards;
    for step in 0..7 {
        for board in &mut boards {
            *board = if step % 2 == 0 { transposed(*board) } else { upside_down(*board, n) };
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
    pub(super) fn image(self, board: u64) -> u64 {
        let board =
            if self.swaps_columns { board.reverse_bits().swap_bytes() >> (8 - self.n) } else { board };
        if self.swaps_rows { upside_down(board, self.n) } else { board }
    }

    /// A mirror that turns each side's cells and lines into the other's.
    #[inline(always)]
    pub(super) fn of(race: &Race, n: u32) -> Option<Self> {
        let [ours, theirs, _] = race.key();
        if n % 2 == 1 || race.spare != 0 || race.has_neutral || ours.count_ones() != theirs.count_ones() {
            return None;
        }
        let mirrors = [(true, true), (true, false), (false, true)].map(|(swaps_rows, swaps_columns)| Self {
            n,
            swaps_rows,
            swaps_columns,
        });
        mirrors
            .into_iter()
            .find(|mirror| mirror.image(ours) == theirs && mirror.image(race.safe[0]) == race.safe[1])
    }
}
