//! The learned player in whole games, and its training.

use cohcoh::{Best, Heuristic, Lesson, Position, Size, Wide};
use search::{Engine, Game, Limits, Method, Move, Outcome, Resources, Textbook};

#[test]
fn best_beats_a_search_with_the_hand_written_evaluation_from_either_side() {
    let mut wins = 0;
    for (n, k) in [(9, 2), (9, 3), (10, 4), (13, 5)] {
        for opening in 0..4 {
            let mut position = Position::<Wide>::start(Size::new(n, k).unwrap());
            position.play(Move(7 * opening));
            let mut best = Best::new(Resources::default());
            let mut is_best_to_move = opening % 2 == 0;
            while position.outcome().is_none() {
                let limits = Limits::nodes(1000);
                let result = if is_best_to_move {
                    best.choose(&position, &limits, &mut |_| {})
                } else {
                    Textbook::new(Method::AlphaBeta, Heuristic).search(&position, &limits)
                };
                position.play(result.best);
                is_best_to_move = !is_best_to_move;
            }
            wins += u32::from(is_best_to_move && position.outcome() == Some(Outcome::Win));
        }
    }
    assert!(wins >= 14, "{wins} of 16");
}

#[test]
fn training_repeats_from_its_seed_and_lowers_the_error() {
    let mut errors = Vec::new();
    let lesson = Lesson { k: 3, positions: 10_000, rate: 0.005, seed: 5 };
    let weights = lesson.train(None, |error| errors.push(error));
    assert!(errors[errors.len() - 1] < errors[0] / 2.0, "{errors:?}");
    assert!(weights == lesson.train(None, |_| {}));
}
