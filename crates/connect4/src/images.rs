//! A board's mirror images and, on a cylinder, its rotations.

use crate::{Layout, Wrap, bits::Word};

#[inline(always)]
fn mirrored<W: Word>(layout: &Layout, bits: W) -> W {
    let (cols, stride) = (layout.size.cols, layout.stride);
    (0..cols).fold(W::default(), |image, column| {
        image << stride | bits >> (column * stride) & W::of((1 << stride) - 1)
    })
}

/// Calls `visit` with each mirror image and, on a cylinder, each rotation of a board or key.
#[inline(always)]
fn for_each_image<W: Word>(layout: &Layout, bits: W, mut visit: impl FnMut(W)) {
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
pub(crate) fn leaves_symmetry<W: Word>(layout: &Layout, mover: W, occupied: W) -> bool {
    let mut fitting = 0;
    for_each_image(layout, mover, |image| fitting += u32::from(!(image & (occupied ^ mover)).any()));
    fitting > 1
}
