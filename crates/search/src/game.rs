//! What a game tells the searches: its rules, an opinion of positions, notation and symmetries.

use crate::{Outcome, Score, Side};

/// A move, in its game's own numbering. [`Notation`] turns it into text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub u16);

/// The rules of a game for two, and a position in it.
pub trait Game: Clone {
    /// What [`Game::undo`] needs besides the move.
    type Undo;

    /// Whose turn it is.
    fn side_to_move(&self) -> Side;

    /// How the game has ended for the side to move, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Appends the legal moves. A game that has not ended has at least one.
    fn moves(&self, moves: &mut Vec<Move>);

    /// The most moves that this position or a later one can have. The searches only size their lists
    /// and tables by it, so a guess costs speed and nothing else.
    fn most_moves(&self) -> usize;

    /// The most plies that the game can still last; `u32::MAX` if it is cyclic or does not know.
    fn plies_left(&self) -> u32;

    /// Makes a legal move.
    fn play(&mut self, mv: Move) -> Self::Undo;

    /// Takes back the last move.
    fn undo(&mut self, mv: Move, undo: Self::Undo);

    /// Names the position in tables: exactly where it fits in 128 bits, else by a hash.
    fn key(&self) -> u128;

    /// A key that a position may share with its mirror images, since they have the same value.
    #[inline]
    fn shared_key(&self) -> u128 {
        self.key()
    }

    /// Whether a position can come again.
    #[inline]
    fn can_repeat(&self) -> bool {
        false
    }

    /// Whether a move can leave the turn with the side that made it, as in Kalah.
    #[inline]
    fn may_move_twice(&self) -> bool {
        false
    }

    /// The legal moves as a new list, empty once the game has ended. Not for hot loops.
    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.outcome().is_none() {
            self.moves(&mut moves);
        }
        moves
    }

    /// The position after a legal move, as a copy.
    #[must_use]
    fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }
}

/// An opinion of positions, kept apart from the rules so that it can be swapped.
pub trait Evaluator<G> {
    /// The worth of an unfinished position to the side to move, within [`Score::estimate`]'s range.
    fn evaluate(&self, game: &G) -> Score;

    /// How promising a legal move looks. Move ordering tries higher numbers first.
    fn promise(&self, _game: &G, _mv: Move) -> i32 {
        0
    }
}

/// Positions and moves as users write them.
pub trait Notation: Game {
    /// The position as text.
    fn text(&self) -> String;

    /// A move as text.
    fn move_text(&self, mv: Move) -> String;

    /// Reads a move in an unfinished position. An error names the rule that the move breaks.
    fn parse_move(&self, text: &str) -> input::Result<Move>;
}

/// A way to turn the board that leaves the game the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// A square board turns a quarter clockwise; a cylinder turns one column to the right.
    Rotate,
    /// Left and right change places.
    Flip,
}

impl Symmetry {
    /// Where a cell of an n×n board goes. Cells are numbered by rows.
    pub fn on_square(self, n: usize, cell: usize) -> usize {
        let row = cell / n;
        let column = cell % n;
        match self {
            Self::Rotate => column * n + n - 1 - row,
            Self::Flip => row * n + n - 1 - column,
        }
    }
}

/// A game whose board can be turned.
pub trait Symmetric: Game {
    /// The position turned, or `None` if the game lacks that symmetry.
    fn image(&self, symmetry: Symmetry) -> Option<Self>;

    /// A move turned in the same way.
    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move;
}
