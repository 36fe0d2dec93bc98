//! `tetris`.

use catalog::Registry;
use tournament::Database;

use crate::run::{BINARY, Folder, json, run};

#[test]
fn simple_mode_draws_the_course_frame_and_explains_a_mistyped_line() {
    let run = run("tetris human simple --seed 1", "\u{feff}N b,b\r\nq\r\n").succeeded();
    assert!(run.err.contains("`q` is not a command"));
    insta::assert_snapshot!(run.out);
}

#[test]
fn dropping_every_piece_tops_out() {
    let game = &run("tetris human simple --seed 1 --json", "\n".repeat(200)).succeeded().records()[0];
    assert_eq!(game["topped_out"], true);
    assert!(game["pieces"].as_u64().unwrap() < 50, "{game}");
}

#[test]
fn the_computer_clears_an_even_deal() {
    let games =
        run("tetris computer simple --weights 1,1,1,1,1 --games 2 --max-pieces 500 --seed 4 --json", "")
            .records();
    assert_eq!(games.iter().map(|game| game["seed"].as_u64().unwrap()).collect::<Vec<_>>(), [4, 5]);
    for game in &games {
        assert!(game["rows"].as_u64().unwrap() > 190, "{game}");
        assert_eq!(game["topped_out"], false);
    }
}

#[test]
fn games_come_out_the_same_on_any_number_of_threads_and_without_avx2() {
    for player in ["dt10 --games 40", "best --games 3 --max-pieces 150"] {
        let line =
            format!("tetris computer simple --rules classic --height 7 --player {player} --seed 2 --json");
        let alone = run(&format!("{line} --threads 1"), "").succeeded().out;
        let portable =
            std::process::Command::new(BINARY).args(line.split(' ')).env("PLYHALL_PORTABLE", "1").output();
        assert_eq!(alone, String::from_utf8(portable.unwrap().stdout).unwrap());
    }
}

#[test]
fn bad_arguments_name_their_cause() {
    for (line, cause) in [
        ("tetris computer simple --weights 1,-1,1,1,1", "out of range"),
        ("tetris computer simple --weights 0,0,0,0,0", "all weights are zero"),
        ("tetris computer simple --rules classic --weights 1,1,1,1,1", "5 weights, not 7"),
        ("tetris computer simple adversarial --weights 1,1,1,1,1", "adversary"),
        ("tetris computer fancy", "fancy"),
        ("tetris computer simple --player dt21", "did you mean"),
        ("tetris computer simple --player 'call:python3 a.py'", "json: or course:"),
        ("tetris computer simple --height 61", "4 to 60"),
        ("match lgame dt20 best", "no computer player"),
        ("match tetris:rules=classic 'course:python3 a.py' best", "only the course's rules"),
    ] {
        run(line, "").refused(cause);
    }
    run("engine tetris", "\n{\"board\": []}\n").refused("line 2");
}

#[test]
fn the_engine_plays_through_json_lines_as_it_does_directly() {
    for mode in ["simple", "animated", "simple --rules classic"] {
        let game = |player: &str| {
            json(&format!("tetris computer {mode} --max-pieces 120 --seed 8 --player {player}"))
        };
        assert_eq!(game(&format!("\"json:'{BINARY}' engine tetris\" --time 60")), game("best"));
    }
}

#[test]
fn best_plays_otherwise_only_when_it_is_given_time() {
    let line =
        "tetris computer simple --weights 0,9,2,1,0 --height 8 --games 3 --max-pieces 60 --seed 1 --json";
    let games = |options: &str| run(&format!("{line} {options}"), "").succeeded().out;
    assert_eq!(games("--threads 1"), games(""));
    assert_ne!(games("--time 0.001"), games(""));
}

#[test]
fn a_students_unchanged_file_plays_both_modes() {
    let folder = Folder::new();
    folder
        .write("tetris.py", include_str!("../fixtures/course_player.py"))
        .write("SimpleTetris.py", "print 'their own back end'");
    // CI names a Python 2.7 here; the README's test command does without one.
    let mut pythons = vec!["python3".to_owned()];
    if let Ok(python2) = std::env::var("PLYHALL_PYTHON2") {
        pythons.push(python2);
    }
    let terms = "--weights 3,1,3,1,1 --max-pieces 40 --seed 1 --time 30 --json";
    for python in pythons {
        for mode in ["simple", "animated"] {
            let line = format!("tetris computer {mode} {terms} --player 'course:{python} tetris.py'");
            let game = &folder.run(&line).succeeded().records()[0];
            assert!(game["fault"].is_null(), "{python} {mode} {game}");
            assert_eq!(game["pieces"], 40, "{python} {mode}");
            assert!(game["rows"].as_u64().unwrap() > 10, "{python} {mode} {game}");
        }
    }
}

