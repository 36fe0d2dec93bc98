//! The exact solver, held to counts of nodes so that every machine proves the same things.

use catalog::{Position, Solver, Tactic};
use search::{Limits, Move, Outcome, Precision, Resources, Score, Solution};

use crate::{
    question::{Question, SolvedMove},
    topic::favourites,
};

/// The nodes in which all the moves of a position must be solved for it to be chosen.
pub(crate) const QUESTION_NODES: u64 = 20_000;
/// The nodes for a position that a whole game has brought, where there is no other to choose.
pub(crate) const AMPLE_NODES: u64 = 25 * QUESTION_NODES;

/// What starting a proof costs, counted in nodes: a fixed part, and a part for each legal move.
const PROOF_EFFORT: u64 = 50;
const PROOF_EFFORT_A_MOVE: u64 = 4;

/// What even a proof that visits no position is taken to cost.
const LEAST_PROOF_NODES: u64 = 5;
/// The nodes in which the distance to the end is sought, once a move's result is known.
const DISTANCE_NODES: u64 = 2_000;
/// The nodes for the start of a whole game.
const START_NODES: u64 = 5 * QUESTION_NODES;

/// A longer punishing line would not be read.
const LONGEST_LINE: usize = 11;
/// How many moves are weighed for each step of a punishing line.
const MOST_TRIED: usize = 160;
/// The nodes for each such move's result, and then for its distance from the end.
const LINE_RESULT_NODES: u64 = 2 * QUESTION_NODES;
const LINE_DISTANCE_NODES: u64 = 5_000;

pub(crate) struct Examiner {
    solver: Solver,
    effort: u64,
    nodes: u64,
}

impl Examiner {
    /// For small proofs. Its table is quick to make, since an exam makes thousands.
    pub(crate) fn small() -> Self {
        Self::new(1 << 20, true)
    }

    /// For proofs of [`AMPLE_NODES`] and more.
    pub(crate) fn large() -> Self {
        Self::new(16 << 20, true)
    }

    /// With every shortcut of today's solver. What it proves may grow from release to release, so it
    /// chooses no exam's questions.
    pub(crate) fn sharpest() -> Self {
        Self::new(16 << 20, false)
    }

    fn new(memory: usize, is_steady: bool) -> Self {
        Self {
            solver: Solver::new(Resources { memory, book: false, is_steady, ..Resources::default() }),
            effort: 0,
            nodes: 0,
        }
    }

    /// About how much its questions have cost, in nodes.
    pub(crate) fn effort(&self) -> u64 {
        self.effort
    }

    /// The nodes of all its proofs.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// What `nodes` prove of a move, for its mover.
    fn prove(&mut self, position: &Position, mv: Move, precision: Precision, nodes: u64) -> Solution {
        let after = position.after(mv);
        let proof = self.solver.solve(&after, precision, &Limits::nodes(nodes), &mut |_| {});
        self.nodes += proof.nodes + LEAST_PROOF_NODES;
        proof.backed_up_for(position.side_to_move(), after.side_to_move())
    }

    /// The position as a question, if `nodes` solve every move.
    pub(crate) fn solve(&mut self, position: &Position, tactics: &[Tactic], nodes: u64) -> Option<Question> {
        let mut nodes_left = nodes;
        let mut moves = Vec::with_capacity(tactics.len());
        for tactic in tactics {
            let result = match tactic.result {
                Some(result) => result,
                None => {
                    let proof = self.prove(position, tactic.mv, Precision::Outcome, nodes_left);
                    self.effort += proof.nodes + PROOF_EFFORT + PROOF_EFFORT_A_MOVE * tactics.len() as u64;
                    nodes_left = nodes_left.saturating_sub(proof.nodes).max(1);
                    proof.outcome()?
                }
            };
            moves.push(SolvedMove { mv: tactic.mv, result });
        }
        Question::new(position, tactics, moves)
    }

    /// The result of perfect play for the side to move, if it is soon proved.
    pub(crate) fn value(&mut self, position: &Position) -> Option<Outcome> {
        self.solver.solve(position, Precision::Outcome, &Limits::nodes(START_NODES), &mut |_| {}).outcome()
    }

