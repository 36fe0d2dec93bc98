//! What a player of one game is given, and what it answers.

use std::cmp::Reverse;

use crate::{Evaluator, Game, Limits, Move, Score};

/// 256 MiB, which any laptop can spare.
const DEFAULT_MEMORY: usize = 256 << 20;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchResult {
    /// The move to play.
    pub best: Move,
    /// The play expected after it.
    pub continuation: Vec<Move>,
    /// The move's worth to the side that makes it.
    pub score: Score,
    /// Whether the score is the game's true result rather than an estimate.
    pub proved: bool,
    /// How many plies were searched in full.
    pub depth: u32,
    /// How many positions were visited.
    pub nodes: u64,
}

impl SearchResult {
    /// A move chosen without a search.
    pub fn unsearched(best: Move, score: Score) -> Self {
        Self { best, continuation: Vec::new(), score, proved: false, depth: 0, nodes: 0 }
    }

    /// The most promising move of an unfinished game: the answer if time runs out at once.
    pub fn first_guess<G: Game>(game: &G, evaluator: &impl Evaluator<G>) -> Self {
        let moves = game.legal_moves().into_iter();
        // Of equally promising moves, `min_by_key` keeps the first.
        let best = moves.min_by_key(|&mv| Reverse(evaluator.promise(game, mv)));
        Self::unsearched(best.expect("an unfinished game has a move"), evaluator.evaluate(game))
    }
}

/// What an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// Threads to search on.
    pub threads: usize,
    /// Bytes for all its tables together.
    pub memory: usize,
    /// Seeds every random choice.
    pub seed: u64,
    /// Whether an opening book may answer instead of a search.
    pub book: bool,
    /// Whether a solver must count its nodes just as every release has, even if that is slower. An
    /// exam needs that, since it keeps the positions that are proved within so many nodes.
    pub is_steady: bool,
    /// Whether Tetris's `best` may use the time that it is given. Its games then do not repeat exactly.
    pub uses_spare_time: bool,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            threads: 1,
            memory: DEFAULT_MEMORY,
            seed: 0,
            book: true,
            is_steady: false,
            uses_spare_time: false,
        }
    }
}

/// Anything that picks moves in `G`.
pub trait Engine<G> {
    /// Picks a move in an unfinished game, telling `progress` of each better answer on the way.
    fn choose(&mut self, game: &G, limits: &Limits, progress: &mut dyn FnMut(&SearchResult)) -> SearchResult;
}
