//! A steady solver counts its nodes as every release has, since exams choose their positions by that.
//! It takes none of the later shortcuts, so it is also the twin that they are held against on positions
//! that plain minimax could not finish.

use cohcoh::{Position, Size, Solver, Wide};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use search::{Game, Limits, Notation, Precision, Resources, Side, Solution, Solver as _};

/// Random safe moves until so few squares are safe for both sides.
fn ending(n: usize, k: usize, shared_squares: usize, seed: u64) -> Position<Wide> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut position = Position::<Wide>::start(Size::new(n, k).unwrap());
    loop {
        let mut shared = position.legal_moves();
        shared.retain(|mv| Side::BOTH.iter().all(|&side| position.is_safe(mv.0.into(), side)));
        match shared.choose(&mut rng) {
            Some(&mv) if shared.len() > shared_squares => position.play(mv),
            _ => return position,
        };
    }
}

fn solve(position: &Position<Wide>, resources: Resources, limits: &Limits) -> Solution {
    Solver::new(resources).solve(position, Precision::Distance, limits, &mut |_| {})
}

fn steady() -> Resources {
    Resources { memory: 1 << 20, is_steady: true, ..Resources::default() }
}

const BOARDS: [(usize, usize); 7] = [(6, 2), (6, 3), (7, 3), (6, 4), (8, 4), (9, 3), (11, 5)];

#[test]
fn it_takes_the_nodes_of_release_b969274() {
    let nodes = BOARDS.map(|(n, k)| {
        let endings = (0..10).map(|seed| ending(n, k, 13, seed));
        endings.map(|position| solve(&position, steady(), &Limits::nodes(50_000)).nodes).sum::<u64>()
    });
    assert_eq!(nodes, [86459, 56199, 232066, 27889, 21905, 269738, 2462]);
}

#[test]
fn the_full_solver_finds_the_same_distances_on_one_thread_and_on_three() {
    for ((n, k), seed) in BOARDS.into_iter().cycle().zip(0..140) {
        let position = ending(n, k, 12, seed);
        let expected = solve(&position, steady(), &Limits::default());
        for threads in [1, 3] {
            let found =
                solve(&position, Resources { threads, is_steady: false, ..steady() }, &Limits::default());
            assert_eq!(found.and(expected).at_least, found.at_most, "({n},{k}) {}", position.text());
            assert!(found.settles(Precision::Distance));
        }
    }
}

#[test]
fn endings_with_hundreds_of_safe_squares_are_solved_and_agree_with_their_moves() {
    for (n, k, shared_squares) in [(20, 3, 4), (30, 4, 6), (100, 5, 5), (24, 2, 3)] {
        let position = ending(n, k, shared_squares, 1);
        let limits = Limits::nodes(200_000);
        assert_eq!(solve(&position, steady(), &limits).outcome(), None, "({n},{k})");
        let mut solver = Solver::new(Resources::default());
        let mut outcome =
            |position| solver.solve(&position, Precision::Outcome, &limits, &mut |_| {}).outcome();
        let result = outcome(position.clone()).unwrap_or_else(|| panic!("({n},{k}) is unsolved"));
        let mut moves = position.legal_moves();
        moves.retain(|mv| Side::BOTH.iter().all(|&side| position.is_safe(mv.0.into(), side)));
        let after_best = moves.into_iter().map(|mv| outcome(position.after(mv)).unwrap()).min();
        assert!(
            after_best.is_none_or(|after| after.backed_up_for(Side::First, Side::Second) <= result),
            "({n},{k})"
        );
    }
}
