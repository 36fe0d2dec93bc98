//! On Linux a program reaches only its own scratch space, and nothing of it outlives its turn.

use std::{fs, net::TcpListener};

use crate::run::{Folder, eventually};

const MATCH: &str =
    "cohcoh:n=1,k=2 'call:python3 own/bot.py' 'call:python3 rival/bot.py' --games 1 --time 60";

fn is_running(mark: &str) -> bool {
    let commands = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
    commands.into_iter().any(|command| String::from_utf8_lossy(&command).contains(mark))
}

/// A body that leaves a detached child, which can be recognised by `mark`.
fn leaving_a_child(mark: &str) -> String {
    format!(
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(90)', {mark:?}], start_new_session=True)"
    )
}

#[test]
fn forbidden_things_fail_when_confined_and_work_when_not() {
    let (folder, listener) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (root, port) = (folder.path().display(), listener.local_addr().unwrap().port());
    folder.write_bot("rival/bot.py", "print(reply)");
    for attempt in [
        format!("open('{root}/rival/bot.py').read()"),
        format!("open('{root}/own/planted', 'w')"),
        format!("import socket; socket.create_connection(('127.0.0.1', {port}))"),
        format!("import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))"),
        "os.kill(os.getppid(), 0)".to_owned(),
    ] {
        folder.write_bot("own/bot.py", &format!("{attempt}\nprint(reply)"));
        let run = folder.run(&format!("match {MATCH} --json")).succeeded();
        let is_refused = run.out.contains("PermissionError");
        assert!(
            is_refused || run.err.starts_with("warning: "),
            "{attempt} was allowed, and nobody was told: {}",
            run.out
        );
        assert!(folder.forfeits(&format!("{MATCH} --no-confine")).is_empty(), "{attempt}");
    }
}

#[test]
fn a_program_keeps_state_beside_itself_for_one_game_and_its_folder_is_unchanged() {
    let folder = Folder::new();
    let body = "state = open(os.path.join(os.path.dirname(__file__), 'state'), 'a+')\n\
                assert state.tell() == (4 - board.count('.')) // 2 and len(open('big/data').read()) == 20_000_000\n\
                state.write('x'); print(reply)";
    folder.write_bot("own/bot.py", body).write("big/data", vec![b'x'; 20_000_000]);
    let forfeits = folder
        .forfeits("cohcoh:n=2,k=3 'call:python3 own/bot.py' random --games 4 --opening-plies 0 --time 60");
    assert!(forfeits.is_empty(), "{forfeits:?}");
    assert_eq!(fs::read_dir(folder.path().join("own")).unwrap().count(), 1);
}

#[test]
fn in_a_tournament_rivals_and_results_are_out_of_reach() {
    let folder = Folder::new();
    let peek = format!(
        "for path in ['class/b/bot.py', 'cup.db', 'cup.db-wal']:\n    \
         for root in ['.', '{}']:\n        \
         try: open(os.path.join(root, path)).read(); sys.exit(path)\n        \
         except OSError: pass\nprint(reply)",
        folder.path().display()
    );
    folder
        .write_bot("peek.py", &peek)
        .write_bot("class/a/bot.py", &peek)
        .write_bot("class/b/bot.py", "print(reply)");
    let players = "[[players]]\nplayer = 'call:python3 peek.py'\n[[players]]\nfolders = 'class/*'\nplayer = 'call:python3 bot.py'";
    let run = folder
        .write("cup.toml", format!("game = 'cohcoh:n=1,k=2'\ntime = 60\n{players}"))
        .run("tournament run cup.toml --db cup.db")
        .succeeded();
    let games = folder.run("tournament games cup.db").out;
    assert!(games.matches("(rules)").count() == 6 || run.err.starts_with("warning: "), "{games}");
}

#[test]
fn a_virtual_environment_outside_the_folder_runs() {
    let (home, folder) = (Folder::new(), Folder::new());
    assert!(
        std::process::Command::new("python3")
            .args(["-m", "venv", "--without-pip"])
            .arg(home.path())
            .status()
            .unwrap()
            .success()
    );
    folder.write_bot("bot.py", "assert sys.prefix != sys.base_prefix; import json; print(reply)");
    let forfeits = folder.forfeits(&format!(
        "cohcoh:n=1,k=2 'call:\"{}/bin/python\" bot.py' random --games 1 --time 60",
        home.path().display()
    ));
    assert!(forfeits.is_empty(), "{forfeits:?}");
}

#[test]
fn memory_is_counted_over_the_whole_tree() {
    let folder = Folder::new();
    folder.write_bot("bot.py", "os.fork(); os.fork(); held = b'x' * 60_000_000; time.sleep(90)");
    let forfeits = folder
        .forfeits("cohcoh:n=1,k=2 'call:python3 bot.py' random --games 1 --time 60 --program-memory 150");
    assert_eq!(forfeits[0]["detail"], "it took more than 150 MB");
}

#[test]
fn a_detached_child_ends_with_the_move() {
    let folder = Folder::new();
    let mark = format!("child of {}", folder.path().display());
    folder.write_bot("bot.py", &format!("{}\nprint(reply)", leaving_a_child(&mark)));
    assert!(folder.forfeits("cohcoh:n=1,k=2 'call:python3 bot.py' random --games 1 --time 60").is_empty());
    assert!(!is_running(&mark));
}

#[test]
fn nothing_outlives_an_interrupted_or_killed_referee() {
    for signal in ["INT", "KILL"] {
        let folder = Folder::new();
        let mark = format!("child of {}", folder.path().display());
        folder.write_bot("bot.py", &format!("{}\ntime.sleep(90)", leaving_a_child(&mark)));
        let mut referee = folder.spawn("match cohcoh:n=1,k=2 'call:python3 bot.py' random --time 600");
        eventually("the child starts", || is_running(&mark));
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", referee.id())])
            .status()
            .unwrap();
        eventually("the referee and the child end", || {
            referee.try_wait().unwrap().is_some() && !is_running(&mark)
        });
    }
}

#[test]
fn a_program_is_suspended_during_its_opponents_turn() {
    let ticking = "import threading, time\nticks = [0]\n\
                   def tick():\n    while True: time.sleep(0.01); ticks[0] += 1\n\
                   threading.Thread(target=tick, daemon=True).start()\n\
                   print('1 1'); input(); print('2 1' if ticks[0] < 100 else '9 9')";
    let folder = Folder::new();
    folder
        .write("own/bot.py", ticking)
        .write_bot("rival/bot.py", "time.sleep(2 * (board.count('.') == 3)); print(reply)");
    let forfeits = folder
        .forfeits("cohcoh:n=2,k=3 'talk:python3 own/bot.py' 'call:python3 rival/bot.py' --games 1 --time 60");
    assert!(forfeits.is_empty(), "{forfeits:?}");
}
