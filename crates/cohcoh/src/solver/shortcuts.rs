//! What can be told of a position without trying its moves.

use search::Clock;

use super::{
    bounds,
    cells::Cells,
    conflicts::Conflicts,
    images::Mirror,
    pair_search,
    reduced::{MOVER, OPPONENT, Reduced, other},
    regions::Regions,
};

/// What a closer look at a position finds.
pub(super) enum Closer<const WORDS: usize> {
    Answer(bool),
    /// A position with the same answers.
    Simpler(Reduced<WORDS>),
    Nothing,
}

/// Whether `side` can make `need` more safe moves, if the bounds on each side's moves decide it. To
/// outlast the other, whoever moves first has a turn more to get through.
#[inline(always)]
fn answer_by_bounds(
    side: usize,
    need: i32,
    most_moves: impl Fn(usize) -> i32,
    mut is_sure_of: impl FnMut(usize, i32) -> bool,
) -> Option<bool> {
    let to_outlast = most_moves(other(side)) + i32::from(side == MOVER);
    if is_sure_of(side, need.min(to_outlast)) {
        return Some(true);
    }
    let own_most = most_moves(side);
    let to_be_outlasted = own_most + i32::from(side == OPPONENT);
    (own_most < need && is_sure_of(other(side), to_be_outlasted)).then_some(false)
}

/// The answer by the quick bounds of `bounds.rs`.
#[inline(always)]
pub(super) fn answer_by_counting<const WORDS: usize>(
    position: &Reduced<WORDS>,
    side: usize,
    need: i32,
    stack: &[Cells<WORDS>],
) -> Option<bool> {
    answer_by_bounds(
        side,
        need,
        #[inline(always)]
        |side| bounds::most_moves(position, side, stack),
        #[inline(always)]
        |side, wanted| bounds::is_sure_of(position, side, stack, wanted),
    )
}

/// Whether the mover might take one of each pair of cells in a symmetric position, whichever mirror
/// the opponent answers by. If not, it runs out of moves first.
pub(super) fn might_take_half<const WORDS: usize>(
    position: &Reduced<WORDS>,
    n: u32,
    stack: &[Cells<WORDS>],
) -> bool {
    let lines = position.lines(MOVER, stack);
    Mirror::all_of(position, n)
        .all(|mirror| mirror.might_be_halved(lines, position.safe[MOVER], position.playable()))
}

/// The shortcuts that cost more than a look in the table.
#[inline(always)]
pub(super) fn look_closer<const WORDS: usize>(
    position: &Reduced<WORDS>,
    side: usize,
    need: i32,
    stack: &mut Vec<Cells<WORDS>>,
    regions: &mut Regions<WORDS>,
    clock: &mut Clock,
) -> Closer<WORDS> {
    let conflicts = [Conflicts::of(position, MOVER, stack), Conflicts::of(position, OPPONENT, stack)];
    let answer = answer_by_bounds(
        side,
        need,
        #[inline(always)]
        |side| conflicts[side].most_moves(position, side, stack),
        #[inline(always)]
        |side, wanted| {
            bounds::fair_share(position, side) >= wanted
                && (conflicts[side].least_moves(position, side, stack) >= wanted
                    || pair_search::is_sure_of(position, side, stack, wanted, clock))
        },
    );
    if let Some(answer) = answer {
        return Closer::Answer(answer);
    }

    let mut exchanged = Cells::NONE;
    let mut spare = [0; 2];
    for owner in [MOVER, OPPONENT] {
        let private = position.private(owner);
        if !private.is_empty() {
            let (cells, worth) = regions.owned(position, owner, owner == side, stack);
            exchanged |= cells | conflicts[owner].needless(private & !cells);
            spare[owner] = worth;
        }
    }
    if exchanged.is_empty() {
        Closer::Nothing
    } else {
        Closer::Simpler(position.exchanged(exchanged, spare, stack))
    }
}
