//! How a piece moves and lands.

use std::ops::RangeInclusive;

use crate::{board::Board, piece::Piece};

/// Under classic rules a piece is steered in this many rows above the board.
const CLASSIC_LOBBY: usize = 4;

/// Which Tetris is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The literature's seven even pieces, dropped from above the board. Otherwise the course's
    /// five, which enter inside it.
    pub classic: bool,
    /// The rows of the board, within [`Rules::HEIGHTS`].
    pub height: usize,
    /// Whether the next piece is shown.
    pub preview: bool,
    /// Whether a piece can be steered while it falls.
    pub animated: bool,
}

impl Rules {
    /// The heights that a board may have.
    pub const HEIGHTS: RangeInclusive<usize> = 4..=60;
    /// The assignment's simple mode.
    pub const COURSE: Self = Self { classic: false, height: 20, preview: true, animated: false };

    /// How many of the [`SHAPE_LETTERS`](crate::SHAPE_LETTERS) are in play.
    #[inline]
    pub fn shapes(self) -> usize {
        if self.classic { 7 } else { 5 }
    }

    /// The level just above an entering piece.
    #[inline]
    pub(crate) fn entry(self) -> usize {
        self.height + if self.classic { CLASSIC_LOBBY } else { 0 }
    }
}

/// What moves the falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// `b`: one column to the left.
    Left,
    /// `m`: one column to the right.
    Right,
    /// `n`: a clockwise quarter turn about the top left corner of the piece's box.
    Turn,
    /// `t`: one row down. A piece that then rests on something locks.
    Tick,
    /// `d` or space: all the way down.
    Drop,
}

/// A piece in the air, placed by the top left corner of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Falling {
    pub(crate) piece: Piece,
    pub(crate) column: usize,
    /// The level just above its box.
    pub(crate) top: usize,
}

impl Falling {
    /// The height of its lowest row above the floor.
    #[inline(always)]
    pub(crate) fn level(self) -> usize {
        self.top - self.piece.height()
    }

    /// Itself, if it lies inside the board and clear of the stack.
    #[inline(always)]
    pub(crate) fn fitting(self, board: &Board) -> Option<Self> {
        (self.top >= self.piece.height() && board.fits(self.piece, self.column, self.level())).then_some(self)
    }

    /// Where a command takes it, or `None` if the command is blocked.
    pub(crate) fn moved(self, command: Command, board: &Board) -> Option<Self> {
        match command {
            Command::Left => Self { column: self.column.checked_sub(1)?, ..self },
            Command::Right => Self { column: self.column + 1, ..self },
            Command::Turn => Self { piece: self.piece.turned(), ..self },
            Command::Tick => Self { top: self.top - 1, ..self },
            Command::Drop => self.dropped(board),
        }
        .fitting(board)
    }

    /// Where it comes to rest.
    #[inline(always)]
    pub(crate) fn dropped(mut self, board: &Board) -> Self {
        let from_above = board.landing(self.piece, self.column) + self.piece.height();
        if from_above <= self.top {
            return Self { top: from_above, ..self };
        }
        while let Some(lower) = (Self { top: self.top - 1, ..self }).fitting(board) {
            self = lower;
        }
        self
    }

    /// Joins the stack where it is. Returns the cleared rows, a bit for each level.
    #[inline(always)]
    pub(crate) fn lock(self, board: &mut Board) -> u64 {
        board.add(self.piece, self.column, self.level());
        board.clear_rows()
    }

    /// The column and level of each of its cells.
    pub(crate) fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        self.piece.columns().iter().enumerate().flat_map(move |(offset, part)| {
            (0..4)
                .filter(move |row| part >> row & 1 == 1)
                .map(move |row| (self.column + offset, self.level() + row))
        })
    }
}
