//! The searches under one numbering, and the table that they fill.

use std::thread;

use search::{Clock, Game, Limits, Resources, Side, Stopped, TableGrowth};

use super::{
    busy::Busy,
    cells::Cells,
    numbering::Numbering,
    reduced::{MOVER, OPPONENT},
    survival::{Setting, Survival},
    table::{LAST_GENERATION, LEAST_BYTES, Table},
};
use crate::{Grid, Position};

/// The table's sizes before the largest. Short work is done sooner in a table that fits the cache.
const SMALL_TABLES: [usize; 2] = [1 << 20, 16 << 20];
/// A table counts as full after a node for each so many bytes. Most nodes are never stored.
const BYTES_PER_NODE: u64 = 8;
/// One thread searches so many nodes alone, since an easy question is answered before others could start.
const LONE_NODES: u64 = 5_000;

/// Searches positions whose cells fit in so many words.
#[derive(Debug)]
pub(super) struct Searcher<const WORDS: usize> {
    resources: Resources,
    growth: TableGrowth,
    /// Made when a search first needs it.
    table: Option<Table<WORDS>>,
    nodes_in_table: u64,
    numbering: Option<Numbering<WORDS>>,
    /// Counts numberings from 1. A table entry is valid only under the one that stored it.
    generation: u64,
}

impl<const WORDS: usize> Searcher<WORDS> {
    pub(super) fn new(resources: Resources) -> Self {
        let memory = resources.memory.max(LEAST_BYTES);
        let small_sizes: Vec<usize> = SMALL_TABLES.into_iter().filter(|&bytes| bytes < memory).collect();
        Self {
            resources,
            growth: TableGrowth::new(&small_sizes, memory, BYTES_PER_NODE),
            table: None,
            nodes_in_table: 0,
            numbering: None,
            generation: 0,
        }
    }

    pub(super) fn covers<G: Grid>(&self, position: &Position<G>) -> bool {
        self.numbering.as_ref().is_some_and(|numbering| numbering.covers(position))
    }

    /// Tells whether there is a numbering.
    pub(super) fn renumber(&mut self, numbering: Option<Numbering<WORDS>>) -> bool {
        self.numbering = numbering;
        if self.generation == LAST_GENERATION {
            self.generation = 0;
            self.forget_table();
        }
        self.generation += 1;
        self.numbering.is_some()
    }

    pub(super) fn forget_table(&mut self) {
        self.table = None;
        self.nodes_in_table = 0;
        self.growth.restart();
    }

    /// Gives up a full table for a larger one. Returns how many more nodes there is room for.
    fn make_room(&mut self, limits: &Limits) -> u64 {
        if self.growth.room(self.nodes_in_table) == 0 {
            self.growth.grow();
            self.nodes_in_table = 0;
            // Copying cannot be stopped, so a search against the clock starts afresh.
            let is_kept =
                !self.resources.is_steady && limits.time_left().is_none_or(|left| left.as_secs() > 0);
            self.table = self.table.take().filter(|_| is_kept).map(|smaller| {
                let larger = Table::new(self.growth.bytes());
                larger.inherit(&smaller);
                larger
            });
        }
        self.growth.room(self.nodes_in_table)
    }

    /// Whether `side` can make `need` more safe moves, unless the other runs out first. Adds to `nodes`.
    pub(super) fn survives<G: Grid>(
        &mut self,
        position: &Position<G>,
        side: Side,
        need: i32,
        limits: &Limits,
        nodes: &mut u64,
    ) -> Result<bool, Stopped> {
        // Threads would make a count of nodes give different answers from run to run.
        let may_share = self.resources.threads > 1 && limits.nodes.is_none() && !self.resources.is_steady;
        let nodes_before = *nodes;
        // A search that fills its table starts again in a larger one.
        loop {
            let allowed = limits.nodes.unwrap_or(u64::MAX).saturating_sub(*nodes);
            if allowed == 0 || limits.expired() {
                return Err(Stopped);
            }
            let mut allowed = allowed.min(self.make_room(limits));
            let mut threads = 1;
            if may_share && *nodes == nodes_before {
                allowed = allowed.min(LONE_NODES);
            } else if may_share {
                threads = self.resources.threads;
            }
            let attempt = Limits { nodes: Some(allowed.div_ceil(threads as u64)), ..limits.clone() };
            let (answer, spent) = self.attempt(position, side, need, &attempt, threads);
            *nodes += spent;
            self.nodes_in_table += spent;
            if answer.is_ok() || self.numbering.is_none() {
                return answer;
            }
        }
    }

    /// One search, by so many threads. Returns its nodes too.
    fn attempt<G: Grid>(
        &mut self,
        position: &Position<G>,
        asked: Side,
        need: i32,
        limits: &Limits,
        threads: usize,
    ) -> (Result<bool, Stopped>, u64) {
        let Some(numbering) = &self.numbering else { return (Err(Stopped), 0) };
        let table = self.table.get_or_insert_with(|| Table::new(self.growth.bytes()));
        table.is_shared = threads > 1;
        let busy = table.is_shared.then(Busy::new);
        let Resources { is_steady, .. } = self.resources;
        let setting =
            Setting { numbering, table, generation: self.generation, is_steady, busy: busy.as_ref() };
        let side = if asked == position.side_to_move() { MOVER } else { OPPONENT };
        let search = |limits: &Limits| {
            let mut stack = Vec::new();
            let root = numbering.reduce(position, &mut stack);
            let mut survival =
                Survival::new(setting, stack, Clock::new(limits, WORDS * Cells::<WORDS>::MOST));
            (survival.survives(&root, side, need), survival.clock.nodes())
        };
        if threads == 1 {
            return search(limits);
        }
        // The first thread to finish stops the others.
        let limits = Limits { control: limits.control.child(), ..limits.clone() };
        let race = || {
            let result = search(&limits);
            limits.control.stop();
            result
        };
        thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(race)).collect();
            let (mut answer, mut nodes) = race();
            for helper in helpers {
                let (its_answer, its_nodes) = helper.join().unwrap_or_else(search::rethrow);
                answer = answer.or(its_answer);
                nodes += its_nodes;
            }
            (answer, nodes)
        })
    }
}
