//! Choosing a move by proof.

use search::{Game, Limits, Move, Outcome, Score, Side, Stopped};

use crate::{Grid, Position, Solver};

/// The nodes for finding the best trap, so that a proved move still comes at once.
const TRAP_NODES: u64 = 300_000;

pub(super) enum Finding {
    /// A move that keeps the true result, and the score that it is sure of.
    Move(Move, Score),
    /// A move that cannot lose, where a win is still an open question.
    Holding(Move),
    Nothing,
}

struct Prover<'a> {
    solver: &'a mut Solver,
    limits: Limits,
    nodes: &'a mut u64,
}

impl Prover<'_> {
    fn holds<G: Grid>(&mut self, position: &Position<G>, side: Side) -> Result<bool, Stopped> {
        match position.outcome() {
            Some(outcome) => Ok(outcome == Outcome::Draw || side == position.side_to_move()),
            None => self.solver.holds(position, side, &self.limits, self.nodes),
        }
    }

    /// A move after which whether `side` holds is as `wanted`. The table usually knows one, so
    /// each is tried briefly first.
    fn find<G: Grid>(
        &mut self,
        position: &Position<G>,
        moves: &[Move],
        side: Side,
        wanted: bool,
    ) -> Result<Move, Stopped> {
        let (limits, mut budget) = (self.limits.clone(), 200);
        while !limits.expired() && limits.nodes.is_none_or(|most| *self.nodes < most) {
            for &mv in moves {
                self.limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(*self.nodes + budget));
                let holds = self.holds(&position.after(mv), side);
                self.limits.nodes = limits.nodes;
                if holds == Ok(wanted) {
                    return Ok(mv);
                }
            }
            budget = budget.saturating_mul(4).min(1 << 60);
        }
        Err(Stopped)
    }

    /// The share of the opponent's safe replies that throw its result away, or `None` if the move
    /// throws ours away.
    fn traps<G: Grid>(&mut self, next: &Position<G>, is_drawn: bool) -> Result<Option<f64>, Stopped> {
        let (them, us) = (next.side_to_move(), next.side_to_move().other());
        if is_drawn && !self.holds(next, us)? {
            return Ok(None);
        }
        let (replies, mut mistakes) = (next.safe_moves(), 0_u32);
        for after in replies.iter().map(|&reply| next.after(reply)) {
            mistakes +=
                u32::from(if is_drawn { !self.holds(&after, them)? } else { self.holds(&after, us)? });
        }
        Ok(Some(f64::from(mistakes) / replies.len().max(1) as f64))
    }

    /// Of `fallback` and as many moves as there is time for, the one with the most traps.
    fn trappiest<G: Grid>(
        &mut self,
        position: &Position<G>,
        moves: &[Move],
        fallback: Move,
        is_drawn: bool,
    ) -> Move {
        self.limits.nodes = Some(self.limits.nodes.unwrap_or(u64::MAX).min(*self.nodes + TRAP_NODES));
        let counted =
            moves.iter().map_while(|&mv| Some((mv, self.traps(&position.after(mv), is_drawn).ok()?)));
        counted
            .fold((fallback, 0.0), |best, (mv, share)| {
                share.filter(|&share| share > best.1).map_or(best, |share| (mv, share))
            })
            .0
    }
}

/// Proves what it can within the limits. `ranked` is every safe move, best first. Adds to `nodes`.
pub(super) fn choose<G: Grid>(
    solver: &mut Solver,
    position: &Position<G>,
    ranked: &[Move],
    limits: &Limits,
    nodes: &mut u64,
) -> Finding {
    let (us, mut prover) = (position.side_to_move(), Prover { solver, limits: limits.clone(), nodes });
    let latest = |outcome| Score::of(outcome, position.plies_left());
    let holding = match prover.holds(position, us) {
        Ok(false) => {
            return Finding::Move(
                prover.trappiest(position, ranked, ranked[0], false),
                latest(Outcome::Loss),
            );
        }
        other => other.and_then(|_| prover.find(position, ranked, us, true)),
    };
    let Ok(holding) = holding else { return Finding::Nothing };
    let finding = prover.holds(position, us.other()).and_then(|they_hold| match they_hold {
        true => Ok(Finding::Move(prover.trappiest(position, ranked, holding, true), Score::DRAW)),
        false => {
            prover.find(position, ranked, us.other(), false).map(|mv| Finding::Move(mv, latest(Outcome::Win)))
        }
    });
    finding.unwrap_or(Finding::Holding(holding))
}
