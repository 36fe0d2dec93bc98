//! The strongest player: the solver where it can finish, and the selective search elsewhere.

mod proof;
mod selective;
pub(crate) mod table;
pub(crate) mod worker;

use search::{Engine, Game, Limits, Outcome, Resources, Score, SearchResult};

use crate::{
    Grid, Heuristic, Position, Solver,
    eval::SAFE_SQUARE,
    solver::{Reach, mirroring_move},
};
use proof::Finding;
use selective::Selective;
use table::Table;

/// Before the solver starts, a short search ranks the moves for it: so many nodes, in at most this
/// share of the time.
const RANKING_NODES: u64 = 4_000;
const RANKING_SHARE: f64 = 0.1;
/// A sure draw is given up only for a lead of half a safe move.
const CLEAR_LEAD: Score = Score(SAFE_SQUARE / 2);

/// About how fast a search is, and how the solver's work grows with each of the mover's safe squares.
const NODES_PER_SECOND: f64 = 2e6;
const GROWTH_PER_SHARED_SQUARE: f64 = 1.7;
const GROWTH_PER_PRIVATE_SQUARE: f64 = 1.15;
/// The solver's share of the limits where it is likely to finish, and where it is not.
const LIKELY_SHARE: f64 = 0.7;
const UNLIKELY_SHARE: f64 = 0.3;
/// Where it seems to need so many times what it has, it can hope only for a lopsided position.
const HOPELESS_FACTOR: f64 = 100.0;
const HOPELESS_SHARE: f64 = 0.04;

/// The selective search's table gets a byte for each node, within these limits: the solver gets the rest.
const LEAST_TABLE_BYTES: usize = 1 << 16;
const TABLE_SHARE: usize = 8;

/// The strongest player of any board.
pub struct Best {
    solver: Solver,
    threads: usize,
    most_table_bytes: usize,
}

impl Best {
    /// A player that takes memory only as it needs it.
    pub fn new(resources: Resources) -> Self {
        let most_table_bytes = (resources.memory / TABLE_SHARE).max(LEAST_TABLE_BYTES);
        let memory = resources.memory.saturating_sub(most_table_bytes);
        Self {
            solver: Solver::new(Resources { memory, ..resources }),
            threads: resources.threads,
            most_table_bytes,
        }
    }

    /// A short search is quicker in a small table.
    fn table_bytes(&self, limits: &Limits) -> usize {
        (available_nodes(limits) as usize).clamp(LEAST_TABLE_BYTES, self.most_table_bytes)
    }
}

impl<G: Grid> Engine<Position<G>> for Best {
    fn choose(
        &mut self,
        position: &Position<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let safe_moves = position.safe_moves().len();
        if let Some(result) = without_search(position, safe_moves) {
            return result;
        }
        let table = Table::new(self.table_bytes(limits));
        let selective = Selective::new(position, &table);
        let mut nodes = 0;
        let mut finding = mirroring_move(position).map_or(Finding::Nothing, Finding::AtLeastDraw);
        // A depth limit asks for a search of that depth, and nothing more.
        if limits.depth.is_none() && self.solver.prepare_for(position) != Reach::Beyond {
            let ranking_limits = Limits { nodes: Some(RANKING_NODES), ..limits.share(RANKING_SHARE) };
            let ranking = selective.search(1, &ranking_limits, progress);
            nodes = ranking.result.nodes;
            let solver_limits = limits.share(solving_share(position, limits));
            match proof::choose(&mut self.solver, position, ranking.moves, &solver_limits, &mut nodes) {
                Finding::Nothing => {}
                found => finding = found,
            }
        }
        if let Finding::Proved { best, score } = finding {
            let depth = position.plies_left();
            return SearchResult { proved: true, depth, nodes, ..SearchResult::unsearched(best, score) };
        }
        let mut result = selective.search(self.threads, &limits.less(nodes), progress).result;
        result.nodes += nodes;
        if let Finding::AtLeastDraw(mv) = finding
            && result.score < CLEAR_LEAD
        {
            result.best = mv;
        }
        result
    }
}

/// The answer where there is nothing to choose.
fn without_search<G: Grid>(position: &Position<G>, safe_moves: usize) -> Option<SearchResult> {
    let nobody_can_lose = position.size.k > position.size.n;
    if safe_moves > 1 && !nobody_can_lose {
        return None;
    }
    let guess = SearchResult::first_guess(position, &Heuristic);
    if safe_moves == 0 {
        return Some(SearchResult { proved: true, depth: 1, score: Score::of(Outcome::Loss, 1), ..guess });
    }
    Some(SearchResult { proved: nobody_can_lose, ..guess })
}

fn available_nodes(limits: &Limits) -> f64 {
    match (limits.time_left(), limits.nodes) {
        (Some(time), _) => time.as_secs_f64() * NODES_PER_SECOND,
        (None, Some(nodes)) => nodes as f64,
        (None, None) => f64::INFINITY,
    }
}

/// The solver gets most of the time where it is likely to finish.
fn solving_share<G: Grid>(position: &Position<G>, limits: &Limits) -> f64 {
    let mut needed = 1.0;
    for mv in position.safe_moves() {
        let is_shared = position.is_safe(mv.0.into(), position.side_to_move().other());
        needed *= if is_shared { GROWTH_PER_SHARED_SQUARE } else { GROWTH_PER_PRIVATE_SQUARE };
    }
    let available = available_nodes(limits);
    if needed <= available {
        LIKELY_SHARE
    } else if needed <= HOPELESS_FACTOR * available {
        UNLIKELY_SHARE
    } else {
        HOPELESS_SHARE
    }
}
