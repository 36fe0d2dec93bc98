//! Little memory and no disk: limits refuse at once, and nothing that was saved is lost.

use std::fs;

use crate::run::{Folder, Run};

/// Runs the command under a shell's `ulimit`. Past the size of file, a write fails as on a full disk.
fn limited(folder: &Folder, limit: &str, line: &str) -> Run {
    folder.shell(&format!("trap '' XFSZ; ulimit {limit}; {line}"))
}

#[test]
fn each_stated_limit_refuses_within_400_mb() {
    let (folder, two) = (Folder::new(), "[[players]]\nplayer = 'best'\n[[players]]\nplayer = 'random'");
    let crowd: String =
        (0..10_001).map(|name| format!("[[players]]\nname = '{name}'\nplayer = 'random'\n")).collect();
    folder
        .write("crowd.toml", format!("game = 'lgame'\n{crowd}"))
        .write("events.toml", format!("game = 'lgame'\ntime = {:?}\n{two}", Vec::from_iter(1..=101)))
        .write("games.toml", format!("game = 'lgame'\ngames = 1000001\n{two}"))
        .write("name.toml", format!("game = 'lgame'\n{two}\nname = '{}'", "n".repeat(201)))
        .write("deep.toml", format!("total = {}", "[".repeat(100_000)))
        .write("roster.txt", String::from_iter((0..10_001).map(|name| format!("{name}\n"))))
        .write("class/a/bot.py", "")
        .write("big.plyhall", vec![b'\n'; 5 << 20]);
    for (line, cause) in [
        ("move cohcoh:n=101,k=3", "1 to 100"),
        ("move connect4:cols=9,rows=14", "4 to 13"),
        ("tetris computer simple --height 61", "4 to 60"),
        ("move lgame --player minimax:depth=129", "1 to 128"),
        ("move lgame --time 1000001", "out of range"),
        ("move lgame --threads 257", "1 to 256"),
        ("solve connect4 start --memory 1GB", "cannot give 1024 MB"),
        ("explain cohcoh:n=100,k=5 --depth 3", "200000 nodes"),
        ("explain connect4 --depth 128", "200000 nodes"),
        ("solve connect4 < big.line", "longer than 262144"),
        ("play --load big.plyhall", "4 MB"),
        ("play --load /dev/zero", "longer than 262144"),
        ("match lgame best best --games 10000001", "1 to 10000000"),
        ("match lgame best best --max-plies 10001", "1 to 10000"),
        ("tournament run /dev/zero --db a.db", "4 MB"),
        ("tournament run crowd.toml --db a.db", "10000"),
        ("tournament run events.toml --db a.db", "the most is 100"),
        ("tournament run games.toml --db a.db", "1 to 1000000"),
        ("tournament run name.toml --db a.db", "200"),
        ("grade lgame best --positions 2001", "1 to 2000"),
        ("grade tetris best --games 1001", "1 to 1000"),
        ("grade lgame best --rubric deep.toml", "line 1"),
        ("grade lgame 'call:python3 bot.py' --class class --out marks --roster roster.txt", "10000"),
        ("grade lgame 'call:python3 bot.py' --class class --out marks --roster big.line", "longer than"),
    ] {
        limited(folder.write("big.line", vec![b'1'; 1 << 20]), "-v 400000", &format!("plyhall {line}"))
            .refused(cause);
    }
}

#[test]
fn a_full_disk_keeps_the_old_saved_game() {
    let folder = Folder::new();
    folder.shell("printf '4\\nsave a.plyhall\\n' | plyhall play connect4 --second human").succeeded();
    let saved = fs::read(folder.path().join("a.plyhall")).unwrap();
    let full = limited(&folder, "-f 0", "printf '5\\nsave a.plyhall\\n' | plyhall play --load a.plyhall");
    assert!(full.err.contains("cannot write it"), "{}", full.err);
    assert_eq!(fs::read(folder.path().join("a.plyhall")).unwrap(), saved);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_tournament_that_fills_the_disk_keeps_its_games_and_resumes() {
    let folder = Folder::new();
    folder.write(
        "cup.toml",
        "game = 'connect4'\ngames = 300\n[[players]]\nplayer = 'random'\n[[players]]\nplayer = 'level:1'",
    );
    let full = limited(&folder, "-f 400", "plyhall tournament run cup.toml --db cup.db");
    assert!(full.code == Some(1) && full.err.contains("cannot store a game"), "{}", full.err);
    let games = || folder.run("tournament games cup.db").succeeded().out;
    let kept = games();
    assert!((1..300).contains(&kept.lines().count()), "{kept}");
    folder.run("tournament run cup.toml --db cup.db").succeeded();
    assert!(games().starts_with(&kept) && games().lines().count() == 300);
}

#[test]
fn grading_on_a_full_disk_keeps_the_old_marks_and_resumes() {
    let (folder, line) = (
        Folder::new(),
        "plyhall grade cohcoh:n=3,k=3 'call:python3 bot.py' --positions 2 --time 30 --class class --out marks",
    );
    let first = folder.write_bot("class/a/bot.py", "print(reply)").shell(line).succeeded();
    let marks = || fs::read(folder.path().join("marks/marks.csv")).unwrap();
    let before = marks();
    let full = limited(&folder, "-f 0", line);
    assert!(full.code == Some(1) && full.err.contains("cannot write"), "{}", full.err);
    assert_eq!((marks(), folder.shell(line).succeeded().out), (before, first.out));
}
