//! One node of the playing search: principal variation search, selective about what it deepens.

use search::{Clock, Side, Stopped};

use super::{
    judge::Judge,
    table::{Entry, Table, hash},
};
use crate::{Layout, Shape, size::MOST_COLUMNS, solver::follower_bound};

/// A win scores this plus the empty cells before the winning move, so it needs no ply count.
pub(super) const WIN: i32 = 25_000;
const LARGEST_ESTIMATE: i32 = 10_000;
/// Within this many plies of the horizon, a score that is ahead by the margin for each ply is trusted.
const FUTILITY_DEPTH: i32 = 4;
const FUTILITY_MARGIN: i32 = 80;
/// What making a threat adds to a move's history, which lies within ±8192.
const NEW_THREAT: i32 = 1200;

/// A position in which the mover cannot win at once. The arrays are the mover's, then the opponent's.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) stones: [u128; 2],
    pub(super) threats: [u128; 2],
    pub(super) empties: i32,
}

impl Node {
    #[inline(always)]
    pub(super) fn occupied(&self) -> u128 {
        self.stones[0] | self.stones[1]
    }

    #[inline(always)]
    pub(super) fn after(&self, layout: &Layout, cell: u128) -> Self {
        let ours = self.stones[0] | cell;
        let threats = layout.threats(ours) & !(ours | self.stones[1]);
        Self {
            stones: [self.stones[1], ours],
            threats: [self.threats[1] & !cell, threats],
            empties: self.empties - 1,
        }
    }

    #[inline(always)]
    pub(super) fn hash(&self, layout: &Layout) -> u64 {
        hash(self.stones[0] | (self.occupied() + layout.bottom))
    }
}

/// One thread of the search.
pub(super) struct Worker<'a, S, J> {
    pub(super) shape: S,
    pub(super) judge: J,
    pub(super) table: &'a Table,
    pub(super) clock: Clock,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub(super) has_avx2: bool,
    /// For each side and cell, how well that move has done lately.
    pub(super) history: [[i32; 128]; 2],
    /// The best column found at the root, and the empty cells that mark the root.
    pub(super) best_column: u32,
    pub(super) root_empties: i32,
}

