//! Commands and pictures as the course's back end writes them.

use std::fmt;

use input::{BadInput, quoted};

use crate::{Command, View, board::HEIGHT};

const KEYS: [(char, Command); 3] = [('b', Command::Left), ('m', Command::Right), ('n', Command::Turn)];

/// Reads a line of `b`, `m` and `n`.
pub fn parse_commands(text: &str) -> input::Result<Vec<Command>> {
    let read = |letter: char| {
        KEYS.iter().find(|(key, _)| letter.eq_ignore_ascii_case(key)).map(|&(_, command)| command).ok_or_else(
            || {
                let cause = format!("{} is not a command", quoted(&letter.to_string()));
                BadInput::new(cause, "use b for left, m for right and n to turn, as in nbb")
            },
        )
    };
    input::words(text).concat().chars().map(read).collect()
}

/// The line that [`parse_commands`] reads.
pub fn commands_text(commands: &[Command]) -> String {
    commands.iter().map(|&command| KEYS[command as usize].0).collect()
}

/// Columns as rows of `x` and space, from the top.
fn rows(columns: &[u32], height: usize) -> impl Iterator<Item = String> {
    (0..height)
        .rev()
        .map(|level| columns.iter().map(|column| if column >> level & 1 == 1 { 'x' } else { ' ' }).collect())
}

/// The frame that simple mode prints before it reads a line of commands.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Next piece:")?;
        rows(self.next.columns(), self.next.height()).try_for_each(|row| writeln!(f, "{row}"))?;
        writeln!(f, "\n\n\nScore: {} ", self.score)?;
        let mut board = self.board;
        board.add(self.falling.piece, self.falling.column, self.falling.level());
        rows(&board.columns, HEIGHT).try_for_each(|row| writeln!(f, "{row}|"))?;
        write!(f, "----------")
    }
}
