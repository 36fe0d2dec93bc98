use std::fmt;

use search::Side;

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// Nothing.
    Empty,
    /// A side's piece, or part of it.
    Piece(Side),
    /// A piece that belongs to nobody.
    Neutral,
}

impl From<Option<Side>> for Square {
    fn from(owner: Option<Side>) -> Self {
        owner.map_or(Self::Empty, Self::Piece)
    }
}

/// How pieces look where there is more than text to draw them with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Discs in a frame.
    Discs,
    /// White and black stones on a board.
    Stones,
    /// Tiles that join their neighbours.
    Tiles,
}

/// A board as any front end draws it. Squares are numbered by rows from the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The number of columns.
    pub width: usize,
    /// What stands on each square.
    pub squares: Vec<Square>,
    /// The squares that decided a finished game: the completed line, or the trapped piece.
    pub decisive: Vec<usize>,
    /// The letters for the first and the second side's pieces.
    pub letters: [char; 2],
    /// How the pieces look.
    pub look: Look,
    /// Whether pieces fall down their column, so that rows need no numbers.
    pub gravity: bool,
    /// Whether the left and right edges meet.
    pub wraps: bool,
}

impl Picture {
    /// A square's character in plain text.
    pub fn letter(&self, square: usize) -> char {
        match self.squares[square] {
            Square::Empty => '.',
            Square::Piece(side) => self.letters[side.index()],
            Square::Neutral => '#',
        }
    }
}

/// The board in plain text, with a star before each decisive square. Every line has a border, so
/// none can be mistaken for a move.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.width.to_string().len();
        let (margin, edge) = (if self.gravity { 0 } else { digits }, if self.wraps { ':' } else { '|' });
        write!(f, "{:margin$} +", "")?;
        (1..=self.width).try_for_each(|column| write!(f, "-{column:->digits$}"))?;
        write!(f, "-+")?;
        for row in 0..self.squares.len() / self.width {
            let label = if self.gravity { String::new() } else { (row + 1).to_string() };
            write!(f, "\n{label:>margin$} {edge}")?;
            for square in row * self.width..(row + 1) * self.width {
                let mark = if self.decisive.contains(&square) { '*' } else { ' ' };
                write!(f, "{mark:>digits$}{}", self.letter(square))?;
            }
            write!(f, " {edge}")?;
        }
        Ok(())
    }
}

/// A move as squares of the [`Picture`], for showing it and for entering it by pointing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gesture {
    /// Where the mover's piece goes.
    pub placed: Vec<usize>,
    /// The squares from and to which a neutral piece then moves.
    pub shifted: Option<(usize, usize)>,
}

impl Gesture {
    pub(crate) fn on(square: usize) -> Self {
        Self { placed: vec![square], shifted: None }
    }
}

/// What a game knows of each square of its [`Picture`], beyond what stands there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    /// What the letters mean.
    pub legend: &'static str,
    /// A letter for each square.
    pub letters: Vec<char>,
}
