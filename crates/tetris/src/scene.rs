//! A game as front ends draw it.

use crate::{Game, WIDTH, piece::Piece, rules::Falling};

/// What a cell of the well shows. A number is a shape's index in [`SHAPE_LETTERS`](crate::SHAPE_LETTERS).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// Part of the stack.
    Settled(usize),
    /// Part of the falling piece.
    Falling(usize),
    /// Where the falling piece would land.
    Shadow(usize),
}

/// Rows of cells, from the top.
pub type Grid = Vec<Vec<Cell>>;

/// Remembers which shape each cell of the stack came from, which the game itself does not need.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// From the floor up.
    rows: Vec<[Cell; WIDTH]>,
    pieces: u64,
}

fn paint(grid: &mut Grid, at: Falling, cell: fn(usize) -> Cell) {
    let height = grid.len();
    at.cells().for_each(|(column, level)| grid[height - 1 - level][column] = cell(at.piece.shape()));
}

impl Scene {
    /// Takes in the piece that has just locked. It must be called after each one.
    pub fn follow(&mut self, game: &Game) {
        let Some(rest) = game.locked.filter(|_| self.pieces != game.tally().pieces) else { return };
        self.rows.resize(game.view.rules.height, [Cell::Empty; WIDTH]);
        rest.cells().for_each(|(column, level)| self.rows[level][column] = Cell::Settled(rest.piece.shape()));
        self.rows.retain(|row| row.contains(&Cell::Empty));
        self.pieces = game.tally().pieces;
    }

    /// The well, with any rows above the board in which a piece is steered.
    pub fn well(&self, game: &Game) -> Grid {
        let (view, row) =
            (&game.view, |level| self.rows.get(level).unwrap_or(&[Cell::Empty; WIDTH]).to_vec());
        let mut grid = (0..view.rules.entry()).rev().map(row).collect();
        if !game.is_over() {
            paint(&mut grid, view.falling.dropped(&view.board), Cell::Shadow);
        }
        paint(&mut grid, view.falling, Cell::Falling);
        grid
    }

    /// The next piece in its tight box; no rows if none is shown.
    pub fn preview(game: &Game) -> Grid {
        let draw = |piece: Piece| {
            let mut grid = vec![vec![Cell::Empty; piece.width()]; piece.height()];
            paint(&mut grid, Falling { piece, column: 0, top: piece.height() }, Cell::Falling);
            grid
        };
        game.view.next.map(draw).unwrap_or_default()
    }
}
