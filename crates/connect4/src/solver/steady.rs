//! The search whose counts of nodes never change.
//!
//! An exam keeps the positions that are proved within so many nodes, and stored answers are tied to those
//! positions. So exams use this plain search, and the fast one is free to change. The two share the keys,
//! the rules of zugzwang and the order of moves: `tests/steady.rs` fails if a change to those alters a count.

mod table;

use std::marker::PhantomData;

use search::{Clock, Limits, Stopped, TableGrowth};

use super::{
    Manner,
    key::key,
    node::{FORCED_MOVES_UNSTORED_TO, Node, Played, settles},
    ordering::{self, History},
    prober::{NODE_COST, Probe, growth_within},
    table::Bounds,
};
use crate::{Shape, bits::Word, images::least_image, size::MOST_COLUMNS};
use table::Table;

const SMALL_TABLES: [usize; 2] = [1 << 19, 8 << 20];
const BYTES_PER_NODE: u64 = 6;

pub(super) struct Steady<S, W> {
    shape: S,
    word: PhantomData<W>,
    growth: TableGrowth,
    table: Table,
    history: Box<History>,
    /// Mirror images share a key in positions with more empty cells than this.
    symmetric_from: i32,
    nodes: u64,
    nodes_at_clearing: u64,
}

impl<S: Shape, W: Word> Steady<S, W> {
    pub(super) fn new(shape: S, memory: usize) -> Self {
        let growth = growth_within(memory, &SMALL_TABLES, BYTES_PER_NODE);
        Self {
            shape,
            word: PhantomData,
            table: Table::new(shape.layout(), growth.bytes()),
            growth,
            history: History::new(shape.layout(), Manner::Fastest),
            symmetric_from: 0,
            nodes: 0,
            nodes_at_clearing: 0,
        }
    }

    /// Moves to a larger table if this one is full, and returns how many more nodes it has room for.
    fn make_room(&mut self) -> u64 {
        let nodes_in_table = self.nodes - self.nodes_at_clearing;
        while self.growth.room(nodes_in_table) == 0 {
            self.growth.grow();
            self.table = self.table.copied(self.shape.layout(), self.growth.bytes());
        }
        self.growth.room(nodes_in_table)
    }

    #[inline(always)]
    fn key_after(&self, node: &Node<W>, mv: W) -> u128 {
        let layout = self.shape.layout();
        let key = key(layout, node.opponent(), node.occupied | mv);
        if node.empties > self.symmetric_from { least_image(layout, key).into() } else { key.into() }
    }

    /// The move's promise, and then its index, which tells equals apart.
    #[inline(always)]
    fn rank(&self, node: &Node<W>, mv: W, played: &Played<W>, index: usize) -> (i32, usize) {
        let layout = self.shape.layout();
        let child = ordering::Child {
            ours: node.mover | mv,
            theirs: node.opponent(),
            our_threats: played.threats,
            their_threats: layout.threats(node.opponent()) & !node.occupied,
            replies: played.replies,
            follower_bound: played.follower_bound,
        };
        (child.promise(layout, node.empties).small() + self.history.promise(node, mv), index)
    }

    /// A lower bound of at least `target`, or else an upper bound below it.
    #[inline(never)]
    fn search(&mut self, node: &Node<W>, target: i32, clock: &mut Clock) -> Result<i32, Stopped> {
        numerics::vectorised(
            #[inline(always)]
            || self.search_node(node, target, clock),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, node: &Node<W>, target: i32, clock: &mut Clock) -> Result<i32, Stopped> {
        clock.tick()?;
        let empties = node.empties;
        if empties <= 2 {
            return Ok(0);
        }
        if target <= 3 - empties {
            return Ok(3 - empties);
        }

        let count = node.safe.count().small() as usize;
        let mut moves = [W::default(); MOST_COLUMNS];
        let mut played = [Played::default(); MOST_COLUMNS];
        let mut unplayed = node.safe;
        let mut proved = -1;
        for index in 0..count {
            moves[index] = unplayed.lowest();
            unplayed = unplayed ^ moves[index];
            played[index] = node.play(self.shape.layout(), moves[index], !W::default());
            proved = proved.max(played[index].proved.small() - 1);
        }
        if settles(proved, target, empties) {
            return Ok(proved);
        }
        if count == 1 && empties <= FORCED_MOVES_UNSTORED_TO {
            return Ok(-self.search(&node.after(moves[0], played[0].replies), 1 - target, clock)?);
        }
        let best_possible = (empties - 4).max(0);
        if target > best_possible {
            return Ok(best_possible);
        }
        self.search_moves(node, &moves[..count], &played, target, clock)
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &Node<W>,
        moves: &[W],
        played: &[Played<W>],
        target: i32,
        clock: &mut Clock,
    ) -> Result<i32, Stopped> {
        let mut best = i32::MIN;
        let mut keys = [0; MOST_COLUMNS];
        let mut ranks = [None; MOST_COLUMNS];
        for (index, &mv) in moves.iter().enumerate() {
            keys[index] = self.shape.layout().as_key(self.key_after(node, mv));
            let known = self.table.get(keys[index]);
            if -known.upper() >= target {
                return Ok(-known.upper());
            }
            if -known.lower() < target {
                best = best.max(-known.lower());
            } else {
                ranks[index] = Some(self.rank(node, mv, &played[index], index));
            }
        }

        let mut is_first = true;
        while let Some(&Some((_, index))) = ranks.iter().max() {
            ranks[index] = None;
            let nodes_before = clock.nodes();
            let value = -self.search(&node.after(moves[index], played[index].replies), 1 - target, clock)?;
            self.table.put(keys[index], Bounds::after_move(value, target, clock.nodes() - nodes_before));
            if value >= target {
                if !is_first {
                    self.history.reward(node, moves, index);
                }
                return Ok(value);
            }
            best = best.max(value);
            is_first = false;
        }
        Ok(best)
    }
}

impl<S: Shape, W: Word> Probe for Steady<S, W> {
    fn probe(&mut self, node: Node<u128>, target: i32, limits: &Limits) -> Result<i32, Stopped> {
        let node = node.narrowed();
        self.symmetric_from = node.symmetric_from(self.shape.layout());
        let start = self.nodes;
        loop {
            let left = limits.less(self.nodes - start);
            if left.is_spent() {
                return Err(Stopped);
            }
            let mut clock = Clock::new(&left.capped(self.make_room()), NODE_COST);
            let bound = self.search(&node, target, &mut clock);
            self.nodes += clock.nodes();
            if bound.is_ok() {
                return bound;
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn clear(&mut self) {
        self.growth.restart();
        self.table = Table::new(self.shape.layout(), self.growth.bytes());
        self.nodes_at_clearing = self.nodes;
        self.history.clear();
    }
}
