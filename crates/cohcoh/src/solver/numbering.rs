//! Gives a bit to each cell that matters, so that a set of cells or a line is a word or a few.

use search::{Game, Side};

use super::{cells::Cells, reduced::Reduced, settled::Settled};
use crate::{Grid, Position, Size, line::Line};

/// The widest board whose rows fit in a byte each.
pub(super) const BYTE_ROW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Numbered(usize),
    /// Every position under this numbering has this marble.
    Fixed(Side),
    Unnumbered,
}

/// Numbers the cells for one position and all that follow from it.
///
/// A board of up to 8×8 is numbered whole, a byte to a row, so one numbering serves every position
/// and its mirror images. On a larger board only cells that someone can still take get a bit.
#[derive(Debug)]
pub(super) struct Numbering<const WORDS: usize> {
    size: Size,
    /// For each cell.
    roles: Vec<Role>,
    /// For each bit that is in use, its cell.
    cells: Vec<Option<usize>>,
    /// For White and Black, the numbered cells of each line that the fixed marbles leave open.
    lines: [Vec<Cells<WORDS>>; 2],
    /// The safe cells that have no bit.
    settled: Settled,
}

impl<const WORDS: usize> Numbering<WORDS> {
    /// Numbers the safe cells that are not `settled`. `None` if they are too many.
    pub(super) fn new<G: Grid>(position: &Position<G>, settled: &Settled) -> Option<Self> {
        let size = position.size();
        let mut roles = vec![Role::Unnumbered; size.cells()];
        let mut cells = vec![None; Cells::<WORDS>::MOST];
        let mut numbered = 0;
        for (cell, role) in roles.iter_mut().enumerate() {
            if size.n <= BYTE_ROW {
                *role = Role::Numbered(cell / size.n * BYTE_ROW + cell % size.n);
            } else if let Some(side) = position.marble(cell) {
                *role = Role::Fixed(side);
            } else if position.is_safe_for_anyone(cell) && !settled.has(cell) {
                *role = Role::Numbered(numbered);
                numbered += 1;
            }
            if let Role::Numbered(index) = *role {
                *cells.get_mut(index)? = Some(cell);
            }
        }
        let mut numbering = Self { size, roles, cells, lines: Default::default(), settled: settled.clone() };
        numbering.lines = Side::BOTH.map(|side| numbering.open_lines(side));
        Some(numbering)
    }

    /// The cell's bit, or none.
    fn bit(&self, cell: usize) -> Cells<WORDS> {
        match self.roles[cell] {
            Role::Numbered(index) => Cells::one(index),
            Role::Fixed(_) | Role::Unnumbered => Cells::NONE,
        }
    }

    /// The board's n, if it is numbered whole, so that its mirror images can be told from the bits.
    pub(super) fn whole_board_n(&self) -> Option<u32> {
        (self.size.n <= BYTE_ROW).then_some(self.size.n as u32)
    }

    /// Whether this numbering serves the position.
    pub(super) fn covers<G: Grid>(&self, position: &Position<G>) -> bool {
        let is_kept = |cell: usize| match self.roles[cell] {
            Role::Fixed(side) => position.marble(cell) == Some(side),
            Role::Numbered(_) | Role::Unnumbered => true,
        };
        position.size() == self.size && (0..self.size.cells()).all(is_kept)
    }

    /// The position reduced, with its lines put on `stack`.
    pub(super) fn reduce<G: Grid>(
        &self,
        position: &Position<G>,
        stack: &mut Vec<Cells<WORDS>>,
    ) -> Reduced<WORDS> {
        let mover = position.side_to_move();
        let mut safe = [Cells::NONE; 2];
        let mut line_bounds = [0; 3];
        stack.clear();
        for (index, side) in [mover, mover.other()].into_iter().enumerate() {
            safe[index] = self.cells_where(|cell| position.is_safe(cell, side));
            let usable = safe[index] | self.cells_where(|cell| position.marble(cell) == Some(side));
            stack.extend(self.lines[side.index()].iter().filter(|line| line.is_within(usable)));
            line_bounds[index + 1] = stack.len();
        }
        Reduced::new(safe, line_bounds, stack, self.settled.count(position))
    }

    fn cells_where(&self, is_wanted: impl Fn(usize) -> bool) -> Cells<WORDS> {
        let wanted = self.cells.iter().flatten().filter(|&&cell| is_wanted(cell));
        wanted.fold(Cells::NONE, |cells, &cell| cells | self.bit(cell))
    }

    /// The different sets of numbered cells that would complete a line for `side`.
    fn open_lines(&self, side: Side) -> Vec<Cells<WORDS>> {
        let mut lines: Vec<_> = self.size.lines().filter_map(|line| self.line_bits(line, side)).collect();
        lines.sort_unstable_by(|a, b| a.0.iter().rev().cmp(b.0.iter().rev()));
        lines.dedup();
        lines
    }

    /// A line's numbered cells, or `None` if one of its other cells is lost to `side`.
    fn line_bits(&self, line: Line, side: Side) -> Option<Cells<WORDS>> {
        let mut bits = Cells::NONE;
        for cell in line.cells() {
            match self.roles[cell] {
                Role::Numbered(index) => bits |= Cells::one(index),
                Role::Fixed(owner) if owner == side => {}
                Role::Fixed(_) | Role::Unnumbered => return None,
            }
        }
        Some(bits)
    }
}
