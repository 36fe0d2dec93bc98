//! The lines of k cells on a board.

use crate::{Size, size::DIRECTIONS};

/// The k cells from `start` in one of the four directions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    start: usize,
    /// An index into [`DIRECTIONS`].
    direction: usize,
    size: Size,
}

impl Line {
    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = usize> {
        let step = self.size.step(self.direction);
        (0..self.size.k).map(move |index| self.start + index * step)
    }

    fn fits_the_board(self) -> bool {
        1 + self.size.steps_to_edge(self.start, DIRECTIONS[self.direction]) >= self.size.k
    }
}

impl Size {
    /// How much a cell's number grows with each step in a direction.
    #[inline]
    fn step(self, direction: usize) -> usize {
        self.offset(DIRECTIONS[direction]) as usize
    }

    pub(crate) fn lines(self) -> impl Iterator<Item = Line> {
        let from =
            move |start| (0..DIRECTIONS.len()).map(move |direction| Line { start, direction, size: self });
        (0..self.cells()).flat_map(from).filter(|line| line.fits_the_board())
    }
}
