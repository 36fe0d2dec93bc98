//! A position as the solver sees it: up to 64 cells that matter, and the lines over them.

use search::{Game, Side};

use super::race::Race;
use crate::{Grid, Position, Size};

/// Numbers the cells for one position and all that follow from it.
///
/// A board of up to 8×8 is numbered whole, a byte to a row, so one frame serves every position and
/// its mirror images. On a larger board only the cells that someone can still take get a bit.
#[derive(Debug)]
pub(super) struct Frame {
    size: Size,
    /// The marbles that every position of the frame has.
    base: Vec<(usize, Side)>,
    /// Each numbered cell with its bit.
    bits: Vec<(usize, u64)>,
    /// For each side, the numbered cells of each line that the base leaves open to it.
    lines: [Vec<u64>; 2],
}

impl Frame {
    /// `None` if more than 64 cells matter.
    pub(super) fn new<G: Grid>(position: &Position<G>) -> Option<Self> {
        let (size, is_whole) = (position.size(), position.size().n <= 8);
        let cells = (0..size.cells())
            .filter(|&cell| is_whole || Side::BOTH.iter().any(|&side| position.is_safe(cell, side)));
        let number = |(index, cell): (usize, usize)| {
            Some((
                cell,
                1_u64.checked_shl(if is_whole { cell / size.n * 8 + cell % size.n } else { index } as u32)?,
            ))
        };
        let bits: Vec<(usize, u64)> = cells.enumerate().map(number).collect::<Option<_>>()?;
        let mut bit_of = vec![0; size.cells()];
        bits.iter().for_each(|&(cell, bit)| bit_of[cell] = bit);

        let lines = Side::BOTH.map(|side| {
            let share = |cell: usize| {
                Some(bit_of[cell]).filter(|&bit| bit != 0 || position.marble(cell) == Some(side))
            };
            let mut lines: Vec<u64> = size.lines().filter_map(|line| line.cells().map(share).sum()).collect();
            lines.sort_unstable();
            lines.dedup();
            lines
        });
        let base = (0..size.cells())
            .filter(|_| !is_whole)
            .filter_map(|cell| Some((cell, position.marble(cell)?)))
            .collect();
        Some(Self { size, base, bits, lines })
    }

    /// The board's side, if mirror images of it can be told from the bits.
    pub(super) fn whole_side(&self) -> Option<u32> {
        (self.size.n <= 8).then_some(self.size.n as u32)
    }

    pub(super) fn holds<G: Grid>(&self, position: &Position<G>) -> bool {
        position.size() == self.size
            && self.base.iter().all(|&(cell, side)| position.marble(cell) == Some(side))
    }

    /// The position as a race, with its lines put on `stack`.
    pub(super) fn race<G: Grid>(&self, position: &Position<G>, stack: &mut Vec<u64>) -> Race {
        let sides = [position.side_to_move(), position.side_to_move().other()];
        let cells = |holds: &dyn Fn(usize) -> bool| {
            self.bits.iter().filter(|&&(cell, _)| holds(cell)).map(|&(_, bit)| bit).sum::<u64>()
        };
        let safe = sides.map(|side| cells(&|cell| position.is_safe(cell, side)));
        stack.clear();
        let mut bounds = [0; 3];
        for (index, side) in sides.into_iter().enumerate() {
            let usable = safe[index] | cells(&|cell| position.marble(cell) == Some(side));
            stack.extend(self.lines[side.index()].iter().filter(|&&line| line & !usable == 0));
            bounds[index + 1] = stack.len();
        }
        Race::new(safe, bounds, stack)
    }
}
