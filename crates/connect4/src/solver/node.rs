//! The search: whether a position is worth at least a target.
//!
//! A win is worth the number of cells that were empty before the winning move, a loss the negative
//! of that, and a draw 0. So a value belongs to the position and not to the path.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use search::{Clock, Stopped};

use super::{
    kernel::{Kernel, Lanes},
    key,
    ordering::{self, History},
    table::{Bounds, Table},
    zugzwang::follower_bound,
};
use crate::{
    Shape,
    bits::{Bits, Word},
    images::least_image,
};

/// Room for nine moves in whole vectors.
const SLOTS: usize = 12;
/// Threads tell each other of their work only where a subtree is worth it.
const SHARED_FROM_EMPTIES: i32 = 22;
/// How seldom a thread looks whether its work is still needed.
const LOOK_UP_EVERY: u64 = 16;
/// Near the end a forced move is cheaper to play again than to look up.
const FORCED_MOVES_UNSTORED_TO: i32 = 20;

/// A position in which the mover cannot win at once, and has a move that does not lose at once.
#[derive(Clone, Copy)]
pub(crate) struct Node<W> {
    pub(super) mover: W,
    pub(super) occupied: W,
    /// The moves that do not lose at once.
    pub(super) safe: W,
    pub(super) empties: i32,
    /// The bit of the opponent's last move.
    pub(super) last: u32,
}

/// What the threads of one search share besides the table.
pub(super) struct Team {
    /// Tags of the positions that some thread is searching now.
    busy: [AtomicU64; 1024],
    pub(super) is_done: AtomicBool,
}

impl Team {
    pub(super) fn new() -> Self {
        Self { busy: [const { AtomicU64::new(0) }; 1024], is_done: AtomicBool::new(false) }
    }

    #[inline(always)]
    fn slot(&self, tag: u64) -> &AtomicU64 {
        &self.busy[(tag >> 54) as usize]
    }

    #[inline(always)]
    fn is_busy(&self, tag: u64) -> bool {
        self.slot(tag).load(Relaxed) == tag
    }
}

/// One thread of the search.
pub(crate) struct Worker<'a, S, T: Table, K> {
    /// In a team: the positions above this one, each with the target that it is asked for.
    pub(super) path: Vec<(T::Address, i32)>,
    /// The length of `path` at a position that another thread has settled, with its value.
    pub(super) settled: Option<(usize, i32)>,
    pub(super) shape: S,
    pub(super) table: &'a T,
    pub(super) team: Option<&'a Team>,
    pub(super) clock: Clock,
    /// Mirror images share a key in positions with at least this many empty cells.
    pub(super) symmetric_from: i32,
    pub(super) history: &'a mut History,
    pub(super) _kernel: K,
}

/// The positions after a node's safe moves.
#[derive(Default)]
struct Children<W, A> {
    count: usize,
    moves: [W; SLOTS],
    threats: [W; SLOTS],
    replies: [W; SLOTS],
    follower_bounds: [W; SLOTS],
    addresses: [A; SLOTS],
}

impl<W: Word> Node<W> {
    #[inline(always)]
    fn after(&self, mv: W, replies: W) -> Self {
        Self {
            mover: self.mover ^ self.occupied,
            occupied: self.occupied | mv,
            safe: replies,
            empties: self.empties - 1,
            last: mv.first_bit(),
        }
    }
}

