//! The 48 ways to lay an L on the board. Cell `4 * y + x` is bit `4 * y + x`, from the top left.

use search::Symmetry;

/// The directions of the foot, and their steps in x and y.
pub(crate) const FEET: [(char, i32, i32); 4] = [('N', 0, -1), ('E', 1, 0), ('S', 0, 1), ('W', -1, 0)];

pub(crate) const COUNT: usize = 48;

/// One place for an L.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement(pub(crate) u8);

#[derive(Clone, Copy)]
struct Shape {
    corner: u8,
    foot: u8,
    cells: u16,
}

const SHAPES: [Shape; COUNT] = {
    let mut shapes = [Shape { corner: 0, foot: 0, cells: 0 }; COUNT];
    let (mut found, mut candidate) = (0, 0);
    while candidate < 64 {
        let (corner, foot) = (candidate / 4, candidate % 4);
        let (x, y, (_, foot_x, foot_y)) = (corner % 4, corner / 4, FEET[foot as usize]);
        if 0 <= x + foot_x && x + foot_x < 4 && 0 <= y + foot_y && y + foot_y < 4 {
            // The long leg has room on one side only.
            let leg = if foot_x != 0 {
                if y < 2 { 4 } else { -4 }
            } else if x < 2 {
                1
            } else {
                -1
            };
            let cells = 1 << corner
                | 1 << (corner + foot_x + 4 * foot_y)
                | 1 << (corner + leg)
                | 1 << (corner + 2 * leg);
            shapes[found] = Shape { corner: corner as u8, foot: foot as u8, cells };
            found += 1;
        }
        candidate += 1;
    }
    shapes
};

/// For the top and the bottom half of the board, the placements that each set of cells blocks.
static BLOCKED: [[u64; 256]; 2] = {
    let mut blocked = [[0; 256]; 2];
    let mut entry = 0;
    while entry < 512 * COUNT {
        let (half, cells, placement) = (entry / COUNT / 256, entry / COUNT % 256, entry % COUNT);
        if SHAPES[placement].cells >> (8 * half) & cells as u16 != 0 {
            blocked[half][cells] |= 1 << placement;
        }
        entry += 1;
    }
    blocked
};

/// The placements that avoid `cells`, a bit for each.
#[inline]
pub(crate) fn avoiding(cells: u16) -> u64 {
    let [top, bottom] = cells.to_le_bytes();
    !(BLOCKED[0][usize::from(top)] | BLOCKED[1][usize::from(bottom)]) & ((1 << COUNT) - 1)
}

/// The indexes of the set bits, lowest first.
#[inline]
pub(crate) fn members(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

pub(crate) fn cells_image(cells: u16, symmetry: Symmetry) -> u16 {
    members(cells.into()).map(|cell| 1 << symmetry.on_square(4, cell.into())).sum()
}

impl Placement {
    pub(crate) fn image(self, symmetry: Symmetry) -> Self {
        Self(avoiding(!cells_image(self.cells(), symmetry)).trailing_zeros() as u8)
    }

    /// The L with this corner and index into [`FEET`], if its foot is on the board.
    pub(crate) fn at(corner: u8, foot: usize) -> Option<Self> {
        SHAPES
            .iter()
            .position(|shape| (shape.corner, usize::from(shape.foot)) == (corner, foot))
            .map(|index| Self(index as u8))
    }

    #[inline]
    pub(crate) fn cells(self) -> u16 {
        SHAPES[usize::from(self.0)].cells
    }

    pub(crate) fn corner(self) -> u8 {
        SHAPES[usize::from(self.0)].corner
    }

    pub(crate) fn foot(self) -> char {
        FEET[usize::from(SHAPES[usize::from(self.0)].foot)].0
    }
}
