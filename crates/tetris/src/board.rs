use crate::Piece;

pub(crate) const WIDTH: usize = 10;
pub(crate) const HEIGHT: usize = 20;

/// The stack: a word for each column, with bit 0 on the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub(crate) columns: [u32; WIDTH],
}

impl Board {
    /// Whether `piece` lies clear of the walls and the stack with its lowest row at `level`.
    pub(crate) fn fits(&self, piece: Piece, column: usize, level: usize) -> bool {
        column + piece.width() <= WIDTH
            && self.columns[column..]
                .iter()
                .zip(piece.columns())
                .all(|(stack, part)| stack & part << level == 0)
    }

    pub(crate) fn add(&mut self, piece: Piece, column: usize, level: usize) {
        for (stack, part) in self.columns[column..].iter_mut().zip(piece.columns()) {
            *stack |= part << level;
        }
    }

    /// Removes the full rows, and returns them as a bit for each level.
    pub(crate) fn clear_rows(&mut self) -> u32 {
        let full = self.columns.iter().fold(u32::MAX, |full, column| full & column);
        let mut left = full;
        while left != 0 {
            let below = (1 << left.ilog2()) - 1;
            for column in &mut self.columns {
                *column = *column & below | *column >> 1 & !below;
            }
            left &= below;
        }
        full
    }
}
