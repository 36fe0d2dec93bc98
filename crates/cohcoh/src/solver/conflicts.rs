//! Sharper bounds, from the lines that have only two empty cells. A side can take but one of those, so
//! they *conflict*, and the conflicts make a graph.

use super::{
    bounds::Plan,
    cells::{Cells, PerCell},
    reduced::Reduced,
};

/// One side's conflicts.
pub(super) struct Conflicts<const WORDS: usize> {
    /// For each cell, those that it conflicts with.
    neighbours: PerCell<Cells<WORDS>, WORDS>,
    /// The cells that have any.
    in_conflict: Cells<WORDS>,
    /// The cells on a longer line.
    on_longer_lines: Cells<WORDS>,
}

impl<const WORDS: usize> Conflicts<WORDS> {
    #[inline(always)]
    pub(super) fn of(position: &Reduced<WORDS>, side: usize, stack: &[Cells<WORDS>]) -> Self {
        let mut conflicts = Self {
            neighbours: PerCell::new(Cells::NONE),
            in_conflict: Cells::NONE,
            on_longer_lines: Cells::NONE,
        };
        for &line in position.lines(side, stack) {
            let line = line & position.safe[side];
            let second = line.without_first();
            let is_conflict = second.without_first().is_empty();
            conflicts.neighbours[line.first_index()] |= second.only_if(is_conflict);
            conflicts.neighbours[second.first_index()] |= (line ^ second).only_if(is_conflict);
            conflicts.in_conflict |= line.only_if(is_conflict);
            conflicts.on_longer_lines |= line.only_if(!is_conflict);
        }
        conflicts
    }

    /// Private cells that the side never needs: another would do in their place, and forbids no more.
    #[inline(always)]
    pub(super) fn needless(&self, private: Cells<WORDS>) -> Cells<WORDS> {
        let mut needless = Cells::NONE;
        for index in (private & self.in_conflict & !self.on_longer_lines).indexes() {
            if needless.meets(Cells::one(index)) {
                continue;
            }
            let forbidden = self.neighbours[index] & !needless;
            for rival in (forbidden & private).indexes() {
                let rival_cell = Cells::one(rival);
                needless |= rival_cell.only_if(forbidden.is_within(self.neighbours[rival] | rival_cell));
            }
        }
        needless
    }

    /// As [`super::bounds::most_moves`], but of cells that all conflict the side can take only one.
    #[inline(always)]
    pub(super) fn most_moves(&self, position: &Reduced<WORDS>, side: usize, stack: &[Cells<WORDS>]) -> i32 {
        let mut left = position.safe[side];
        let mut untaken = 0;
        // Cells with one neighbour go first, as they have no other way to be counted.
        for is_first_pass in [true, false] {
            for index in (self.in_conflict & left).indexes() {
                let mut joining = self.neighbours[index] & left;
                let is_passed_over = is_first_pass && !joining.without_first().is_empty();
                if is_passed_over || joining.is_empty() || !left.meets(Cells::one(index)) {
                    continue;
                }
                left &= !Cells::one(index);
                while !joining.is_empty() {
                    left &= !joining.first();
                    joining &= self.neighbours[joining.first_index()];
                    untaken += 1;
                }
            }
        }
        if self.on_longer_lines.meets(left) {
            for &line in position.lines(side, stack) {
                let line = line & position.safe[side];
                let is_disjoint = line.is_within(left);
                untaken += i32::from(is_disjoint);
                left &= !line.only_if(is_disjoint);
            }
        }
        position.spare_of(side) + position.safe[side].count() + i32::from(position.has_neutral) - untaken
    }

    /// The safe moves that a side is sure of. It settles its conflicts by keeping the cells that forbid
    /// the least, and then its longer lines as [`super::bounds`] does.
    #[inline(always)]
    pub(super) fn least_moves(&self, position: &Reduced<WORDS>, side: usize, stack: &[Cells<WORDS>]) -> i32 {
        let shared = position.shared();
        let mut plan = Plan::new(shared);
        let mut open = self.in_conflict;
        while !open.is_empty() {
            let index = self.least_forbidding(open, shared);
            let cell = Cells::one(index);
            let forbidden = self.neighbours[index] & open;
            open &= !(cell | forbidden);
            // Two shared cells may both be kept as a pair, if the second forbids nothing more.
            let mut partners = (forbidden & shared).only_if(cell.meets(shared)).indexes();
            let partner = partners.find(|&partner| !self.neighbours[partner].meets(open));
            plan.give_up(forbidden & !partner.map_or(Cells::NONE, Cells::one));
            if let Some(partner) = partner {
                plan.pair(index, partner);
            }
        }
        if !self.on_longer_lines.is_empty() {
            for &line in position.lines(side, stack) {
                plan.make_harmless(line & position.safe[side]);
            }
        }
        position.spare_of(side) + plan.moves(position, side)
    }

    /// The one of the `open` cells that forbids the least of them for its own worth.
    #[inline(always)]
    fn least_forbidding(&self, open: Cells<WORDS>, shared: Cells<WORDS>) -> usize {
        let mut least = usize::MAX;
        for index in open.indexes() {
            // A shared cell is worth half of a private one.
            let forbidden = self.neighbours[index] & open;
            let half_moves = 2 * forbidden.count() - (forbidden & shared).count();
            let cost = if shared.meets(Cells::one(index)) { 2 * half_moves } else { half_moves };
            least = least.min(cost as usize * Cells::<WORDS>::MOST + index);
        }
        least % Cells::<WORDS>::MOST
    }
}
