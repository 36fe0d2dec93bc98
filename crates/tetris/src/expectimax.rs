//! Expectimax over the network's risks: the player takes the least, and the deal averages them.
//!
//! The search has no depth. It is given an *effort*, the number of pieces whose drops it may evaluate,
//! and shares that out: to each shape by its part in the risk, and to each drop by how near the best it is.
//! So it follows the likely ways of losing far, and the rest not at all.

use numerics::{InstructionSet, Instructions, vectorised, with_instructions};
use search::Limits;

use crate::{
    board::{Board, WIDTH},
    drops::{Arrival, Drops, DropsByShape, LOST, Landing, Region},
    expectation::Expectation,
    network::{Evaluator, HEADROOM, HEADS, Network, PartialSums, Risks, UNSHOWN},
    piece::SHAPES,
    rules::{Falling, Rules},
    spots::Spots,
};

/// The most risk of a game that goes on. However bad it looks, playing on is better than losing.
const NEARLY_LOST: f32 = LOST - 0.001;
/// A drop's share of the effort falls by a factor of e with so much more risk than the best one's.
const SPREAD: f32 = 0.15;
/// A drop that is so many spreads behind gets none.
const MOST_SPREADS: f32 = 4.0;
/// So much effort is spent without a look at the clock.
const UNWATCHED_EFFORT: f32 = 50.0;
/// So many stacks are built before any is read, which spares the processor a wait for each.
const STACKS_AT_ONCE: usize = 8;
/// On a board taller than the network knows, it is shown a ceiling this many rows above the stack.
const NEAR_CEILING: usize = 8;

/// A small risk for height itself, which keeps the stack low where topping out is too far off to see.
fn risk_of_height(free_rows: usize) -> f32 {
    /// It falls steeply over the rows next to the ceiling.
    const NEAR_RISK: f32 = -7.0;
    const NEAR_SLOPE: f32 = 2.0;
    /// Further down it falls gently, and so stays large enough to be learned.
    const FAR_RISK: f32 = -16.0;
    const FAR_SLOPE: f32 = 0.3;

    let near = NEAR_RISK - NEAR_SLOPE * free_rows as f32;
    let far = FAR_RISK - FAR_SLOPE * free_rows as f32;
    near.max(far)
}

/// A search from one position.
pub(crate) struct Expectimax<'a> {
    instructions: Instructions,
    evaluator: Evaluator<'a>,
    /// Of the stack whose drops are being evaluated.
    sums: PartialSums,
    rules: Rules,
    expectation: Expectation,
    /// Once these have expired, it looks no further.
    pub(crate) limits: Option<Limits>,
}

impl<'a> Expectimax<'a> {
    pub(crate) fn new(network: &'a Network, rules: Rules, expectation: Expectation, board: &Board) -> Self {
        let ceiling = rules.height.min(HEADROOM.max(board.top() + NEAR_CEILING));
        let evaluator = vectorised(
            #[inline(always)]
            || Evaluator::new(network, &expectation.context(rules), ceiling),
        );
        let instructions = Instructions::fastest();
        Self { instructions, evaluator, sums: PartialSums::EMPTY, rules, expectation, limits: None }
    }

    /// Leaf: the network's risks for the stack `after` a piece has locked at `rest`.
    #[inline(always)]
    fn evaluate(&self, set: impl InstructionSet, after: &Board, is_cleared: bool, rest: Falling) -> Risks {
        if rest.top > self.rules.height {
            return [LOST; HEADS];
        }
        let changed = if is_cleared { 0..WIDTH } else { rest.column..rest.column + rest.piece.width() };
        let mut risks = self.evaluator.risks(set, &self.sums, after, changed);
        for risk in &mut risks {
            *risk = if *risk < NEARLY_LOST { *risk } else { NEARLY_LOST };
        }
        risks
    }

    fn sum_columns(&mut self, board: &Board) {
        with_instructions!(self.instructions, |_set| self.evaluator.sum_columns(board, &mut self.sums));
    }