    /// Within how many plies a move that wins or loses is proved to end the game.
    fn plies_to_end(&mut self, position: &Position, tactic: &Tactic, result: Outcome) -> Option<u32> {
        if tactic.result.is_some() {
            return Some(if position.after(tactic.mv).verdict().is_some() { 1 } else { 2 });
        }
        let proof = self.prove(position, tactic.mv, Precision::Distance, DISTANCE_NODES);
        let latest = if result == Outcome::Win { proof.at_least } else { proof.at_most };
        latest.plies().filter(|_| proof.outcome() == Some(result))
    }

    /// The depth, up to `deepest`, from which any correct search answers the question: it then sees
    /// a right move win, or every wrong move lose.
    pub(crate) fn plies_to_see(
        &mut self,
        question: &Question,
        tactics: &[Tactic],
        deepest: u32,
    ) -> Option<u32> {
        let position = &question.position;
        let out_of_sight = deepest + 1;
        let mut nearest_win = out_of_sight;
        let mut farthest_loss = 1;
        for tactic in tactics {
            match question.result_if_wrong(tactic.mv) {
                None if question.value == Outcome::Win => {
                    let plies = self.plies_to_end(position, tactic, Outcome::Win);
                    nearest_win = nearest_win.min(plies.unwrap_or(out_of_sight));
                }
                Some(Outcome::Loss) if farthest_loss < out_of_sight => {
                    let plies = self.plies_to_end(position, tactic, Outcome::Loss);
                    farthest_loss = farthest_loss.max(plies.unwrap_or(out_of_sight));
                }
                Some(_) => farthest_loss = out_of_sight,
                None => {}
            }
        }
        Some(nearest_win.min(farthest_loss)).filter(|&plies| plies <= deepest)
    }

    /// Best play after `mistake`, which leads to `result` for its mover, for as far as it can be proved.
    pub(crate) fn punishing_line(&mut self, before: &Position, mistake: Move, result: Outcome) -> Vec<Move> {
        // A draw has no end worth showing, only the move that holds it.
        let longest = if result == Outcome::Draw { 1 } else { LONGEST_LINE };
        let mut position = before.after(mistake);
        let mut line = Vec::new();
        while position.verdict().is_none() && line.len() < longest {
            let is_same_side = position.side_to_move() == before.side_to_move();
            let value = if is_same_side { result } else { result.reversed() };
            let Some(mv) = self.best_move(&position, value) else { break };
            position.play(mv);
            line.push(mv);
        }
        line
    }

    /// The first of the moves that keep `value` with the quickest win or the slowest loss.
    fn best_move(&mut self, position: &Position, value: Outcome) -> Option<Move> {
        let tactics = position.tactics();
        let mut best_move = None;
        let mut best_score = None;
        for index in favourites(&tactics, None).into_iter().take(MOST_TRIED) {
            let score = self.score_if_keeping(position, &tactics[index], value);
            if score > best_score {
                best_score = score;
                best_move = Some(tactics[index].mv);
            }
        }
        best_move
    }

    /// A move's score, if it is proved to keep `value`.
    fn score_if_keeping(&mut self, position: &Position, tactic: &Tactic, value: Outcome) -> Option<Score> {
        if let Some(result) = tactic.result {
            let ends_game = position.after(tactic.mv).verdict().is_some();
            let plies = if ends_game { 1 } else { 2 };
            return (result == value).then(|| Score::of(result, plies));
        }
        let of_result = self.prove(position, tactic.mv, Precision::Outcome, LINE_RESULT_NODES);
        let of_distance = self.prove(position, tactic.mv, Precision::Distance, LINE_DISTANCE_NODES);
        let proof = of_result.and(of_distance);
        // Where the distance is not proved, the longest that is possible stands for it.
        let score = if value == Outcome::Loss { proof.at_most } else { proof.at_least };
        (proof.outcome() == Some(value)).then_some(score)
    }
}
