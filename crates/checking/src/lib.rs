//! Tests a program's minimax and alpha-beta on small trees, and names its bug.
//!
//! [`check`] asks a [`Program`] about seeded trees, and holds each answer to what every right search
//! has in common. It shrinks a tree that is answered wrongly, and looks among models of faulty
//! searches for one that gives all the same answers.
//!
//! ```
//! use checking::{NoReply, Program};
//!
//! struct Constant;
//!
//! impl Program for Constant {
//!     fn ask(&mut self, _question: &str) -> Result<String, NoReply> {
//!         Ok(r#"{"value": 7, "move": "B", "evaluated": ["B"]}"#.to_owned())
//!     }
//! }
//!
//! let report = checking::check(&mut Constant, 1);
//! assert!(!report.has_passed());
//! assert_eq!(report.diagnosis().as_deref(), Some("unknown"));
//! ```

mod answer;
mod bug;
mod code;
mod comparison;
mod diagnosis;
mod figure;
mod flaw;
mod interview;
mod model;
mod page;
mod question;
mod report;
mod selection;
mod shrinking;
mod slips;
mod style;
mod text;
mod tree;

#[cfg(test)]
mod tests;

pub use interview::{NoReply, Program, check};
pub use page::{FIGURE_CSS, inert_page, page, section};
pub use report::Report;
