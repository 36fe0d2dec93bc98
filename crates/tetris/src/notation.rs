//! Commands and pictures as the course's back end writes them, and the requests of JSON lines.

use std::fmt;

use input::{BadInput, quoted};
use serde::{Deserialize, Serialize};

use crate::{Command, Rules, View, WIDTH, board::Board, piece::Piece, rules::Falling};

const KEYS: [(char, Command); 5] = [
    ('b', Command::Left),
    ('m', Command::Right),
    ('n', Command::Turn),
    ('t', Command::Tick),
    ('d', Command::Drop),
];

/// Reads a line of `b`, `m`, `n` and `d`, and in animated mode `t`.
pub fn parse_commands(text: &str, rules: Rules) -> input::Result<Vec<Command>> {
    let read = |letter: char| {
        let cause = match KEYS.iter().find(|(key, _)| letter.eq_ignore_ascii_case(key)) {
            Some((_, Command::Tick)) if !rules.animated => {
                "`t` is a command only in animated mode".to_owned()
            }
            Some(&(_, command)) => return Ok(command),
            None => format!("{} is not a command", quoted(&letter.to_string())),
        };
        Err(BadInput::new(cause, "use b for left, m for right and n to turn, as in nbb"))
    };
    input::words(text).concat().chars().map(read).collect()
}

/// The line that [`parse_commands`] reads.
pub fn commands_text(commands: &[Command]) -> String {
    commands.iter().map(|&command| KEYS[command as usize].0).collect()
}

/// Columns as rows of `x` and space, from the top.
fn rows(columns: &[u64], height: usize) -> Vec<String> {
    let row = |level| columns.iter().map(|column| if column >> level & 1 == 1 { 'x' } else { ' ' }).collect();
    (0..height).rev().map(row).collect()
}

fn piece_rows(piece: Piece) -> Vec<String> {
    rows(piece.columns(), piece.height())
}

/// The frame that simple mode prints before it reads a line of commands.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Next piece:")?;
        self.next.into_iter().flat_map(piece_rows).try_for_each(|row| writeln!(f, "{row}"))?;
        writeln!(f, "\n\n\nScore: {} ", self.score)?;
        let mut board = self.board;
        board.add(self.falling.piece, self.falling.column, self.falling.level());
        rows(&board.columns, self.rules.entry()).iter().try_for_each(|row| writeln!(f, "{row}|"))?;
        write!(f, "----------")
    }
}

#[derive(Serialize, Deserialize)]
struct Request {
    #[serde(default)]
    mode: String,
    board: Vec<String>,
    piece: Vec<String>,
    #[serde(default)]
    row: i64,
    col: usize,
    next: Option<Vec<String>>,
    #[serde(default)]
    score: u64,
    #[serde(default)]
    rules: String,
}

fn refuse(cause: impl Into<String>) -> BadInput {
    let example = r#"{"mode": "simple", "board": [20 rows of 10], "piece": ["xx", "xx"], "row": 0, "col": 3, "next": ["xxxx"]}"#;
    BadInput::new(cause, format!("send a line like {example}"))
}

fn read_columns(rows: &[String]) -> input::Result<Board> {
    let mut board = Board::default();
    for (level, row) in rows.iter().rev().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            match letter {
                'x' | 'X' if x < WIDTH && level < 64 => board.columns[x] |= 1 << level,
                ' ' | '.' if x < WIDTH => {}
                _ => {
                    return Err(refuse(format!(
                        "the row {} is not up to {WIDTH} of x and space",
                        quoted(row)
                    )));
                }
            }
        }
    }
    Ok(board)
}

fn read_piece(rows: &[String], rules: Rules) -> input::Result<Piece> {
    let columns = read_columns(rows)?.columns;
    let matches = |piece: &Piece| {
        columns.starts_with(piece.columns()) && columns[piece.width()..].iter().all(|&rest| rest == 0)
    };
    let found = (0..rules.shapes()).flat_map(Piece::orientations).find(matches);
    found.ok_or_else(|| refuse(format!("{} is not a piece of these rules", quoted(&rows.join("/")))))
}

/// Whether a field has the second of its two values. An empty one has the first.
fn is_second(text: &str, values: [&str; 2]) -> input::Result<bool> {
    match text.trim().to_lowercase().as_str() {
        known if known.is_empty() || values.contains(&known) => Ok(known == values[1]),
        other => Err(refuse(format!("{} is neither {} nor {}", quoted(other), values[0], values[1]))),
    }
}

impl View {
    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The line of JSON that asks a program for its commands.
    pub fn request(&self) -> String {
        let request = Request {
            mode: if self.rules.animated { "animated" } else { "simple" }.to_owned(),
            board: rows(&self.board.columns, self.rules.height),
            piece: piece_rows(self.falling.piece),
            row: self.rules.height as i64 - self.falling.top as i64,
            col: self.falling.column,
            next: self.next.map(piece_rows),
            score: self.score,
            rules: if self.rules.classic { "classic" } else { "course" }.to_owned(),
        };
        serde_json::to_string(&request).expect("strings and numbers are JSON")
    }

    /// Reads a request for a piece that has just entered.
    pub fn parse_request(line: &str) -> input::Result<Self> {
        let request: Request = serde_json::from_str(line)
            .map_err(|error| refuse(format!("the request is unreadable: {error}")))?;
        let rules = Rules {
            classic: is_second(&request.rules, ["course", "classic"])?,
            height: request.board.len(),
            preview: request.next.is_some(),
            animated: is_second(&request.mode, ["simple", "animated"])?,
        };
        if !Rules::HEIGHTS.contains(&rules.height) {
            let (least, most) = Rules::HEIGHTS.into_inner();
            return Err(refuse(format!("the board has {} rows, not {least} to {most}", rules.height)));
        }
        let (board, entry_row) = (read_columns(&request.board)?, rules.height as i64 - rules.entry() as i64);
        if request.row != entry_row {
            return Err(refuse(format!("a piece enters at row {entry_row}, not {}", request.row)));
        }
        let falling = Falling {
            piece: read_piece(&request.piece, rules)?,
            column: request.col.min(WIDTH),
            top: rules.entry(),
        };
        let falling =
            falling.fitting(&board).ok_or_else(|| refuse("the piece overlaps the stack or the wall"))?;
        let next = request.next.map(|rows| read_piece(&rows, rules)).transpose()?;
        Ok(Self { rules, board, falling, next, score: request.score })
    }
}
