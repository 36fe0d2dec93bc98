//! The playing search from the root: iterative deepening, on every thread.

use std::{sync::Arc, thread};

use search::{
    Clock, Control, Engine, Limits, MAX_DEPTH, Memory, Move, Outcome, Resources, Score, SearchResult, Stopped,
};

use super::{
    evaluation::Evaluation,
    node::{Node, WIN},
    ordering::History,
    table::Table,
    tuning::Tuning,
    worker::{Window, Worker},
};
use crate::{
    Heuristic, Layout, Position, Shape, Size, Standard,
    network::{Accumulator, Network},
};

/// The half-width of the window around the last depth's score.
const ASPIRATION: i32 = 30;
/// A shallower search is too unsteady, and too cheap, for a narrow window.
const ASPIRATION_FROM_DEPTH: u32 = 5;
/// A window that the score fell out of is made this many times as wide.
const WIDENING: i32 = 3;
/// A half-width that holds every score.
const FULL_WIDTH: i32 = 4 * WIN;
/// About how many moves or cells a node handles, for the clock.
const NODE_COST: usize = 32;

// About how much of a table a search can fill: on one thread in a second, for each node, and at
// depth 0, from where it doubles with each ply.
const BYTES_PER_SECOND: f64 = 3e7;
const BYTES_PER_NODE: f64 = 16.0;
const BYTES_AT_DEPTH_ZERO: f64 = 64.0;

/// What a search judges positions by.
#[derive(Clone, Debug)]
pub enum Judge {
    /// The network that ships for the board, or else [`Heuristic`].
    Shipped,
    /// [`Heuristic`].
    HandWritten,
    /// This network, on a board that it can read.
    Network(Arc<Network>),
}

impl Judge {
    fn network(&self, size: Size) -> Option<Arc<Network>> {
        match self {
            Self::Shipped => Network::built_in(size),
            Self::HandWritten => None,
            Self::Network(network) => Network::suits(size).then(|| network.clone()),
        }
    }
}

/// The selective search that `best` uses until the solver can finish.
#[derive(Debug)]
pub struct Lookahead {
    resources: Resources,
    judge: Judge,
    tuning: Option<Tuning>,
    table: Option<Table>,
}

impl Lookahead {
    /// A search that takes memory only as it needs it.
    pub fn new(resources: Resources, judge: Judge) -> Self {
        Self { resources, judge, tuning: None, table: None }
    }

    /// Steered by other numbers than those that suit its judge.
    #[must_use]
    pub fn tuned(self, tuning: Tuning) -> Self {
        Self { tuning: Some(tuning), ..self }
    }

    /// A short search is faster with a table that it can fill.
    fn useful_bytes(&self, limits: &Limits) -> usize {
        let mut bytes = f64::MAX;
        if let Some(left) = limits.time_left() {
            bytes = bytes.min(left.as_secs_f64() * BYTES_PER_SECOND * self.resources.threads as f64);
        }
        if let Some(nodes) = limits.nodes {
            bytes = bytes.min(BYTES_PER_NODE * nodes as f64);
        }
        if let Some(depth) = limits.depth {
            bytes = bytes.min(BYTES_AT_DEPTH_ZERO * 2f64.powi(depth as i32));
        }
        (bytes as usize).min(self.resources.memory).max(Memory::SMALLEST)
    }

    /// The last search's table, unless it is much too small or is about another size of board.
    fn fit_table(&mut self, size: Size, limits: &Limits) -> &Table {
        let bytes = self.useful_bytes(limits);
        if self.table.as_ref().is_some_and(|table| table.board() != size || table.bytes() < bytes / 2) {
            self.table = None;
        }
        self.table.get_or_insert_with(|| Table::new(size, bytes))
    }
}

fn ends_soon(best: Move, outcome: Outcome, plies: u32) -> SearchResult {
    SearchResult { proved: true, depth: plies, ..SearchResult::unsearched(best, Score::of(outcome, plies)) }
}

impl<S: Shape> Engine<Position<S>> for Lookahead {
    fn choose(
        &mut self,
        position: &Position<S>,
        limits: &Limits,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        // The guess is a winning move if there is one.
        let guess = SearchResult::first_guess(position, &Heuristic);
        if position.winning_moves() != 0 {
            return ends_soon(guess.best, Outcome::Win, 1);
        }
        if position.safe_moves() == 0 {
            return ends_soon(guess.best, Outcome::Loss, 2);
        }
        let threads = self.resources.threads;
        let network = self.judge.network(position.size());
        let tuning =
            self.tuning.unwrap_or(if network.is_some() { Tuning::LEARNED } else { Tuning::HAND_WRITTEN });
        let table = self.fit_table(position.size(), limits);
        let team = Team { root: Node::of(position), table, threads, limits, tuning };
        match network {
            Some(network) if position.size() == Size::STANDARD => {
                team.search(Standard, Accumulator::new(network), guess, progress)
            }
            Some(network) => team.search(*position.layout(), Accumulator::new(network), guess, progress),
            None => team.search(*position.layout(), Heuristic, guess, progress),
        }
    }
}

