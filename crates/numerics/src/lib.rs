//! Vector instructions, and the arithmetic of the games' networks.
//!
//! A network plays in whole numbers, so every processor gives the same answers. Code that is generic
//! over an [`InstructionSet`] is compiled once for each, and [`with_instructions!`] picks at run time.
//!
//! ```
//! use numerics::{InstructionSet, Instructions, Layer, with_instructions};
//!
//! let layer = Layer::<1, 8>::new(|input, output| (input + output) as i16, |_| 100);
//! let sums = with_instructions!(Instructions::fastest(), |set| set.apply(&layer, &[1, 10]));
//! assert_eq!(sums[..3], [110, 121, 132]);
//! ```

mod adam;
mod instructions;
mod layer;
mod processor;
mod weights;

pub use adam::Adam;
#[cfg(target_arch = "aarch64")]
pub use instructions::Neon;
#[cfg(target_arch = "x86_64")]
pub use instructions::{Avx2, Avx512};
pub use instructions::{InstructionSet, Instructions, Portable};
pub use layer::{Layer, narrowed};
pub use processor::{has_avx2, has_avx512, vectorised};
pub use weights::{add_scaled, read_weights, rounded, unrounded, write_weights};
