//! One name for a position and its seven mirror images and rotations.
//!
//! An L has no symmetry of its own, so just one of the eight ways of turning the board takes the mover's L
//! to the first placement of its kind. The position is named as it looks then.

use std::sync::LazyLock;

use search::Symmetry;

use crate::{
    Position,
    placement::{Placement, avoiding, cells_image},
};

/// Taken in turn, these pass through all eight images.
const STEPS: [Symmetry; 7] = {
    use Symmetry::{Flip, Rotate};
    [Rotate, Rotate, Rotate, Flip, Rotate, Rotate, Rotate]
};

/// One way of turning the board, as tables.
struct Turning {
    /// By a placement's index, that of its image.
    placements: Vec<u8>,
    /// For the top and the bottom half of the board, the image of each set of its cells.
    halves: [[u16; 256]; 2],
}

impl Turning {
    fn new(steps: &[Symmetry]) -> Self {
        let of_placement =
            |placement| steps.iter().fold(placement, |turned: Placement, &step| turned.image(step));
        let of_cells =
            |cells: usize| steps.iter().fold(cells as u16, |turned, &step| cells_image(turned, step));
        Self {
            placements: Placement::each(avoiding(0)).map(|placement| of_placement(placement).index).collect(),
            halves: [0, u8::BITS].map(|shift| std::array::from_fn(|half| of_cells(half << shift))),
        }
    }
}

struct Turnings {
    all: Vec<Turning>,
    /// By the index of the mover's placement, which of them to use.
    chosen: Vec<usize>,
}

static TURNINGS: LazyLock<Turnings> = LazyLock::new(|| {
    let all: Vec<Turning> = (0..=STEPS.len()).map(|steps| Turning::new(&STEPS[..steps])).collect();
    let to_first =
        |index: usize| (0..all.len()).min_by_key(|&way| all[way].placements[index]).unwrap_or_default();
    let chosen = (0..all[0].placements.len()).map(to_first).collect();
    Turnings { all, chosen }
});

/// It does not tell whose L is the mover's.
#[inline]
pub(crate) fn shared_key(position: &Position) -> u32 {
    let mover = usize::from(position.mover.index);
    let turning = &TURNINGS.all[TURNINGS.chosen[mover]];
    let [top, bottom] = position.neutrals.to_le_bytes().map(usize::from);
    let [low, high] = (turning.halves[0][top] | turning.halves[1][bottom]).to_le_bytes();
    u32::from_le_bytes([
        low,
        high,
        turning.placements[mover],
        turning.placements[usize::from(position.waiter.index)],
    ])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use search::Symmetric;

    use super::*;

    #[test]
    fn just_the_eight_images_of_a_position_share_its_key() {
        let mut keys = HashSet::new();
        for position in Position::all() {
            for symmetry in [Symmetry::Rotate, Symmetry::Flip] {
                assert_eq!(shared_key(&position.image(symmetry).unwrap()), shared_key(&position));
            }
            keys.insert(shared_key(&position));
        }
        assert_eq!(keys.len(), 18_368 / 8);
    }
}
