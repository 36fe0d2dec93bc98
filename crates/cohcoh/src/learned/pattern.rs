//! What the lines through a safe square look like to one side, in one direction.
//!
//! A line that the side could still fill needs so many more empty squares ahead of this one, and so
//! many behind it. A line that needs all that another does can never be completed first, so a pattern is
//! the list of least needs. It also tells whether the nearest square each way is safe for the opponent.
//! None of that depends on k.

use std::sync::LazyLock;

use search::Side;

use crate::{Grid, Position};

/// A line that needs more squares than this is too far from done to be told from others.
const MOST_NEEDED: usize = 4;

/// The number of a pattern.
pub(crate) type Pattern = u16;

/// The square is not safe for the side.
pub(crate) const UNSAFE: Pattern = 0;
/// It lies on no line that the side could fill.
pub(crate) const FREE: Pattern = 1;
/// All such lines are far from done.
const FAR: Pattern = 2;
const FIRST_NEAR: Pattern = 3;
/// A marble there would complete a line. No square keeps this pattern: it becomes unsafe.
pub(super) const POISONED: Pattern = Pattern::MAX;
/// The numbers of the others are below this.
pub(crate) const PATTERNS: usize = 273;

/// A cell as one side sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// Off the board, the opponent's, or poisoned.
    Blocked = 0,
    Marble = 1,
    /// Safe for both sides.
    Shared = 2,
    /// Safe for this side alone.
    Private = 3,
}

impl State {
    pub(super) fn of<G: Grid>(position: &Position<G>, cell: usize, side: Side) -> Self {
        if position.marble(cell) == Some(side) {
            Self::Marble
        } else if !position.is_safe(cell, side) {
            Self::Blocked
        } else if position.is_safe(cell, side.other()) {
            Self::Shared
        } else {
            Self::Private
        }
    }

    #[inline(always)]
    pub(super) fn is_safe(self) -> bool {
        matches!(self, Self::Shared | Self::Private)
    }
}

/// The cells on one side of a square, up to the first that is blocked.
struct Ray {
    /// For each number of empty squares that may be filled, how long a run of marbles that makes.
    runs: [usize; MOST_NEEDED + 1],
    length: usize,
    is_nearest_private: bool,
}

impl Ray {
    fn new(cells: impl Iterator<Item = State>) -> Self {
        let mut ray = Self { runs: [0; MOST_NEEDED + 1], length: 0, is_nearest_private: false };
        let mut filled = 0;
        for state in cells.take_while(|&state| state != State::Blocked) {
            ray.is_nearest_private |= filled == 0 && state == State::Private;
            filled += usize::from(state.is_safe());
            ray.length += 1;
            for run in ray.runs.iter_mut().skip(filled) {
                *run = ray.length;
            }
        }
        ray
    }
}

/// One way of reading a pattern.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reading {
    /// A bit for each pair of least needs.
    needs: u32,
    is_private_ahead: bool,
    is_private_behind: bool,
}

/// `needs` are pairs: the squares ahead, and those behind. A pattern is the same from either end.
fn least_reading(needs: &[(usize, usize)], is_private_ahead: bool, is_private_behind: bool) -> Reading {
    let bit = |ahead: usize, behind: usize| 1_u32 << (ahead * (MOST_NEEDED + 1) + behind);
    let is_private_ahead = is_private_ahead && needs.iter().any(|&(ahead, _)| ahead > 0);
    let is_private_behind = is_private_behind && needs.iter().any(|&(_, behind)| behind > 0);
    let forward = Reading {
        needs: needs.iter().map(|&(ahead, behind)| bit(ahead, behind)).sum(),
        is_private_ahead,
        is_private_behind,
    };
    let backward = Reading {
        needs: needs.iter().map(|&(ahead, behind)| bit(behind, ahead)).sum(),
        is_private_ahead: is_private_behind,
        is_private_behind: is_private_ahead,
    };
    forward.min(backward)
}

/// Adds the readings of every list of least needs that begins with `needs` and goes on.
fn list_readings(needs: &mut Vec<(usize, usize)>, readings: &mut Vec<Reading>) {
    let (least_ahead, too_many_behind) =
        needs.last().map_or((0, MOST_NEEDED + 1), |&(ahead, behind)| (ahead + 1, behind));
    for ahead in least_ahead..=MOST_NEEDED {
        for behind in (0..too_many_behind).filter(|behind| (1..=MOST_NEEDED).contains(&(ahead + behind))) {
            needs.push((ahead, behind));
            for flags in 0..4 {
                readings.push(least_reading(needs, flags & 1 != 0, flags & 2 != 0));
            }
            list_readings(needs, readings);
            needs.pop();
        }
    }
}

/// In the order of their patterns, which is that of the networks' files.
static READINGS: LazyLock<Vec<Reading>> = LazyLock::new(|| {
    let mut readings = Vec::new();
    list_readings(&mut Vec::new(), &mut readings);
    readings.sort_unstable();
    readings.dedup();
    assert_eq!(usize::from(FIRST_NEAR) + readings.len(), PATTERNS);
    readings
});

/// The pattern of an empty square, from the cells each way, the nearest first.
pub(super) fn classify(
    k: usize,
    ahead: impl Iterator<Item = State>,
    behind: impl Iterator<Item = State>,
) -> Pattern {
    let ahead = Ray::new(ahead.take(k - 1));
    let behind = Ray::new(behind.take(k - 1));
    if ahead.length + 1 + behind.length < k {
        return FREE;
    }
    let mut needs = [(0, 0); MOST_NEEDED + 1];
    let mut count = 0;
    let mut too_many_behind = MOST_NEEDED + 1;
    for (filled_ahead, run_ahead) in ahead.runs.into_iter().enumerate() {
        let fewer = &behind.runs[..too_many_behind.min(MOST_NEEDED + 1 - filled_ahead)];
        if let Some(filled_behind) = fewer.iter().position(|run_behind| run_ahead + 1 + run_behind >= k) {
            needs[count] = (filled_ahead, filled_behind);
            count += 1;
            too_many_behind = filled_behind;
        }
    }
    match needs[..count] {
        [] => FAR,
        [(0, 0)] => POISONED,
        _ => {
            let reading = least_reading(&needs[..count], ahead.is_nearest_private, behind.is_nearest_private);
            FIRST_NEAR + READINGS.partition_point(|&other| other < reading) as Pattern
        }
    }
}