impl<S: Shape, T: Table, K: Kernel<T>> Worker<'_, S, T, K> {
    /// A lower bound of at least `target`, or else an upper bound below it.
    #[inline(always)]
    pub(super) fn search(&mut self, node: &Node<T::Word>, target: i32) -> Result<i32, Stopped> {
        self.clock.tick()?;
        let empties = node.empties;
        if empties <= 2 {
            return Ok(0);
        }
        // The opponent cannot win with its next move.
        if target <= 3 - empties {
            return Ok(3 - empties);
        }
        if node.safe == node.safe.lowest() && empties <= FORCED_MOVES_UNSTORED_TO {
            let (_, replies, _, proved) = self.play::<T::Word>(node, node.safe);
            return match proved.small() - 1 {
                value if value >= target.max(0) || value == empties - 2 => Ok(value),
                _ => Ok(-K::search(self, &node.after(node.safe, replies), 1 - target)?),
            };
        }

        // Look at every child before searching any: one may settle the matter at once.
        let mut children =
            Children { count: (node.safe.count().small() as usize).min(SLOTS), ..Children::default() };
        match self.expand(node, &mut children) - 1 {
            value if value >= target.max(0) || value == empties - 2 => return Ok(value),
            _ if target > (empties - 4).max(0) => return Ok((empties - 4).max(0)),
            _ => {}
        }
        // The table's entries arrive from memory while the moves are ranked.
        let mut ranks = self.rank(node, &children);

        // Enhanced transposition cut-offs: a child's entry may prove the target, or rule the child out.
        let mut best = i32::MIN;
        for (rank, &address) in ranks.iter_mut().zip(&children.addresses[..children.count]) {
            let known = self.table.get(address);
            if -known.upper() >= target {
                return Ok(-known.upper());
            }
            let is_refuted = -known.lower() < target;
            best = best.max(if is_refuted { -known.lower() } else { i32::MIN });
            *rank = if is_refuted { 0 } else { *rank };
        }

        let mut is_first = true;
        while let rank @ 1.. = ranks.iter().fold(0, |a, &b| a.max(b)) {
            let index = (rank % 16) as usize % SLOTS;
            ranks[index] = 0;
            let value = match self.team.filter(|_| empties >= SHARED_FROM_EMPTIES) {
                None => self.search_child(node, &children, index, target)?,
                // Once the first move has failed, one that another thread is searching goes to the back.
                Some(team) if !is_first && rank >= 32 && team.is_busy(T::tag(children.addresses[index])) => {
                    ranks[index] = 16 + index as i32;
                    continue;
                }
                Some(team) => self.search_child_in_team(team, node, &children, index, target)?,
            };
            if value >= target {
                if !is_first {
                    self.history.reward(node, &children.moves[..children.count], index);
                }
                return Ok(value);
            }
            (best, is_first) = (best.max(value), false);
        }
        Ok(best)
    }

    /// After each of `moves`: the mover's threats, the safe replies, what following proves, and
    /// 1 + the value that the move is sure of without a search, or 0.
    #[inline(always)]
    fn play<L: Lanes<T::Word>>(&self, node: &Node<T::Word>, moves: L) -> (L, L, L, L) {
        let (layout, ours, theirs) =
            (self.shape.layout(), L::all(node.mover) | moves, L::all(node.mover ^ node.occupied));
        let threats = layout.threats(ours) & !(ours | theirs);
        let replies = layout.safe_moves(ours | theirs, threats);
        let by_following = follower_bound(layout, [theirs, ours], threats, node.empties % 2 == 1);
        let at_once = replies.if_empty() & L::of(node.empties as u128 - 1);
        (threats, replies, by_following, by_following.larger(at_once) & !moves.if_empty())
    }

    /// Plays all the moves, as many at a time as a register holds, and starts to fetch their entries.
    /// Returns the most that [`Worker::play`] proves.
    #[inline(always)]
    fn expand(&self, node: &Node<T::Word>, children: &mut Children<T::Word, T::Address>) -> i32 {
        let (layout, mut keys) = (self.shape.layout(), [T::Word::default(); SLOTS]);
        let (mut left, mut first, mut best) = (node.safe, 0, K::Lanes::of(0));
        while first < children.count && first + K::Lanes::WIDTH <= SLOTS {
            let moves = K::Lanes::gather(|| {
                let lowest = left.lowest();
                left = left ^ lowest;
                lowest
            });
            key::key(layout, K::Lanes::all(node.mover ^ node.occupied), K::Lanes::all(node.occupied) | moves)
                .scatter(&mut keys[first..]);
            for index in first..first + K::Lanes::WIDTH {
                let key = keys[index.min(children.count - 1) % SLOTS];
                children.addresses[index] = self.table.address(if node.empties > self.symmetric_from {
                    least_image(layout, key)
                } else {
                    key
                });
            }
            let (threats, replies, by_following, proved) = self.play(node, moves);
            moves.scatter(&mut children.moves[first..]);
            threats.scatter(&mut children.threats[first..]);
            replies.scatter(&mut children.replies[first..]);
            by_following.scatter(&mut children.follower_bounds[first..]);
            (best, first) = (best.larger(proved), first + K::Lanes::WIDTH);
        }
        best.largest()
    }

    /// Each child's promise times 16, plus its index.
    #[inline(always)]
    fn rank(&self, node: &Node<T::Word>, children: &Children<T::Word, T::Address>) -> [i32; SLOTS] {
        let (layout, theirs, mut promises) =
            (self.shape.layout(), node.mover ^ node.occupied, [T::Word::default(); SLOTS]);
        let their_threats = K::Lanes::all(layout.threats(theirs) & !node.occupied);
        let mut first = 0;
        while first < children.count && first + K::Lanes::WIDTH <= SLOTS {
            let load = |words: &[T::Word; SLOTS]| K::Lanes::load(&words[first..]);
            let (stones, threats) = (
                [K::Lanes::all(node.mover) | load(&children.moves), K::Lanes::all(theirs)],
                [load(&children.threats), their_threats],
            );
            ordering::promise(
                layout,
                node.empties,
                stones,
                threats,
                load(&children.replies),
                load(&children.follower_bounds),
            )
            .scatter(&mut promises[first..]);
            first += K::Lanes::WIDTH;
        }
        let mut ranks = [0; SLOTS];
        for index in 0..children.count {
            ranks[index] =
                (promises[index].small() + self.history.promise(layout, node, children.moves[index])) * 16
                    + index as i32;
        }
        ranks
    }

    /// A bound on the value of the move with this index, which is also stored.
    #[inline(always)]
    fn search_child(
        &mut self,
        node: &Node<T::Word>,
        children: &Children<T::Word, T::Address>,
        index: usize,
        target: i32,
    ) -> Result<i32, Stopped> {
        let before = self.clock.nodes();
        let value = K::search(self, &node.after(children.moves[index], children.replies[index]), 1 - target)?;
        let (lower, upper) = if -value < target { (value, 127) } else { (-128, value) };
        self.table.put(children.addresses[index], Bounds::new(lower, upper, self.clock.nodes() - before));
        Ok(-value)
    }

    /// The same, unless another thread has meanwhile settled this move or proved the target by another.
    #[inline(always)]
    fn search_child_in_team(
        &mut self,
        team: &Team,
        node: &Node<T::Word>,
        children: &Children<T::Word, T::Address>,
        index: usize,
        target: i32,
    ) -> Result<i32, Stopped> {
        // Work under a position that another thread has settled is dropped.
        if self.clock.nodes().is_multiple_of(LOOK_UP_EVERY) {
            self.settled = self.path.iter().enumerate().find_map(|(length, &(address, target))| {
                Some((length, self.table.get(address).answer(target)?))
            });
        }
        if self.settled.is_some() || team.is_done.load(Relaxed) {
            return Err(Stopped);
        }
        for (other, &address) in children.addresses[..children.count].iter().enumerate() {
            match self.table.get(address) {
                known if -known.upper() >= target => return Ok(-known.upper()),
                known if -known.lower() < target && other == index => return Ok(-known.lower()),
                _ => {}
            }
        }
        let tag = T::tag(children.addresses[index]);
        team.slot(tag).store(tag, Relaxed);
        self.path.push((children.addresses[index], 1 - target));
        let value = self.search_child(node, children, index, target);
        self.path.pop();
        team.slot(tag).store(0, Relaxed);
        self.settled.take_if(|(length, _)| *length == self.path.len()).map_or(value, |(_, value)| Ok(-value))
    }
}
