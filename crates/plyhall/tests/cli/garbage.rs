//! No parser panics or hangs. Each gets arbitrary bytes, and sound samples with random damage,
//! which reach much further into it.

use catalog::{Family, Registry};
use contest::Record;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    strategy::ValueTree,
    test_runner::TestRunner,
};
use referee::Entrant;
use tetris::{Player, Rules, View};

use crate::run::{Folder, run};

/// What is put into a sample to damage it.
const SCRAPS: [&str; 20] = [
    "",
    "0",
    "9",
    "-1",
    "1e999",
    "nan",
    "4294967296",
    "99999999999999999999",
    "\n",
    "\r",
    "\0",
    "é",
    "İ",
    "\u{feff}",
    "“",
    "\"",
    "[",
    "=",
    ":",
    "x",
];
const REQUEST: &str = r#"{"mode": "animated", "board": ["          ", "          ", "          ", "          ", "xx xxxx xx"], "piece": ["xx ", " xx"], "row": 0, "col": 3, "next": ["xxxx"], "score": 0}"#;

/// Puts `scrap` in place of a few bytes.
#[derive(Debug)]
struct Edit {
    place: Index,
    removed: usize,
    scrap: Vec<u8>,
}

fn edit() -> impl Strategy<Value = Edit> {
    let scrap = prop_oneof![4 => select(&SCRAPS[..]).prop_map(Vec::from), 1 => vec(any::<u8>(), 1..4)];
    (any::<Index>(), 0..3_usize, scrap).prop_map(|(place, removed, scrap)| Edit { place, removed, scrap })
}

fn apply(edits: Vec<Edit>, sample: &str) -> Vec<u8> {
    let mut bytes = Vec::from(sample);
    for edit in edits {
        let start = edit.place.index(bytes.len() + 1);
        let end = bytes.len().min(start + edit.removed);
        bytes.splice(start..end, edit.scrap);
    }
    bytes
}

/// Mostly one of the samples with a few edits, and now and then arbitrary bytes.
fn damaged(samples: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let edited = (select(samples), vec(edit(), 1..4)).prop_map(|(sample, edits)| apply(edits, sample));
    prop_oneof![9 => edited, 1 => vec(any::<u8>(), 0..200)]
}