/// It lays O pieces side by side, which clears two rows in five, and then does `failure`.
fn failing_player(failure: &str) -> String {
    let lay = "print('b' * 9 + 'mm' * n, end='\\r\\n') if n < 5 else print()";
    format!("import sys, time\nfor n in range(6):\n    input()\n    {lay}\n{failure}\n")
}

#[test]
fn a_program_that_fails_keeps_its_score() {
    for (failure, reason) in
        [("1 / 0", "crash"), ("time.sleep(99)", "timeout"), ("print('left'); input()", "unreadable")]
    {
        let folder = Folder::new();
        let line = "tetris computer simple --weights 0,0,1,0,0 --json --player 'json:python3 bot.py'";
        let game = &folder.write("bot.py", failing_player(failure)).run(line).succeeded().records()[0];
        assert_eq!(game["rows"], 2, "{game}");
        assert_eq!(game["pieces"], 6, "{game}");
        assert_eq!(game["fault"]["reason"], reason, "{game}");
    }
}

#[test]
fn a_tournament_gives_everyone_the_same_deals_and_ranks_by_rows() {
    let folder = Folder::new();
    let players = "[[players]]\nplayer = 'dt20'\n[[players]]\nname = 'twin'\nplayer = 'DT20'\n[[players]]\nplayer = 'random'\n";
    let plan = format!(
        "game = 'tetris:pieces=300,preview=no'\ngames = 6\n{players}[[players]]\nfolders = 'class/*'\nplayer = 'json:python3 bot.py'"
    );
    folder.write("cup.toml", plan).write("class/ada/bot.py", "raise SystemExit(3)");
    let table = folder.run("tournament run cup.toml --db cup.db").succeeded().out;
    assert_eq!(folder.run("tournament run cup.toml --db cup.db").succeeded().out, table);
    let standings = folder.run("tournament standings cup.db --json").records().remove(0)["standings"].take();
    assert_eq!(standings[0]["rows"], standings[1]["rows"]);
    assert!(standings[0]["rows_error"].as_f64().unwrap() > 0.0);
    assert_eq!(standings[3]["forfeits"], 6);
    insta::assert_snapshot!(table);
    let games = folder.run("tournament games cup.db --json").records();
    assert_eq!(games.len(), 24);
    assert_eq!(games.iter().filter(|game| game["deal"] == 6).count(), 4);
    folder.run("tournament export cup.db 1 game").refused("without its moves");

    let duel = json("match tetris:pieces=300,preview=no dt20 random --games 6 --seed 0");
    assert_eq!(duel["wins"], 6, "{duel}");
    let rows_in_match = duel["rows"][0].as_f64().unwrap();
    let rows_in_tournament = standings[0]["rows"].as_f64().unwrap();
    assert!((rows_in_match - rows_in_tournament).abs() < 1e-6, "{duel}");
}

#[test]
fn every_stored_game_has_one_seat_and_replays_to_its_score() {
    let mut plan = "game = ['tetris:pieces=80', 'tetris:mode=animated,pieces=30', 'tetris:rules=classic,height=6,pieces=80']\n".to_owned();
    plan += "time = 60\ngames = 2\n";
    let engine = format!("json:'{BINARY}' engine tetris");
    for player in ["dt20", "random", &engine, "json:python3 bot.py"] {
        plan += &format!("[[players]]\nplayer = {player:?}\n");
    }
    let folder = Folder::new();
    folder.write("bot.py", failing_player("1 / 0")).write("cup.toml", plan);
    folder.run("tournament run cup.toml --db cup.db").succeeded();

    let listed = folder.run("tournament games cup.db --json").records();
    assert_eq!(listed.len(), 24);
    let database = Database::open(&folder.path().join("cup.db")).unwrap();
    for line in &listed {
        let game = database.game(line["id"].as_i64().unwrap()).unwrap();
        assert_eq!(game.names.len(), 1);
        assert_eq!(game.verdict(), None);
        let mut replay = game.replay(&Registry::built_in()).unwrap();
        while replay.step().unwrap() {}
        assert_eq!(line["rows"], replay.rows(), "{line}");
        assert_eq!(line["pieces"], replay.pieces(), "{line}");
        assert_eq!(line["kept_moves"], line["pieces"], "{line}");
    }
    for reason in ["rules", "length", "crash"] {
        assert!(listed.iter().any(|line| line["reason"] == reason), "no game ended by {reason}");
    }
}

#[cfg(unix)]
mod screens {
    use crate::terminal::Terminal;

