//! `tetris`.

use crate::run::run;

#[test]
fn simple_mode_draws_the_course_frame_and_explains_a_mistyped_line() {
    let run = run("tetris human simple --seed 1", "\u{feff}N b,b\r\nq\r\n").succeeded();
    assert!(run.err.contains("`q` is not a command"));
    insta::assert_snapshot!(run.out);
}

#[test]
fn dropping_every_piece_tops_out() {
    let game = &run("tetris human simple --seed 1 --json", "\n".repeat(200)).succeeded().records()[0];
    assert!(game["topped_out"] == true && game["pieces"].as_u64() < Some(50), "{game}");
}

#[test]
fn the_computer_clears_an_even_deal() {
    let games =
        run("tetris computer simple --weights 1,1,1,1,1 --games 2 --max-pieces 500 --seed 4 --json", "")
            .records();
    assert_eq!(games.iter().map(|game| game["seed"].as_u64().unwrap()).collect::<Vec<_>>(), [4, 5]);
    assert!(
        games.iter().all(|game| game["rows"].as_u64() > Some(190) && game["topped_out"] == false),
        "{games:?}"
    );
}
