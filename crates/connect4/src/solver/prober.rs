//! Runs one null-window search: on a table that grows with the work, and on every thread once it is hard.

use std::{sync::atomic::Ordering::Relaxed, thread};

use search::{Clock, Limits, Memory, Resources, Stopped};

use super::{
    kernel::{Kernel, Portable},
    node::{Node, Team, Worker},
    ordering::History,
    table::Table,
};
use crate::{Shape, bits::Bits, images::leaves_symmetry};

/// An easy position is solved sooner in a table that fits the cache and needs few new pages.
const SMALL_TABLES: [usize; 2] = [1 << 19, 8 << 20];
/// A table counts as full after a node for each so many bytes. Not every node is stored.
const BYTES_A_NODE: u64 = 6;
/// A search goes on alone for this many nodes, since threads take a while to start.
const NODES_ALONE: u64 = 5_000;

/// Asks whether positions are worth a target.
pub(super) trait Probe: Send {
    /// A lower bound of at least `target`, or else an upper bound below it.
    fn probe(&mut self, node: Node<u128>, target: i32, limits: &Limits) -> Result<i32, Stopped>;
    /// The nodes searched since it was made.
    fn nodes(&self) -> u64;
    fn clear(&mut self);
}

pub(super) struct Prober<S, T, K> {
    shape: S,
    kernel: K,
    threads: usize,
    /// The sizes that the table grows through, and those that have been made.
    sizes: Vec<usize>,
    tables: Vec<T>,
    stage: usize,
    nodes: u64,
    nodes_at_clearing: u64,
    history: Box<History>,
}

/// The fastest prober for this processor.
#[cfg(target_arch = "x86_64")]
pub(super) fn fastest<S: Shape, T: Table<Word: super::avx2::Widest> + 'static>(
    shape: S,
    resources: Resources,
) -> Box<dyn Probe> {
    match super::avx2::Avx2::detect() {
        Some(kernel) => Box::new(Prober::<S, T, _>::new(shape, kernel, resources)),
        None => Box::new(Prober::<S, T, _>::new(shape, Portable, resources)),
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) fn fastest<S: Shape, T: Table + 'static>(shape: S, resources: Resources) -> Box<dyn Probe> {
    Box::new(Prober::<S, T, _>::new(shape, Portable, resources))
}

impl<S: Shape, T: Table, K: Kernel<T>> Prober<S, T, K> {
    pub(super) fn new(shape: S, kernel: K, resources: Resources) -> Self {
        let mut sizes: Vec<usize> =
            SMALL_TABLES.into_iter().filter(|&bytes| 4 * bytes <= resources.memory).collect();
        sizes.push((resources.memory - sizes.iter().sum::<usize>()).max(1 << 18));
        Self {
            shape,
            kernel,
            threads: resources.threads,
            sizes,
            tables: Vec::new(),
            stage: 0,
            nodes: 0,
            nodes_at_clearing: 0,
            history: History::new(),
        }
    }

    fn make_table(&mut self, stage: usize) {
        if self.tables.len() == stage {
            let layout = self.shape.layout();
            self.tables.push(T::new(Memory::up_to(self.sizes[stage]), layout.size.cols * layout.stride));
        }
    }

    /// Moves to a larger table if this one is full, and returns how many more nodes it has room for.
    fn room(&mut self) -> u64 {
        self.make_table(self.stage);
        while self.stage + 1 < self.sizes.len() {
            if let room @ 1.. = (self.sizes[self.stage] as u64 / BYTES_A_NODE)
                .saturating_sub(self.nodes - self.nodes_at_clearing)
            {
                return room;
            }
            self.make_table(self.stage + 1);
            self.tables[self.stage].copy_into(&self.tables[self.stage + 1]);
            self.stage += 1;
        }
        u64::MAX
    }

    /// One try, of at most `budget` nodes.
    fn attempt(
        &mut self,
        node: &Node<T::Word>,
        target: i32,
        limits: &Limits,
        budget: u64,
        threads: usize,
    ) -> Result<i32, Stopped> {
        let (layout, limits) =
            (self.shape.layout(), Limits { nodes: Some(budget.div_ceil(threads as u64)), ..limits.clone() });
        let symmetric_from = if leaves_symmetry(layout, node.mover, node.occupied) {
            layout.size.cells() as i32 / 2
        } else {
            i32::MAX
        };
        let work = |team: Option<&Team>, history: &mut History| {
            let clock = Clock::new(&limits, 8);
            let mut worker = Worker {
                path: Vec::new(),
                settled: None,
                shape: self.shape,
                table: &self.tables[self.stage],
                team,
                clock,
                symmetric_from,
                history,
                _kernel: self.kernel,
            };
            let result = K::search(&mut worker, node, target);
            team.inspect(|team| team.is_done.store(true, Relaxed));
            (result, worker.clock.nodes())
        };
        let (result, nodes) = if threads == 1 {
            work(None, &mut self.history)
        } else {
            let team = Team::new();
            thread::scope(|scope| {
                let helpers: Vec<_> = (1..threads)
                    .map(|_| {
                        let (mut history, team) = (self.history.clone(), &team);
                        scope.spawn(move || work(Some(team), &mut history))
                    })
                    .collect();
                let own = work(Some(&team), &mut self.history);
                let finished =
                    helpers.into_iter().map(|helper| helper.join().unwrap_or_else(search::rethrow));
                finished.fold(own, |own, other| (own.0.or(other.0), own.1 + other.1))
            })
        };
        self.nodes += nodes;
        result
    }
}

impl<S: Shape, T: Table, K: Kernel<T>> Probe for Prober<S, T, K> {
    fn probe(&mut self, node: Node<u128>, target: i32, limits: &Limits) -> Result<i32, Stopped> {
        let node = Node {
            mover: Bits::of(node.mover),
            occupied: Bits::of(node.occupied),
            safe: Bits::of(node.safe),
            empties: node.empties,
            last: node.last,
        };
        let start = self.nodes;
        // Starting again costs little, because the table holds what was finished.
        loop {
            let (spent, is_alone) =
                (self.nodes - start, self.nodes - start < NODES_ALONE && self.threads > 1);
            let allowed = limits.nodes.unwrap_or(u64::MAX).saturating_sub(spent);
            if allowed == 0 || limits.expired() {
                return Err(Stopped);
            }
            let budget = allowed.min(self.room()).min(if is_alone { NODES_ALONE - spent } else { u64::MAX });
            if let Ok(value) =
                self.attempt(&node, target, limits, budget, if is_alone { 1 } else { self.threads })
            {
                return Ok(value);
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn clear(&mut self) {
        self.tables.iter().take(self.stage + 1).rev().for_each(|table| table.memory().clear());
        (self.stage, self.nodes_at_clearing, self.history) = (0, self.nodes, History::new());
    }
}
