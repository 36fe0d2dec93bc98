//! `tournament`.

use std::{collections::HashSet, path::Path};

use serde_json::Value;

use crate::run::{Folder, eventually, run_in};

const RUN: &str = "tournament run cup.toml --db cup.db";
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// A file in which entrant `dN` searches N plies.
fn file(settings: &str, depths: &[u32]) -> String {
    let players = depths
        .iter()
        .map(|depth| format!("[[players]]\nname = 'd{depth}'\nplayer = 'alphabeta:depth={depth}'\n"));
    format!("game = 'connect4:classic'\ntime = 60\n{settings}\n{}", players.collect::<String>())
}

fn played(contents: String) -> Folder {
    let folder = Folder::new();
    folder.write("cup.toml", contents).run(RUN).succeeded();
    folder
}

fn games(folder: &Folder) -> Vec<Value> {
    folder.run("tournament games cup.db --json").records()
}

fn standings(folder: &Folder) -> Vec<Value> {
    folder.run("tournament standings cup.db --json").succeeded().records()[0]["standings"]
        .as_array()
        .unwrap()
        .clone()
}

fn distinct_seatings(games: &[Value]) -> usize {
    games
        .iter()
        .map(|game| format!("{} {} {} {}", game["game"], game["time"], game["first"], game["second"]))
        .collect::<HashSet<_>>()
        .len()
}

#[test]
fn a_round_robin_plays_every_event_and_a_latecomer_adds_only_its_games() {
    let lists = |depths| {
        file("", depths)
            .replace("'connect4:classic'", "['connect4:classic', 'lgame']")
            .replace("60", "[60, 90]")
    };
    let folder = played(lists(&[1, 3, 4]));
    let before = games(&folder);
    folder.write("cup.toml", lists(&[2, 1, 3, 4])).run(RUN).succeeded();
    let after = games(&folder);
    assert_eq!((before.len(), after.len(), distinct_seatings(&after)), (24, 48, 48));
    assert_eq!(before, after[..24]);
    assert_eq!(standings(&folder).iter().map(|row| row["points"].as_f64().unwrap()).sum::<f64>(), 48.0);
    assert_eq!(
        folder.run("tournament standings cup.db --event 4 --json").records()[0]["standings"][0]["games"],
        6
    );
}

#[test]
fn a_knockout_has_byes_tie_breaks_and_a_drawn_bracket() {
    let folder = played(file("format = 'knockout'", &[1, 2, 3, 4, 5]));
    insta::assert_snapshot!(folder.run("tournament standings cup.db").out);
    folder
        .write("cup.toml", file("format = 'knockout'", &[1, 2, 3, 4, 5, 6]))
        .run(RUN)
        .refused("already drawn");

    let level = played("game = 'lgame'\nformat = 'knockout'\n[[players]]\nname = 'z'\nplayer = 'best'\n[[players]]\nplayer = 'best'".to_owned());
    assert_eq!((games(&level).len(), &standings(&level)[0]["name"]), (6, &"z".into()));
}

#[test]
fn swiss_avoids_rematches_and_a_gauntlet_pairs_only_the_challenger() {
    let swiss = played(file("format = 'swiss'", &[1, 2, 3, 4, 5]));
    assert_eq!((games(&swiss).len(), distinct_seatings(&games(&swiss))), (12, 12));
    assert_eq!(
        standings(&swiss).iter().map(|row| row["points"].as_f64().unwrap()).sum::<f64>(),
        12.0 + 3.0 * 2.0
    );

    let gauntlet = games(&played(file("format = 'gauntlet'\ngames = 4", &[4, 1, 2, 3])));
    assert!(
        gauntlet.len() == 12 && gauntlet.iter().all(|game| game["first"] == "d4" || game["second"] == "d4")
    );
    assert!(gauntlet.iter().map(|game| game["moves"].to_string()).collect::<HashSet<_>>().len() > 6);
}

#[test]
fn a_killed_run_resumes_with_no_game_lost_or_doubled_and_a_second_run_is_turned_away() {
    let folder = Folder::new();
    let players: String =
        (0..150).map(|number| format!("[[players]]\nname = 'r{number}'\nplayer = 'random'\n")).collect();
    folder.write("cup.toml", format!("game = 'connect4'\n{players}"));
    let mut kept = Vec::new();
    for _ in 0..3 {
        let mut running = folder.spawn(RUN);
        let has_grown =
            || folder.run(&format!("tournament export cup.db {} probe", kept.len() + 1)).code == Some(0);
        eventually("a game is stored", || has_grown() || kept.len() == 150 * 149);
        running.kill().unwrap();
        running.wait().unwrap();
        let now = games(&folder);
        assert_eq!(kept, now[..kept.len()]);
        kept = now;
    }
    folder.run(RUN).succeeded();
    let all = games(&folder);
    assert_eq!((all.len(), distinct_seatings(&all)), (150 * 149, 150 * 149));

    let lock = std::fs::File::open(folder.path().join("cup.db-lock")).unwrap();
    lock.lock().unwrap();
    assert!(folder.run(RUN).err.contains("another run is writing"));
}

