/// The shapes in the order of their weights. The course has the first five.
pub const SHAPE_LETTERS: [char; SHAPES] = ['I', 'Z', 'O', 'J', 'T', 'S', 'L'];
const PICTURES: [&[&[u8]]; SHAPES] = [
    &[b"xxxx"],
    &[b"xx ", b" xx"],
    &[b"xx", b"xx"],
    &[b"xxx", b"  x"],
    &[b"xxx", b" x "],
    &[b" xx", b"xx "],
    &[b"xxx", b"x  "],
];
const DISTINCT_TURNS: [u8; SHAPES] = [2, 2, 1, 4, 4, 2, 4];

pub(crate) const SHAPES: usize = 7;

/// A piece's tight box: a word for each column, with bit 0 at the bottom.
#[derive(Clone, Copy)]
struct Outline {
    width: u8,
    height: u8,
    columns: [u64; 4],
}

static OUTLINES: [[Outline; 4]; SHAPES] = {
    let mut outlines = [[Outline { width: 0, height: 0, columns: [0; 4] }; 4]; SHAPES];
    let mut index = 0;
    while index < 4 * SHAPES {
        let (picture, turns) = (PICTURES[index / 4], index % 4);
        let mut cell = 0;
        while cell < picture.len() * picture[0].len() {
            let (mut height, mut width) = (picture.len(), picture[0].len());
            let (mut row, mut column) = (cell / width, cell % width);
            let filled = picture[row][column] == b'x';
            let mut turn = 0;
            while turn < turns {
                (row, column, height, width) = (column, height - 1 - row, width, height);
                turn += 1;
            }
            let outline = &mut outlines[index / 4][turns];
            (outline.width, outline.height) = (width as u8, height as u8);
            outline.columns[column] |= (filled as u64) << (height - 1 - row);
            cell += 1;
        }
        index += 1;
    }
    outlines
};

/// A shape in one of its orientations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    shape: u8,
    turns: u8,
}

impl Piece {
    /// The shape with this index, after clockwise quarter turns.
    #[inline]
    pub(crate) fn new(shape: usize, turns: usize) -> Self {
        Self { shape: shape as u8, turns: turns as u8 & (DISTINCT_TURNS[shape] - 1) }
    }

    /// Each distinct orientation of a shape.
    #[inline]
    pub(crate) fn orientations(shape: usize) -> impl Iterator<Item = Self> {
        (0..DISTINCT_TURNS[shape]).map(move |turns| Self { shape: shape as u8, turns })
    }

    #[inline]
    fn outline(self) -> &'static Outline {
        &OUTLINES[self.shape()][self.turns() % 4]
    }

    #[inline]
    pub(crate) fn shape(self) -> usize {
        self.shape.into()
    }

    #[inline]
    pub(crate) fn turns(self) -> usize {
        self.turns.into()
    }

    #[inline]
    pub(crate) fn turned(self) -> Self {
        Self::new(self.shape(), self.turns() + 1)
    }

    #[inline]
    pub(crate) fn width(self) -> usize {
        self.outline().width.into()
    }

    #[inline]
    pub(crate) fn height(self) -> usize {
        self.outline().height.into()
    }

    /// A word for each of its columns, with bit 0 at the bottom.
    #[inline]
    pub(crate) fn columns(self) -> &'static [u64] {
        &self.outline().columns[..self.width()]
    }
}
