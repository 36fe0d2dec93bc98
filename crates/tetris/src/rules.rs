use crate::{Board, Piece, board::HEIGHT};

/// A key that steers the falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// `b`: one column to the left.
    Left,
    /// `m`: one column to the right.
    Right,
    /// `n`: a clockwise quarter turn about the top left corner of the piece's box.
    Turn,
}

/// A piece in the air, placed by the top left corner of its box. Row 0 is the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Falling {
    pub(crate) piece: Piece,
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl Falling {
    /// The height of its lowest row above the floor.
    pub(crate) fn level(self) -> usize {
        HEIGHT - self.row - self.piece.height()
    }

    /// Itself, if it lies inside the board and clear of the stack.
    pub(crate) fn fitting(self, board: &Board) -> Option<Self> {
        (self.row + self.piece.height() <= HEIGHT && board.fits(self.piece, self.column, self.level()))
            .then_some(self)
    }

    /// Where a command takes it, or `None` if the command is blocked.
    pub(crate) fn steered(self, command: Command, board: &Board) -> Option<Self> {
        match command {
            Command::Left => Self { column: self.column.checked_sub(1)?, ..self },
            Command::Right => Self { column: self.column + 1, ..self },
            Command::Turn => Self { piece: self.piece.turned(), ..self },
        }
        .fitting(board)
    }

    /// Where it comes to rest.
    pub(crate) fn dropped(mut self, board: &Board) -> Self {
        while let Some(lower) = (Self { row: self.row + 1, ..self }).fitting(board) {
            self = lower;
        }
        self
    }

    /// Joins the stack where it is. Returns the cleared rows, a bit for each level.
    pub(crate) fn lock(self, board: &mut Board) -> u32 {
        board.add(self.piece, self.column, self.level());
        board.clear_rows()
    }
}