struct Team<'a> {
    root: Node,
    table: &'a Table,
    threads: usize,
    tuning: Tuning,
    limits: &'a Limits,
}

impl Team<'_> {
    /// Helpers search the same position, and help by what they leave in the table.
    fn search<S: Shape, E: Evaluation>(
        &self,
        shape: S,
        evaluation: E,
        guess: SearchResult,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let helper_limits = &Limits { control: Control::default(), ..self.limits.clone() };
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            for index in 1..self.threads {
                // Every other helper runs a ply ahead, so that not all do the same work.
                let first_depth = 1 + index as u32 % 2;
                let evaluation = evaluation.clone();
                let guess = guess.clone();
                helpers.push(scope.spawn(move || {
                    self.deepen(shape, evaluation, helper_limits, first_depth, guess, &mut |_| {})
                }));
            }
            let mut deepest = self.deepen(shape, evaluation, self.limits, 1, guess, progress);
            helper_limits.control.stop();
            let mut nodes = deepest.nodes;
            for helper in helpers {
                let result = helper.join().unwrap_or_else(search::rethrow);
                nodes += result.nodes;
                if result.depth > deepest.depth && !deepest.proved {
                    deepest = result;
                }
            }
            SearchResult { nodes, ..deepest }
        })
    }

    /// Searches one ply deeper at a time, and improves on `result` until it is stopped.
    fn deepen<S: Shape, E: Evaluation>(
        &self,
        shape: S,
        evaluation: E,
        limits: &Limits,
        first_depth: u32,
        mut result: SearchResult,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let layout = shape.layout();
        let mut worker = Worker {
            shape,
            evaluation,
            table: self.table,
            clock: Clock::new(limits, NODE_COST),
            has_avx2: numerics::has_avx2(),
            history: History::new(),
            tuning: self.tuning,
            best_column: result.best.0.into(),
            root_empties: self.root.empties,
        };
        let is_forced = limits.depth.is_none() && self.root.safe_moves(layout).is_power_of_two();
        let mut last_score = 0;
        for depth in first_depth..=limits.depth.unwrap_or(MAX_DEPTH) {
            let Ok(score) = self.search_around(&mut worker, depth, last_score) else { break };
            last_score = score;
            result = SearchResult {
                best: Move(worker.best_column as u16),
                continuation: self.expected_line(layout, worker.best_column, depth),
                score: self.root.score_in_plies(score),
                proved: score.abs() > WIN,
                depth,
                nodes: worker.clock.nodes(),
            };
            progress(&result);
            if result.proved || is_forced {
                break;
            }
        }
        // A move that proved better in the unfinished pass is kept.
        let best = Move(worker.best_column as u16);
        if best != result.best {
            result.continuation.clear();
        }
        SearchResult { best, nodes: worker.clock.nodes(), ..result }
    }

    /// Aspiration windows: searches near the `expected` score, and more widely until the score is exact.
    fn search_around<S: Shape, E: Evaluation>(
        &self,
        worker: &mut Worker<S, E>,
        depth: u32,
        mut expected: i32,
    ) -> Result<i32, Stopped> {
        let mut width = if depth >= ASPIRATION_FROM_DEPTH { ASPIRATION } else { FULL_WIDTH };
        loop {
            let window = Window { alpha: expected - width, beta: expected + width };
            let score = worker.search(&self.root, depth as i32, window)?;
            if window.contains(score) {
                return Ok(score);
            }
            expected = score;
            width *= WIDENING;
        }
    }

    /// The moves after the first that are forced or that the table expects.
    fn expected_line(&self, layout: &Layout, first_column: u32, plies: u32) -> Vec<Move> {
        let first_cell = layout.playable(self.root.occupied()) & layout.column(first_column);
        let mut node = self.root.after(layout, first_cell);
        let mut line = Vec::new();
        for _ in 1..plies {
            let Some(cell) = self.expected_cell(layout, &node) else { break };
            line.push(Move((cell.trailing_zeros() / layout.stride) as u16));
            node = node.after(layout, cell);
        }
        line
    }

    fn expected_cell(&self, layout: &Layout, node: &Node) -> Option<u128> {
        let safe = node.safe_moves(layout);
        if safe.is_power_of_two() {
            return Some(safe);
        }
        let entry = self.table.get(node.hash(layout))?;
        let cell = safe & layout.column(entry.column);
        (cell != 0).then_some(cell)
    }
}
