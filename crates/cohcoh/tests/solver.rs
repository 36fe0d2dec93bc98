//! The solver and the best player against plain minimax. Every shortcut of the solver is in play
//! at every node, so a wrong one shows as a wrong value.

use std::collections::HashMap;

use cohcoh::{Best, Grid, Packed, Position, Size, Solver, Wide};
use proptest::prelude::*;
use search::{Engine, Game, Limits, Move, Notation, Outcome, Precision, Resources, Score, Side, Solver as _};

/// Plain minimax is quick with this few cells left to play.
const MOST_PLAYABLE_CELLS: usize = 10;
/// Enough for the best player to prove any such position.
const AMPLE_NODES: u64 = 10_000_000;

fn resources() -> Resources {
    Resources { memory: 1 << 20, ..Resources::default() }
}

fn start<G: Grid>(n: usize, k: usize) -> Position<G> {
    Position::start(Size::new(n, k).unwrap())
}

/// Minimax with a memory, which knows only the rules. It serves one size of board.
#[derive(Default)]
struct Minimax {
    known: HashMap<u128, Score>,
}

impl Minimax {
    fn value<G: Grid>(&mut self, position: &Position<G>) -> Score {
        if let Some(outcome) = position.outcome() {
            return Score::of(outcome, 0);
        }
        if let Some(&known) = self.known.get(&position.key()) {
            return known;
        }
        let moves = position.legal_moves().into_iter();
        let value = moves.map(|mv| self.value(&position.after(mv)).backed_up()).max().unwrap();
        self.known.insert(position.key(), value);
        value
    }

    /// 1, 0 or −1 for the mover's win, draw or loss.
    fn result<G: Grid>(&mut self, position: &Position<G>) -> i32 {
        self.value(position).0.signum()
    }

    /// The share of the safe replies to a move that give the mover a better result than it had.
    /// `None` if the move itself makes the result worse.
    fn trap_share<G: Grid>(&mut self, position: &Position<G>, mv: Move) -> Option<f64> {
        let result = self.result(position);
        let next = position.after(mv);
        if -self.result(&next) != result {
            return None;
        }
        let replies = safe_moves(&next);
        let mistakes = replies.iter().filter(|&&reply| self.result(&next.after(reply)) > result).count();
        Some(mistakes as f64 / replies.len().max(1) as f64)
    }

    /// Checks the solver on a position and on all that follow within `plies`.
    fn check_solver<G: Grid>(&mut self, position: &Position<G>, plies: u32, solver: &mut Solver) {
        if position.outcome().is_some() {
            return;
        }
        let value = self.value(position);
        let solution = solver.solve(position, Precision::Distance, &Limits::default(), &mut |_| {});
        assert_eq!(solution.at_least, value, "{} {}", position.size(), position.text());
        assert_eq!(solution.at_most, value, "{} {}", position.size(), position.text());
        if plies > 0 {
            for mv in position.legal_moves() {
                self.check_solver(&position.after(mv), plies - 1, solver);
            }
        }
    }

    /// Checks that the best player keeps the result and, unless it is winning, sets the most traps.
    fn check_best<G: Grid>(&mut self, position: &Position<G>, best: &mut Best) {
        let result = self.result(position);
        let chosen = best.choose(position, &Limits::nodes(AMPLE_NODES), &mut |_| {}).best;
        assert_eq!(-self.result(&position.after(chosen)), result, "{}", position.text());
        if result <= 0 {
            let share = self.trap_share(position, chosen);
            for other in safe_moves(position) {
                assert!(share >= self.trap_share(position, other), "{}", position.text());
            }
        }
    }
}

fn safe_moves<G: Grid>(position: &Position<G>) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|&mv| position.after(mv).outcome() != Some(Outcome::Win));
    moves
}

/// How many cells are safe for anyone.
fn playable_cells<G: Grid>(position: &Position<G>) -> usize {
    let cells = 0..position.size().n().pow(2);
    cells.filter(|&cell| position.is_safe(cell, Side::First) || position.is_safe(cell, Side::Second)).count()
}

/// Random safe moves until few cells are safe for anyone, or the mover has none. With `mirrored`,
/// each second move is the half turn of the one before, where that is safe.
fn late_position<G: Grid>(n: usize, k: usize, mirrored: bool, mut seed: u64) -> Position<G> {
    let mut position = start::<G>(n, k);
    let mut image = Move((n * n / 2) as u16);
    while playable_cells(&position) > MOST_PLAYABLE_CELLS {
        let moves = safe_moves(&position);
        if moves.is_empty() {
            break;
        }
        // Knuth's linear congruential generator, whose high bits are the good ones.
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let random = moves[(seed >> 33) as usize % moves.len()];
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
        let position = late_position::<Packed>(n, k, mirrored, seed);
        Minimax::default().check_solver(&position, 2, &mut Solver::new(resources()));
    }

    #[test]
    fn best_keeps_the_result_and_sets_the_most_traps(n in 3..=7_usize, k in 3..=5_usize, seed: u64) {
        let position = late_position::<Packed>(n, k, false, seed);
        Minimax::default().check_best(&position, &mut Best::new(resources()));
    }
}

proptest! {
    #![proptest_config(conformance::seeded(30))]

    #[test]
    fn late_positions_of_large_boards_are_solved_too(
        n in 9..=12_usize,
        k in 4..=7_usize,
        mirrored: bool,
        seed: u64,
    ) {
        let position = late_position::<Wide>(n, k, mirrored, seed);
        Minimax::default().check_solver(&position, 2, &mut Solver::new(resources()));
    }

    #[test]
    fn best_never_completes_a_line_while_it_has_a_safe_move(
        n in 1..=14_usize,
        k in 1..=15_usize,
        nodes in 1..300_u64,
        threads in 1..=2_usize,
    ) {
        let mut position = start::<Wide>(n, k);
        let mut best = Best::new(Resources { threads, ..resources() });
        while position.outcome().is_none() {
            let safe = safe_moves(&position);
            let allowed = if safe.is_empty() { position.legal_moves() } else { safe };
            let chosen = best.choose(&position, &Limits::nodes(nodes), &mut |_| {}).best;
            prop_assert!(allowed.contains(&chosen));
            position.play(chosen);
        }
    }
}

#[test]
fn the_smallest_boards_agree_with_plain_minimax_from_the_start() {
    for (n, k) in [(1, 1), (1, 2), (2, 2), (2, 3), (3, 1), (3, 2), (3, 3), (4, 2)] {
        Minimax::default().check_solver(&start::<Packed>(n, k), 4, &mut Solver::new(resources()));
    }
}

#[test]
fn one_solver_and_one_player_serve_boards_of_different_sizes_in_turn() {
    let mut solver = Solver::new(resources());
    let mut best = Best::new(resources());
    for seed in 0..4 {
        for (n, k) in [(3, 3), (3, 2), (4, 3), (4, 4), (9, 5), (5, 4), (5, 3), (11, 6)] {
            let position = late_position::<Wide>(n, k, false, seed);
            let mut minimax = Minimax::default();
            minimax.check_solver(&position, 1, &mut solver);
            minimax.check_best(&position, &mut best);
        }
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
        (8, 6, Outcome::Draw),
        (9, 7, Outcome::Draw),
        (31, 9, Outcome::Draw),
        (100, 9, Outcome::Draw),
        (100, 60, Outcome::Draw),
    ] {
        let mut solver = Solver::new(Resources::default());
        let solution =
            solver.solve(&start::<Wide>(n, k), Precision::Outcome, &Limits::default(), &mut |_| {});
        assert_eq!(solution.outcome(), Some(outcome), "({n},{k})");
    }
}
