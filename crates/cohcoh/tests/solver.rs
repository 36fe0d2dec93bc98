//! The solver and the best player against plain minimax. Every shortcut of the solver is in play
//! at every node, so a wrong one shows as a wrong value.

use std::collections::HashMap;

use cohcoh::{Best, Grid, Packed, Position, Size, Solver, Wide};
use proptest::prelude::*;
use search::{
    Engine, Game, Limits, Move, Notation, Outcome, Precision, Resources, Score, Solution, Solver as _,
};

fn resources() -> Resources {
    Resources { memory: 1 << 20, ..Resources::default() }
}

fn start<G: Grid>(n: usize, k: usize) -> Position<G> {
    Position::start(Size::new(n, k).unwrap())
}

/// Minimax with a memory, which knows only the rules.
#[derive(Default)]
struct Plain(HashMap<u128, Score>);

impl Plain {
    fn value<G: Grid>(&mut self, position: &Position<G>) -> Score {
        if let Some(score) =
            position.outcome().map(|outcome| Score::of(outcome, 0)).or(self.0.get(&position.key()).copied())
        {
            return score;
        }
        let value = position
            .legal_moves()
            .into_iter()
            .map(|mv| self.value(&position.after(mv)).backed_up())
            .max()
            .unwrap();
        self.0.insert(position.key(), value);
        value
    }

    fn sign<G: Grid>(&mut self, position: &Position<G>) -> i32 {
        self.value(position).0.signum()
    }

    /// Holds the solver against every position met so far.
    fn check_all_after<G: Grid>(&mut self, position: &Position<G>, plies: u32, solver: &mut Solver) {
        if position.outcome().is_none() {
            let (value, solution) = (
                self.value(position),
                solver.solve(position, Precision::Distance, &Limits::default(), &mut |_| {}),
            );
            assert_eq!(
                (solution.at_least, solution.at_most),
                (value, value),
                "{} {}",
                position.size(),
                position.text()
            );
            for mv in position.legal_moves().into_iter().filter(|_| plies > 0) {
                self.check_all_after(&position.after(mv), plies - 1, solver);
            }
        }
    }
}

fn safe_moves<G: Grid>(position: &Position<G>) -> Vec<Move> {
    position
        .legal_moves()
        .into_iter()
        .filter(|&mv| position.after(mv).outcome() != Some(Outcome::Win))
        .collect()
}

/// Random safe moves until at most ten cells are safe for anyone, or the mover has none. With
/// `mirrored`, each second move is the half turn of the one before, where that is safe.
fn late_position<G: Grid>(n: usize, k: usize, mirrored: bool, mut seed: u64) -> Position<G> {
    let (mut position, mut image) = (start::<G>(n, k), Move((n * n / 2) as u16));
    while (0..n * n)
        .filter(|&cell| search::Side::BOTH.iter().any(|&side| position.is_safe(cell, side)))
        .count()
        > 10
    {
        let moves = safe_moves(&position);
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let Some(&random) = moves.get((seed >> 33) as usize % moves.len().max(1)) else { break };
        let mv = if mirrored && moves.contains(&image) { image } else { random };
        position.play(mv);
        image = Move((n * n - 1) as u16 - mv.0);
    }
    position
}

proptest! {
    #![proptest_config(conformance::seeded(300))]

    #[test]
    fn the_solver_agrees_with_plain_minimax(n in 4..=8_usize, k in 2..=6_usize, mirrored: bool, seed: u64) {
        Plain::default().check_all_after(&late_position::<Packed>(n, k, mirrored, seed), 2, &mut Solver::new(resources()));
    }

    #[test]
    fn best_keeps_the_result_and_sets_the_most_traps(n in 3..=7_usize, k in 3..=5_usize, seed: u64) {
        let (position, mut plain) = (late_position::<Packed>(n, k, false, seed), Plain::default());
        let result = plain.sign(&position);
        let chosen = Best::new(resources()).choose(&position, &Limits::nodes(10_000_000), &mut |_| {}).best;
        prop_assert_eq!(-plain.sign(&position.after(chosen)), result);
        let mut traps = |mv| {
            let (next, replies) = (position.after(mv), safe_moves(&position.after(mv)));
            let mistakes = replies.iter().filter(|&&reply| plain.sign(&next.after(reply)) > result).count();
            (-plain.sign(&next) == result).then_some(mistakes as f64 / replies.len().max(1) as f64)
        };
        for other in safe_moves(&position).into_iter().filter(|_| result <= 0) {
            prop_assert!(traps(chosen) >= traps(other), "{}", position.text());
        }
    }
}

proptest! {
    #![proptest_config(conformance::seeded(30))]

    #[test]
    fn late_positions_of_large_boards_are_solved_too(n in 9..=12_usize, k in 4..=7_usize, mirrored: bool, seed: u64) {
        Plain::default().check_all_after(&late_position::<Wide>(n, k, mirrored, seed), 2, &mut Solver::new(resources()));
    }

    #[test]
    fn best_never_completes_a_line_while_it_has_a_safe_move(n in 1..=14_usize, k in 1..=15_usize, nodes in 1..300_u64, threads in 1..=2_usize) {
        let (mut position, mut best) = (start::<Wide>(n, k), Best::new(Resources { threads, ..resources() }));
        while position.outcome().is_none() {
            let (safe, chosen) = (safe_moves(&position), best.choose(&position, &Limits::nodes(nodes), &mut |_| {}).best);
            prop_assert!(safe.contains(&chosen) || (safe.is_empty() && position.legal_moves().contains(&chosen)));
            position.play(chosen);
        }
    }
}

#[test]
fn the_smallest_boards_agree_with_plain_minimax_from_the_start() {
    for (n, k) in [(1, 1), (1, 2), (2, 2), (2, 3), (3, 1), (3, 2), (3, 3), (4, 2)] {
        Plain::default().check_all_after(&start::<Packed>(n, k), 4, &mut Solver::new(resources()));
    }
}

#[test]
fn empty_boards_have_their_known_values() {
    for (n, k, outcome) in [
        (4, 3, Outcome::Loss),
        (5, 3, Outcome::Loss),
        (6, 2, Outcome::Loss),
        (5, 4, Outcome::Draw),
        (7, 6, Outcome::Draw),
        (9, 7, Outcome::Draw),
        (100, 60, Outcome::Draw),
    ] {
        let solution: Solution = Solver::new(Resources::default()).solve(
            &start::<Wide>(n, k),
            Precision::Outcome,
            &Limits::default(),
            &mut |_| {},
        );
        assert_eq!(solution.outcome(), Some(outcome), "({n},{k})");
    }
}
