//! Users' text: decoding it, tidying it, reading its numbers and TOML, and refusing it with the cause
//! and the mend. The `files` crate brings the text from the disk.
//!
//! ```
//! assert_eq!(input::words("\u{feff} 2, 1\r\n"), ["2", "1"]);
//! let error = input::seconds("soon").unwrap_err();
//! assert!(error.to_string().starts_with("the time `soon` is not a number"));
//! ```

mod decoding;
mod error;
mod numbers;
mod options;
mod text;
pub mod toml;

pub use decoding::{LineReader, MAX_LINE_BYTES, decode, require_decoded};
pub use error::{BadInput, Result};
pub use numbers::{megabytes, points, seconds, to_hundredths, whole, yes_or_no};
pub use options::Options;
pub use text::{for_spreadsheet, name_and_rest, printable, quoted, suggestion, tidy, words};
