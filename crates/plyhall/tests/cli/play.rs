//! `play --plain`.

use crate::run::run;

#[test]
fn a_mistyped_move_is_explained_and_asked_for_again() {
    let run = run(
        "play connect4:cols=4,rows=4 --plain --second human",
        "1\r\n2\r\nnine\r\n1\r\n2\r\n1\r\n2\r\n1\r\n",
    )
    .succeeded();
    assert!(run.err.contains("`nine` is not a column") && run.out.contains("X wins"), "{}", run.out);
}

#[test]
fn the_end_of_input_ends_the_game() {
    let run = run("play connect4 --plain --second alphabeta:depth=2", "4\n").succeeded();
    assert_eq!(run.out.lines().filter(|line| line.parse::<u8>().is_ok()).count(), 1, "{}", run.out);
}

#[test]
fn computers_finish_every_game() {
    for game in ["connect4", "cohcoh:n=4,k=3", "lgame"] {
        let out = run(&format!("play {game} --plain --first minimax:depth=2 --second alphabeta:depth=3"), "")
            .succeeded()
            .out;
        assert!(["wins", "Draw"].iter().any(|word| out.lines().last().unwrap().contains(word)), "{out}");
    }
}
