//! The game as a race for safe cells, with everything that cannot matter taken out.
//!
//! A line matters to a side only while that side could still fill it: it holds none of the other's
//! marbles and no cell that is already poisoned. A cell on no such line is just a move to spare.

/// The set bits, each alone.
#[inline(always)]
pub(super) fn each_cell(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let cell = cells & cells.wrapping_neg();
        cells ^= cell;
        (cell != 0).then_some(cell)
    })
}

#[inline(always)]
pub(super) fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

/// Arrays are the mover's, then the opponent's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Race {
    /// The safe cells that lie on some line that matters.
    pub(super) safe: [u64; 2],
    /// Where each side's lines lie on the stack. A line is all its cells, empty or not.
    lines: [usize; 3],
    /// Each side's marbles and safe cells on its lines.
    on_lines: [u64; 2],
    /// Cells off the lines that only one side can take: the mover's less the opponent's.
    pub(super) spare: i32,
    /// Whether there is an odd number of cells off the lines that both can take.
    pub(super) has_neutral: bool,
    /// The moves that each side has made in cancelled pairs: two neutral cells, or a spare one each.
    pub(super) cancelled: i32,
    /// The cell that restores the symmetry that the last move broke, or 0.
    pub(super) mirror_answer: u64,
}

impl Race {
    #[inline(always)]
    pub(super) fn new(safe: [u64; 2], lines: [usize; 3], stack: &[u64]) -> Self {
        let union =
            |side: usize| stack[lines[side]..lines[side + 1]].iter().fold(0, |union, line| union | line);
        Self {
            safe,
            lines,
            on_lines: [union(0), union(1)],
            spare: 0,
            has_neutral: false,
            cancelled: 0,
            mirror_answer: 0,
        }
        .simplified()
    }

    /// Turns the cells off the lines into counts, and cancels what it can.
    #[inline(always)]
    fn simplified(self) -> Self {
        let [ours, theirs] = self.safe.map(|safe| safe & !(self.on_lines[0] | self.on_lines[1]));
        let neutral = count(ours & theirs) + i32::from(self.has_neutral);
        let spare = [count(ours & !theirs) + self.spare.max(0), count(theirs & !ours) + (-self.spare).max(0)];
        Self {
            safe: [self.safe[0] ^ ours, self.safe[1] ^ theirs],
            spare: spare[0] - spare[1],
            has_neutral: neutral % 2 == 1,
            cancelled: neutral / 2 + spare[0].min(spare[1]),
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn lines<'a>(&self, side: usize, stack: &'a [u64]) -> &'a [u64] {
        &stack[self.lines[side]..self.lines[side + 1]]
    }

    #[inline(always)]
    pub(super) fn spare_of(&self, side: usize) -> i32 {
        if side == 0 { self.spare.max(0) } else { (-self.spare).max(0) }
    }

    /// The race after the mover takes `cell`. A cell of 0 is the neutral one, or else a spare one.
    #[inline(always)]
    pub(super) fn after(&self, cell: u64, stack: &mut Vec<u64>) -> Self {
        let [start, middle, end] = self.lines;
        if stack.len() < 2 * end - start {
            stack.resize(2 * end - start, 0);
        }
        let (old, new) = stack.split_at_mut(end);
        let (mut ours, mut poisoned) = (self.safe[0] & !cell, 0);
        for line in &old[start..middle] {
            let left = line & ours;
            poisoned |= if left & left.wrapping_sub(1) == 0 { left } else { 0 };
        }
        ours ^= poisoned;
        // Each line is written, and kept by moving on, so that no branch can be mispredicted.
        let (mut kept, mut on_lines, mut bounds) = (0, [0; 2], [end; 3]);
        for (side, (lines, fatal)) in
            [(&old[middle..end], cell), (&old[start..middle], poisoned)].into_iter().enumerate()
        {
            for &line in lines {
                new[kept] = line;
                kept += usize::from(line & fatal == 0);
                on_lines[side] |= if line & fatal == 0 { line } else { 0 };
            }
            bounds[side + 1] = end + kept;
        }
        let spare = i32::from(cell == 0 && !self.has_neutral) - self.spare;
        Self {
            safe: [self.safe[1] & !cell, ours],
            lines: bounds,
            on_lines,
            spare,
            has_neutral: self.has_neutral && cell != 0,
            cancelled: 0,
            mirror_answer: 0,
        }
        .simplified()
    }

    /// With the counts, this names the race exactly: a side's lines are those within its word.
    #[inline(always)]
    pub(super) fn key(&self) -> [u64; 3] {
        [self.on_lines[0] | self.safe[0], self.on_lines[1] | self.safe[1], self.safe[0] | self.safe[1]]
    }
}