#[track_caller]
fn is_read_or_refused_in_one_line<T>(result: input::Result<T>) -> Option<T> {
    if let Err(error) = &result {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
    result.ok()
}

#[track_caller]
fn is_legal_or_refused(position: &catalog::Position, answer: input::Result<search::Move>) {
    if let Some(mv) = is_read_or_refused_in_one_line(answer) {
        assert!(position.legal_moves().contains(&mv));
    }
}

proptest! {
    #![proptest_config(conformance::seeded(3000))]

    #[test]
    fn saved_games(bytes in damaged(&[
        include_str!("../../../contest/tests/fixtures/version-1.plyhall"),
        "plyhall game 1\ngame: cohcoh:n=3,k=3\nposition: w........\nmoves:\n2 2\nend",
        "plyhall game 1\ngame: connect4:cols=5,rows=4\nposition: 111\nmoves:\n1\n2\nend",
    ])) {
        let registry = Registry::built_in();
        let parsed = Record::parse(&input::decode(&bytes), &registry);
        if let Some(record) = is_read_or_refused_in_one_line(parsed) {
            let read_again = Record::parse(&record.to_string(), &registry).unwrap();
            prop_assert_eq!(read_again.position().text(), record.position().text());
        }
    }

    #[test]
    fn rubrics_and_player_files(bytes in damaged(&[
        include_str!("../../../../examples/class/rubric.toml"),
        "player = 'talk:bot {side}'\nstartup = 4\nsend_first = ['2', '{position}']\npattern = 'plays (.*)'",
    ])) {
        is_read_or_refused_in_one_line(marking::Rubric::parse(&input::decode(&bytes), &Registry::built_in()));
        if let Some(table) = is_read_or_refused_in_one_line(input::toml::parse(&input::decode(&bytes), 1)) {
            is_read_or_refused_in_one_line(Entrant::from_table(&table, ".".as_ref(), Family::Board));
        }
    }

    #[test]
    fn tournament_files(bytes in damaged(&[
        "game=['lgame','connect4']\nformat='swiss'\ntime=[1,2]\nrounds=3\n[[players]]\nplayer='best'\n[[players]]\nname='a'\nplayer='level:2'",
        "game='tetris:pieces=9'\ngames=3\nmemory=64\n[[players]]\nplayer='dt10'\n[[players]]\nplayer='random'",
    ])) {
        let folder = Folder::new();
        is_read_or_refused_in_one_line(tournament::Plan::load(&folder.write("cup.toml", bytes).path().join("cup.toml"), &catalog::Registry::built_in()));
    }

    #[test]
    fn overrides_aliases_and_openings(bytes in damaged(&[
        "version = 1\n[students.ann]\nplayer = 'call:python3 a.py'\ndeduction = 1\nextra_time = '50%'\nbuild = 'make'",
        include_str!("../../../../examples/class/aliases.csv"),
        "44 # the centre\n4 5 3\n\n3 1 E 1 1 2 1",
    ])) {
        let folder = Folder::new();
        let path = folder.write("file", bytes).path().join("file");
        is_read_or_refused_in_one_line(intake::Overrides::read(&path));
        is_read_or_refused_in_one_line(intake::read_aliases(&path));
        for game in ["connect4", "lgame"] {
            let game = Registry::built_in().game(game).unwrap();
            is_read_or_refused_in_one_line(tournament::OpeningFile::load(&path, &[game]));
        }
    }

    #[test]
    fn words_and_programs_answers(bytes in damaged(&[
        "tetris:rules=classic,height=10,weights=1/2/3/4/5/6/7", "cohcoh:n=5,k=4", "connect4:cols=6,rows=7,wrap=rows",
        "alphabeta:depth=3,nodes=9", "call:python3 'a b.py'", "course:python2 tetris.py", "undo 2", "bbnmt", "0.5s", "2GB",
        "3 1 W 1 1 4 4 2 4 E", "3 1 E 1 1 2 1", "New board: .w.......", "2 1", "4453", "x...o....",
    ])) {
        let text = &String::from_utf8_lossy(&bytes);
        let registry = Registry::built_in();
        if let Some(game) = is_read_or_refused_in_one_line(registry.game(text)) {
            let read_again = registry.game(&game.to_string()).unwrap();
            prop_assert_eq!(read_again.to_string(), game.to_string());
        }
        for family in [Family::Board, Family::Tetris] {
            is_read_or_refused_in_one_line(Entrant::parse_for(text, family));
        }
        is_read_or_refused_in_one_line(session::Command::parse(text));
        is_read_or_refused_in_one_line(tetris::parse_commands(text, Rules::COURSE));
        is_read_or_refused_in_one_line(input::seconds(text));
        is_read_or_refused_in_one_line(input::megabytes(text));
        for game in ["connect4", "cohcoh:n=3,k=3", "lgame", "tictactoe"] {
            let start = registry.board_game(game).unwrap();
            is_read_or_refused_in_one_line(start.read(text));
            is_legal_or_refused(&start, start.parse_move(text));
            if let Some(answer) = start.call_answer(text) {
                is_legal_or_refused(&start, answer);
            }
        }
    }

    #[test]
    fn tetris_requests(bytes in damaged(&[REQUEST])) {
        if let Some(view) = is_read_or_refused_in_one_line(View::parse_request(&String::from_utf8_lossy(&bytes))) {
            Player::new(tetris::Strategy::Dt20, 0).commands(&view);
        }
    }
}

#[test]
fn commands_that_read_lines_outlive_garbage() {
    let mut runner = TestRunner::new(conformance::seeded(0));
    for (line, samples) in [
        ("solve lgame", &["3 1 W 1 1 4 4 2 4 E"][..]),
        ("play cohcoh:n=9,k=9 --second random", &["5 5", "undo 2", "replay 3", "rotate", "load x"]),
        ("tetris human simple --height 60", &["bbnm"]),
        ("engine tetris", &[REQUEST]),
        (
            "engine lgame",
            &[
                "position startpos moves 3,1,E",
                "go movetime 1 p1time 9 depth 1",
                "query result",
                "setoption name Threads value 1",
            ],
        ),
    ] {
        let mut lines = vec![b"help".to_vec()];
        lines.extend(vec(damaged(samples), 300).new_tree(&mut runner).unwrap().current());
        let ended = run(line, lines.join(&b'\n'));
        assert!(matches!(ended.code, Some(0 | 2)), "{line}: {}", ended.err);
        assert!(!ended.err.contains("panicked"), "{line}: {}", ended.err);
    }
}

#[test]
fn commands_that_read_stored_files_outlive_damage() {
    const MARKS: &str = include_str!("../../../../examples/class/style.csv");
    const SOLVE: &str = include_str!("../../../proving/tests/fixtures/solve-1.jsonl");
    let mut runner = TestRunner::new(conformance::seeded(0));
    for (line, file, samples) in [
        ("combine style.csv --out final", "style.csv", &[MARKS][..]),
        ("solve connect4:cols=6,rows=4,wrap=no start --work work --time 5", "work/solve.jsonl", &[SOLVE]),
    ] {
        Folder::new().write(file, samples[0]).run(line).succeeded();
        for bytes in vec(damaged(samples), 100).new_tree(&mut runner).unwrap().current() {
            let ended = Folder::new().write(file, bytes).run(line);
            assert!(matches!(ended.code, Some(0 | 2)), "{line}: {}", ended.err);
        }
    }
}
