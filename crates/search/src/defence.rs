//! Whether one side can avoid losing a game whose positions repeat.
//!
//! Such a game's tree is infinite, and scoring a repetition as a draw makes a value depend on the
//! path, so that it cannot be remembered. A yes-or-no question has answers that hold on every path:
//!
//! - Within n plies. The answer depends on the position and n alone.
//! - For ever. A position met again is assumed safe. A "no" reached under that hopeful assumption
//!   is a proof; a "yes" stands once a whole pass has found no new "no".

use rustc_hash::FxHashMap;

use crate::{Evaluator, Game, Move, Outcome, Side, Stopped, walk::Walk};

/// Lines are followed this far at a time, so that the call stack stays small.
pub(crate) const LONGEST_LINE: u32 = 64;
/// An entry is 32 bytes, and a growing map holds its old array beside one twice as large.
const BYTES_PER_KNOWN: usize = 128;
/// A guess at what a position keeps on the heap, which its type does not tell.
const HEAP_BYTES_PER_POSITION: usize = 256;

/// How long the defender must last.
#[derive(Clone, Copy)]
pub(crate) enum Horizon {
    Plies(u32),
    Never,
}

/// Why a question was left unanswered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GaveUp {
    /// The time or the nodes ran out.
    Stopped,
    /// More time would not help.
    OutOfRoom,
}

impl From<Stopped> for GaveUp {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What is known of the defender's fate in one position.
#[derive(Clone, Copy, Default)]
struct Known {
    survives_plies: u32,
    lost_within: Option<u32>,
    lost_in_the_end: bool,
    /// The last pass that reached the position.
    last_pass: u32,
}

impl Known {
    /// Whether the defender survives, if that is known or, in this pass, assumed.
    fn survives(&self, horizon: Horizon, pass: u32) -> Option<bool> {
        match horizon {
            Horizon::Never if self.lost_in_the_end => Some(false),
            Horizon::Never if self.last_pass == pass => Some(true),
            Horizon::Plies(plies) if plies <= self.survives_plies => Some(true),
            Horizon::Plies(plies) if self.lost_within.is_some_and(|lost| lost <= plies) => Some(false),
            Horizon::Never | Horizon::Plies(_) => None,
        }
    }
}

/// What is known of one side's chances of not losing.
pub(crate) struct Defence<G> {
    defender: Side,
    pruning: bool,
    memory: usize,
    /// By the side to move, which a key need not tell, and then by the key that mirror images share.
    known: [FxHashMap<u128, Known>; 2],
    pass: u32,
    found_new_loss: bool,
    /// Positions at the end of a longest line, which this pass has yet to search.
    postponed: Vec<G>,
}

impl<G: Game> Defence<G> {
    /// It gives up rather than take more than about `memory` bytes.
    pub(crate) fn new(defender: Side, pruning: bool, memory: usize) -> Self {
        Self {
            defender,
            pruning,
            memory,
            known: Default::default(),
            pass: 0,
            found_new_loss: false,
            postponed: Vec::new(),
        }
    }

    /// Whether the defender can avoid losing until `horizon`.
    pub(crate) fn survives<E: Evaluator<G>>(
        &mut self,
        walk: &mut Walk<G, E>,
        horizon: Horizon,
    ) -> Result<bool, GaveUp> {
        match horizon {
            Horizon::Plies(_) => self.search(walk, horizon),
            Horizon::Never => self.survives_for_ever(walk),
        }
    }

    /// The first of `moves` after which the defender's survival is as `wanted`.
    pub(crate) fn first_move<E: Evaluator<G>>(
        &mut self,
        walk: &mut Walk<G, E>,
        moves: &[Move],
        horizon: Horizon,
        wanted: bool,
    ) -> Result<Option<Move>, GaveUp> {
        for &mv in moves {
            if walk.after(mv, |walk| self.survives(walk, horizon))? == wanted {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Makes passes until the position is lost, or a pass finds no new loss.
    fn survives_for_ever<E: Evaluator<G>>(&mut self, walk: &mut Walk<G, E>) -> Result<bool, GaveUp> {
        loop {
            self.pass += 1;
            self.found_new_loss = false;
            self.postponed.clear();
            if !self.search(walk, Horizon::Never)? {
                return Ok(false);
            }
            while let Some(position) = self.postponed.pop() {
                let root = std::mem::replace(&mut walk.game, position);
                let searched = self.search(walk, Horizon::Never);
                walk.game = root;
                searched?;
            }
            if !self.found_new_loss {
                return Ok(true);
            }
        }
    }

    /// One depth-first search. For [`Horizon::Never`] its "yes" is only a hope.
    fn search<E: Evaluator<G>>(&mut self, walk: &mut Walk<G, E>, horizon: Horizon) -> Result<bool, GaveUp> {
        walk.clock.tick()?;
        let side = walk.game.side_to_move();
        let key = walk.game.shared_key();
        let known = self.known[side.index()].get(&key).copied();
        if let Some(survives) = known.and_then(|known| known.survives(horizon, self.pass)) {
            return Ok(survives);
        }
        if let Some(outcome) = walk.game.outcome() {
            return Ok(outcome.backed_up_for(self.defender, side) != Outcome::Loss);
        }
        if self.bytes_used() >= self.memory {
            return Err(GaveUp::OutOfRoom);
        }

        let rest = match horizon {
            Horizon::Plies(0) => return Ok(true),
            Horizon::Plies(plies) => Horizon::Plies(plies - 1),
            Horizon::Never if walk.ply >= LONGEST_LINE => {
                self.postponed.push(walk.game.clone());
                return Ok(true);
            }
            Horizon::Never => {
                self.known[side.index()].entry(key).or_default().last_pass = self.pass;
                Horizon::Never
            }
        };
        let survives = self.search_moves(walk, rest)?;
        self.remember(side, key, horizon, survives);
        Ok(survives)
    }

    /// The defender needs one move that survives, the attacker one that does not.
    fn search_moves<E: Evaluator<G>>(
        &mut self,
        walk: &mut Walk<G, E>,
        rest: Horizon,
    ) -> Result<bool, GaveUp> {
        let is_defending = walk.game.side_to_move() == self.defender;
        let mut mover_succeeds = false;
        let moves = walk.moves();
        for &mv in &moves {
            let survives = walk.after(mv, |walk| self.search(walk, rest))?;
            mover_succeeds |= survives == is_defending;
            if mover_succeeds && self.pruning {
                break;
            }
        }
        walk.recycle(moves);
        Ok(mover_succeeds == is_defending)
    }

    fn remember(&mut self, side: Side, key: u128, horizon: Horizon, survives: bool) {
        let known = self.known[side.index()].entry(key).or_default();
        match horizon {
            Horizon::Plies(plies) if survives => known.survives_plies = known.survives_plies.max(plies),
            Horizon::Plies(plies) => known.lost_within = Some(plies),
            Horizon::Never if survives => {}
            Horizon::Never => {
                known.lost_in_the_end = true;
                self.found_new_loss = true;
            }
        }
    }

    fn bytes_used(&self) -> usize {
        let known: usize = self.known.iter().map(FxHashMap::len).sum();
        let list = self.postponed.capacity() * size_of::<G>();
        known * BYTES_PER_KNOWN + list + self.postponed.len() * HEAP_BYTES_PER_POSITION
    }
}
