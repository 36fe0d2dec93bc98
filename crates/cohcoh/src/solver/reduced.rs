//! A position with everything taken out that cannot affect who runs out of safe cells first.
//!
//! A line *matters* to a side only while that side could still fill it: it holds none of the other's
//! marbles and no cell that is already poisoned. A safe cell on no such line is only a way to pass
//! a turn, so such cells are just counted. One is *spare* if only one side can take it, and
//! *neutral* if both can.

use super::cells::Cells;

/// The index of the side to move in arrays with an entry a side.
pub(super) const MOVER: usize = 0;
/// The index of the other side.
pub(super) const OPPONENT: usize = 1;

#[inline(always)]
pub(super) fn other(side: usize) -> usize {
    1 - side
}

/// Moves that are only counted.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counted {
    /// For the mover and the opponent.
    pub(super) spare: [i32; 2],
    pub(super) neutral: i32,
}

/// A reduced position. Its lines are kept on a stack that the whole search shares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reduced<const WORDS: usize> {
    /// Each side's safe cells that lie on some line that matters.
    pub(super) safe: [Cells<WORDS>; 2],
    /// A side's lines lie on the stack from its bound to the next. A line is all its cells, empty or not.
    line_bounds: [usize; 3],
    /// Each side's marbles and safe cells on its lines.
    on_lines: [Cells<WORDS>; 2],
    /// The mover's spare cells less the opponent's.
    pub(super) spare: i32,
    /// Whether there is an odd number of neutral cells.
    pub(super) has_neutral: bool,
    /// The moves that each side has made in cancelled pairs: two neutral cells, or a spare one each.
    pub(super) cancelled: i32,
    /// The cell that restores the symmetry that the last move broke, if there is one.
    pub(super) mirror_answer: Cells<WORDS>,
}

impl<const WORDS: usize> Reduced<WORDS> {
    /// As a move: the neutral cell if there is one, or else a spare one.
    pub(super) const OFF_THE_LINES: Cells<WORDS> = Cells::NONE;

    #[inline(always)]
    pub(super) fn new(
        safe: [Cells<WORDS>; 2],
        line_bounds: [usize; 3],
        stack: &[Cells<WORDS>],
        counted: Counted,
    ) -> Self {
        let mut position = Self {
            safe,
            line_bounds,
            on_lines: [Cells::NONE; 2],
            spare: 0,
            has_neutral: false,
            cancelled: 0,
            mirror_answer: Cells::NONE,
        };
        for side in [MOVER, OPPONENT] {
            for &line in position.lines(side, stack) {
                position.on_lines[side] |= line;
            }
        }
        position.simplified(counted)
    }

    /// Turns the cells off the lines into counts, adds `more`, and cancels what it can.
    #[inline(always)]
    fn simplified(self, more: Counted) -> Self {
        let off_lines = !(self.on_lines[MOVER] | self.on_lines[OPPONENT]);
        let ours = self.safe[MOVER] & off_lines;
        let theirs = self.safe[OPPONENT] & off_lines;
        let neutral = (ours & theirs).count() + i32::from(self.has_neutral) + more.neutral;
        let our_spare = (ours & !theirs).count() + self.spare_of(MOVER) + more.spare[MOVER];
        let their_spare = (theirs & !ours).count() + self.spare_of(OPPONENT) + more.spare[OPPONENT];
        Self {
            safe: [self.safe[MOVER] ^ ours, self.safe[OPPONENT] ^ theirs],
            spare: our_spare - their_spare,
            has_neutral: neutral % 2 == 1,
            cancelled: neutral / 2 + our_spare.min(their_spare),
            ..self
        }
    }

