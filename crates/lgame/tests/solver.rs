//! The retrograde table against its definition, and the searches against the table.

use lgame::{Heuristic, Perfect, Position, value};
use search::{Engine, Game, Limits, Method, Outcome, Score, Textbook};

#[test]
fn every_value_is_that_of_the_best_move() {
    for state in Position::all() {
        let best = state.legal_moves().into_iter().map(|mv| value(&state.after(mv)).backed_up()).max();
        assert_eq!(value(&state), best.unwrap_or(Score::of(Outcome::Loss, 0)));
        assert!(state.legal_moves().len() <= state.most_moves());
    }
}

#[test]
fn the_totals_are_the_published_ones() {
    let count = |sign| Position::all().filter(|state| value(state).0.signum() == sign).count();
    assert_eq!(count(1), 8048, "wins");
    assert_eq!(count(0), 10_088, "draws");
    assert_eq!(count(-1), 232, "losses");
    assert_eq!(Position::all().filter_map(|state| value(&state).plies()).max(), Some(9));
}

/// Searches a few states that end in `plies`, or that are drawn if it is `None`.
fn check_endless_search(method: Method, plies: Option<u32>, samples: usize) {
    let states: Vec<Position> = Position::all().filter(|state| value(state).plies() == plies).collect();
    for state in states.iter().step_by(states.len().div_ceil(samples)) {
        let result = Textbook::new(method, Heuristic).search(state, &Limits::default());
        assert_eq!(result.score, value(state));
        assert_eq!(value(&state.after(result.best)).backed_up(), value(state));
    }
}

#[test]
fn endless_searches_agree_with_the_table() {
    for plies in 1..=9 {
        check_endless_search(Method::AlphaBeta, Some(plies), 3);
    }
    check_endless_search(Method::AlphaBeta, None, 3);
    for plies in [Some(1), Some(8), None] {
        check_endless_search(Method::Minimax, plies, 1);
    }
}

/// The share of the moves that leave the other side a win.
fn losing_share(state: &Position) -> f64 {
    let moves = state.legal_moves();
    let losing = moves.iter().filter(|&&mv| value(&state.after(mv)) > Score::DRAW).count();
    losing as f64 / moves.len() as f64
}

#[test]
fn in_a_draw_the_perfect_player_sets_the_most_traps() {
    for state in Position::all().filter(|state| value(state) == Score::DRAW).step_by(200) {
        let chosen = state.after(Perfect.choose(&state, &Limits::default(), &mut |_| {}).best);
        assert_eq!(value(&chosen), Score::DRAW);
        for mv in state.legal_moves() {
            let other = state.after(mv);
            if value(&other) == Score::DRAW {
                assert!(losing_share(&chosen) >= losing_share(&other));
            }
        }
    }
}

#[test]
fn an_endless_search_that_is_cut_short_plays_from_its_deepest_finished_one() {
    let start = Position::start();
    let mut minimax = Textbook::new(Method::Minimax, Heuristic);
    let cut_short = minimax.search(&start, &Limits::nodes(40_000));
    let two_plies = minimax.search(&start, &Limits::depth(2));
    assert_eq!((cut_short.proved, cut_short.depth, cut_short.best), (false, 2, two_plies.best));
}
