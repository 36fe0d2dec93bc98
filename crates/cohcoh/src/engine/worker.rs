//! One thread's search: principal variation search over only the few most promising squares.
//!
//! The evaluation favours one side or the other with the turn, so every reduction is by two plies.

use search::{Clock, Move, Side, Stopped};

use super::table::{Entry, INFINITY, Table};
use crate::{grid::zobrist_key, learned::PatternMap};

/// The cost of having no safe square. No score comes to half of it.
pub(crate) const STUCK: i32 = INFINITY / 2;
const GREATEST_SCORE: i32 = STUCK / 2 - 1;

/// The moves tried with one ply to go, with two, and with more.
const WIDTHS: [usize; 3] = [3, 6, 10];
/// A move is searched two plies less after the first of these numbers of others, and four after the second.
pub(super) const REDUCED_AFTER: [usize; 2] = [2, 6];

pub(crate) struct Worker<'a> {
    pub(crate) map: PatternMap<'a>,
    table: &'a Table,
    pub(super) clock: Clock,
    /// Names the position in the table.
    key: u64,
    empty_squares: u32,
    /// Whether a line has been left short of the end of the game.
    pub(super) met_horizon: bool,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(
        map: PatternMap<'a>,
        key: u64,
        empty_squares: u32,
        table: &'a Table,
        clock: Clock,
    ) -> Self {
        Self { map, table, clock, key, empty_squares, met_horizon: false }
    }

    /// Makes a move for good.
    pub(crate) fn advance(&mut self, mv: Move) {
        self.key ^= move_key(mv, self.map.mover());
        self.empty_squares -= 1;
        self.map.play(mv);
    }

    /// The value of a move for the side that makes it, with `depth` plies in all.
    pub(crate) fn move_value(&mut self, mv: Move, depth: u32, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        self.after(mv, |worker| Ok(-worker.alpha_beta(depth - 1, -beta, -alpha)?))
    }

    /// The same for a move that is expected to be no better than `alpha`, after `tried` others.
    pub(crate) fn late_move_value(
        &mut self,
        mv: Move,
        tried: usize,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let lateness = REDUCED_AFTER.iter().filter(|&&others| tried >= others).count() as u32;
        let reduction = 2 * lateness.min((depth - 1) / 2);
        self.after(mv, |worker| {
            let mut value = -worker.alpha_beta(depth - 1 - reduction, -alpha - 1, -alpha)?;
            if value > alpha && reduction > 0 {
                value = -worker.alpha_beta(depth - 1, -alpha - 1, -alpha)?;
            }
            if value > alpha && value < beta && depth > 1 {
                value = -worker.alpha_beta(depth - 1, -beta, -alpha)?;
            }
            Ok(value)
        })
    }

    #[inline]
    fn after(
        &mut self,
        mv: Move,
        search: impl FnOnce(&mut Self) -> Result<i32, Stopped>,
    ) -> Result<i32, Stopped> {
        self.clock.tick()?;
        let move_key = move_key(mv, self.map.mover());
        self.key ^= move_key;
        self.empty_squares -= 1;
        let undo = self.map.play(mv);
        let value = search(self);
        self.map.undo(undo);
        self.empty_squares += 1;
        self.key ^= move_key;
        value
    }

    fn alpha_beta(&mut self, depth: u32, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        let score = self.map.score().clamp(-GREATEST_SCORE, GREATEST_SCORE);
        if self.map.safe_squares(self.map.mover()) == 0 {
            return Ok(if self.empty_squares == 0 { 0 } else { score - STUCK });
        }
        if depth == 0 {
            self.met_horizon = true;
            return Ok(score);
        }
        let entry = if depth > 1 { self.table.get(self.key) } else { None };
        if let Some(entry) =
            entry.filter(|entry| entry.depth >= depth && (entry.depth - depth).is_multiple_of(2))
            && ((entry.is_at_least && entry.value >= beta) || (entry.is_at_most && entry.value <= alpha))
        {
            self.met_horizon |= depth < self.empty_squares;
            return Ok(entry.value);
        }
        let remembered = entry.map(|entry| entry.best).filter(|&mv| self.map.mover_can_take(mv));
        let (best, value) = self.best_move(remembered, depth, alpha, beta)?;
        if depth > 1 {
            let entry = Entry { value, best, depth, is_at_least: value > alpha, is_at_most: value < beta };
            self.table.put(self.key, entry);
        }
        Ok(value)
    }

    /// Tries the `remembered` move, and then those of the highest priority.
    #[inline]
    fn best_move(
        &mut self,
        remembered: Option<Move>,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<(Move, i32), Stopped> {
        let width = WIDTHS[(depth as usize).min(WIDTHS.len()) - 1];
        let mut last_ranked = if remembered.is_some() { None } else { self.map.next_move(None) };
        let mut best = remembered.or(last_ranked).unwrap_or_default();
        let mut best_value = self.move_value(best, depth, alpha, beta)?;
        let mut tried = 1;
        while tried < width && best_value < beta {
            last_ranked = self.map.next_move(last_ranked);
            let Some(mv) = last_ranked else { break };
            if Some(mv) == remembered {
                continue;
            }
            let value = self.late_move_value(mv, tried, depth, alpha.max(best_value), beta)?;
            if value > best_value {
                best = mv;
                best_value = value;
            }
            tried += 1;
        }
        Ok((best, best_value))
    }
}

#[inline]
fn move_key(mv: Move, side: Side) -> u64 {
    (zobrist_key(mv.0.into(), side) >> u64::BITS) as u64
}
