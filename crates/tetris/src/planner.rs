//! The best player: it minimises the risk of topping out, and looks deeper as that risk grows.

use crate::{
    Belief, View,
    board::Board,
    outlook::{Expectation, LOST, Outlook},
    piece::SHAPES,
    reach::{Routes, Spots},
    rules::Falling,
};

/// One round of looking further: the placements that stay in, how far behind the best they may be,
/// and the risk below which the round is not worth its time.
struct Round {
    keep: usize,
    margin: f32,
    danger: f32,
}

const ROUNDS: [Round; 4] = [
    Round { keep: 10, margin: 3.0, danger: f32::MIN },
    Round { keep: 5, margin: 1.2, danger: -14.0 },
    Round { keep: 3, margin: 0.6, danger: -10.0 },
    Round { keep: 2, margin: 0.3, danger: -6.0 },
];
/// Stacks that may be judged for each piece, on average. Counting them, not time, makes games repeat.
const ALLOWANCE: i64 = 5000;
const MOST_SAVED: i64 = 200 * ALLOWANCE;

#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    pub(crate) belief: Option<Belief>,
    /// Stands in for the belief, to measure what that is worth.
    pub(crate) assumed: Option<[f32; SHAPES]>,
    /// What is left of the allowance of earlier pieces.
    saved: i64,
}

fn after(board: &Board, rest: Falling) -> Board {
    let mut board = *board;
    rest.lock(&mut board);
    board
}

impl Planner {
    /// Counts the piece that this view is the first to show, and says what to expect of the rest.
    fn learn(&mut self, view: &View) -> Expectation {
        let View { rules, board, falling, next, .. } = view;
        self.belief.take_if(|belief| belief.shapes() != rules.shapes());
        let belief = self.belief.get_or_insert_with(|| {
            let mut belief = Belief::new(*rules);
            next.inspect(|_| {
                belief.observe(falling.piece.shape(), || crate::adversary::harm(board, None, *rules, 0))
            });
            belief
        });
        let newest = next.unwrap_or(falling.piece).shape();
        belief.observe(newest, || crate::adversary::harm(board, next.map(|_| *falling), *rules, 0));
        match self.assumed {
            Some(shares) => Expectation::Chances(shares),
            None if belief.suspects_adversary() => Expectation::Worst,
            None => Expectation::Chances(belief.shares()),
        }
    }

    pub(crate) fn choose(&mut self, view: &View) -> Falling {
        let (expectation, &View { rules, ref board, falling, next, .. }) = (self.learn(view), view);
        let rests: Vec<Falling> = if rules.animated {
            Routes::from(falling, board, true).rests().collect()
        } else {
            Spots::around(falling, board, rules)
                .pieces(falling.piece.shape(), rules)
                .map(|at| at.dropped(board))
                .collect()
        };
        let mut outlook = Outlook::new(expectation.network(rules), rules, expectation, board);
        let mut ranked: Vec<(f32, Falling)> = outlook.glance(board, &rests).into_iter().zip(rests).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));

        self.saved = MOST_SAVED.min(self.saved + ALLOWANCE);
        for (round, depth) in ROUNDS.iter().zip(0..) {
            let best = ranked[0].0;
            let close =
                ranked.partition_point(|&(risk, _)| risk < LOST.min(best + round.margin)).min(round.keep);
            if close < 2 || best < round.danger || (depth > 0 && self.saved < outlook.nodes as i64) {
                break;
            }
            ranked.truncate(close);
            for (risk, rest) in &mut ranked {
                *risk = match next {
                    Some(piece) => outlook.known_piece(&after(board, *rest), piece, depth),
                    None => outlook.unknown_piece(&after(board, *rest), depth),
                };
            }
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        self.saved -= outlook.nodes as i64;
        ranked[0].1
    }
}
