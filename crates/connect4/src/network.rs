//! The learned evaluation of the 8×12 cylinder. `cargo xtask train` makes its weights by self-play.
//!
//! No column of a cylinder is special, so one small layer reads every column alike. It sees the
//! column's height and top stones, and for each empty cell and side whether that cell is a threat or
//! would make one. The eight results are added, and a second layer judges the sum.
//!
//! A move changes few of these features, so the first layer is updated rather than recomputed.

mod accumulator;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod kernel;

use std::sync::{Arc, LazyLock};

use crate::Size;
pub use accumulator::{Accumulator, features};

/// The width of the layer that reads a column.
pub const COLUMN_UNITS: usize = 32;
/// The width of the layer that judges the sum.
pub const HEAD_UNITS: usize = 16;
/// The rows of the board.
pub const ROWS: usize = Size::STANDARD.rows() as usize;
/// The kinds of fact about an empty cell: four for each side.
pub const PLANES: usize = 8;
/// Features below this are `(height * PLANES + plane) * ROWS + row`; the rest are `height * 8 + top stones`.
pub const CELL_FEATURES: usize = ROWS * PLANES * ROWS;
/// All the features of a column.
pub const FEATURES: usize = CELL_FEATURES + (ROWS + 1) * 8;
/// The first layer's weights are stored as whole multiples of one over this.
pub const QUANTUM: f32 = 256.0;
/// Points of score for each unit of the network's output, which is a log-odds of winning.
pub const POINTS: f32 = 200.0;

const COLUMNS: usize = Size::STANDARD.cols() as usize;

/// The layers after the sum, of which there is a set for each side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Head {
    /// From each column unit to each head unit.
    pub weights: [[f32; HEAD_UNITS]; COLUMN_UNITS],
    /// Each head unit's bias.
    pub biases: [f32; HEAD_UNITS],
    /// From each head unit to the output.
    pub output: [f32; HEAD_UNITS],
}

/// The weights.
#[derive(Clone, Debug)]
pub struct Network {
    /// What each feature adds to its column's units.
    pub features: Vec<[i16; COLUMN_UNITS]>,
    /// For the first and the second side to move.
    pub heads: [Head; 2],
}

impl Network {
    /// The weights that ship.
    pub fn built_in() -> Option<Arc<Self>> {
        static NETWORK: LazyLock<Option<Arc<Network>>> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("../data/network.bin")).map(Arc::new));
        NETWORK.clone()
    }

    /// Reads what [`Network::to_bytes`] wrote.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (features, heads) = bytes.split_at_checked(FEATURES * COLUMN_UNITS * 2)?;
        let features = features
            .as_chunks::<2>()
            .0
            .as_chunks()
            .0
            .iter()
            .map(|units| units.map(i16::from_le_bytes))
            .collect();
        let rows: Vec<[f32; HEAD_UNITS]> =
            heads.as_chunks::<4>().0.as_chunks().0.iter().map(|row| row.map(f32::from_le_bytes)).collect();
        let head = |side: usize| {
            let (weights, &[biases, output]) = rows.chunks(COLUMN_UNITS + 2).nth(side)?.split_last_chunk()?;
            Some(Head { weights: weights.try_into().ok()?, biases, output })
        };
        Some(Self { features, heads: [head(0)?, head(1)?] })
    }

    /// The numbers in order, little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let heads = self
            .heads
            .iter()
            .flat_map(|head| head.weights.iter().chain([&head.biases, &head.output]))
            .flatten();
        self.features
            .iter()
            .flatten()
            .flat_map(|weight| weight.to_le_bytes())
            .chain(heads.flat_map(|weight| weight.to_le_bytes()))
            .collect()
    }
}
