//! Every game, built in or added at run time, goes through the same interface and the same contest.

use std::collections::HashMap;

use catalog::{BuiltIn, BuiltInPlayer, Position, Solver, Verdict};
use conformance::games::registry;
use search::{Limits, Outcome, Precision, Resources, Side};

const SMALL: Resources =
    Resources { threads: 1, memory: 4 << 20, seed: 0, book: false, is_steady: false, uses_spare_time: false };

fn start(game: &str) -> Position {
    registry().board_game(game).unwrap()
}

fn solve(solver: &mut Solver, position: &Position) -> Option<Outcome> {
    solver.solve(position, Precision::Outcome, &Limits::default(), &mut |_| {}).outcome()
}

#[test]
fn the_built_in_games_conform() {
    for (game, depth) in [("connect4", 2), ("cohcoh:n=4,k=3", 2), ("lgame", 1), ("tictactoe", 4)] {
        conformance::check_game(&registry(), game, depth);
    }
}

#[test]
fn games_with_extra_turns_and_moves_named_by_position_conform() {
    for game in ["kalah", "tug"] {
        conformance::check_game(&registry(), game, 4);
    }
}

#[test]
fn the_test_games_have_the_properties_that_they_are_there_for() {
    let kalah = start("kalah");
    let to_store = kalah.parse_move("0x3").unwrap();
    assert_eq!(kalah.after(to_store).side_to_move(), Side::First);
    assert_eq!(kalah.line_text(&[to_store, to_store]), ["0x3", "1x4"]);
    assert_eq!(kalah.diagram(), kalah.text());
    assert!(kalah.require_picture().is_err());
    assert!(catalog::game("kalah").is_err());
}

#[test]
fn tic_tac_toe_has_the_known_number_of_games_that_fill_the_board() {
    assert_eq!(start("tictactoe").perft(9), 127_872);
}

/// The first side's half points, by plain max and min.
fn half_points(position: &Position, known: &mut HashMap<String, u8>) -> u8 {
    if let Some(&points) = known.get(&position.text()) {
        return points;
    }
    let points = match position.verdict() {
        Some(Verdict::Won(Side::First)) => 2,
        Some(Verdict::Drawn) => 1,
        Some(Verdict::Won(Side::Second)) => 0,
        None => {
            let after_each =
                position.legal_moves().into_iter().map(|mv| half_points(&position.after(mv), known));
            let best =
                if position.side_to_move() == Side::First { after_each.max() } else { after_each.min() };
            best.unwrap()
        }
    };
    known.insert(position.text(), points);
    points
}

#[test]
fn the_default_solver_agrees_with_max_and_min_where_a_side_moves_twice() {
    let mut known = HashMap::new();
    for text in [
        "1 2 1 0 2 1 1 0 0",
        "3 2 1 0 1 1 1 3 0",
        "1 0 1 4 3 2 1 1 0",
        "2 2 0 3 0 2 1 2 0",
        "0 1 1 0 2 2 2 2 0",
    ] {
        let position = start("kalah").read(text).unwrap();
        let expected = match half_points(&position, &mut known) {
            2 => Outcome::Win,
            1 => Outcome::Draw,
            _ => Outcome::Loss,
        };
        assert_eq!(solve(&mut Solver::new(SMALL), &position), Some(expected), "{text}");
    }
}

#[test]
fn the_default_solver_proves_a_draw_by_repetition() {
    let mut solver = Solver::new(SMALL);
    assert_eq!(solve(&mut solver, &start("tug")), Some(Outcome::Draw));
    assert_eq!(solve(&mut solver, &start("tug").read("2 0").unwrap()), Some(Outcome::Win));
}

#[test]
fn one_solver_and_one_player_serve_any_games_in_turn() {
    let mut solver = Solver::new(SMALL);
    let mut player = BuiltInPlayer::new(BuiltIn::BEST, SMALL);
    for (game, expected) in [
        ("connect4:cols=4,rows=4,wrap=no", Outcome::Draw),
        ("cohcoh:n=4,k=3", Outcome::Loss),
        ("tug", Outcome::Draw),
        ("tictactoe", Outcome::Draw),
        ("connect4:cols=5,rows=4,wrap=yes", Outcome::Draw),
    ] {
        let position = start(game);
        assert_eq!(solve(&mut solver, &position), Some(expected), "{game}");
        let best = player.choose(&position, &Limits::nodes(1000), &mut |_| {}).best;
        assert!(position.legal_moves().contains(&best), "{game}");
    }
}
