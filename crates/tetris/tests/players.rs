//! The players and the adversary, in whole games.

use std::time::{Duration, Instant};

use search::Limits;
use tetris::{Belief, Game, Lesson, Player, Rules, Strategy, Subject, Tally, Terms, View, Weights};

fn new_game(terms: &str, seed: u64) -> Game {
    Game::new(Terms::parse(terms).unwrap(), seed)
}

struct Finished {
    tally: Tally,
    belief: Option<Belief>,
}

fn play(terms: &str, seed: u64, strategy: Strategy) -> Finished {
    let mut game = new_game(terms, seed);
    let mut player = Player::new(strategy, seed);
    game.run(&mut player, u64::MAX);
    Finished { tally: game.tally(), belief: player.belief() }
}

fn total_rows(terms: &str, games: u64, strategy: Strategy) -> u64 {
    (0..games).map(|seed| play(terms, seed, strategy).tally.rows).sum()
}

#[test]
fn the_keys_put_each_piece_where_the_player_chose() {
    for (strategy, terms) in [
        (Strategy::Dt20, "weights=0/9/5/0/1"),
        (Strategy::Dt10, "rules=classic,height=6"),
        (Strategy::Best, "weights=0/9/5/0/1,height=8,pieces=300"),
        (Strategy::Best, "weights=0/9/5/0/1,mode=animated,pieces=300"),
    ] {
        let mut game = new_game(terms, 3);
        let mut player = Player::new(strategy, 3);
        while let Some(view) = game.view() {
            game.play(&player.commands(&view));
        }
        assert_eq!(game.tally(), play(terms, 3, strategy).tally, "{terms}");
    }
}

#[test]
fn the_random_player_follows_its_seed() {
    let placements = |player_seed| {
        let mut game = new_game("", 0);
        game.keep_placements();
        game.run(&mut Player::new(Strategy::Random, player_seed), u64::MAX);
        game.placements().cloned()
    };
    assert_eq!(placements(1), placements(1));
    assert_ne!(placements(1), placements(2));
}

#[test]
fn each_strategy_reads_back_from_its_name() {
    let names = Strategy::ALL.map(|strategy| strategy.to_string());
    assert_eq!(names, ["best", "dellacherie", "bcts", "dt10", "dt20", "random"]);
    assert_eq!(names.map(|name| Strategy::parse(&name).unwrap()), Strategy::ALL);
}

#[test]
fn best_tucks_a_piece_under_an_overhang_only_in_animated_mode() {
    let mut board = vec!["          "; 6];
    board.extend(["xx  xxxxx ", "    xxxxxx", "    xxxxxx", "xx  xxxxxx"]);
    board.extend(["xxxxxxxx x"; 10]);
    let square = ["xx", "xx"];
    let keys = |mode: &str| {
        let request =
            serde_json::json!({ "mode": mode, "board": board, "piece": square, "col": 6, "next": square });
        let view = View::parse_request(&request.to_string()).unwrap();
        tetris::commands_text(&Player::new(Strategy::Best, 0).commands(&view))
    };
    assert!(!keys("simple").contains('t'));
    assert_eq!(keys("animated"), format!("bbbb{}bb", "t".repeat(7)));
}

#[test]
fn best_learns_the_deal() {
    let belief = play("weights=0/6/2/1/1,pieces=600", 1, Strategy::Best).belief.unwrap();
    for (estimate, truth) in belief.chances().into_iter().zip([0.0, 0.6, 0.2, 0.1, 0.1]) {
        assert!((estimate - truth).abs() < 0.05, "{belief:?}");
    }
    assert!(belief.chances()[0] < 1e-6, "{belief:?}");
    assert!(!belief.suspects_adversary(), "{belief:?}");
}

#[test]
fn best_outlives_the_published_player_on_a_hard_deal() {
    let terms = "weights=0/6/3/0/1,pieces=1500";
    assert!(total_rows(terms, 2, Strategy::Best) > 4 * total_rows(terms, 2, Strategy::Dt20));
}

#[test]
fn the_adversary_ends_games_soon_and_best_notices_it() {
    assert!(total_rows("adversarial=yes,preview=no", 3, Strategy::Dellacherie) < 60);
    assert!(total_rows("adversarial=yes,rules=classic", 1, Strategy::Dt20) < 30);
    for terms in ["adversarial=yes", "adversarial=yes,preview=no"] {
        let finished = play(terms, 1, Strategy::Best);
        assert!(finished.tally.topped_out, "{terms}");
        assert!(finished.belief.unwrap().suspects_adversary(), "{terms}");
    }
}

#[test]
fn the_adversary_also_beats_a_player_that_ignores_it() {
    let even = Weights::parse("1/1/1/1/1", Rules::COURSE).unwrap();
    for seed in 0..3 {
        let mut game = new_game("adversarial=yes,pieces=250", seed);
        game.run(&mut Player::assuming(even), u64::MAX);
        assert!(game.tally().topped_out, "{:?}", game.tally());
    }
}

#[test]
fn training_repeats_from_its_seed() {
    for subject in [Subject::Course, Subject::Classic, Subject::Hostile] {
        let weights = |seed| Lesson { subject, stacks: 5000, rate: 0.002, seed }.train(None, |_| {});
        assert!(weights(5) == weights(5) && weights(5) != weights(6), "{subject}");
    }
}

#[test]
fn best_changes_its_mind_with_time_to_spare_and_still_answers_without_any() {
    let mut game = new_game("weights=0/9/2/1/0,height=10,pieces=300", 2);
    let mut player = Player::new(Strategy::Best, 0);
    let out_of_time = Limits { deadline: Some(Instant::now()), ..Limits::default() };
    while let Some(view) = game.view() {
        let ample = Limits::within(Duration::from_secs(1), Instant::now());
        let with_time = player.clone().commands_within(&view, Some(&ample));
        assert!(player.clone().commands_within(&view, Some(&out_of_time)).len() < 12);
        let usual = player.commands(&view);
        if with_time != usual {
            return;
        }
        game.play(&usual);
    }
    panic!("more time changed nothing");
}
