//! The solver and the best player against plain search, on every kind of board.

use std::collections::HashMap;

use connect4::{Best, Heuristic, Layout, Lookahead, Position, Size, Solver, Standard, network};
use proptest::prelude::*;
use search::{
    Engine, Game, Limits, Method, Notation, Outcome, Precision, Resources, Score, Solution, Solver as _,
    Textbook,
};

fn layout(text: &str) -> Layout {
    Layout::new(Size::parse(text).unwrap())
}

fn resources(threads: usize) -> Resources {
    Resources { threads, memory: 4 << 20, book: false, ..Resources::default() }
}

fn solve(solver: &mut Solver, position: &Position<Layout>, precision: Precision) -> Solution {
    solver.solve(position, precision, &Limits::default(), &mut |_| {})
}

/// Minimax with a memory, which knows nothing of threats, parity or symmetry.
fn plain_value(position: &Position<Layout>, known: &mut HashMap<u128, Score>) -> Score {
    if let Some(score) =
        position.outcome().map(|outcome| Score::of(outcome, 0)).or(known.get(&position.key()).copied())
    {
        return score;
    }
    let values =
        position.legal_moves().into_iter().map(|mv| plain_value(&position.after(mv), known).backed_up());
    let value = values.max().unwrap();
    known.insert(position.key(), value);
    value
}

fn any_layout() -> impl Strategy<Value = Layout> {
    let sizes = prop_oneof![4 => (4..=7, 4..=7), 1 => (4..=9, 4..=13)];
    let any = (sizes, prop::sample::select(vec!["yes", "no", "rows"]))
        .prop_map(|((cols, rows), wrap)| format!("cols={cols},rows={rows},wrap={wrap}"));
    prop_oneof![8 => any, 1 => Just("classic".to_owned()), 1 => Just(String::new())]
        .prop_map(|text| layout(&text))
}

/// A quiet position with exactly so many empty cells. Few random games last that long on a large board.
fn late_position(layout: Layout, empties: u32, seed: u64) -> Option<Position<Layout>> {
    let start = Position::start(layout);
    let attempt = |attempt| {
        conformance::quiet_position(
            &start,
            (start.plies_left() - empties) as usize,
            seed.wrapping_add(attempt),
        )
    };
    (0..30).map(attempt).find(|position| position.plies_left() == empties)
}

proptest! {
    #![proptest_config(conformance::seeded(400))]

    /// One solver answers a whole game, so a wrong entry would show in later positions too.
    #[test]
    fn the_solver_and_best_agree_with_plain_minimax(layout in any_layout(), empties in 8..=15_u32, seed: u64) {
        let (mut solver, mut best, mut known) = (Solver::new(resources(1)), Best::new(resources(1)), HashMap::new());
        let positions = late_position(layout, empties, seed).into_iter().flat_map(|position| conformance::random_game(&position, 15, seed));
        for position in positions.filter(|position| position.outcome().is_none()) {
            let value = plain_value(&position, &mut known);
            prop_assert_eq!(solve(&mut solver, &position, Precision::Outcome).outcome(), Solution::exactly(value).outcome(), "{}", position.text());
            let solution = solve(&mut solver, &position, Precision::Distance);
            prop_assert_eq!((solution.at_least, solution.at_most), (value, value), "{}", position.text());
            let chosen = best.choose(&position, &Limits::nodes(10_000_000), &mut |_| {}).best;
            prop_assert_eq!(plain_value(&position.after(chosen), &mut known).backed_up(), value, "{}", position.text());
        }
    }

    #[test]
    fn short_wins_are_found_early_in_the_game(layout in any_layout(), plies in 4..40_usize, seed: u64) {
        let position = conformance::quiet_position(&Position::start(layout), plies, seed);
        let score = Textbook::new(Method::OrderedAlphaBeta, Heuristic).search(&position, &Limits::depth(7)).score;
        let solution = Solver::new(resources(1)).solve(&position, Precision::Distance, &Limits::nodes(30_000), &mut |_| {});
        if score.is_decisive() {
            prop_assert_eq!((solution.at_least, solution.at_most), (score, score), "{}", position.text());
        } else {
            prop_assert!(solution.at_least < Score::of(Outcome::Win, 7) && solution.at_most > Score::of(Outcome::Loss, 7));
        }
    }

    #[test]
    fn the_updated_network_equals_a_fresh_one_and_ignores_rotation(plies in 0..80_usize, seed: u64) {
        let fresh = || network::Accumulator::new(network::Network::built_in().unwrap());
        let mut updated = fresh();
        for position in conformance::random_game(&conformance::quiet_position(&Position::start(Standard), plies, seed), 6, seed) {
            let rotated = search::Symmetric::image(&position, search::Symmetry::Rotate).unwrap();
            prop_assert_eq!([updated.judge(&position), updated.judge(&rotated)], [fresh().judge(&position); 2]);
        }
    }
}

#[test]
fn empty_boards_have_their_published_values_on_any_number_of_threads() {
    for (size, outcome) in [
        ("cols=4,rows=4", Outcome::Draw),
        ("cols=6,rows=4", Outcome::Loss),
        ("cols=5,rows=5", Outcome::Draw),
        ("cols=8,rows=4", Outcome::Loss),
    ] {
        let start = Position::start(layout(&format!("{size},wrap=no")));
        let [one, three] =
            [1, 3].map(|threads| solve(&mut Solver::new(resources(threads)), &start, Precision::Distance));
        assert_eq!((one.outcome(), one.at_least), (Some(outcome), three.at_least), "{size}");
    }
}

#[test]
fn empty_cylinders_agree_with_plain_minimax() {
    for wrap in ["yes", "rows"] {
        let start = Position::start(layout(&format!("cols=4,rows=4,wrap={wrap}")));
        assert_eq!(
            solve(&mut Solver::new(resources(1)), &start, Precision::Distance).at_least,
            plain_value(&start, &mut HashMap::new())
        );
    }
}

#[test]
fn the_book_opens_in_the_centre_and_agrees_with_the_solver() {
    let (mut best, start) = (Best::new(Resources::default()), Position::start(layout("classic")));
    let opening = best.choose(&start, &Limits::nodes(1), &mut |_| {});
    assert_eq!((start.move_text(opening.best), opening.score), ("4".to_owned(), Score::of(Outcome::Win, 41)));
    let mut solver = Solver::new(Resources { book: false, ..Resources::default() });
    for text in ["4441", "4447"] {
        let position = Position::parse(layout("classic"), text).unwrap();
        let report = best.choose(&position, &Limits::nodes(1), &mut |_| {});
        assert!(report.proved, "{text} is not in the book");
        assert_eq!(
            solve(&mut solver, &position.after(report.best), Precision::Distance).backed_up().at_least,
            report.score
        );
    }
}

#[test]
fn the_network_beats_the_hand_written_evaluation_at_equal_nodes() {
    let points = |game: u64| {
        let mut engines =
            [network::Network::built_in(), None].map(|network| Lookahead::new(resources(1), network));
        let mut position = conformance::quiet_position(&Position::start(Standard), 4, game / 2);
        let mut mover = (game % 2) as usize;
        while position.outcome().is_none() {
            position.play(engines[mover].choose(&position, &Limits::nodes(1000), &mut |_| {}).best);
            mover ^= 1;
        }
        if position.outcome() == Some(Outcome::Draw) { 1 } else { 2 * mover }
    };
    assert!((0..40).map(points).sum::<usize>() > 50);
}
