//! The players and the adversary, in whole games.

use tetris::{Game, Player, Strategy, Tally, Terms, View};

fn play(terms: &str, seed: u64, strategy: Strategy) -> (Tally, Player) {
    let (mut game, mut player) = (Game::new(Terms::parse(terms).unwrap(), seed), Player::new(strategy));
    game.run(&mut player, u64::MAX);
    (game.tally(), player)
}

fn rows(terms: &str, games: u64, strategy: Strategy) -> u64 {
    (0..games).map(|seed| play(terms, seed, strategy).0.rows).sum()
}

#[test]
fn the_keys_put_each_piece_where_the_player_chose() {
    for (strategy, terms) in [
        (Strategy::Dt20, "weights=0/9/5/0/1"),
        (Strategy::Dt10, "rules=classic,height=6"),
        (Strategy::Best, "weights=0/9/5/0/1,height=8,pieces=300"),
        (Strategy::Best, "weights=0/9/5/0/1,mode=animated,pieces=300"),
    ] {
        let (mut game, mut player) = (Game::new(Terms::parse(terms).unwrap(), 3), Player::new(strategy));
        while let Some(view) = game.view() {
            game.play(&player.commands(&view));
        }
        assert_eq!(game.tally(), play(terms, 3, strategy).0, "{terms}");
    }
}

#[test]
fn best_tucks_a_piece_under_an_overhang_only_in_animated_mode() {
    let board =
        [vec!["          "; 16], vec!["xx  xxxxx ", "    xxxxx ", "    xxxxx ", "xx  xxxxx "]].concat();
    let keys = |mode: &str| {
        let request = serde_json::json!({ "mode": mode, "board": board, "piece": ["xx", "xx"], "col": 6, "next": ["xx", "xx"] });
        tetris::commands_text(
            &Player::new(Strategy::Best).commands(&View::parse_request(&request.to_string()).unwrap()),
        )
    };
    assert!(!keys("simple").contains('t'));
    assert_eq!(keys("animated"), format!("bbbb{}bb", "t".repeat(17)));
}

#[test]
fn best_learns_the_deal_and_outlives_the_published_player_on_a_hard_one() {
    let terms = "weights=0/6/3/0/1,pieces=1500";
    let belief = play("weights=0/6/2/1/1,pieces=600", 1, Strategy::Best).1.belief().unwrap();
    let errors = belief
        .chances()
        .into_iter()
        .zip([0.0, 0.6, 0.2, 0.1, 0.1])
        .map(|(estimate, truth)| (estimate - truth).abs());
    assert!(
        errors.fold(0.0, f32::max) < 0.05 && belief.chances()[0] < 1e-6 && !belief.suspects_adversary(),
        "{belief:?}"
    );
    assert!(rows(terms, 2, Strategy::Best) > 4 * rows(terms, 2, Strategy::Dt20));
}

#[test]
fn the_adversary_ends_games_soon_and_best_notices_it() {
    assert!(rows("adversarial=yes,preview=no", 3, Strategy::Dellacherie) < 60);
    assert!(rows("adversarial=yes,rules=classic", 1, Strategy::Dt20) < 30);
    for terms in ["adversarial=yes", "adversarial=yes,preview=no"] {
        let (tally, player) = play(terms, 1, Strategy::Best);
        assert!(tally.topped_out && player.belief().unwrap().suspects_adversary(), "{terms}");
    }
}

#[test]
fn the_adversary_also_beats_a_player_that_ignores_it() {
    let even = tetris::Weights::parse("1/1/1/1/1", tetris::Rules::COURSE).unwrap();
    for seed in 0..3 {
        let mut game = Game::new(Terms::parse("adversarial=yes,pieces=250").unwrap(), seed);
        game.run(&mut Player::assuming(even), u64::MAX);
        assert!(game.tally().topped_out, "{:?}", game.tally());
    }
}

#[test]
fn training_repeats_from_its_seed_and_lowers_the_error() {
    let mut errors = Vec::new();
    let weights = tetris::train(tetris::Subject::Hostile, None, 5, 2000, |error| errors.push(error));
    assert!(errors[19] < errors[0] / 2.0, "{errors:?}");
    assert!(weights == tetris::train(tetris::Subject::Hostile, None, 5, 2000, |_| {}));
}
