//! The learned evaluation of the 8×12 boards. `cargo xtask train` makes its weights by self-play.
//!
//! One layer reads every column alike. It sees the column's height and top stones, the heights beside
//! it, and what each empty cell would do for each side. The eight results are added, and a *head* judges
//! the sum. The head also says what to look for in a column, which ranks the moves: that is the *policy*.
//!
//! A move changes few features, so the first layer is updated rather than recomputed. All of it is
//! whole numbers, so every processor gives the same answers.

mod accumulator;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod features;
mod kernel;
mod planes;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use numerics::Layer;

use crate::{Size, Wrap};
pub use accumulator::Accumulator;
pub use features::{CELL_FEATURES, FEATURES, features};
pub use planes::PLANES;

/// The columns of the board.
pub const COLUMNS: usize = Size::STANDARD.cols() as usize;
/// The rows of the board.
pub const ROWS: usize = Size::STANDARD.rows() as usize;
/// The width of the layer that reads a column.
pub const COLUMN_UNITS: usize = 64;
/// The width of the layer that judges the sum.
pub const HEAD_UNITS: usize = 32;
/// A column's unit is held between 0 and this.
pub const UNIT_CEILING: f32 = 4.0;
/// Points of score for each unit of the network's output, which is a log-odds of winning.
pub const POINTS: i32 = 200;

/// Units, and the first layer's weights, have so many bits after the point.
pub const UNIT_BITS: u32 = 8;
/// The head's weights have so many.
pub const WEIGHT_BITS: u32 = 9;

/// What a feature adds to its column's units, on a cache line's boundary.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Units(pub [i16; COLUMN_UNITS]);

/// Takes the weights of each output in turn, and then its bias.
fn take_layer<const PAIRS: usize, const OUTPUTS: usize>(
    next: &mut impl FnMut() -> i16,
) -> Layer<PAIRS, OUTPUTS> {
    let inputs = 2 * PAIRS;
    let rows: Vec<Vec<i16>> = (0..OUTPUTS).map(|_| (0..=inputs).map(|_| next()).collect()).collect();
    Layer::new(|input, output| rows[output][input], |output| i32::from(rows[output][inputs]) << UNIT_BITS)
}

/// The layers after the sum, of which there is a set for each side to move.
#[derive(Clone, Debug)]
struct Head {
    hidden: Layer<{ COLUMN_UNITS / 2 }, HEAD_UNITS>,
    output: [i16; HEAD_UNITS],
    /// What each of a column's units is worth to a move there.
    policy: Layer<{ HEAD_UNITS / 2 }, COLUMN_UNITS>,
}

/// The weights.
#[derive(Clone, Debug)]
pub struct Network {
    features: Vec<Units>,
    /// For the first and the second side to move.
    heads: [Head; 2],
}

impl Network {
    /// The numbers of a head: each hidden unit's weights and bias, the output's weights, and the
    /// weights and bias of each of the policy's outputs.
    const HEAD_NUMBERS: usize = HEAD_UNITS * (COLUMN_UNITS + 2) + COLUMN_UNITS * (HEAD_UNITS + 1);
    const NUMBERS: usize = FEATURES * COLUMN_UNITS + 2 * Self::HEAD_NUMBERS;

    /// The weights that ship for a board, if any do.
    pub fn built_in(size: Size) -> Option<Arc<Self>> {
        static CYLINDER: LazyLock<Option<Arc<Network>>> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("../data/network-yes.bin")));
        static ROWS_ONLY: LazyLock<Option<Arc<Network>>> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("../data/network-rows.bin")));
        match size.wrap {
            _ if !Self::suits(size) => None,
            Wrap::Yes => CYLINDER.clone(),
            Wrap::Rows => ROWS_ONLY.clone(),
            Wrap::No => None,
        }
    }

    /// Whether a network can read such a board.
    pub fn suits(size: Size) -> bool {
        size.cols as usize == COLUMNS && size.rows as usize == ROWS
    }

    /// Reads 16-bit little-endian numbers: each feature's weights, and then the two heads.
    pub fn from_bytes(bytes: &[u8]) -> Option<Arc<Self>> {
        if bytes.len() != Self::NUMBERS * size_of::<i16>() {
            return None;
        }
        let (numbers, _) = bytes.as_chunks();
        let mut numbers = numbers.iter().copied().map(i16::from_le_bytes);
        let mut next = || numbers.next().unwrap_or_default();
        let features = (0..FEATURES).map(|_| Units(std::array::from_fn(|_| next()))).collect();
        let heads = std::array::from_fn(|_| Head {
            hidden: take_layer(&mut next),
            output: std::array::from_fn(|_| next()),
            policy: take_layer(&mut next),
        });
        Some(Arc::new(Self { features, heads }))
    }
}
