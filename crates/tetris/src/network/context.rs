//! The deal as the network sees it.
//!
//! Each shape has a row of weights at several *knots* of its share, and adds a blend of the two nearest.
//! The knots are even in the share's root, which tells rare from absent.

use super::inputs::INPUTS;
use crate::piece::SHAPES;

const KNOTS: usize = 7;
pub(super) const CONTEXT_ROWS: usize = SHAPES * KNOTS;

/// A row of weights, and how much of it is added.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blend {
    pub(crate) row: u16,
    pub(crate) scale: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Context {
    /// Two for each shape.
    blends: [Blend; 2 * SHAPES],
}

impl Context {
    pub(crate) fn new(shares: [f32; SHAPES]) -> Self {
        let mut blends = [Blend { row: 0, scale: 0.0 }; 2 * SHAPES];
        for (shape, share) in shares.into_iter().enumerate() {
            let place = share.sqrt() * (KNOTS - 1) as f32;
            let knot = (place as usize).min(KNOTS - 2);
            let row = (INPUTS + shape * KNOTS + knot) as u16;
            let beyond = place - knot as f32;
            blends[2 * shape] = Blend { row, scale: 1.0 - beyond };
            blends[2 * shape + 1] = Blend { row: row + 1, scale: beyond };
        }
        Self { blends }
    }

    /// The rows that add something.
    #[inline(always)]
    pub(crate) fn blends(&self) -> impl Iterator<Item = &Blend> {
        self.blends.iter().filter(|blend| blend.scale > 0.0)
    }
}
