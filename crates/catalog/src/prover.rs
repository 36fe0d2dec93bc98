use search::{Limits, MoveValue, Precision, Resources, Solution, Solver};

use crate::{Position, listed::Listed, position::recover};

/// The part of an analysis's memory that goes to estimating what cannot be solved.
const ESTIMATING_SHARE: usize = 8;

/// The solver of one game. What it learns from one position speeds up the next.
pub struct Prover(Box<dyn AnyProver>);

impl Prover {
    /// A solver for positions of the same game as `game`.
    pub fn new(game: &Position, resources: Resources) -> Self {
        Self(game.prover(resources))
    }

    /// Proves what it can within the limits, telling `progress` of each step. The game may be over.
    pub fn solve(
        &mut self,
        position: &Position,
        precision: Precision,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solution),
    ) -> Solution {
        match position.verdict() {
            Some(_) => Solution::exactly(position.estimate()),
            None => self.0.solve(position, precision, limits, progress),
        }
    }

    /// The value of every legal move, best first. `progress` hears of them, in no order, as they change.
    pub fn analyze(
        &mut self,
        position: &Position,
        limits: &Limits,
        progress: &mut dyn FnMut(&[MoveValue]),
    ) -> Vec<MoveValue> {
        self.0.analyze(position, limits, progress)
    }

    /// Forgets every earlier position.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

pub trait AnyProver: Send {
    fn solve(
        &mut self,
        position: &Position,
        precision: Precision,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solution),
    ) -> Solution;
    fn analyze(
        &mut self,
        position: &Position,
        limits: &Limits,
        progress: &mut dyn FnMut(&[MoveValue]),
    ) -> Vec<MoveValue>;
    fn clear(&mut self);
}

pub(crate) struct Tools<G> {
    solver: Box<dyn Solver<G> + Send>,
    for_estimates: Resources,
}

impl<G: Listed> Tools<G> {
    pub(crate) fn new(resources: Resources) -> Self {
        let memory = resources.memory / ESTIMATING_SHARE;
        let solver = G::solver(Resources { memory: resources.memory - memory, ..resources });
        Self { solver, for_estimates: Resources { memory, ..resources } }
    }
}

impl<G: Listed> AnyProver for Tools<G> {
    fn solve(
        &mut self,
        position: &Position,
        precision: Precision,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solution),
    ) -> Solution {
        self.solver.solve(recover(position), precision, limits, progress)
    }

    fn analyze(
        &mut self,
        position: &Position,
        limits: &Limits,
        progress: &mut dyn FnMut(&[MoveValue]),
    ) -> Vec<MoveValue> {
        let mut engine = G::best(self.for_estimates);
        search::analyze(
            recover::<G>(position),
            &G::Heuristic::default(),
            &mut *self.solver,
            &mut *engine,
            limits,
            progress,
        )
    }

    fn clear(&mut self) {
        self.solver.clear();
    }
}