#[test]
fn a_file_that_no_longer_fits_is_refused_with_the_difference() {
    let original = file("games = 2", &[1, 2, 3]);
    let folder = played(original.clone());
    for (old, new, difference) in [
        ("games = 2", "games = 4", "`games` was 2 and is now 4"),
        ("games = 2", "format = 'swiss'", "`format` was round-robin and is now swiss"),
        ("time = 60", "time = 5", "`time` has changed"),
        (":classic", "", "`game` has changed"),
        ("'d3'", "'three'", "`d3` is gone"),
        ("depth=3", "depth=4", "was alphabeta:depth=3 and is now alphabeta:depth=4"),
    ] {
        folder.write("cup.toml", original.replace(old, new)).run(RUN).refused(difference);
    }
    assert_eq!(games(&folder).len(), 6);
}

#[test]
fn an_error_in_the_file_names_its_line_and_key() {
    let folder = Folder::new();
    for (old, new, cause) in [
        ("games =", "gmaes =", "line 3: there is no key `gmaes` here; did you mean `games`?"),
        (
            "games = 2",
            "format = 'swis'",
            "line 3, `format`: there is no format `swis`; did you mean `swiss`?",
        ),
        ("games = 2", "games = -2", "line 3, `games`"),
        ("games = 2", "version = 2", "format version 2"),
        ("time = 60", "time = ", "line 2"),
        ("'d2'", "“d2”", "curly quotes"),
        ("'d2'", "'d1'", "line 8, `name`: two entrants are called `d1`"),
        ("name = 'd2'", "pattern = 'x'", "line 8, `pattern`: the key is only for talk: programs"),
        (
            "name = 'd2'\nplayer = 'alphabeta:depth=2'",
            "folders = 'x/*'\nplayer = 'call:sh'",
            "line 8, `folders`: `x/*` matches no folder",
        ),
        ("alphabeta:depth=2", "call:python3 gone.py", "d2 cannot start: there is no file `gone.py`"),
    ] {
        folder.write("cup.toml", file("games = 2", &[1, 2]).replace(old, new)).run(RUN).refused(cause);
    }
    assert!(!folder.path().join("cup.db").exists());
}

#[test]
fn a_foreign_or_newer_database_is_refused_and_left_alone() {
    let mut newer = std::fs::read(Path::new(FIXTURES).join("version-1.db")).unwrap();
    // SQLite keeps the user version in bytes 60 to 63 of its header.
    newer[63] = 99;
    for (contents, cause) in
        [(b"marks,grades\n".repeat(99), "not a Plyhall results database"), (newer, "has version 99")]
    {
        let folder = Folder::new();
        folder.write("cup.toml", file("", &[1, 2])).write("cup.db", &contents).run(RUN).refused(cause);
        assert_eq!(std::fs::read(folder.path().join("cup.db")).unwrap(), contents);
    }
}

#[test]
fn version_1_of_the_file_and_the_database_opens_whole_and_resumes() {
    let folder = Folder::new();
    for (name, fixture) in [("cup.toml", "version-1.toml"), ("cup.db", "version-1.db")] {
        folder.write(name, std::fs::read(Path::new(FIXTURES).join(fixture)).unwrap());
    }
    let listing = || {
        ["standings cup.db", "standings cup.db --cross-table", "games cup.db --json"]
            .map(|line| folder.run(&format!("tournament {line}")).out)
            .concat()
    };
    let before = listing();
    insta::assert_snapshot!(before);
    folder.run(RUN).succeeded();
    assert_eq!(listing(), before);
}

#[test]
fn odd_names_and_output_stay_text_and_any_game_replays() {
    let folder = Folder::new();
    for name in ["=1+1", "équipe 'a'", "$(touch x); b"] {
        folder.write_bot(&format!("class/{name}/bot.py"), "print('\\x1b]0;title\\x07')");
    }
    folder.write("class/__MACOSX/x", "").write("class/late/notes", "");
    let players = "[[players]]\nname = \"red\\u001b[31m\"\nplayer = 'random'\n[[players]]\nfolders = 'class/*/'\nexcept = 'late'\nplayer = 'call:python3 bot.py'";
    let screen = folder
        .write("cup.toml", format!("game = 'cohcoh:n=2,k=2'\ntime = 60\ngames = 1\n{players}"))
        .run(RUN)
        .succeeded()
        .out;
    let sheet = folder.run("tournament standings cup.db --csv").out;
    assert!(sheet.contains(",'=1+1,") && sheet.lines().count() == 5, "{sheet}");
    assert!(![screen, sheet, folder.run("tournament games cup.db").out].concat().contains(['\x1b', '\x07']));
    folder.run("tournament export cup.db 1 one").succeeded();
    assert!(run_in(folder.path(), "play --load one", "").succeeded().out.contains("forfeits (unreadable)"));
    folder.run("tournament export cup.db 99 one").refused("no game 99");
}

#[test]
fn the_example_class_runs() {
    let folder = Folder::new();
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/class/cup.toml");
    folder.run(&format!("tournament run '{example}' --db cup.db")).succeeded();
    assert_eq!((games(&folder).len(), &standings(&folder)[0]["name"]), (24, &"reference".into()));
}
