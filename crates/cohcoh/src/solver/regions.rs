//! Regions that only one side can play in.
//!
//! A *region* is a set of safe cells that lines join. If all of its cells are private, nothing that happens
//! elsewhere can touch it, so it is worth a count of spare moves: the most of its cells that hold no line.

use rustc_hash::FxHashMap;

use super::{
    cells::Cells,
    reduced::{Reduced, last_cells},
};

/// A larger region could take too long to count, and is left to the search.
pub(super) const MOST_COUNTED: i32 = 18;
/// The counts are forgotten when there are so many.
const MOST_REMEMBERED: usize = 1 << 14;

/// The cells that lines join to `reached`. Only a line's `safe` cells count.
#[inline(always)]
fn joined<const WORDS: usize>(
    lines: &[Cells<WORDS>],
    safe: Cells<WORDS>,
    mut reached: Cells<WORDS>,
) -> Cells<WORDS> {
    loop {
        let before = reached;
        for &line in lines {
            reached |= (line & safe).only_if(line.meets(before));
        }
        if reached == before || reached == safe {
            return reached;
        }
    }
}

/// The most of `cells` that hold no line. Each line is its empty cells, and lies within them.
pub(super) fn most_takeable<const WORDS: usize>(lines: &[Cells<WORDS>], cells: Cells<WORDS>) -> i32 {
    let Some(&shortest) = lines.iter().min_by_key(|line| line.count()) else { return cells.count() };
    let within = |cells: Cells<WORDS>| -> Vec<Cells<WORDS>> {
        lines.iter().copied().filter(|line| line.is_within(cells)).collect()
    };
    let region = joined(lines, cells, shortest);
    if region != cells {
        return most_takeable(&within(region), region)
            + most_takeable(&within(cells & !region), cells & !region);
    }
    if lines.len() == 1 {
        return cells.count() - 1;
    }
    let lines_through = |index: &usize| lines.iter().filter(|line| line.meets(Cells::one(*index))).count();
    let busiest = Cells::one(cells.indexes().max_by_key(lines_through).unwrap_or_default());
    let rest = cells & !busiest;
    let if_left = most_takeable(&within(rest), rest);

    let still_safe = rest & !last_cells(lines, rest);
    if still_safe.count() < if_left {
        return if_left;
    }
    let shortened: Vec<_> = within(still_safe | busiest).into_iter().map(|line| line & rest).collect();
    if_left.max(1 + most_takeable(&shortened, still_safe))
}

/// The worths of the regions that one search has met.
#[derive(Default)]
pub(super) struct Regions<const WORDS: usize> {
    /// By the region's cells, those with the marbles on its lines, and whether it is the asked side's.
    known: FxHashMap<([[u64; WORDS]; 2], bool), i32>,
    lines: Vec<Cells<WORDS>>,
}

impl<const WORDS: usize> Regions<WORDS> {
    /// The cells of a side's own regions, and their worth.
    #[inline(always)]
    pub(super) fn owned(
        &mut self,
        position: &Reduced<WORDS>,
        side: usize,
        is_asked: bool,
        stack: &[Cells<WORDS>],
    ) -> (Cells<WORDS>, i32) {
        let lines = position.lines(side, stack);
        let safe = position.safe[side];
        let cells = safe & !joined(lines, safe, position.shared());
        if cells.is_empty() || cells.count() > MOST_COUNTED {
            return (Cells::NONE, 0);
        }
        self.lines.clear();
        let mut with_marbles = Cells::NONE;
        for &line in lines.iter().filter(|line| line.meets(cells)) {
            with_marbles |= line;
            self.lines.push(line & cells);
        }
        if self.lines.len() == 1 {
            return (cells, cells.count() - 1);
        }
        if self.known.len() == MOST_REMEMBERED {
            self.known.clear();
        }
        let entry = self.known.entry(([cells.0, with_marbles.0], is_asked));
        (cells, *entry.or_insert_with(|| most_takeable(&self.lines, cells)))
    }
}
