use std::sync::Arc;

use connect4::{
    Lookahead, Position, Standard,
    network::{self, Network, POINTS},
};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use search::{Engine, Game, Limits, Outcome, Resources, Side};

use super::learner::sigmoid;

/// How much of a target comes from later in the game rather than from the position's own search.
const LAMBDA: f32 = 0.8;
/// The chance of a random move, which shows the network positions that good play avoids.
const EXPLORATION: f64 = 0.03;

/// A position, and the share of the points that its mover can expect.
pub(super) struct Sample {
    /// Each feature, with its column in the top three bits.
    pub(super) features: Box<[u16]>,
    pub(super) mover: Side,
    pub(super) target: f32,
}

/// The quiet positions of one game, with targets by TD(λ) over the searches' scores.
pub(super) fn game(network: Option<Arc<Network>>, nodes: u64, seed: u64) -> Vec<Sample> {
    let (mut rng, mut position) = (Pcg64Mcg::seed_from_u64(seed), Position::start(Standard));
    let (mut engine, opening) = (Lookahead::new(Resources::default(), network), rng.random_range(2..10));
    let mut steps = Vec::new();
    while position.outcome().is_none() {
        let report = engine.choose(&position, &Limits::nodes(nodes), &mut |_| {});
        let is_safe = |position: &Position<Standard>, mv| {
            let next = position.after(mv);
            next.legal_moves().into_iter().all(|reply| next.after(reply).outcome() != Some(Outcome::Loss))
        };
        let safe: Vec<_> = position.legal_moves().into_iter().filter(|&mv| is_safe(&position, mv)).collect();
        let explores = steps.len() < opening || rng.random_bool(EXPLORATION);
        let mv = safe.choose(&mut rng).copied().filter(|_| explores).unwrap_or(report.best);
        let is_quiet = safe.len() > 1 && report.score.plies().is_none_or(|plies| plies > 1);
        steps.push((
            is_quiet.then(|| position.clone()),
            sigmoid(report.score.0 as f32 / POINTS),
            mv == report.best,
        ));
        // The rest of a game that is plainly over teaches nothing.
        if report.score.plies().is_some_and(|plies| plies < 6) && mv == report.best {
            break;
        }
        position.play(mv);
    }
    let (mut samples, mut later) = (Vec::new(), None);
    for (position, score, followed_search) in steps.into_iter().rev() {
        let target = later
            .filter(|_| followed_search)
            .map_or(score, |later: f32| score + LAMBDA * (1.0 - later - score));
        later = Some(target);
        samples.extend(position.map(|position| {
            let columns = network::features(&position).into_iter().zip(0..);
            let features = columns
                .flat_map(|(features, column): (_, u16)| {
                    features.into_iter().map(move |feature| column << 13 | feature)
                })
                .collect();
            Sample { features, mover: position.side_to_move(), target }
        }));
    }
    samples
}
