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
    assert_eq!([1, 0, -1].map(count), [8048, 10_088, 232]);
    assert_eq!(Position::all().filter_map(|state| value(&state).plies()).max(), Some(9));
}

#[test]
fn endless_searches_agree_with_the_table() {
    for (method, samples, step) in [(Method::AlphaBeta, 3, 1), (Method::Minimax, 1, 7)] {
        for plies in (1..=9).step_by(step).map(Some).chain([None]) {
            let states: Vec<Position> =
                Position::all().filter(|state| value(state).plies() == plies).collect();
            for state in states.iter().step_by(states.len().div_ceil(samples)) {
                let report = Textbook::new(method, Heuristic).search(state, &Limits::default());
                assert_eq!(
                    (report.score, value(&state.after(report.best)).backed_up()),
                    (value(state), value(state))
                );
            }
        }
    }
}

#[test]
fn in_a_draw_the_perfect_player_sets_the_most_traps() {
    let traps = |state: Position| {
        let replies = state.legal_moves();
        (replies.iter().filter(|&&mv| value(&state.after(mv)) > Score::DRAW).count(), replies.len())
    };
    for state in Position::all().filter(|state| value(state) == Score::DRAW).step_by(200) {
        let chosen = state.after(Perfect.choose(&state, &Limits::default(), &mut |_| {}).best);
        assert_eq!(value(&chosen), Score::DRAW);
        for other in state
            .legal_moves()
            .into_iter()
            .map(|mv| state.after(mv))
            .filter(|next| value(next) == Score::DRAW)
        {
            assert!(traps(chosen).0 * traps(other).1 >= traps(other).0 * traps(chosen).1);
        }
    }
}
