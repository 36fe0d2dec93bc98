//! The opening book of the classic board, which `cargo xtask book` builds with the solver.
//!
//! It is a repertoire: every position that `best` can meet, on either side and against any play,
//! that would take the solver too long. An entry is eight bytes, `key:52 | plies:8 | column:4`,
//! little-endian and sorted. Mirror images share the entry of the lesser key, and 0 plies is a draw.

use search::{Game, Move, Outcome, Score, Symmetric, Symmetry};

use crate::{Position, Shape, Size, images::least_image};

const BOOK: &[u8] = include_bytes!("../data/classic.book");
const KEY_SHIFT: u32 = 12;

/// The key under which a position is filed, and how to turn moves to and from that image.
fn filed<S: Shape>(position: &Position<S>) -> (u64, impl Fn(Move) -> Move) {
    let key = least_image(position.layout(), position.key());
    (key as u64, move |mv| if key == position.key() { mv } else { position.move_image(mv, Symmetry::Flip) })
}

/// What a position and its mirror image have in common.
pub fn key<S: Shape>(position: &Position<S>) -> u64 {
    filed(position).0
}

/// The entry that gives a classic position's best move and exact score.
pub fn entry<S: Shape>(position: &Position<S>, best: Move, score: Score) -> u64 {
    let (key, turn) = filed(position);
    key << KEY_SHIFT | u64::from(score.plies().unwrap_or(0)) << 4 | u64::from(turn(best).0)
}

/// A best move and the exact score, if the book has the position.
pub(crate) fn look_up<S: Shape>(position: &Position<S>) -> Option<(Move, Score)> {
    let (key, turn) = (position.size() == Size::CLASSIC).then(|| filed(position))?;
    let entries = BOOK.as_chunks::<8>().0;
    let entry = u64::from_le_bytes(
        entries[entries.binary_search_by_key(&key, |&bytes| u64::from_le_bytes(bytes) >> KEY_SHIFT).ok()?],
    );
    let score = match u32::from((entry >> 4) as u8) {
        0 => Score::DRAW,
        plies => Score::of(if plies % 2 == 1 { Outcome::Win } else { Outcome::Loss }, plies),
    };
    Some((turn(Move(entry as u16 & 15)), score))
}
