use proptest::prelude::*;

use crate::board::{Board, WIDTH};

/// Stacks up to `most` rows high, with holes, overhangs and nearly full rows, but no full one.
pub(crate) fn any_board(most: usize) -> impl Strategy<Value = Board> {
    let columns = prop::array::uniform::<_, WIDTH>((any::<[u64; 3]>(), 0..6_usize));
    (0..=most, columns).prop_map(|(top, columns)| {
        let column = |([a, b, c], dip): ([u64; 3], usize)| (a | b | c) & ((1 << top.saturating_sub(dip)) - 1);
        let mut board = Board { columns: columns.map(column) };
        board.clear_rows();
        board
    })
}
