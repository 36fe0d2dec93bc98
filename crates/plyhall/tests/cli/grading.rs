//! `grade` and `starter`. The buggy programs are the starters with a two-ply search and one fault each.

use std::fs;

use serde_json::Value;

use crate::run::{BINARY, Folder, eventually, json, run};

const RANDOM_CHOICE: [(&str, &str); 3] = [
    ("connect4", "return random.choice(legal_moves(board))"),
    ("cohcoh", "return random.choice(legal_moves(board))"),
    ("lgame", "return random.choice(list(legal_moves(state)))"),
];
const TWO_PLIES: [&str; 3] = [
    "return max(legal_moves(board), key=lambda m: 1 if has_won(b := play(board, m), m) else -any(has_won(play(b, r), r) for r in legal_moves(b)))",
    "return max(legal_moves(board), key=lambda m: -1 if has_line(b := play(board, m), n, k, m) else all(has_line(play(b, r), n, k, r) for r in legal_moves(b) or [m]))",
    "stuck = lambda s: not any(c != s.mover and c <= BOARD - s.neutrals - s.other for c in PLACEMENTS.values())\n    \
     moves = legal_moves(state)\n    \
     wins = [m for m in moves if stuck(moves[m])]\n    \
     return next(iter(wins), None) or next((m for m in moves if not any(map(stuck, legal_moves(moves[m]).values()))), min(moves))",
];

