//! How many more safe moves a side can make, bounded without search.

use super::race::{Race, count, each_cell};

/// A side can surely make `least` more safe moves, and can never make more than `most`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moves {
    pub(super) least: i32,
    pub(super) most: i32,
}

/// The bounds for the mover (0) or the opponent (1).
#[inline(always)]
pub(super) fn moves(race: &Race, side: usize, stack: &[u64]) -> Moves {
    let (safe, shared) = (race.safe[side], race.safe[0] & race.safe[1]);
    let (mut packed, mut disjoint_lines) = (0, 0);
    let (mut pairs, mut pair_count, mut paired, mut given_up, mut potential) = ([0_u64; 32], 0, 0, 0, 0);
    for line in race.lines(side, stack).iter().map(|line| line & safe) {
        potential += 1_u64 << 40 >> count(line).min(40);

        // Of each line at least one cell stays untaken, and disjoint lines cost one each.
        disjoint_lines += i32::from(line & packed == 0);
        packed |= if line & packed == 0 { line } else { 0 };

        // A line is harmless if the side gives up one of its cells, or takes only one of a pair of
        // shared cells in it. Pairs cost nothing: it could expect only half the shared cells anyway.
        if line & given_up != 0
            || (count(line & paired) > 1 && pairs[..pair_count].iter().any(|pair| line & pair == *pair))
        {
            continue;
        }
        let free = line & shared & !paired;
        if count(free) > 1 {
            // Cells in the middle of a line are likelier to serve its neighbours too.
            let inner = if count(free) > 2 { free & (free - 1) } else { free };
            pairs[pair_count % 32] = each_cell(inner).take(2).sum();
            (paired, pair_count) = (paired | pairs[pair_count % 32], pair_count + 1);
        } else {
            given_up |= 1 << (if line & shared != 0 { line & shared } else { line | 1 }).ilog2();
        }
    }
    let (neutral, spare, goes_first) =
        (i32::from(race.has_neutral), race.spare_of(side), i32::from(side == 0));
    let by_giving_up =
        count(safe & !shared & !given_up) + (count(shared & !given_up) + neutral + goes_first) / 2;

    // Lu's potential: if Σ 2^−(cells left) is under 1, or under ½ for whoever takes the last cell,
    // taking every other cell need complete no line.
    let cells = count(safe) + neutral;
    let takes_last = cells % 2 == goes_first;
    let by_potential = if potential < 1 << (40 - i32::from(takes_last)) {
        (cells + goes_first) / 2
    } else if potential < 1 << 40 {
        (cells + goes_first) / 2 - 1
    } else {
        0
    };
    Moves { least: spare + by_giving_up.max(by_potential), most: spare + cells - disjoint_lines }
}
