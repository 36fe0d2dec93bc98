//! The lines of k cells on a board.

use crate::{Size, size::DIRECTIONS};

/// The k cells from `start` in one of the four directions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    start: usize,
    direction: usize,
    size: Size,
}

impl Line {
    /// Tells lines apart, and is less than four times the number of cells.
    pub(crate) fn number(self) -> usize {
        4 * self.start + self.direction
    }

    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = usize> {
        let step = self.size.step(self.direction);
        (0..self.size.k).map(move |index| self.start + index * step)
    }
}

impl Size {
    #[inline]
    fn step(self, direction: usize) -> usize {
        [1, self.n, self.n + 1, self.n - 1][direction]
    }

    #[inline]
    pub(crate) fn line(self, number: usize) -> Line {
        Line { start: number / 4, direction: number % 4, size: self }
    }

    pub(crate) fn lines(self) -> impl Iterator<Item = Line> {
        let fits =
            move |line: &Line| self.ray(line.start, DIRECTIONS[line.direction]).size_hint().0 + 1 >= self.k;
        (0..4 * self.cells()).map(move |number| self.line(number)).filter(fits)
    }

    /// The numbers of the lines through a cell, among others that belong to no line. Needs k ≤ n.
    #[inline]
    pub(crate) fn lines_through(self, cell: usize) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |direction| {
            (0..self.k)
                .map_while(move |index| Some(4 * cell.checked_sub(index * self.step(direction))? + direction))
        })
    }
}
