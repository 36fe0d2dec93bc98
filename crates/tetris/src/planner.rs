//! The best player: it minimises the risk of topping out, and looks deeper as that risk grows.

use std::time::{Duration, Instant};

use search::Limits;

use crate::{
    adversary,
    belief::Belief,
    drops::{Arrival, LOST},
    expectation::Expectation,
    expectimax::Expectimax,
    network::UNSHOWN,
    piece::SHAPES,
    routes::Routes,
    rules::{Falling, Mode},
    spots::straight_drops,
    view::View,
};

/// A round of the search looks so many times as far as the last, at fewer and closer candidates.
const GROWTH: f32 = 5.0;
const FIRST_CANDIDATES: usize = 8;
const FIRST_MARGIN: f32 = 0.9;
const NARROWING: f32 = 0.6;

/// The most looks ahead for each candidate in a round. Counting them, not time, makes games repeat.
const MOST_LOOKS: f32 = 400.0;
/// Below this risk the looks are fewer, by a factor of e with each step of so much. Without a preview a
/// look is at every shape's drops, and so waits for greater danger.
const DANGER: f32 = -5.5;
const DANGER_WITHOUT_PREVIEW: f32 = -3.5;
const RISK_A_STEP: f32 = 1.1;

/// With time to spare it searches on, for up to this share of the time in the gravest danger.
const MOST_TIME_SHARE: f64 = 0.8;
const GRAVE_DANGER: f32 = -1.0;
const RISK_A_TIME_STEP: f32 = 0.7;

struct Candidate {
    rest: Falling,
    risk: f32,
}

/// Puts the safest first. Equals keep their order.
fn sort_by_risk(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| a.risk.total_cmp(&b.risk));
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    belief: Option<Belief>,
    /// Stands in for the belief, to measure what that is worth.
    assumed_shares: Option<[f32; SHAPES]>,
}

/// Each place where the falling piece can come to rest.
fn reachable_rests(view: &View) -> Vec<Falling> {
    match view.rules.mode() {
        Mode::Simple => straight_drops(view.falling, &view.board, view.rules).collect(),
        Mode::Animated => Routes::find(view.falling, &view.board, Mode::Animated).rests().collect(),
    }
}

/// The belief before a game's first view. With a preview, that view brings two new pieces.
fn first_belief(view: &View) -> Belief {
    let mut belief = Belief::new(view.rules);
    if view.next.is_some() {
        belief.observe(view.falling.piece.shape(), || adversary::harm(&view.board, None, view.rules, 0.0));
    }
    belief
}

impl Planner {
    pub(crate) fn assuming(shares: [f32; SHAPES]) -> Self {
        Self { assumed_shares: Some(shares), ..Self::default() }
    }

    pub(crate) fn belief(&self) -> Option<Belief> {
        self.belief
    }

    /// Counts the piece that this view is the first to show, and says what to expect of the rest.
    fn learn(&mut self, view: &View) -> Expectation {
        let mut belief = match self.belief {
            Some(belief) if belief.shapes() == view.rules.shapes() => belief,
            _ => first_belief(view),
        };
        let newest = view.next.unwrap_or(view.falling.piece);
        let shown_before = view.next.is_some().then_some(view.falling);
        belief.observe(newest.shape(), || adversary::harm(&view.board, shown_before, view.rules, 0.0));
        self.belief = Some(belief);
        match self.assumed_shares {
            Some(shares) => Expectation::Chances(shares),
            None if belief.suspects_adversary() => Expectation::Worst,
            None => Expectation::Chances(belief.shares()),
        }
    }

    /// Iterative deepening, with fewer candidates in each round. With `limits` it may use spare time.
    pub(crate) fn choose(&mut self, view: &View, limits: Option<&Limits>) -> Falling {
        let stopwatch = limits.and_then(Stopwatch::start);
        let expectation = self.learn(view);
        let mut search =
            Expectimax::new(expectation.network(view.rules), view.rules, expectation, &view.board);
        search.limits = limits.cloned();
        let head = view.next_shape().unwrap_or(UNSHOWN);
        let landings = search.landings(&view.board, reachable_rests(view).into_iter());
        let mut candidates: Vec<Candidate> = landings
            .iter()
            .map(|landing| Candidate { rest: landing.rest, risk: landing.risks[head] })
            .collect();
        sort_by_risk(&mut candidates);

        let mut best = candidates[0].rest;
        let full_effort_from = if view.next.is_some() { DANGER } else { DANGER_WITHOUT_PREVIEW };
        let mut looks = 1.0;
        let mut margin = FIRST_MARGIN;
        let mut most_candidates = FIRST_CANDIDATES;
        loop {
            // The adversary's games are short, and every piece of them is in danger.
            let danger = if expectation == Expectation::Worst { LOST } else { candidates[0].risk };
            let limit = LOST.min(candidates[0].risk + margin);
            candidates.truncate(most_candidates);
            candidates.retain(|candidate| candidate.risk < limit);
            let is_due = looks <= MOST_LOOKS * share_of_effort(danger - full_effort_from, RISK_A_STEP);
            if candidates.len() < 2
                || !(is_due || stopwatch.as_ref().is_some_and(|watch| watch.allows_more(danger)))
            {
                return best;
            }
            for candidate in &mut candidates {
                let after = candidate.rest.locked_into(&view.board);
                candidate.risk =
                    search.risk(&after, view.next.map(Arrival::Shown), looks * search.least_effort(head));
            }
            if limits.is_some_and(Limits::expired) {
                return best;
            }
            sort_by_risk(&mut candidates);
            best = candidates[0].rest;
            looks *= GROWTH;
            margin *= NARROWING;
            most_candidates = (2 * most_candidates / 3).max(2);
        }
    }
}

/// All of it from a risk `beyond` some danger of 0, and a factor of e less with each `step` short of that.
fn share_of_effort(beyond: f32, step: f32) -> f32 {
    (beyond.min(0.0) / step).exp()
}

/// The time for one piece.
struct Stopwatch {
    started: Instant,
    allowed: Duration,
}

impl Stopwatch {
    fn start(limits: &Limits) -> Option<Self> {
        Some(Self { started: Instant::now(), allowed: limits.time_left()? })
    }

    /// Whether another round would end within the time that so much danger deserves.
    fn allows_more(&self, danger: f32) -> bool {
        let share = MOST_TIME_SHARE * f64::from(share_of_effort(danger - GRAVE_DANGER, RISK_A_TIME_STEP));
        self.started.elapsed().mul_f32(GROWTH) <= self.allowed.mul_f64(share)
    }
}
