//! All placements of a piece at once. A vector holds one board column as each placement leaves it:
//! in lanes of 16 bits while the stack is low, and of 32 above that.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod features;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod vector;
mod worths;

use numerics::{InstructionSet, Instructions};

use self::{
    features::{Column, land, of_stack},
    lanes::Lanes,
    worths::{Keys, Weights},
};
use super::controller::{BestDrop, Controller};
use crate::{
    board::{Board, WIDTH, height},
    piece::CELLS,
    rules::Rules,
    spots::Spots,
};

/// The tallest stack, with the new piece on it, that narrow and that wide lanes take.
const NARROW_ROWS: usize = 16;
const WIDE_ROWS: usize = 31;

/// A controller for vectors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel {
    instructions: Instructions,
    weights: Weights,
}

impl Kernel {
    pub(super) fn new(controller: Controller, instructions: Instructions) -> Self {
        Self { instructions, weights: Weights::new(controller) }
    }

    /// As [`Controller::best_drop`]. `None` without vectors, or if the stack is too tall for the lanes or
    /// is in the entry's way.
    #[inline(always)]
    pub(super) fn best_drop(
        &self,
        board: &Board,
        shape: usize,
        spots: Spots,
        rules: Rules,
    ) -> Option<BestDrop> {
        let top = board.top() + CELLS;
        if top > WIDE_ROWS || (top > rules.entry() && spots != Spots::all(shape)) {
            return None;
        }
        let is_wide = top > NARROW_ROWS;
        match self.instructions {
            Instructions::Portable(_) => None,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(set) => Some(self.run::<avx2::Avx2Vector>(set, is_wide, board, shape, rules)),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(set) => {
                Some(self.run::<avx512::Avx512Vector>(set, is_wide, board, shape, rules))
            }
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(set) => Some(self.run::<neon::NeonVector>(set, is_wide, board, shape, rules)),
        }
    }

    /// `V` is the vector of `set`.
    #[inline(always)]
    fn run<V: Lanes>(
        &self,
        set: impl InstructionSet,
        is_wide: bool,
        board: &Board,
        shape: usize,
        rules: Rules,
    ) -> BestDrop {
        if is_wide {
            set.run(
                #[inline(always)]
                || self.best_of_all::<V, true>(board, shape, rules),
            )
        } else {
            set.run(
                #[inline(always)]
                || self.best_of_all::<V, false>(board, shape, rules),
            )
        }
    }

    #[inline(always)]
    fn best_of_all<V: Lanes, const WIDE: bool>(&self, board: &Board, shape: usize, rules: Rules) -> BestDrop {
        let batches = V::batches().of::<WIDE>(shape);
        let mut stack = [Column { cells: V::zero(), height: V::zero() }; WIDTH];
        let mut stack_cells = 0;
        for (lanes, &column) in stack.iter_mut().zip(&board.columns) {
            *lanes =
                Column { cells: V::splat::<WIDE>(column), height: V::splat::<WIDE>(height(column) as u64) };
            stack_cells += u64::from(column.count_ones());
        }
        let cells_with_piece = V::splat::<WIDE>(stack_cells + CELLS as u64);

        let mut best = Keys::lowest();
        for batch in batches {
            let landed = land::<V, WIDE>(batch, &stack);
            let cells_cleared = landed.rows_cleared.mul_16(V::splat::<WIDE>(WIDTH as u64));
            let of_stack = of_stack::<V, WIDE>(&landed.columns, cells_with_piece.sub::<WIDE>(cells_cleared));
            let worths = self.weights.weigh::<V, WIDE>(landed.features, of_stack);
            let tops = landed.top.widened::<WIDE>(V::zero());
            for half in 0..2 {
                let is_fatal = tops[half].greater_32(V::splat_32(rules.height as i32));
                best = best.max(Keys::new(worths[half], is_fatal, batch.ranks[half]));
            }
        }
        best.greatest()
    }
}
