//! Bounds on a position's value that need no search.
//!
//! The side not to move, the *follower*, can answer every move. It pairs each column's empty cells
//! from the top, and takes the upper cell whenever the mover takes the lower (Allis's *claimeven*).
//! Where a column has a cell left over at the bottom, it answers with such a cell of another
//! column. The mover then gets at most the lower cells and the cells that are playable now. If
//! those make no four, the mover cannot win; and nobody ever plays above a follower's threat that
//! the follower is sure to get.
//!
//! That needs an even number of empty cells. With an odd number, the follower needs a threat on a
//! lower cell, and pairs that column from the threat down instead.

use crate::{Layout, bits::Bits};

/// What following proves: 0 for nothing, else 1 + n where the mover's value is at most −n.
#[inline(always)]
pub(crate) fn follower_bound<B: Bits>(
    layout: &Layout,
    [mover, follower]: [B; 2],
    follower_threats: B,
    empties_are_even: bool,
) -> B {
    let (empty, lower) = (B::of(layout.cells) & !(mover | follower), B::of(layout.lower_cells));
    let playable = layout.playable(mover | follower);
    let distant_threats = follower_threats & !playable;
    let (claimed_by_mover, applies) = if empties_are_even {
        (lower, B::of(u128::MAX))
    } else {
        let threat = (distant_threats & lower).lowest();
        let top = B::of(layout.cells).plus(threat) & B::of(layout.bottom << layout.size.rows);
        (lower ^ top.minus(top >> layout.size.rows), !threat.if_empty())
    };
    let sure_threats = distant_threats & !claimed_by_mover;
    let never_played = layout.above(sure_threats);
    let within_reach = empty & (claimed_by_mover | playable) & !never_played | empty & !applies;
    let mover_cannot_win = layout.fours(mover | within_reach).if_empty();

    // The follower's win comes while the cells that are never played are still empty.
    let follower_wins = !layout.fours(follower | empty & !claimed_by_mover & !playable).if_empty() & applies;
    (never_played.count().plus(B::of(1)) & follower_wins).plus(B::of(1)) & mover_cannot_win
}
