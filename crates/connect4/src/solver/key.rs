//! Table keys. A key names a position exactly, but positions that must have the same value share one.

use crate::{
    Layout, Wrap,
    bits::{Bits, Word},
};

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

#[inline(always)]
fn mirrored<W: Word>(layout: &Layout, bits: W) -> W {
    let (cols, stride) = (layout.size.cols, layout.stride);
    (0..cols).fold(W::default(), |image, column| {
        image << stride | bits >> (column * stride) & W::of((1 << stride) - 1)
    })
}

/// Calls `visit` with each mirror image and, on a cylinder, each rotation of a board or key.
#[inline(always)]
pub(crate) fn for_each_image<W: Word>(layout: &Layout, bits: W, mut visit: impl FnMut(W)) {
    for mut image in [bits, mirrored(layout, bits)] {
        visit(image);
        for _ in 1..if layout.size.wrap == Wrap::Yes { layout.size.cols } else { 0 } {
            image = layout.look(image, layout.directions[0], 1);
            visit(image);
        }
    }
}

/// The same for a key and all its images.
#[inline(always)]
pub(crate) fn least_image<W: Word>(layout: &Layout, key: W) -> W {
    let mut least = key;
    for_each_image(layout, key, |image| least = least.min(image));
    least
}

/// Whether two images of one position can both come from this one.
pub(super) fn leaves_symmetry<W: Word>(layout: &Layout, mover: W, occupied: W) -> bool {
    let mut fitting = 0;
    for_each_image(layout, mover, |image| fitting += u32::from(!(image & (occupied ^ mover)).any()));
    fitting > 1
}