    /// Fills in the risks. The sums must be those of `board`.
    fn evaluate_all(&mut self, board: &Board, landings: &mut [Landing]) {
        with_instructions!(self.instructions, |set| {
            for group in landings.chunks_mut(STACKS_AT_ONCE) {
                let mut stacks = [*board; STACKS_AT_ONCE];
                for (stack, landing) in stacks.iter_mut().zip(&*group) {
                    stack.add(landing.rest.piece, landing.rest.column, landing.rest.level());
                }
                for (stack, landing) in stacks.iter_mut().zip(group) {
                    let is_cleared = stack.clear_rows() != 0;
                    landing.risks = self.evaluate(set, stack, is_cleared, landing.rest);
                }
            }
        });
    }

    /// The network's risks after each of these places of rest.
    pub(crate) fn landings(&mut self, board: &Board, rests: impl Iterator<Item = Falling>) -> Vec<Landing> {
        let mut landings: Vec<Landing> = rests.map(|rest| Landing { rest, risks: [LOST; HEADS] }).collect();
        self.sum_columns(board);
        self.evaluate_all(board, &mut landings);
        landings
    }

    /// The sums must be those of `board`.
    fn drops(&mut self, board: &Board, arrival: Arrival) -> Drops {
        let shape = arrival.shape();
        let rules = self.rules;
        let mut landings = Vec::with_capacity(Spots::MOST);
        let free = vectorised(
            #[inline(always)]
            || {
                let free = Spots::free(shape, board, rules);
                for index in free.indexes() {
                    let rest = Spots::piece_at(index, shape, rules).dropped(board);
                    landings.push(Landing { rest, risks: [LOST; HEADS] });
                }
                free
            },
        );
        self.evaluate_all(board, &mut landings);
        Drops::new(arrival, free, landings)
    }

    /// The drops of each of `shapes`.
    pub(crate) fn drops_by_shape(
        &mut self,
        board: &Board,
        shapes: impl Iterator<Item = usize>,
    ) -> DropsByShape {
        self.sum_columns(board);
        let mut by_shape = [const { None }; SHAPES];
        for shape in shapes {
            by_shape[shape] = Some(self.drops(board, Arrival::Shape(shape)));
        }
        by_shape
    }

    /// What it takes to look one piece beyond a stack, for one head.
    pub(crate) fn least_effort(&self, head: usize) -> f32 {
        if head == UNSHOWN { self.expectation.shapes(self.rules).count() as f32 } else { 1.0 }
    }

    /// Player's node: the risk of the best drop from a region, by one head.
    fn best_drop(&mut self, board: &Board, drops: &Drops, region: &Region, head: usize, effort: f32) -> f32 {
        let least = region.least[head];
        let least_effort = self.least_effort(head);
        if effort < least_effort || least == LOST {
            return least;
        }
        let claim = |landing: &Landing| {
            let spreads = (landing.risks[head] - least) / SPREAD;
            if spreads < MOST_SPREADS && landing.risks[head] < LOST { (-spreads).exp() } else { 0.0 }
        };
        let all_claims: f32 = drops.reached_by(region.spots).map(claim).sum();
        let mut best = LOST;
        for landing in drops.reached_by(region.spots) {
            let share = effort * claim(landing) / all_claims;
            let risk = if share < least_effort {
                landing.risks[head]
            } else {
                let shown = (head != UNSHOWN).then_some(Arrival::Shape(head));
                self.risk(&landing.rest.locked_into(board), shown, share)
            };
            best = best.min(risk);
        }
        best
    }

    /// Chance node: the risk before a piece has entered at a random column.
    fn entering(&mut self, board: &Board, drops: &Drops, head: usize, effort: f32) -> f32 {
        let all_weights: f32 = drops.regions.iter().map(|region| region.weight).sum();
        drops.before_entering(|region| {
            self.best_drop(board, drops, region, head, effort * region.weight / all_weights)
        })
    }

    /// Dealer's node: the risk if each expected shape is dealt. It comes after the `shown` piece, which
    /// is then placed with it in view. Without a preview it is placed itself.
    pub(crate) fn each_shape(&mut self, board: &Board, shown: Option<Arrival>, effort: f32) -> [f32; SHAPES] {
        let Some(shown) = shown else {
            let by_shape = self.drops_by_shape(board, self.expectation.shapes(self.rules));
            let effort = effort - self.least_effort(UNSHOWN);
            return self.share_out(board, effort, |shape| Some((by_shape[shape].as_ref()?, UNSHOWN)));
        };
        self.sum_columns(board);
        let drops = self.drops(board, shown);
        self.share_out(board, effort - 1.0, |shape| Some((&drops, shape)))
    }

