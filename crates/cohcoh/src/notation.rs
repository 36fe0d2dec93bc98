//! A position is its rows one after another, as in `.w......b`. A move is a row and a column, from 1.

use input::{BadInput, quoted};
use search::{Game, Move, Notation, Side};

use crate::{Grid, Position, Size};

impl<G: Grid> Position<G> {
    /// Reads `start` or a board. The game may be over, but the board must be one that play can reach.
    pub fn parse(size: Size, text: &str) -> input::Result<Self> {
        let refuse = |cause: String| {
            let mend = "write the rows one after another with w, b and ., White moving first, as in .w......b for n = 3";
            Err(BadInput::new(cause, mend))
        };
        let mut position = Self::start(size);
        // Word processors turn three dots into one character.
        let board = input::words(text).concat().to_lowercase().replace('…', "...").replace(['/', '|'], "");
        if board == "start" {
            return Ok(position);
        }
        if let Some(other) = board.chars().find(|c| !"wb.".contains(*c)) {
            return refuse(format!("the board holds {}, which is not a marble", quoted(&other.to_string())));
        }
        if board.len() != size.cells() {
            return refuse(format!(
                "the board has {} cells, but n = {} needs {}",
                board.len(),
                size.n,
                size.cells()
            ));
        }
        let (white, black) = (board.matches('w').count(), board.matches('b').count());
        if white != black && white != black + 1 {
            return refuse(format!("{white} white and {black} black marbles cannot come from taking turns"));
        }
        for (cell, letter) in board.bytes().enumerate().filter(|&(_, letter)| letter != b'.') {
            position.grid.put(cell, if letter == b'w' { Side::First } else { Side::Second });
        }
        position.plies = white + black;

        let lines = position.lines();
        position.has_line = !lines.is_empty();
        if position.has_line && !position.one_move_made(&lines) {
            return refuse(format!(
                "the game is over: a line of {} was completed before the last move",
                size.k
            ));
        }
        Ok(position)
    }

    /// The move that turns this board into `text`, which is how the assignment's programs answer.
    /// Gives `None` if the text is no board of this size.
    pub fn parse_new_board(&self, text: &str) -> Option<input::Result<Move>> {
        let (old, new) = (self.text().into_bytes(), text.to_ascii_lowercase().into_bytes());
        if new.len() != old.len() || !new.iter().all(|letter| b"wb.".contains(letter)) {
            return None;
        }
        let marble = b"wb"[self.side_to_move().index()];
        let changed: Vec<usize> = (0..old.len()).filter(|&cell| old[cell] != new[cell]).collect();
        Some(match changed[..] {
            [cell] if (old[cell], new[cell]) == (b'.', marble) => Ok(Move(cell as u16)),
            _ => Err(BadInput::new(
                format!("the new board must add one {} and change nothing else", char::from(marble)),
                "print it last",
            )),
        })
    }

    /// Whether taking back one marble of the side that moved last breaks all these lines.
    fn one_move_made(&self, lines: &[Vec<usize>]) -> bool {
        let breaks = |line: &Vec<usize>, cell| {
            line.iter().position(|&c| c == cell).is_some_and(|at| at.max(line.len() - 1 - at) < self.size.k)
        };
        self.marble(lines[0][0]) == Some(self.side_to_move().other())
            && lines[0].iter().any(|&cell| lines.iter().all(|line| breaks(line, cell)))
    }
}

impl<G: Grid> Notation for Position<G> {
    fn text(&self) -> String {
        (0..self.size.cells())
            .map(|cell| self.marble(cell).map_or('.', |side| ['w', 'b'][side.index()]))
            .collect()
    }

    fn move_text(&self, mv: Move) -> String {
        let cell = usize::from(mv.0);
        format!("{} {}", cell / self.size.n + 1, cell % self.size.n + 1)
    }

    fn parse_move(&self, text: &str) -> input::Result<Move> {
        let n = self.size.n;
        let numbers: Result<Vec<usize>, _> = input::words(text).into_iter().map(str::parse).collect();
        let cause = match numbers.as_deref() {
            Ok(&[row, column]) if !(1..=n).contains(&row) || !(1..=n).contains(&column) => {
                format!("row {row}, column {column} is off the board")
            }
            Ok(&[row, column]) => match (row - 1) * n + column - 1 {
                cell if self.marble(cell).is_none() => return Ok(Move(cell as u16)),
                _ => format!("row {row}, column {column} is taken"),
            },
            _ => format!("{} is not a row and a column", quoted(input::tidy(text))),
        };
        let example = self.move_text(self.legal_moves().first().copied().unwrap_or_default());
        Err(BadInput::new(
            cause,
            format!("give the row and column of an empty square, from 1 to {n}, as in {example}"),
        ))
    }
}