    /// The lines that matter to a side.
    #[inline(always)]
    pub(super) fn lines<'a>(&self, side: usize, stack: &'a [Cells<WORDS>]) -> &'a [Cells<WORDS>] {
        &stack[self.line_bounds[side]..self.line_bounds[side + 1]]
    }

    #[inline(always)]
    pub(super) fn spare_of(&self, side: usize) -> i32 {
        if side == MOVER { self.spare.max(0) } else { (-self.spare).max(0) }
    }

    /// The cells on the lines that are safe for both sides.
    #[inline(always)]
    pub(super) fn shared(&self) -> Cells<WORDS> {
        self.safe[MOVER] & self.safe[OPPONENT]
    }

    /// The cells on the lines that are safe for this side alone.
    #[inline(always)]
    pub(super) fn private(&self, side: usize) -> Cells<WORDS> {
        self.safe[side] & !self.safe[other(side)]
    }

    /// The cells on the lines that are safe for at least one side.
    #[inline(always)]
    pub(super) fn playable(&self) -> Cells<WORDS> {
        self.safe[MOVER] | self.safe[OPPONENT]
    }

    /// A side's safe cells, and its marbles on its lines. Its lines are exactly those within these.
    #[inline(always)]
    pub(super) fn usable(&self, side: usize) -> Cells<WORDS> {
        self.on_lines[side] | self.safe[side]
    }

    /// Three sets of cells that, with the counts, name the position exactly.
    #[inline(always)]
    pub(super) fn key(&self) -> [Cells<WORDS>; 3] {
        [self.usable(MOVER), self.usable(OPPONENT), self.playable()]
    }

    /// The lines of each side, and room on the stack above them for as many again.
    #[inline(always)]
    fn lines_and_room<'a>(
        &self,
        stack: &'a mut Vec<Cells<WORDS>>,
    ) -> ([&'a [Cells<WORDS>]; 2], &'a mut [Cells<WORDS>]) {
        let [start, middle, end] = self.line_bounds;
        if stack.len() < 2 * end - start {
            stack.resize(2 * end - start, Cells::NONE);
        }
        let (old, new) = stack.split_at_mut(end);
        ([&old[start..middle], &old[middle..end]], new)
    }

    /// The position after the mover takes `cell`, with its lines on the stack above this one's.
    #[inline(always)]
    pub(super) fn after(&self, cell: Cells<WORDS>, stack: &mut Vec<Cells<WORDS>>) -> Self {
        let [.., end] = self.line_bounds;
        let ([our_lines, their_lines], new) = self.lines_and_room(stack);
        let poisoned = last_cells(our_lines, self.safe[MOVER] & !cell);

        // The sides change places, so the opponent's lines go first.
        let mut kept = 0;
        let on_their_lines = copy_unbroken(their_lines, cell, new, &mut kept);
        let new_middle = end + kept;
        let on_our_lines = copy_unbroken(our_lines, poisoned, new, &mut kept);

        let takes_spare = cell.is_empty() && !self.has_neutral;
        let next = Self {
            safe: [self.safe[OPPONENT] & !cell, (self.safe[MOVER] & !cell) ^ poisoned],
            line_bounds: [end, new_middle, end + kept],
            on_lines: [on_their_lines, on_our_lines],
            spare: i32::from(takes_spare) - self.spare,
            has_neutral: self.has_neutral && !cell.is_empty(),
            cancelled: 0,
            mirror_answer: Cells::NONE,
        };
        next.simplified(Counted::default())
    }

    /// The position with some private cells exchanged for `spare` moves of the mover and the opponent.
    #[inline(always)]
    pub(super) fn exchanged(
        &self,
        cells: Cells<WORDS>,
        spare: [i32; 2],
        stack: &mut Vec<Cells<WORDS>>,
    ) -> Self {
        let [.., end] = self.line_bounds;
        let ([our_lines, their_lines], new) = self.lines_and_room(stack);
        let mut kept = 0;
        let on_our_lines = copy_unbroken(our_lines, cells, new, &mut kept);
        let new_middle = end + kept;
        let on_their_lines = copy_unbroken(their_lines, cells, new, &mut kept);
        let next = Self {
            safe: [self.safe[MOVER] & !cells, self.safe[OPPONENT] & !cells],
            line_bounds: [end, new_middle, end + kept],
            on_lines: [on_our_lines, on_their_lines],
            mirror_answer: Cells::NONE,
            ..*self
        };
        next.simplified(Counted { spare, neutral: 0 })
    }
}

/// The cells of `empty` that are the only one on some line, and so would complete it.
#[inline(always)]
pub(super) fn last_cells<const WORDS: usize>(lines: &[Cells<WORDS>], empty: Cells<WORDS>) -> Cells<WORDS> {
    let mut last = Cells::NONE;
    for &line in lines {
        let left = line & empty;
        last |= left.only_if(left.without_first().is_empty());
    }
    last
}

/// Appends to `into[..*length]` the lines that avoid the cells `lost`, and returns their union.
#[inline(always)]
fn copy_unbroken<const WORDS: usize>(
    lines: &[Cells<WORDS>],
    lost: Cells<WORDS>,
    into: &mut [Cells<WORDS>],
    length: &mut usize,
) -> Cells<WORDS> {
    let mut union = Cells::NONE;
    // Each line is written, and kept by moving on, so that no branch can be mispredicted.
    for &line in lines {
        let is_unbroken = !line.meets(lost);
        into[*length] = line;
        *length += usize::from(is_unbroken);
        union |= line.only_if(is_unbroken);
    }
    union
}