    #[test]
    fn a_person_clears_rows_pauses_loses_and_keeps_the_high_score() {
        let mut terminal = Terminal::open("tetris human animated --weights 0,0,1,0,0 --seed 1", false);
        terminal.expect("High score  0").expect("░░░░").expect("space drop");
        for pair in 0..5 {
            terminal.send(&format!("bbbbbbbb\x1b[D{} ", "mm".repeat(pair)));
        }
        terminal
            .expect("Score       2")
            .send("p")
            .expect("Paused")
            .send("p")
            .send(&"bbbbbbbbm ".repeat(80))
            .expect("Game over");
        terminal.send("r").expect("Score       0").expect("High score  2").send("q").ends_restored(0);
        terminal.expect("Game over! Final score: 0");
        let saved = std::fs::read_to_string(terminal.folder.path().join("high-scores.toml")).unwrap();
        assert_eq!(saved, include_str!("../fixtures/high-scores-1.toml"));
    }

    #[test]
    fn a_game_out_of_view_is_paused_and_leaving_it_asks() {
        let mut terminal = Terminal::open("tetris human animated --seed 1", false);
        terminal.expect("Pieces      0").send(" ").expect("Pieces      1");
        terminal.resize(40, 10).expect("too small").send("p   q").expect("Leave? That ends this game.");
        terminal.send("n").expect("too small");
        terminal.resize(80, 24).expect("Paused").expect("Pieces      1").expect("p go on");
        terminal.send("p ").expect("Pieces      2");
        terminal.send("\x1b").expect("Leave?").send("n").expect("Paused");
        terminal.send("qy").ends_restored(0);
    }

    #[test]
    fn simple_mode_has_a_prompt_and_fits_the_window() {
        let mut terminal = Terminal::open("tetris human simple --seed 1", false);
        terminal
            .expect("n turn>")
            .send("nbb\r")
            .expect("██ · · · ·│\n└────────────────────┘\nb left, m right, n turn>");
        insta::assert_snapshot!(terminal.screen().contents());
        terminal.send("q\r").expect("Type q again").send("q\r").ends_restored(0);
        terminal.expect("\nGame over! Final score: 0");

        let mut terminal = Terminal::open("tetris human simple --rules classic --height 60", false);
        terminal.expect("n turn>").expect("Score: 0").expect("empty rows").expect("[]");
        terminal.send("x\ry\r").expect("`y` is not a command").expect("b\nb left, m right, n turn>");
        assert!(terminal.screen().contents().contains("Score: 0"), "the top of the well has scrolled away");
        terminal.send("\x04").ends_restored(0);
        terminal.expect("\nGame over! Final score: 0");
    }

    #[test]
    fn the_computer_shows_its_estimate_and_meets_the_adversary() {
        let mut terminal = Terminal::open("tetris computer animated adversarial --seed 1", true);
        terminal
            .expect("Its estimate of the deal")
            .send("+++++++")
            .expect("128×")
            .expect("noticed the adversary");
        terminal.send("\x03").ends_restored(130);
        terminal.expect("Game over! Final score: ");
    }

    #[test]
    fn ctrl_c_ends_an_endless_run_with_the_score_so_far() {
        let mut terminal =
            Terminal::open("tetris computer simple --weights 1,0,1,0,0 --player dt20 --json", false);
        terminal.expect(" pieces").signal("INT").expect("\"topped_out\":false").ends_restored(130);
    }
}

#[test]
fn a_linear_player_plays_alone_in_a_match_and_without_avx2() {
    let line = "tetris computer simple --rules classic --height 7 --games 5 --seed 2 --json --player";
    let rows = |run: crate::run::Run| -> Vec<u64> {
        run.succeeded().records().iter().map(|game| game["rows"].as_u64().unwrap()).collect()
    };
    let published = rows(run(&format!("{line} dellacherie"), ""));
    assert_eq!(rows(run(&format!("{line} linear:-1/1/-1/-1/-4/-1"), "")), published);
    #[cfg(unix)]
    assert_eq!(
        rows(
            Folder::new().shell(&format!("PLYHALL_PORTABLE=1 plyhall {line} linear:-.1/.1/-.1/-.1/-.4/-.1"))
        ),
        published
    );
    let played = run("match tetris:pieces=50 linear:-1/0.50 dt10 --games 2", "").succeeded();
    assert!(played.out.contains("linear:-1/0.5 "), "{}", played.out);
    run(&format!("{line} linear:-1/x"), "").refused("weight 2, `x`, is not a number");
}

#[test]
fn of_two_entrants_without_rows_the_one_that_forfeits_comes_last() {
    let folder = Folder::new();
    let players =
        "[[players]]\nname = 'crashes'\nplayer = 'json:python3 bot.py'\n[[players]]\nplayer = 'dt20'";
    folder.write("cup.toml", format!("game = 'tetris:pieces=2'\ngames = 1\n{players}"));
    folder.write("bot.py", "raise SystemExit(3)").run("tournament run cup.toml --db cup.db").succeeded();
    let standings = folder.run("tournament standings cup.db --json").records().remove(0)["standings"].take();
    assert_eq!(standings[0]["rows"], standings[1]["rows"]);
    assert_eq!(standings[1]["name"], "crashes");
}
