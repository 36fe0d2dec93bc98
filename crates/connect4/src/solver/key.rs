//! Table keys. A key names a position exactly, but positions that must have the same value share one.

use crate::{Layout, bits::Bits};

/// In each column, the mover's stones under a marker for its height. Buried stones, whose colour
/// can no longer matter, all count as the other side's.
#[inline(always)]
pub(super) fn key<B: Bits>(layout: &Layout, mover: B, occupied: B) -> B {
    let empty = B::of(layout.cells) & !occupied;
    // A stone matters within two steps of an empty cell, and three steps away if the two between
    // are alike. Those two then matter themselves, so no stone is dropped because of another that is.
    let mut matters = empty >> 1 | empty >> 2 | empty >> 3 & !(mover >> 1 ^ mover >> 2);
    for direction in layout.directions {
        let alike_ahead = B::of(layout.cells) & !(mover ^ layout.look(mover, direction, 1));
        let mut near = B::of(0);
        for sign in [1, -1] {
            let one = layout.look(empty, direction, sign) & B::of(layout.cells);
            let two = layout.look(one, direction, sign) & B::of(layout.cells);
            let between = if sign > 0 { alike_ahead } else { layout.look(alike_ahead, direction, -1) };
            near = near | one | two | layout.look(two & between, direction, sign);
        }
        matters = matters | near & B::of(direction.covered);
    }
    (mover & matters) | occupied.plus(B::of(layout.bottom))
}
