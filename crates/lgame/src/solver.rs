//! The value of every state, by retrograde analysis.
//!
//! It starts from the states that are lost at once and works backwards. A state is won as soon as
//! one move leads to a lost state, and lost when its last move has been found to lead to a won one.
//! States are settled in order of distance, so wins are shortest and losses longest. What is never
//! settled is a draw.

use std::{collections::VecDeque, sync::LazyLock};

use search::{Outcome, Score};

use crate::{
    Position,
    placement::{COUNT, Placement, members},
    rules::NEUTRAL_CHOICES,
};

const NEUTRAL_PAIRS: usize = 16 * 15 / 2;
const SLOTS: usize = COUNT * COUNT * NEUTRAL_PAIRS;

/// For each state, 0 for a draw or 1 + the plies to the end. Odd distances are wins.
static TABLE: LazyLock<Vec<u8>> = LazyLock::new(analyse_backwards);

fn slot(state: &Position) -> usize {
    let (low, high) = (state.neutrals.trailing_zeros() as usize, state.neutrals.ilog2() as usize);
    (usize::from(state.mover.0) * COUNT + usize::from(state.waiter.0)) * NEUTRAL_PAIRS
        + high * (high - 1) / 2
        + low
}

/// Visits the state before each move that leads to `state`: the neutral piece goes back, then the L.
fn for_each_predecessor(state: &Position, mut visit: impl FnMut(Position)) {
    let free = !(state.mover.cells() | state.waiter.cells() | state.neutrals);
    let shifts = members(state.neutrals.into())
        .flat_map(|to| members(free.into()).map(move |from| 1 << from | 1 << to));
    for shift in shifts.chain([0]) {
        let placed = Position { neutrals: state.neutrals ^ shift, ..state.passed() };
        members(placed.placements())
            .for_each(|before| visit(Position { mover: Placement(before), ..placed }));
    }
}

fn analyse_backwards() -> Vec<u8> {
    let (mut table, mut unrefuted_moves, mut settled) = (vec![0; SLOTS], vec![0; SLOTS], VecDeque::new());
    for state in Position::all() {
        unrefuted_moves[slot(&state)] = state.placements().count_ones() as u8 * NEUTRAL_CHOICES as u8;
        if state.placements() == 0 {
            table[slot(&state)] = 1;
            settled.push_back((state, 0));
        }
    }
    while let Some((state, plies)) = settled.pop_front() {
        let is_lost = plies % 2 == 0;
        for_each_predecessor(&state, |before| {
            let slot = slot(&before);
            unrefuted_moves[slot] -= u8::from(!is_lost);
            if table[slot] == 0 && (is_lost || unrefuted_moves[slot] == 0) {
                table[slot] = plies + 2;
                settled.push_back((before, plies + 1));
            }
        });
    }
    table
}

/// A position's true score. The first call builds the table, in a few milliseconds.
pub fn value(position: &Position) -> Score {
    match u32::from(TABLE[slot(position)]).checked_sub(1) {
        None => Score::DRAW,
        Some(plies) => Score::of(if plies % 2 == 1 { Outcome::Win } else { Outcome::Loss }, plies),
    }
}