/// The skills, apart from deeper tactics, that the starter fails with a two-ply search and this edit.
fn failed_skills(game: &str, (sound, buggy): (&str, &str), options: &str) -> Vec<String> {
    let (folder, index) =
        (Folder::new(), RANDOM_CHOICE.iter().position(|(title, _)| game.starts_with(title)).unwrap());
    folder.run(&format!("starter {game} python .")).succeeded();
    let file = if index == 1 { "nkcohcoh.py" } else { "bot.py" };
    let source = fs::read_to_string(folder.path().join(file))
        .unwrap()
        .replace(RANDOM_CHOICE[index].1, TWO_PLIES[index]);
    assert!(source.contains(sound) && source.contains(TWO_PLIES[index]));
    folder.write(file, source.replace(sound, buggy));
    let report = &folder
        .run(&format!("grade {game} 'call:python3 -S {file}' --json --positions 20 {options}"))
        .succeeded()
        .records()[0];
    let failed = report["skills"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|skill| skill["passed"] == false && skill["skill"] != "tactics");
    failed.map(|skill| skill["skill"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_sound_two_ply_search_passes_every_shallow_skill() {
    for game in ["connect4", "cohcoh:n=4,k=3", "lgame"] {
        assert_eq!(failed_skills(game, ("import", "import"), "--time 20"), [""; 0], "{game}");
    }
}

#[test]
fn each_typical_bug_fails_the_skill_that_names_it() {
    assert_eq!(failed_skills("connect4", ("_WRAP = True", "_WRAP = False"), "--time 20"), ["seam"]);
    assert_eq!(
        failed_skills("connect4:classic", (", (1, -1, DIAGONALS_WRAP)", ""), "--time 20"),
        ["diagonals"]
    );
    assert_eq!(failed_skills("cohcoh:n=5,k=3", ("(1, 1), ", ""), "--time 20"), ["diagonals"]);
    assert!(
        failed_skills("cohcoh:n=4,k=3", ("-1 if has_line", "2 if has_line"), "--time 20")
            .contains(&"defence".to_owned())
    );
    let never_neutral = (
        "moves = legal_moves(state)",
        "moves = {m: s for m, s in legal_moves(state).items() if len(m) == 5}",
    );
    assert_eq!(failed_skills("lgame", never_neutral, "--time 20"), ["neutral"]);
    assert_eq!(
        failed_skills("cohcoh:n=4,k=3", ("# Starting Python", "time.sleep(99 * (n > 10))  #"), "--time 3"),
        ["time"]
    );
}

#[test]
fn every_mistake_is_true_punished_and_reproduced_by_its_command() {
    for game in ["connect4:cols=5,rows=4", "cohcoh:n=4,k=3", "lgame"] {
        let report = json(&format!("grade {game} random --positions 15"));
        let mistakes = report["mistakes"].as_array().unwrap();
        assert!(
            !mistakes.is_empty() && mistakes.len() as u64 == 15 - report["optimal"].as_u64().unwrap(),
            "{report}"
        );
        for mistake in mistakes.iter().take(3) {
            let analysis =
                json(&format!("analyze {game} '{}' --time 60", mistake["position"].as_str().unwrap()));
            let moves = analysis["moves"].as_array().unwrap();
            let mut right: Vec<&Value> =
                moves.iter().filter(|mv| mv["result"] == moves[0]["result"]).map(|mv| &mv["move"]).collect();
            right.retain(|mv| !mistake["best"].as_array().unwrap().contains(mv));
            let played = moves.iter().find(|mv| mv["move"] == mistake["played"]).unwrap();
            assert!(
                right.is_empty()
                    && played["result"] == mistake["result"]
                    && played["result"] != moves[0]["result"],
                "{mistake}"
            );
            assert_eq!(
                mistake["line"].as_array().unwrap().len() as u64,
                played["plies"].as_u64().map_or(1, |plies| (plies - 1).min(11)),
                "{mistake}"
            );
            let again = json(mistake["command"].as_str().unwrap().strip_prefix("plyhall ").unwrap());
            assert_eq!(again["mistakes"][0]["played"], mistake["played"]);
        }
    }
}

#[test]
fn a_seed_gives_the_same_positions_on_any_machine_and_threads() {
    let mut first = Vec::new();
    for game in ["connect4", "connect4:classic", "cohcoh:n=6,k=4", "lgame"] {
        let line = format!("grade {game} random --positions 20 --seed 5 --json");
        let alone = run(&format!("{line} --threads 1"), "").succeeded();
        let portable = std::process::Command::new(BINARY)
            .args(line.split(' '))
            .env("PLYHALL_PORTABLE", "1")
            .output()
            .unwrap();
        assert_eq!(alone.out, String::from_utf8(portable.stdout).unwrap());
        first.push(alone.records()[0]["mistakes"][0]["position"].to_string());
    }
    insta::assert_snapshot!(first.join("\n"));
}

#[test]
fn a_talk_program_is_graded_on_whole_games_and_tetris_on_rows() {
    let folder = Folder::new();
    let script = "[ $1 = first ] && seats=\"--first $2 --second human\" || seats=\"--second $2\"\nexec \"$3\" play lgame --plain --seed 1 $seats\n";
    let grade = |player: &str| {
        let line =
            format!("grade lgame \"talk:sh bot.sh {{side}} {player} '{BINARY}'\" --games 4 --time 20 --json");
        folder.write("bot.sh", script).run(&line).succeeded().records().remove(0)
    };
    let (perfect, careless) = (grade("best"), grade("random"));
    assert!(perfect["score"] == 100.0 && perfect["positions"].as_u64() > Some(3), "{perfect}");
    assert!(careless["mistakes"][0]["command"].as_str().unwrap().ends_with("--games 1"), "{careless}");

    let [strong, weak] =
        ["dt20", "random"].map(|player| json(&format!("grade tetris:pieces=300 {player} --games 3")));
    assert!(
        strong["score"] == 100.0 && strong["deals"][2]["rows"] == strong["deals"][2]["published"]["dt20"],
        "{strong}"
    );
    assert!(weak["optimal"] == 0 && weak["score"].as_f64() < Some(40.0), "{weak}");
}

#[test]
fn a_class_is_graded_whatever_its_programs_do_and_names_stay_text() {
    let folder = Folder::new();
    folder
        .write_bot("class/=1+1 <b>/bot.py", "print(reply)")
        .write_bot("class/crash/bot.py", "sys.exit('<script>alert(1)</script>')")
        .write_bot("class/flood/bot.py", "while True: print('x' * 9999)")
        .write_bot("class/hang/bot.py", "time.sleep(99)")
        .write("class/misnamed/bott.py", "")
        .write("class/__MACOSX/bot.py", "")
        .write("roster.txt", "\u{feff}Hang\r\n\r\nabsent \r\n")
        .write("rubric.toml", "total = 10\n[weights]\nlegal = 1\ntime = 1");
    let line = "grade cohcoh:n=3,k=3 'call:python3 bot.py' --positions 2 --time 2 --class class --out marks --roster roster.txt --rubric rubric.toml";
    folder.run(line).succeeded();
    let read = |name: &str| fs::read_to_string(folder.path().join("marks").join(name)).unwrap();
    insta::assert_snapshot!(read("marks.csv"));
    assert!(
        read("feedback/crash.html").contains("&lt;script&gt;alert(1)")
            && !read("feedback/crash.html").contains("<script")
    );
    assert!(read("feedback/_1_1__b_.html").contains("<h1>=1+1 &lt;b&gt;</h1>"));
    folder.run(&line.replace("--time 2", "--time 3")).refused("its `time` is 2.0, not 3.0");
}

#[test]
fn a_killed_run_resumes_and_only_a_changed_submission_is_asked_again() {
    let folder = Folder::new();
    folder.write_bot("class/a/bot.py", "print(reply)").write_bot("class/b/bot.py", "print(reply)");
    let line =
        "grade cohcoh:n=4,k=3 'call:python3 bot.py' --positions 6 --time 30 --class class --json --out";
    let answers = || {
        fs::read_to_string(folder.path().join("marks/answers.jsonl"))
            .unwrap_or_default()
            .matches("\"task\"")
            .count()
    };
    let mut killed = folder.spawn(&format!("{line} marks"));
    eventually("some answers", || answers() > 3);
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert_eq!(
        folder.run(&format!("{line} marks")).succeeded().out,
        folder.run(&format!("{line} fresh")).out
    );
    assert_eq!(answers(), 24);
    folder.write_bot("class/b/bot.py", "print(reply) # mended").run(&format!("{line} marks")).succeeded();
    assert_eq!(answers(), 36);

    // The stored answers alone give the marks: nothing is asked, so the file gains no answer.
    folder
        .write_bot("class/b/bot.py", "print(reply)")
        .write("old/answers.jsonl", include_str!("../fixtures/answers-1.jsonl"));
    assert_eq!(folder.run(&format!("{line} old")).succeeded().out, folder.run(&format!("{line} marks")).out);
    assert_eq!(
        fs::read_to_string(folder.path().join("old/answers.jsonl")).unwrap().matches("\"task\"").count(),
        24
    );
}

#[test]
fn a_bad_rubric_names_its_line() {
    for (text, cause) in [
        ("total = 5\n[weights]\nlegel = 1", "line 3: there is no key `legel` here; did you mean `legal`?"),
        ("\n[weights]\nlegal = -1", "line 3, `legal`"),
        ("[weights]\ntime = nan", "line 2, `time`"),
        ("total = 0", "line 1, `total`"),
        ("[weights]\nrows = 1", "no skill of this game"),
        ("version = 2", "newer Plyhall"),
        ("", "sets nothing"),
    ] {
        Folder::new()
            .write("rubric.toml", text)
            .run("grade lgame best --positions 4 --rubric rubric.toml")
            .refused(cause);
    }
    let lineless = run("grade cohcoh:n=2,k=5 best --positions 1", "");
    assert!(lineless.code == Some(2) && lineless.err.contains("in which the choice matters"));
    Folder::new().write("bot.py", "").run("grade lgame best --html bot.py").refused("left as it is");
}

#[cfg(unix)]
#[test]
fn the_example_autograder_writes_gradescopes_results_even_without_a_submission() {
    let (folder, example) =
        (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/gradescope"));
    folder
        .write("source/rubric.toml", fs::read(format!("{example}/rubric.toml")).unwrap())
        .write("results/stdout", "")
        .write("submission/notes.txt", "");
    let results = || {
        let mut script = std::process::Command::new(format!("{example}/run_autograder"));
        assert!(
            script
                .current_dir(folder.path())
                .env("PATH", crate::run::path_with_binary())
                .output()
                .unwrap()
                .status
                .success()
        );
        serde_json::from_slice::<Value>(&fs::read(folder.path().join("results/results.json")).unwrap())
            .unwrap()
    };
    let missing = results();
    assert!(
        missing["score"] == 0.0 && missing["output"].as_str().unwrap().contains("no file `nkcohcoh.py`"),
        "{missing}"
    );
    folder.run("starter cohcoh python submission").succeeded();
    let graded = results();
    let sum = |field: &str| {
        graded["tests"].as_array().unwrap().iter().map(|test| test[field].as_f64().unwrap()).sum::<f64>()
    };
    assert!(
        (sum("max_score") - 30.0).abs() < 0.05
            && (sum("score") - graded["score"].as_f64().unwrap()).abs() < 0.05
    );
    assert_eq!(
        (&graded["tests"][0]["name"], &graded["tests"][0]["status"]),
        (&"Legal output".into(), &"passed".into())
    );
}

#[test]
fn each_starter_plays_legally_by_the_commands_of_its_readme() {
    for game in ["cohcoh:n=3,k=3", "connect4:cols=5,rows=4,wrap=no", "lgame", "tetris"] {
        for language in ["python", "JAVA"] {
            let folder = Folder::new();
            folder.run(&format!("starter {game} {language} .")).succeeded();
            let readme = fs::read_to_string(folder.path().join("README.md")).unwrap();
            if readme.contains("javac Bot.java") {
                let compiled =
                    std::process::Command::new("javac").arg("Bot.java").current_dir(folder.path()).status();
                assert!(
                    compiled
                        .expect("the Java starters need a JDK: install one, as with apt install default-jdk")
                        .success()
                );
            }
            let duel = readme.lines().find_map(|line| line.strip_prefix("plyhall match ")).unwrap();
            assert_eq!(
                folder.forfeits(&format!("{duel} --games 2 --time 20 --max-plies 12")),
                [Value::Null; 0],
                "{game} {language}"
            );
            folder
                .write("README.md", "mine")
                .run(&format!("starter {game} {language} ."))
                .refused("already there");
            assert_eq!(fs::read_to_string(folder.path().join("README.md")).unwrap(), "mine");
        }
    }
}
