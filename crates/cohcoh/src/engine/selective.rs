//! The search where no proof is in reach: iterative deepening, with the root's moves shared among threads.

use std::{
    sync::atomic::{AtomicI32, AtomicUsize, Ordering::Relaxed},
    thread,
};

use search::{Clock, Game, Limits, MAX_DEPTH, Move, Score, SearchResult};

use super::{
    table::{INFINITY, Table},
    worker::{REDUCED_AFTER, Worker},
};
use crate::{
    Grid, Position,
    eval::SAFE_SQUARE,
    learned::{Network, PatternMap, WHOLE_SQUARE},
};

/// The moves tried in the first iteration, and at the root in later ones.
const FIRST_WIDTH: usize = 64;
const ROOT_WIDTH: usize = 16;
/// A shallower iteration ends too soon to pay for starting threads.
const PARALLEL_FROM_DEPTH: u32 = 6;

/// One iteration's root moves, which the threads take in turn.
struct Iteration<'a> {
    moves: &'a [Move],
    depth: u32,
    next_rank: AtomicUsize,
    alpha: AtomicI32,
}

/// The value of a root move.
struct RootValue {
    /// Where the move stood before the iteration.
    rank: usize,
    value: i32,
}

impl Worker<'_> {
    /// Takes root moves until none is left or the limits are reached. Returns those that it finished.
    fn work_on(&mut self, iteration: &Iteration) -> Vec<RootValue> {
        let mut values = Vec::new();
        loop {
            let rank = iteration.next_rank.fetch_add(1, Relaxed);
            let Some(&mv) = iteration.moves.get(rank) else { break };
            let alpha = iteration.alpha.load(Relaxed);
            // The root's moves are reduced less than others.
            let tried = (rank - 1).min(REDUCED_AFTER[0]);
            let Ok(value) = self.late_move_value(mv, tried, iteration.depth, alpha, INFINITY) else { break };
            iteration.alpha.fetch_max(value, Relaxed);
            // A value at alpha is only a bound, and must not tie with the move that set it.
            let value = if value <= alpha { value - 1 } else { value };
            values.push(RootValue { rank, value });
        }
        values
    }
}

/// Searches the root moves to one depth. Returns those that were finished, best first.
fn iterate(workers: &mut [Worker], moves: &[Move], depth: u32) -> Vec<RootValue> {
    for worker in &mut *workers {
        worker.met_horizon = false;
    }
    // The first move sets the bar for the others.
    let Ok(first) = workers[0].move_value(moves[0], depth, -INFINITY, INFINITY) else { return Vec::new() };
    let iteration = Iteration { moves, depth, next_rank: AtomicUsize::new(1), alpha: AtomicI32::new(first) };
    let threads = if depth >= PARALLEL_FROM_DEPTH { workers.len() } else { 1 };
    let (own, helpers) = workers[..threads].split_at_mut(1);
    let mut values = thread::scope(|scope| {
        let mut running = Vec::new();
        for helper in helpers {
            running.push(scope.spawn(|| helper.work_on(&iteration)));
        }
        let mut values = own[0].work_on(&iteration);
        for thread in running {
            values.extend(thread.join().unwrap_or_else(search::rethrow));
        }
        values
    });
    values.push(RootValue { rank: 0, value: first });
    values.sort_by_key(|root| (-root.value, root.rank));
    values
}

/// The finished moves in their new order, then the others in their old one.
fn reordered(moves: &[Move], finished: &[RootValue]) -> Vec<Move> {
    let mut new_order: Vec<Move> = finished.iter().map(|root| moves[root.rank]).collect();
    for mv in moves {
        if !new_order.contains(mv) {
            new_order.push(*mv);
        }
    }
    new_order
}

/// A value in the points of the hand-written evaluation.
fn to_score(value: i32) -> Score {
    Score::estimate((i64::from(value) * i64::from(SAFE_SQUARE) / i64::from(WHOLE_SQUARE)) as i32)
}

fn total_nodes(workers: &[Worker]) -> u64 {
    workers.iter().map(|worker| worker.clock.nodes()).sum()
}

/// What the search found.
pub(super) struct Ranking {
    pub(super) result: SearchResult,
    /// The moves that were considered, best first.
    pub(super) moves: Vec<Move>,
}

/// The searches of one position, in which the mover has a safe square.
pub(super) struct Selective<'a> {
    map: PatternMap<'static>,
    empty_squares: u32,
    table: &'a Table,
}

impl<'a> Selective<'a> {
    /// `table` must be empty.
    pub(super) fn new<G: Grid>(position: &Position<G>, table: &'a Table) -> Self {
        let map = PatternMap::new(position, Network::built_in(position.size.k));
        Self { map, empty_squares: position.plies_left(), table }
    }

    /// Deepens until the limits or the end of the game.
    pub(super) fn search(
        &self,
        threads: usize,
        limits: &Limits,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> Ranking {
        let &Self { ref map, empty_squares, table } = self;
        let worker_limits =
            Limits { nodes: limits.nodes.map(|nodes| nodes / threads as u64), ..limits.clone() };
        let mut workers = Vec::new();
        for _ in 0..threads {
            let clock = Clock::new(&worker_limits, map.node_cost());
            workers.push(Worker::new(map.clone(), 0, empty_squares, table, clock));
        }
        let mut moves: Vec<Move> = map.ranked_moves().take(FIRST_WIDTH).collect();
        let mut result = SearchResult::unsearched(moves[0], to_score(map.score()));

        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH) {
            // The first iteration values every candidate, and deeper ones keep only the best.
            let width = if depth == 1 { moves.len() } else { moves.len().min(ROOT_WIDTH) };
            let finished = iterate(&mut workers, &moves[..width], depth);
            // An unfinished iteration counts, since it begins with the last best move.
            if finished.is_empty() {
                break;
            }
            moves = reordered(&moves, &finished);
            let is_complete = finished.len() == width;
            result = SearchResult {
                depth: if is_complete { depth } else { depth - 1 },
                nodes: total_nodes(&workers),
                ..SearchResult::unsearched(moves[0], to_score(finished[0].value))
            };
            progress(&result);
            if !is_complete || depth >= empty_squares || !workers.iter().any(|worker| worker.met_horizon) {
                break;
            }
        }
        result.nodes = total_nodes(&workers);
        Ranking { result, moves }
    }
}
