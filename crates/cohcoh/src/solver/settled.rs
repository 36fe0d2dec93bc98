//! The parts of a large board that need no search: cells on no line, and the regions of `regions.rs`.
//! They get no bits, so an ending may have any number of them.

use search::{Game, Side};

use super::{
    cells::Cells,
    reduced::{Counted, MOVER, OPPONENT},
    regions::{MOST_COUNTED, most_takeable},
};
use crate::{Grid, Position};

/// A region that only one side can play in.
#[derive(Clone, Debug)]
struct Region {
    owner: Side,
    cells: Vec<usize>,
    /// The empty cells of each line, by their places in `cells`.
    lines: Vec<Cells<1>>,
    /// Its worth while nobody has played in it.
    first_worth: i32,
}

impl Region {
    fn worth<G: Grid>(&self, position: &Position<G>) -> i32 {
        if self.cells.iter().all(|&cell| position.marble(cell).is_none()) {
            return self.first_worth;
        }
        let mut safe = Cells::NONE;
        let mut usable = Cells::NONE;
        for (place, &cell) in self.cells.iter().enumerate() {
            safe |= Cells::one(place).only_if(position.is_safe(cell, self.owner));
            usable |= Cells::one(place).only_if(position.marble(cell) == Some(self.owner));
        }
        let open = self.lines.iter().filter(|line| line.is_within(safe | usable));
        most_takeable(&open.map(|&line| line & safe).collect::<Vec<_>>(), safe)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Settled {
    /// The safe cells on no line.
    loose: Vec<usize>,
    regions: Vec<Region>,
    /// For each cell, whether it is in either.
    is_settled: Vec<bool>,
}

/// The safe cells of each line that `side` could still fill. `None` if more than `most` shared cells lie on them.
fn open_lines<G: Grid>(position: &Position<G>, side: Side, most: usize) -> Option<Vec<Vec<usize>>> {
    let size = position.size();
    let is_safe: Vec<bool> = (0..size.cells()).map(|cell| position.is_safe(cell, side)).collect();
    let mut is_met = vec![false; size.cells()];
    let mut shared = 0;
    let mut lines = Vec::new();
    for line in size.lines() {
        if !line.cells().all(|cell| is_safe[cell] || position.marble(cell) == Some(side)) {
            continue;
        }
        let cells: Vec<usize> = line.cells().filter(|&cell| is_safe[cell]).collect();
        for &cell in &cells {
            shared += usize::from(!is_met[cell] && position.is_safe(cell, side.other()));
            is_met[cell] = true;
        }
        if shared > most {
            return None;
        }
        lines.push(cells);
    }
    Some(lines)
}

impl Settled {
    /// `None` if more than `most` shared cells would be left.
    pub(super) fn find<G: Grid>(position: &Position<G>, most: usize) -> Option<Self> {
        let cells = position.size().cells();
        let mut settled = Self { is_settled: vec![false; cells], ..Self::default() };
        let mut is_on_a_line = vec![false; cells];
        for side in Side::BOTH {
            let lines = open_lines(position, side, most)?;
            for &cell in lines.iter().flatten() {
                is_on_a_line[cell] = true;
            }
            settled.add_regions(position, side, &lines);
        }
        settled.loose =
            (0..cells).filter(|&cell| !is_on_a_line[cell] && position.is_safe_for_anyone(cell)).collect();
        for &cell in settled.loose.iter().chain(settled.regions.iter().flat_map(|region| &region.cells)) {
            settled.is_settled[cell] = true;
        }
        Some(settled)
    }

    /// Finds the regions that a side's lines make, by a flood fill, and keeps those that are its own.
    fn add_regions<G: Grid>(&mut self, position: &Position<G>, owner: Side, lines: &[Vec<usize>]) {
        // Each line under each of its cells, in the order of the cells.
        let mut crossings: Vec<(usize, usize)> = Vec::new();
        for (number, line) in lines.iter().enumerate() {
            crossings.extend(line.iter().map(|&cell| (cell, number)));
        }
        crossings.sort_unstable();
        let mut is_taken = vec![false; lines.len()];
        let mut places = vec![None; position.size().cells()];
        for first in 0..lines.len() {
            let mut cells = Vec::new();
            let mut own_lines = Vec::new();
            let mut waiting = vec![first];
            while let Some(number) = waiting.pop() {
                if std::mem::replace(&mut is_taken[number], true) {
                    continue;
                }
                let mut bits = Cells::NONE;
                for &cell in &lines[number] {
                    let place = *places[cell].get_or_insert_with(|| {
                        let through = &crossings[crossings.partition_point(|&(other, _)| other < cell)..];
                        waiting.extend(
                            through.iter().take_while(|&&(other, _)| other == cell).map(|&(_, line)| line),
                        );
                        cells.push(cell);
                        cells.len() - 1
                    });
                    bits |= Cells::one(place);
                }
                own_lines.push(bits);
            }
            let is_own = cells.iter().all(|&cell| !position.is_safe(cell, owner.other()));
            if is_own && (1..=MOST_COUNTED as usize).contains(&cells.len()) {
                let first_worth = most_takeable(&own_lines, Cells([(1 << cells.len()) - 1]));
                self.regions.push(Region { owner, cells, lines: own_lines, first_worth });
            }
        }
    }

    pub(super) fn has(&self, cell: usize) -> bool {
        self.is_settled.get(cell) == Some(&true)
    }

    /// The moves that they give each side, in this position or a later one.
    pub(super) fn count<G: Grid>(&self, position: &Position<G>) -> Counted {
        let mover = position.side_to_move();
        let mut counted = Counted::default();
        for &cell in &self.loose {
            match (position.is_safe(cell, mover), position.is_safe(cell, mover.other())) {
                (true, true) => counted.neutral += 1,
                (true, false) => counted.spare[MOVER] += 1,
                (false, true) => counted.spare[OPPONENT] += 1,
                (false, false) => {}
            }
        }
        for region in &self.regions {
            counted.spare[if region.owner == mover { MOVER } else { OPPONENT }] += region.worth(position);
        }
        counted
    }
}