    /// Searches on after each shape, with the drops and the head that `choice` gives for it.
    fn share_out<'d>(
        &mut self,
        board: &Board,
        effort: f32,
        choice: impl Fn(usize) -> Option<(&'d Drops, usize)>,
    ) -> [f32; SHAPES] {
        let shapes = self.expectation.shapes(self.rules);
        let choices = shapes.filter_map(|shape| Some((shape, choice(shape)?)));
        let mut risks = [f32::MIN; SHAPES];
        for (shape, (drops, head)) in choices.clone() {
            risks[shape] = drops.least_risk(head);
        }
        let is_stopped = effort > UNWATCHED_EFFORT && self.limits.as_ref().is_some_and(Limits::expired);
        if effort < 1.0 || is_stopped {
            return risks;
        }
        let greatest = risks.into_iter().fold(f32::MIN, f32::max);
        let claims: [f32; SHAPES] =
            std::array::from_fn(|shape| self.expectation.weight(shape) * (risks[shape] - greatest).exp());
        let all_claims: f32 = claims.iter().sum();
        for (shape, (drops, head)) in choices {
            risks[shape] = self.entering(board, drops, head, effort * claims[shape] / all_claims);
        }
        risks
    }

    /// A stack's risk, from what each shape would bring. This is what the network learns to foresee.
    pub(crate) fn backed_up(&self, board: &Board, risks: &[f32; SHAPES]) -> f32 {
        let ahead = self.expectation.before_dealing(self.rules, risks) - self.expectation.discount();
        let for_height = risk_of_height(self.evaluator.ceiling().saturating_sub(board.top()));
        (ahead.exp() + for_height.exp()).ln()
    }

    /// The risk of a stack on which the `shown` piece is to be placed.
    pub(crate) fn risk(&mut self, board: &Board, shown: Option<Arrival>, effort: f32) -> f32 {
        let risks = self.each_shape(board, shown, effort);
        self.backed_up(board, &risks)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{network::COURSE, piece::COURSE_SHAPES, testing::any_board};

    const DEAL: Expectation = Expectation::Chances([0.1, 0.4, 0.3, 0.1, 0.1, 0.0, 0.0]);

    fn search(board: &Board, instructions: Instructions) -> Expectimax<'static> {
        Expectimax { instructions, ..Expectimax::new(&COURSE, Rules::COURSE, DEAL, board) }
    }

    proptest! {
        #![proptest_config(conformance::seeded(200))]

        #[test]
        fn every_instruction_set_adds_the_changed_columns_to_what_adding_all_gives(
            board in any_board(16),
            shape in 0..COURSE_SHAPES,
        ) {
            let rests = || Spots::all(shape).indexes().map(|index| Spots::piece_at(index, shape, Rules::COURSE).dropped(&board));
            let mut plain = search(&board, Instructions::PORTABLE);
            plain.sum_columns(&Board::default());
            let expected: Vec<Risks> =
                rests().map(|rest| plain.evaluate(numerics::Portable, &rest.locked_into(&board), true, rest)).collect();
            prop_assert!(expected.iter().any(|risks| risks[UNSHOWN] < LOST));
            for instructions in Instructions::available() {
                let landings = search(&board, instructions).landings(&board, rests());
                let found: Vec<Risks> = landings.iter().map(|landing| landing.risks).collect();
                prop_assert_eq!(&found, &expected, "{:?}", instructions);
            }
        }
    }

    #[test]
    fn a_piece_that_cannot_enter_loses_and_one_that_may_not_does_so_by_its_chance() {
        let square = Some(Arrival::Shape(2));
        let mut board = Board::default();
        // A square enters in one of eight columns, and the first two of those are then blocked.
        board.columns[1] = (1 << Rules::COURSE.height) - 1;
        let risks = search(&board, Instructions::fastest()).each_shape(&board, square, 0.0);
        assert!(risks[..COURSE_SHAPES].iter().all(|risk| (0.25..1.0).contains(&risk.exp())), "{risks:?}");

        board.columns[..WIDTH - 1].fill((1 << Rules::COURSE.height) - 1);
        let risks = search(&board, Instructions::fastest()).each_shape(&board, square, 100.0);
        assert_eq!(risks[..COURSE_SHAPES], [LOST; COURSE_SHAPES]);
    }
}
