//! How many more safe moves a side can make, bounded without search.

use super::race::{Race, count, each_cell};

/// The mover (0) or the opponent (1) can never make more safe moves than this: of each line at
/// least one cell stays untaken, and disjoint lines cost one each.
#[inline(always)]
pub(super) fn most_moves(race: &Race, side: usize, stack: &[u64]) -> i32 {
    let (mut packed, mut disjoint_lines) = (0, 0);
    for line in race.lines(side, stack).iter().map(|line| line & race.safe[side]) {
        disjoint_lines += i32::from(line & packed == 0);
        packed |= if line & packed == 0 { line } else { 0 };
    }
    race.spare_of(side) + count(race.safe[side]) + i32::from(race.has_neutral) - disjoint_lines
}

/// Whether the side is sure of `wanted` more safe moves.
#[inline(always)]
pub(super) fn is_sure_of(race: &Race, side: usize, stack: &[u64], wanted: i32) -> bool {
    // It cannot count on more than half the shared cells, which often spares a look at the lines.
    let shared = count(race.safe[0] & race.safe[1]) + i32::from(race.has_neutral);
    let at_best = race.spare_of(side)
        + count(race.safe[side] & !race.safe[1 - side])
        + (shared + i32::from(side == 0)) / 2;
    at_best >= wanted && least_moves(race, side, stack) >= wanted
}

#[inline(always)]
fn least_moves(race: &Race, side: usize, stack: &[u64]) -> i32 {
    let (safe, shared) = (race.safe[side], race.safe[0] & race.safe[1]);
    let (mut pairs, mut pair_count, mut paired, mut given_up, mut potential) = ([0_u64; 32], 0, 0, 0, 0);
    for line in race.lines(side, stack).iter().map(|line| line & safe) {
        potential += 1_u64 << 40 >> count(line).min(40);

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
    spare + by_giving_up.max(by_potential)
}
