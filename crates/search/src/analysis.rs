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
}

/// The value of every legal move, best first.
///
/// The moves take turns with ever larger node budgets, so one hard move cannot starve the others.
pub fn analyze<G: Game>(
    game: &G,
    evaluator: &impl Evaluator<G>,
    solver: &mut dyn Solver<G>,
    engine: &mut dyn Engine<G>,
    limits: &Limits,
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
        for value in values.iter_mut().filter(|value| is_open(value)).take_while(|_| !limits.expired()) {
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
    values.sort_by_key(|value| (-value.score(), value.mv));
    values
}