impl<S: Shape, J: Judge> Worker<'_, S, J> {
    /// Calls the version of [`Worker::node`] that was compiled for this processor.
    #[inline(always)]
    pub(super) fn search(&mut self, node: &Node, depth: i32, window: (i32, i32)) -> Result<i32, Stopped> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[allow(unsafe_code)]
            // SAFETY: the processor has these features.
            return unsafe { self.search_avx2(node, depth, window) };
        }
        self.search_portable(node, depth, window)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn search_avx2(&mut self, node: &Node, depth: i32, window: (i32, i32)) -> Result<i32, Stopped> {
        self.node(node, depth, window)
    }

    #[inline(never)]
    fn search_portable(&mut self, node: &Node, depth: i32, window: (i32, i32)) -> Result<i32, Stopped> {
        self.node(node, depth, window)
    }

    #[inline(always)]
    fn estimate(&mut self, node: &Node) -> i32 {
        let layout = self.shape.layout();
        let mover = Side::after((layout.size.cells() as i32 - node.empties) as usize);
        let by_side =
            |[ours, theirs]: [u128; 2]| if mover == Side::First { [ours, theirs] } else { [theirs, ours] };
        self.judge
            .score(layout, by_side(node.stones), by_side(node.threats), mover)
            .clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }

    #[inline(always)]
    fn node(&mut self, node: &Node, depth: i32, (alpha, beta): (i32, i32)) -> Result<i32, Stopped> {
        self.clock.tick()?;
        let (shape, is_root, is_principal) =
            (self.shape, node.empties == self.root_empties, beta - alpha > 1);
        let layout = shape.layout();
        let safe = layout.safe_moves(node.occupied(), node.threats[1]);
        if node.empties == 0 {
            return Ok(0);
        }
        if safe == 0 {
            return Ok(1 - node.empties - WIN);
        }
        if !is_root {
            // Mate distance pruning.
            if alpha >= WIN + node.empties - 2 {
                return Ok(WIN + node.empties - 2);
            }
            // A forced move costs no depth.
            if safe.is_power_of_two() {
                return Ok(-self.search(&node.after(layout, safe), depth, (-beta, -alpha))?);
            }
        }

        // Transposition table.
        let hash = node.hash(layout);
        let entry = if depth > 0 { self.table.get(hash) } else { None };
        if let Some(Entry { score, is_floor, is_ceiling, .. }) =
            entry.filter(|entry| !is_root && entry.depth >= depth)
            && (is_floor || score <= alpha)
            && (is_ceiling || score >= beta)
        {
            return Ok(score);
        }

        // Zugzwang: the opponent may win or draw just by answering each move.
        if !is_root && depth > 0 {
            match follower_bound(layout, node.stones, node.threats[1], node.empties % 2 == 0) as i32 - 1 {
                empties @ 1.. if -WIN - empties <= alpha => return Ok(-WIN - empties),
                0 if alpha >= 0 => return Ok(0),
                _ => {}
            }
        }

        // The horizon, and reverse futility pruning near it.
        if depth <= 0 {
            return Ok(self.estimate(node));
        }
        if !is_principal && depth <= FUTILITY_DEPTH && beta.abs() < LARGEST_ESTIMATE {
            let estimate = self.estimate(node);
            if estimate - FUTILITY_MARGIN * depth >= beta {
                return Ok(estimate);
            }
        }

        // Move ordering: the table's move, then by history and the threats made.
        let (mut children, mut ranks, mut left, mut count) =
            ([Node::default(); MOST_COLUMNS], [0; MOST_COLUMNS], safe, 0);
        let side = (node.empties & 1) as usize;
        while left != 0 {
            let bit = left.trailing_zeros();
            let child = node.after(layout, left & left.wrapping_neg());
            left &= left - 1;
            if layout.safe_moves(child.occupied(), child.threats[1]) == 0 && child.empties > 0 {
                self.best_column = if is_root { bit / layout.stride } else { self.best_column };
                return Ok(WIN + node.empties - 2);
            }
            if depth > 1 {
                self.table.prefetch(child.hash(layout));
            }
            let promise = match entry {
                Some(entry) if entry.column == bit / layout.stride => 1 << 18,
                _ => {
                    self.history[side][bit as usize]
                        + NEW_THREAT * (child.threats[1] & !node.threats[0]).count_ones() as i32
                }
            };
            (children[count], ranks[count]) =
                (child, (promise + (1 << 18)) << 11 | (bit as i32) << 4 | count as i32);
            count += 1;
        }

        let (mut best, mut best_bit) = (-WIN - 1000, 0);
        for tried in 0..count as i32 {
            let rank = ranks.iter().fold(0, |a, &b| a.max(b));
            let (index, bit, floor) = ((rank & 15) as usize, (rank >> 4 & 127) as usize, alpha.max(best));
            ranks[index] = 0;
            let child = &children[index];
            let mut score = i32::MAX;
            if tried > 0 {
                // Late move reductions: a late move gets a shallow null-window look first.
                let reduction = if depth < 3 {
                    0
                } else {
                    (depth.ilog2() as i32 * (2 * tried + 1).ilog2() as i32 * 9 + 4) / 16
                        - i32::from(is_principal)
                };
                score = -self.search(child, (depth - 1 - reduction.max(0)).max(0), (-floor - 1, -floor))?;
                if score > floor && reduction > 0 {
                    score = -self.search(child, depth - 1, (-floor - 1, -floor))?;
                }
            }
            if tried == 0 || (score > floor && score < beta) {
                score = -self.search(child, depth - 1, (-beta, -floor))?;
            }
            let history = &mut self.history[side][bit];
            *history += ((if score >= beta { 8192 } else { -8192 }) - *history) * depth.min(12) / 128;
            if score > best {
                (best, best_bit) = (score, bit as u32);
                if is_root && (score > alpha || tried == 0) {
                    self.best_column = best_bit / layout.stride;
                }
                if score >= beta {
                    break;
                }
            }
        }
        let column = entry.filter(|_| best <= alpha).map_or(best_bit / layout.stride, |entry| entry.column);
        self.table
            .put(hash, Entry { score: best, depth, column, is_floor: best > alpha, is_ceiling: best < beta });
        Ok(best)
    }
}
