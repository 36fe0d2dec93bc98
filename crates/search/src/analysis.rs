use crate::{Engine, Evaluator, Game, Limits, Move, Precision, Score, Solution, Solver};

const FIRST_BUDGET: u64 = 2_000;

/// What is known of one move, for the side that makes it and with the move itself counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveValue {
    /// The move.
    pub mv: Move,
    /// What is proved.
    pub solution: Solution,
    /// The search's opinion, for where too little is proved.
    pub estimate: Score,
}

impl MoveValue {
    /// The estimate, held within what is proved.
    pub fn score(&self) -> Score {
        self.estimate.min(self.solution.at_most).max(self.solution.at_least)
    }

    /// A few characters for a square: W, D or L with the plies to the end, or else the score.
    pub fn label(&self) -> String {
        let plies = self.solution.plies().map(|plies| plies.to_string()).unwrap_or_default();
        self.solution
            .outcome()
            .map_or(self.score().to_string(), |outcome| outcome.to_string()[..1].to_uppercase() + &plies)
    }

    /// The values, best first.
    pub fn ranked(values: &[Self]) -> Vec<Self> {
        let mut ranked = values.to_vec();
        ranked.sort_by_key(|value| (-value.score(), value.mv));
        ranked
    }
}

/// The proved result, or else the score.
impl std::fmt::Display for MoveValue {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.solution.outcome().is_some() { self.solution.fmt(f) } else { self.score().fmt(f) }
    }
}

/// The value of every legal move, best first. `progress` hears of them, in no order, as they change.
///
/// The moves take turns with ever larger node budgets, so one hard move cannot starve the others.
pub fn analyze<G: Game>(
    game: &G,
    evaluator: &impl Evaluator<G>,
    solver: &mut dyn Solver<G>,
    engine: &mut dyn Engine<G>,
    limits: &Limits,
    progress: &mut dyn FnMut(&[MoveValue]),
) -> Vec<MoveValue> {
    let mut scratch = game.clone();
    let glance = |mv| {
        let undo = scratch.play(mv);
        let (solution, estimate) = match scratch.outcome() {
            Some(outcome) => (Solution::exactly(Score::of(outcome, 0)), Score::DRAW),
            None => (Solution::open_after(0), evaluator.evaluate(&scratch)),
        };
        scratch.undo(mv, undo);
        MoveValue { mv, solution: solution.backed_up(), estimate: -estimate }
    };
    let mut values: Vec<MoveValue> = game.legal_moves().into_iter().map(glance).collect();
    let is_open = |value: &MoveValue| !value.solution.settles(Precision::Distance);

    let mut budget = FIRST_BUDGET;
    while values.iter().any(is_open) && !limits.expired() {
        let within = |nodes| Limits { nodes: Some(nodes), ..limits.clone() };
        for index in (0..values.len()).take_while(|_| !limits.expired()) {
            progress(&values);
            let Some(value) = values.get_mut(index).filter(|value| is_open(value)) else { continue };
            let next = game.after(value.mv);
            let proof = solver.solve(&next, Precision::Distance, &within(budget), &mut |_| {});
            value.solution = value.solution.and(proof.backed_up());
            if value.solution.outcome().is_none() {
                let report = engine.choose(&next, &within(budget / 4), &mut |_| {});
                if !limits.expired() {
                    value.estimate = report.score.backed_up();
                }
            }
        }
        budget = budget.saturating_mul(3);
    }
    MoveValue::ranked(&values)
}
