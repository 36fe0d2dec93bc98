//! Choosing a move by proof.
//!
//! Where no win can be had, it takes the move that keeps the result and sets the most *traps*: safe
//! replies that throw the opponent's result away.

use search::{Game, Limits, Move, Outcome, Score, Side, Stopped};

use crate::{Grid, Position, Solver};

/// The nodes for finding the best trap, so that a proved move still comes at once.
const TRAP_NODES: u64 = 300_000;
/// With more safe moves than this, even listing their replies would take too long.
const MOST_TRAPPING_MOVES: usize = 64;
/// In the hunt for a proved move, each gets this many nodes at first, and so many times more each round.
const FIRST_BUDGET: u64 = 200;
const BUDGET_GROWTH: u64 = 4;

pub(super) enum Finding {
    /// A move that keeps the true result, and the score that it is sure of.
    Proved {
        best: Move,
        score: Score,
    },
    /// A move that cannot lose, where a win is still an open question.
    AtLeastDraw(Move),
    Nothing,
}

/// Proves what it can within the limits. `ranked` is some safe moves, best first. Adds to `nodes`.
pub(super) fn choose<G: Grid>(
    solver: &mut Solver,
    position: &Position<G>,
    mut ranked: Vec<Move>,
    limits: &Limits,
    nodes: &mut u64,
) -> Finding {
    let mut unranked = position.safe_moves();
    unranked.retain(|mv| !ranked.contains(mv));
    ranked.extend(unranked);
    let ranked = &ranked;
    let mut prover = Prover { solver, position, ranked, limits: limits.clone(), nodes };
    prover.prove().unwrap_or(Finding::Nothing)
}

struct Prover<'a, G> {
    solver: &'a mut Solver,
    position: &'a Position<G>,
    ranked: &'a [Move],
    limits: Limits,
    nodes: &'a mut u64,
}

impl<G: Grid> Prover<'_, G> {
    fn prove(&mut self) -> Result<Finding, Stopped> {
        let us = self.position.side_to_move();
        if !self.avoids_loss(self.position, us, &self.limits.clone())? {
            let best = self.move_with_most_traps(self.ranked[0], Outcome::Loss);
            return Ok(Finding::Proved { best, score: self.at_the_latest(Outcome::Loss) });
        }
        let drawing_move = self.find_move(us, true)?;
        Ok(self.prove_win_or_draw(drawing_move).unwrap_or(Finding::AtLeastDraw(drawing_move)))
    }

    fn prove_win_or_draw(&mut self, drawing_move: Move) -> Result<Finding, Stopped> {
        let them = self.position.side_to_move().other();
        if self.avoids_loss(self.position, them, &self.limits.clone())? {
            let best = self.move_with_most_traps(drawing_move, Outcome::Draw);
            return Ok(Finding::Proved { best, score: Score::DRAW });
        }
        let best = self.find_move(them, false)?;
        Ok(Finding::Proved { best, score: self.at_the_latest(Outcome::Win) })
    }

    /// The distance is not proved, so the score names the end of the board.
    fn at_the_latest(&self, outcome: Outcome) -> Score {
        Score::of(outcome, self.position.plies_left())
    }

    fn avoids_loss(&mut self, position: &Position<G>, side: Side, limits: &Limits) -> Result<bool, Stopped> {
        match position.outcome() {
            _ if limits.expired() => Err(Stopped),
            Some(outcome) => Ok(outcome == Outcome::Draw || side == position.side_to_move()),
            None => self.solver.avoids_loss(position, side, limits, self.nodes),
        }
    }

    /// The limits, with at most `budget` more nodes.
    fn limits_with(&self, budget: u64) -> Limits {
        self.limits.capped(self.nodes.saturating_add(budget))
    }

    /// A move after which `side` can avoid losing, or cannot, as `wanted`. The table usually knows
    /// one, so each is tried briefly first.
    fn find_move(&mut self, side: Side, wanted: bool) -> Result<Move, Stopped> {
        let mut budget = FIRST_BUDGET;
        loop {
            for &mv in self.ranked {
                let limits = self.limits_with(budget);
                if self.limits.less(*self.nodes).is_spent() {
                    return Err(Stopped);
                }
                if self.avoids_loss(&self.position.after(mv), side, &limits) == Ok(wanted) {
                    return Ok(mv);
                }
            }
            budget = budget.saturating_mul(BUDGET_GROWTH);
        }
    }

    /// Of `fallback` and as many moves as there is time for, the one with the most traps.
    /// `result` is the position's, a draw or a loss.
    fn move_with_most_traps(&mut self, fallback: Move, result: Outcome) -> Move {
        if self.ranked.len() > MOST_TRAPPING_MOVES {
            return fallback;
        }
        let limits = self.limits_with(TRAP_NODES);
        let mut best = fallback;
        let mut best_share = 0.0;
        for &mv in self.ranked {
            match self.trap_share(mv, result, &limits) {
                Ok(Some(share)) if share > best_share => {
                    best = mv;
                    best_share = share;
                }
                Ok(_) => {}
                Err(Stopped) => break,
            }
        }
        best
    }

    /// The share of traps among the safe replies to a move, or `None` if it throws our result away.
    fn trap_share(&mut self, mv: Move, result: Outcome, limits: &Limits) -> Result<Option<f64>, Stopped> {
        let us = self.position.side_to_move();
        let next = self.position.after(mv);
        let is_drawn = result == Outcome::Draw;
        if is_drawn && !self.avoids_loss(&next, us, limits)? {
            return Ok(None);
        }
        let replies = next.safe_moves();
        let mut traps = 0;
        for &reply in &replies {
            let after_reply = next.after(reply);
            let is_trap = if is_drawn {
                !self.avoids_loss(&after_reply, us.other(), limits)?
            } else {
                self.avoids_loss(&after_reply, us, limits)?
            };
            traps += u32::from(is_trap);
        }
        Ok(Some(f64::from(traps) / replies.len().max(1) as f64))
    }
}
