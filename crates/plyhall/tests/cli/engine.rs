//! `engine`.

use crate::run::run;

fn answers(game: &str, input: &str) -> Vec<String> {
    let out = run(&format!("engine {game}"), input).succeeded().out;
    out.lines()
        .filter(|line| !line.starts_with("info depth") && !line.starts_with("id "))
        .map(str::to_owned)
        .collect()
}

#[test]
fn queries_are_answered_and_unknown_commands_ignored() {
    let input = "ugi\r\nfrobnicate\nisready\nposition startpos moves 1 2 1 2 1 2\nquery p1turn\nquery gameover\nquery result\n\
                 position fen 121212 moves 1\nquery result\ngo depth 1\n";
    assert_eq!(
        answers("connect4", input),
        [
            "ugiok",
            "readyok",
            "response true",
            "response false",
            "response none",
            "response p1win",
            "bestmove none"
        ]
    );
}

#[test]
fn every_form_of_go_ends_in_a_move_spelled_with_commas() {
    for go in [
        "go depth 2",
        "go nodes 500",
        "go movetime 50",
        "go p1time 900 p2time 900 p1inc 0 p2inc 0",
        "go infinite\nstop",
        "go infinite",
    ] {
        let answer =
            answers("lgame", &format!("position fen 3 1 W 1 1 4 4 2 4 E moves 3,1,E,1,1,2,1\n{go}\n"));
        assert!(
            answer.len() == 1 && answer[0].split(' ').count() == 2 && answer[0].contains(','),
            "{go}: {answer:?}"
        );
    }
}

#[test]
fn it_is_ready_during_a_search_and_names_a_bad_position() {
    assert_eq!(answers("connect4", "go infinite\nisready\nstop\n")[0], "readyok");
    let answer = answers("connect4", "position startpos moves 9\ngo depth 1\n");
    assert!(answer[0].contains("no column 9") && answer[1] == "bestmove none");
}
