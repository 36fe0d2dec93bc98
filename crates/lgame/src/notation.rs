//! The assignment's formats. An L is the x and y of its corner, from 1 at the top left, and the
//! direction of its foot. A move is an L and perhaps a neutral piece's old and new cell:
//! `1 2 E 4 3 1 1`. A state is the mover's L, the neutral pieces and the other L.

use input::{BadInput, quoted};
use search::{Game, Move, Notation, Side};

use crate::{
    Position,
    placement::{FEET, Placement, members},
    rules::Turn,
};

const START: &str = "3 1 W 1 1 4 4 2 4 E";

/// The numbers and directions in `text`. A digit is a word by itself, so `31W` reads as `3 1 W`.
fn tokens(text: &str) -> Vec<&str> {
    fn split(mut word: &str) -> impl Iterator<Item = &str> {
        std::iter::from_fn(move || {
            let length = word.find(|c: char| c.is_ascii_digit()).map_or(word.len(), |at| at.max(1));
            let token;
            (token, word) = word.split_at(length);
            (!token.is_empty()).then_some(token)
        })
    }
    input::words(text).into_iter().flat_map(split).collect()
}

fn read_cell(x: &str, y: &str) -> Result<u8, String> {
    let coordinate = |text: &str| match text.parse::<u8>() {
        Ok(number @ 1..=4) => Ok(number - 1),
        _ => Err(format!("{} is not a coordinate from 1 to 4", quoted(text))),
    };
    Ok(coordinate(x)? + 4 * coordinate(y)?)
}

fn read_l(x: &str, y: &str, foot: &str) -> Result<Placement, String> {
    let corner = read_cell(x, y)?;
    let named = |(&(letter, ..), word): (&(char, i32, i32), &str)| {
        foot.eq_ignore_ascii_case(word) || foot.eq_ignore_ascii_case(&letter.to_string())
    };
    let index = FEET.iter().zip(["north", "east", "south", "west"]).position(named);
    let index =
        index.ok_or_else(|| format!("{} is not one of the directions N, E, S and W", quoted(foot)))?;
    Placement::at(corner, index)
        .ok_or_else(|| format!("the foot of the L {x} {y} {} is off the board", FEET[index].0))
}

fn cell_text(cell: u8) -> String {
    format!("{} {}", cell % 4 + 1, cell / 4 + 1)
}

fn l_text(placement: Placement) -> String {
    format!("{} {}", cell_text(placement.corner()), placement.foot())
}

/// Refuses `piece` if it shares a cell with `other`.
fn keep_apart((piece, cells): (&str, u16), (other, other_cells): (&str, u16)) -> Result<(), String> {
    match members((cells & other_cells).into()).next() {
        Some(cell) => Err(format!("{piece} overlaps {other} at {}", cell_text(cell))),
        None => Ok(()),
    }
}

impl Position {
    /// The assignment's default state.
    pub fn start() -> Self {
        Self::parse(START).expect("the default state is legal")
    }

    /// Reads `start` or a state. The L that is written first belongs to [`Side::First`].
    pub fn parse(text: &str) -> input::Result<Self> {
        Self::read(text).map_err(|cause| {
            BadInput::new(
                cause,
                format!("write the L to move, the two neutral pieces and the other L, as in \"{START}\""),
            )
        })
    }

    fn read(text: &str) -> Result<Self, String> {
        let (mover, first, second, waiter) = match tokens(text)[..] {
            [word] if word.eq_ignore_ascii_case("start") => return Self::read(START),
            [x, y, foot, a, b, c, d, other_x, other_y, other_foot] => (
                read_l(x, y, foot)?,
                read_cell(a, b)?,
                read_cell(c, d)?,
                read_l(other_x, other_y, other_foot)?,
            ),
            ref parts => {
                return Err(format!(
                    "a state has 10 parts, but {} has {}",
                    quoted(input::tidy(text)),
                    parts.len()
                ));
            }
        };
        let neutrals = 1 << first | 1 << second;
        keep_apart(("one neutral piece", 1 << first), ("the other", 1 << second))?;
        keep_apart(("the first L", mover.cells()), ("the second L", waiter.cells()))?;
        keep_apart(("the first L", mover.cells()), ("a neutral piece", neutrals))?;
        keep_apart(("the second L", waiter.cells()), ("a neutral piece", neutrals))?;
        Ok(Self { mover, waiter, neutrals, side: Side::First })
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        let (placement, neutral) = match tokens(text)[..] {
            [x, y, foot] => (read_l(x, y, foot)?, None),
            [x, y, foot, a, b, c, d] => (read_l(x, y, foot)?, Some((read_cell(a, b)?, read_cell(c, d)?))),
            ref parts => {
                return Err(format!(
                    "a move has 3 or 7 parts, but {} has {}",
                    quoted(input::tidy(text)),
                    parts.len()
                ));
            }
        };
        if placement == self.mover {
            return Err("the L must move to a new position".to_owned());
        }
        keep_apart(("the L", placement.cells()), ("the other L", self.waiter.cells()))?;
        keep_apart(("the L, which moves first,", placement.cells()), ("a neutral piece", self.neutrals))?;
        if let Some((from, to)) = neutral {
            if self.neutrals >> from & 1 == 0 {
                return Err(format!("there is no neutral piece at {}", cell_text(from)));
            }
            keep_apart(("the neutral piece", 1 << to), ("an L", placement.cells() | self.waiter.cells()))?;
            keep_apart(
                ("the neutral piece", 1 << to),
                ("the other neutral piece", self.neutrals ^ 1 << from),
            )?;
        }
        // Lifting a neutral piece and putting it back is the same as leaving it.
        Ok(Turn { placement, neutral: neutral.filter(|(from, to)| from != to) }.into())
    }
}

impl Notation for Position {
    fn text(&self) -> String {
        let mut neutrals: Vec<String> = members(self.neutrals.into()).map(cell_text).collect();
        neutrals.sort();
        format!("{} {} {}", l_text(self.mover), neutrals.join(" "), l_text(self.waiter))
    }

    fn move_text(&self, mv: Move) -> String {
        let Turn { placement, neutral } = mv.into();
        match neutral {
            Some((from, to)) => format!("{} {} {}", l_text(placement), cell_text(from), cell_text(to)),
            None => l_text(placement),
        }
    }

    fn parse_move(&self, text: &str) -> input::Result<Move> {
        self.read_move(text).map_err(|cause| {
            let example =
                self.legal_moves().get(1).map_or("1 2 E 4 3 1 1".to_owned(), |&mv| self.move_text(mv));
            let mend = "give the L's corner x y and its foot, then perhaps a neutral piece's old and new x y";
            BadInput::new(cause, format!("{mend}, as in {example}"))
        })
    }
}
