//! Minimax and alpha-beta as players: to a depth, to the end of the game, or against a clock.

use std::ops::RangeInclusive;

use crate::{
    Engine, Evaluator, Game, Limits, MAX_DEPTH, Method, SearchResult, Stopped, cycles, observer::Unobserved,
    walk::Walk,
};

/// A search to the end of a game whose positions repeat has no answer until it is done. So it gets only
/// this share of the limits, and if that is too little, the rest goes to searches of a fixed depth.
const ENDLESS_SHARE: f64 = 0.75;

/// A textbook search with an evaluation function.
#[derive(Debug)]
pub struct Textbook<E> {
    method: Method,
    evaluator: E,
}

impl<E> Textbook<E> {
    /// A player that searches by `method` and judges leaves by `evaluator`.
    pub fn new(method: Method, evaluator: E) -> Self {
        Self { method, evaluator }
    }

    /// [`Engine::choose`] without progress reports.
    pub fn search<G: Game>(&mut self, game: &G, limits: &Limits) -> SearchResult
    where
        E: Evaluator<G>,
    {
        self.choose(game, limits, &mut |_| {})
    }

    /// Searches to each of `depths` in turn. Returns the deepest report that it finished, or else `report`.
    fn deepen<G: Game>(
        &self,
        game: &G,
        depths: RangeInclusive<u32>,
        limits: &Limits,
        mut report: SearchResult,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult
    where
        E: Evaluator<G>,
    {
        let mut walk = Walk::new(game, &self.evaluator, limits);
        for depth in depths {
            let Ok(deeper) = self.to_depth(&mut walk, depth) else { break };
            report = deeper;
            progress(&report);
            if report.proved && limits.depth.is_none() {
                break;
            }
        }
        report
    }

    /// One search to `depth`. The report counts the nodes of this search alone.
    fn to_depth<G: Game>(&self, walk: &mut Walk<G, E>, depth: u32) -> Result<SearchResult, Stopped>
    where
        E: Evaluator<G>,
    {
        let nodes_before = walk.clock.nodes();
        let estimates_before = walk.estimates;
        let choice = self.method.run(walk, depth, &mut Unobserved)?;
        let best = choice.mv.expect("an unfinished game has a move");
        Ok(SearchResult {
            proved: choice.value.is_decisive() || walk.estimates == estimates_before,
            depth,
            nodes: walk.clock.nodes() - nodes_before,
            ..SearchResult::unsearched(best, choice.value)
        })
    }
}

impl<G: Game, E: Evaluator<G>> Engine<G> for Textbook<E> {
    fn choose(&mut self, game: &G, limits: &Limits, progress: &mut dyn FnMut(&SearchResult)) -> SearchResult {
        let guess = SearchResult::first_guess(game, &self.evaluator);
        // A search that may be cut short needs a shallower answer to fall back on.
        let unhurried = limits.deadline.is_none() && limits.nodes.is_none();
        let depths = match limits.depth {
            Some(depth) if unhurried => depth..=depth,
            Some(depth) => 1..=depth,
            None if game.can_repeat() => 1..=1,
            None => 1..=MAX_DEPTH,
        };
        let report = self.deepen(game, depths, limits, guess, progress);
        if report.proved || !game.can_repeat() || limits.depth.is_some() {
            return report;
        }

        let mut walk = Walk::new(game, &self.evaluator, &limits.share(ENDLESS_SHARE));
        match cycles::search_to_the_end(&mut walk, self.method != Method::Minimax) {
            Ok(proved) => proved,
            Err(_) if unhurried => report,
            Err(_) => self.deepen(game, 2..=MAX_DEPTH, &limits.less(walk.clock.nodes()), report, progress),
        }
    }
}
