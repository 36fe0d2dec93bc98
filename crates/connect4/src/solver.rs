//! The exact solver. `solver/range.rs` chooses the questions, and `solver/node.rs` answers them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod kernel;
mod key;
mod node;
mod ordering;
mod prober;
mod range;
mod table;
mod zugzwang;

use search::{Game, Limits, Move, Precision, Resources, Score, Solution, Solver as _, Stopped};

use crate::{Position, Shape, Size, book, layout::Classic};
use node::Node;
use prober::Probe;
use range::Range;
use table::{Narrow, Wide};
pub(crate) use zugzwang::follower_bound;

/// Solves positions of one size of board exactly.
pub struct Solver {
    resources: Resources,
    prober: Option<Box<dyn Probe>>,
}

impl Solver {
    /// A solver that takes memory only as it needs it.
    pub fn new(resources: Resources) -> Self {
        Self { resources, prober: None }
    }

    /// What can be proved within the limits, and a move that is sure to get at least that much,
    /// if the result is known. `favourite` is tried first.
    pub fn best_move<S: Shape>(
        &mut self,
        position: &Position<S>,
        favourite: Move,
        limits: &Limits,
    ) -> (Solution, Option<Move>) {
        let (mut known, mut best) = (Solution::open_after(0), None);
        // The result first, so that a move keeps it even if the distance takes too long.
        for precision in [Precision::Outcome, Precision::Distance] {
            let left = limits.less(known.nodes);
            let solution = known.and(self.solve(position, precision, &left, &mut |_| {}));
            match solution
                .settles(precision)
                .then(|| self.move_reaching(position, solution.at_least, favourite, &left))
                .flatten()
            {
                Some(mv) => (known, best) = (solution, Some(mv)),
                None => return (Solution { nodes: solution.nodes, ..known }, best),
            }
        }
        (known, best)
    }

    /// A move that gets at least `score`. The table usually knows one, so each is tried briefly first.
    fn move_reaching<S: Shape>(
        &mut self,
        position: &Position<S>,
        score: Score,
        favourite: Move,
        limits: &Limits,
    ) -> Option<Move> {
        let wanted =
            score.plies().map_or(0, |plies| score.0.signum() * (position.plies_left() + 1 - plies) as i32);
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| mv != favourite);
        let mut budget = 1000;
        while !limits.expired() && limits.nodes.is_none_or(|most| budget / 4 <= most) {
            let mut is_open = false;
            for &mv in &moves {
                let next = position.after(mv);
                if let Some(outcome) = next.outcome() {
                    return (Score::of(outcome, 0).backed_up() >= score).then_some(mv);
                }
                let (node, range) = (node(&next), Range::at_a_glance(&next));
                let bound = match () {
                    () if range.upper <= -wanted => Ok(range.upper),
                    () if range.lower > -wanted => Ok(range.lower),
                    () => self.prober(position.shape()).probe(
                        node,
                        1 - wanted,
                        &Limits { nodes: Some(budget), ..limits.clone() },
                    ),
                };
                match bound {
                    Ok(bound) if bound <= -wanted => return Some(mv),
                    other => is_open |= other.is_err(),
                }
            }
            budget = is_open.then_some(4 * budget)?;
        }
        None
    }

    fn prober<S: Shape>(&mut self, shape: S) -> &mut dyn Probe {
        let (layout, resources) = (shape.layout(), self.resources);
        &mut **self.prober.get_or_insert_with(|| match layout.size.cols * layout.stride {
            _ if layout.size == Size::CLASSIC => prober::fastest::<_, Narrow>(Classic, resources),
            _ if layout.size == Size::STANDARD => {
                prober::fastest::<_, Wide<u128>>(crate::Standard, resources)
            }
            ..=Narrow::MOST_KEY_BITS => prober::fastest::<_, Narrow>(*layout, resources),
            bits if bits <= 64 => prober::fastest::<_, Wide<u64>>(*layout, resources),
            _ => prober::fastest::<_, Wide<u128>>(*layout, resources),
        })
    }
}

/// The position as the search takes it.
fn node<S: Shape>(position: &Position<S>) -> Node<u128> {
    let (mover, empties) = (position.stones(position.side_to_move()), position.plies_left() as i32);
    Node { mover, occupied: position.occupied(), safe: position.safe_moves(), empties, last: 0 }
}

impl<S: Shape> search::Solver<Position<S>> for Solver {
    fn solve(
        &mut self,
        position: &Position<S>,
        precision: Precision,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solution),
    ) -> Solution {
        if let Some((_, score)) = self.resources.book.then(|| book::look_up(position)).flatten() {
            return Solution::exactly(score);
        }
        let (node, mut range) = (node(position), Range::at_a_glance(position));
        let prober = self.prober(position.shape());
        let start = prober.nodes();
        loop {
            let spent = prober.nodes() - start;
            let solution = range.solution(spent);
            if solution.settles(precision) {
                return solution;
            }
            progress(&solution);
            let target = range.next_target(spent);
            let left = limits.less(spent);
            match prober.probe(node, target, &left) {
                Ok(bound) => range.learn(target, bound),
                Err(Stopped) => return range.solution(prober.nodes() - start),
            }
        }
    }

    fn clear(&mut self) {
        self.prober.iter_mut().for_each(|prober| prober.clear());
    }
}
