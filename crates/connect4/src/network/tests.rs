use numerics::Instructions;
use proptest::prelude::*;
use search::{Game, Side};

use super::{accumulator::Accumulator, kernel::Pair, planes::planes, *};
use crate::{Layout, Position};

/// Every unfinished position of a game in which each choice picks among the legal moves.
fn game(wrap: Wrap, choices: &[usize]) -> Vec<Position<Layout>> {
    let mut positions = vec![Position::start(Layout::new(Size { wrap, ..Size::STANDARD }))];
    for choice in choices {
        let last = positions.last().unwrap();
        let children = last.legal_moves().into_iter().map(|mv| last.after(mv));
        let unfinished: Vec<_> = children.filter(|child| child.outcome().is_none()).collect();
        if unfinished.is_empty() {
            break;
        }
        positions.push(unfinished[choice % unfinished.len()].clone());
    }
    positions
}

/// The six facts about a cell, from a look at each line through it.
fn facts(position: &Position<Layout>, side: Side, column: u32, row: u32) -> [bool; 6] {
    if position.stone(column, row).is_some() {
        return [false; 6];
    }
    let is_own = |column, row| position.stone(column, row) == Some(side);
    let stack_below = (1..=row).take_while(|depth| is_own(column, row - depth)).count();
    let mut is_threat = stack_below >= 3;
    let mut pairs = [usize::from(stack_below == 2), 0, 0];
    let [mut is_imminent, mut is_begun] = [false; 2];
    for (slope, start) in [0, 1, -1].into_iter().flat_map(|slope| (-3..=0).map(move |start| (slope, start))) {
        let others = (start..start + 4).filter(|&step| step != 0);
        let cells: Vec<(i32, i32)> =
            others.map(|step| (column as i32 + step, row as i32 + slope * step)).collect();
        let wraps = slope == 0 || position.size().wrap == Wrap::Yes;
        if !cells.iter().all(|(column, row)| (0..12).contains(row) && (wraps || (0..8).contains(column))) {
            continue;
        }
        let cells: Vec<_> =
            cells.iter().map(|&(column, row)| (column.rem_euclid(8) as u32, row as u32)).collect();
        if cells.iter().any(|&(column, row)| position.stone(column, row) == Some(side.other())) {
            continue;
        }
        let stones = cells.iter().filter(|&&(column, row)| is_own(column, row)).count();
        is_threat |= stones == 3;
        is_begun |= stones == 1 && slope == 0;
        pairs[1 + usize::from(slope != 0)] += usize::from(stones == 2);
        is_imminent |= stones == 2 && cells.iter().any(|&(column, row)| position.height(column) == row);
    }
    if is_threat {
        return [true, false, false, false, false, false];
    }
    let [_, across, diagonal] = pairs;
    [false, across > 0, diagonal > 0, pairs.iter().sum::<usize>() > 1, is_imminent, is_begun && across == 0]
}

fn judge(accumulator: &mut Accumulator, position: &Position<Layout>) -> (i32, [i32; COLUMNS]) {
    let stones = position.stones_by_side();
    let threats = position.threats_by_side();
    let score = accumulator.score(position.layout(), stones, threats, position.side_to_move());
    (score, accumulator.policy())
}

fn wraps() -> impl Strategy<Value = Wrap> {
    prop_oneof![Just(Wrap::Yes), Just(Wrap::Rows)]
}

proptest! {
    #![proptest_config(conformance::seeded(24))]

    #[test]
    fn the_planes_hold_what_the_lines_through_each_cell_show(
        wrap in wraps(),
        choices in prop::collection::vec(0..56_usize, 90),
    ) {
        for position in game(wrap, &choices) {
            let planes = planes::<Pair>(position.layout(), position.stones_by_side(), position.threats_by_side());
            for (side, column, row) in (0..2 * 8 * 12).map(|index| (index / 96, index / 12 % 8, index % 12)) {
                let found = planes.map(|columns| columns[side * COLUMNS + column] >> row & 1 == 1);
                prop_assert_eq!(found, facts(&position, Side::BOTH[side], column as u32, row as u32));
            }
        }
    }

    #[test]
    fn every_kernel_updates_to_what_the_portable_one_works_out_afresh(
        wrap in wraps(),
        choices in prop::collection::vec(0..56_usize, 90),
        visits in prop::collection::vec(any::<prop::sample::Index>(), 60),
    ) {
        let positions = game(wrap, &choices);
        let network = Network::built_in(positions[0].size()).unwrap();
        for instructions in Instructions::available() {
            let mut updated = Accumulator::with(network.clone(), instructions);
            for (count, position) in visits.iter().map(|visit| visit.get(&positions)).enumerate() {
                match count % 7 {
                    1 | 2 | 4 => updated.descend(),
                    3 | 6 => updated.ascend(),
                    _ => {}
                }
                let mut fresh = Accumulator::with(network.clone(), Instructions::PORTABLE);
                prop_assert_eq!(judge(&mut updated, position), judge(&mut fresh, position), "{:?}", instructions);
            }
        }
    }
}
