//! The network that judges one square.
//!
//! It has a *view* for each side: hidden units that add up a row of weights for each of the side's own
//! patterns, and another for each of the opponent's. A view gives the square's worth to its side, and
//! its priority as that side's move. The square counts for White's worth less Black's.

use std::sync::OnceLock;

use search::Side;

use super::pattern::{PATTERNS, Pattern, UNSAFE};
use crate::size::DIRECTIONS;

/// The score for one safe move more than the opponent has.
pub(crate) const WHOLE_SQUARE: i32 = 1 << BITS;
/// Weights and units have so many bits after the point.
pub(crate) const BITS: u32 = 10;
/// Priorities have so many.
const PRIORITY_BITS: u32 = 8;

pub(crate) const UNITS: usize = 32;
/// Rows and columns share their weights, and so do the two diagonals.
const SLANTS: usize = 2;
/// A square is safe for both sides, for the view's side alone, or for the other alone.
const KINDS: usize = 3;

/// The weights are pairs of rows. A pattern's pair is for its side's own view, and for the other's.
/// After those comes a pair for each kind of square: the weights of the worth, and of the priority.
pub(crate) const PAIRS: usize = SLANTS * PATTERNS + KINDS;
/// The last weight is the worth of having the move.
pub(crate) const WEIGHTS: usize = PAIRS * 2 * UNITS + 1;

/// Each k up to this has a network of its own. The last also serves every greater k.
pub(crate) const LAST_K: usize = 6;
pub(crate) const FIRST_K: usize = 2;

const FILES: [&[u8]; LAST_K + 1 - FIRST_K] = [
    include_bytes!("../../data/k2.bin"),
    include_bytes!("../../data/k3.bin"),
    include_bytes!("../../data/k4.bin"),
    include_bytes!("../../data/k5.bin"),
    include_bytes!("../../data/k6.bin"),
];

/// A square's patterns for White and for Black.
pub(crate) type Patterns = [[Pattern; DIRECTIONS.len()]; 2];

/// The pair of rows for a pattern.
#[inline(always)]
pub(crate) fn pattern_pair(direction: usize, pattern: Pattern) -> usize {
    direction / SLANTS * PATTERNS + usize::from(pattern)
}

/// The pair of rows that reads the units of a side's view.
#[inline(always)]
pub(crate) fn output_pair(patterns: &Patterns, side: Side) -> usize {
    let is_unsafe = |side: Side| usize::from(patterns[side.index()][0] == UNSAFE);
    SLANTS * PATTERNS + (is_unsafe(side.other()) + 2 * is_unsafe(side)) % KINDS
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([i16; UNITS]);

/// What the network makes of a square.
pub(super) struct Judgement {
    pub(super) for_white: i32,
    /// The log of the odds that it is the best move, for White and for Black.
    pub(super) priorities: [i16; 2],
}

#[derive(Debug)]
pub(crate) struct Network {
    pairs: Vec<[Row; 2]>,
    pub(super) for_the_move: i32,
}

#[inline(always)]
fn dot(units: &Row, weights: &Row) -> i32 {
    let mut sum = 0_i32;
    for (&unit, &weight) in units.0.iter().zip(&weights.0) {
        sum = sum.wrapping_add(i32::from(unit) * i32::from(weight));
    }
    sum
}

impl Network {
    pub(crate) fn new(weights: &[i16]) -> Self {
        let (rows, _) = weights.as_chunks();
        let (pairs, _) = rows.as_chunks();
        Self {
            pairs: pairs.iter().map(|pair| pair.map(Row)).collect(),
            for_the_move: weights[WEIGHTS - 1].into(),
        }
    }

    /// The one that ships for lines of `k`.
    pub(crate) fn built_in(k: usize) -> &'static Self {
        static NETWORKS: [OnceLock<Network>; FILES.len()] = [const { OnceLock::new() }; _];
        let index = k.clamp(FIRST_K, LAST_K) - FIRST_K;
        NETWORKS[index].get_or_init(|| Self::new(&numerics::read_weights(FILES[index])))
    }

    /// The square must be safe for someone.
    #[inline(always)]
    pub(super) fn judge(&self, patterns: &Patterns) -> Judgement {
        let mut judgement = Judgement { for_white: 0, priorities: [0; 2] };
        for (side, sign) in [(Side::First, 1), (Side::Second, -1)] {
            let mut units = Row([0; UNITS]);
            for (whose, seen) in [side, side.other()].into_iter().enumerate() {
                for (direction, &pattern) in patterns[seen.index()].iter().enumerate() {
                    let row = &self.pairs[pattern_pair(direction, pattern)][whose];
                    for (unit, &weight) in units.0.iter_mut().zip(&row.0) {
                        *unit = unit.wrapping_add(weight);
                    }
                }
            }
            for unit in &mut units.0 {
                *unit = (*unit).max(0);
            }
            let [for_worth, for_priority] = &self.pairs[output_pair(patterns, side)];
            judgement.for_white += sign * (dot(&units, for_worth) >> BITS);
            judgement.priorities[side.index()] =
                (dot(&units, for_priority) >> (2 * BITS - PRIORITY_BITS)) as i16;
        }
        judgement
    }
}
