//! The full-screen interface, played to the end of each game.

use crate::terminal::Terminal;

#[test]
fn connect_four_is_won_across_the_seam_by_keys_and_mouse() {
    let mut terminal = Terminal::open("play connect4 --second human", false);
    terminal.expect("X to move").send("1122").expect("O played 2").click(8, 1).expect("X played 8");
    terminal
        .send(" ")
        .expect("O played 8")
        .send("9")
        .expect("no column 9")
        .send("\x1b[D\r")
        .expect("X wins")
        .expect("X played 7.");
    insta::assert_snapshot!(terminal.screen().contents());
    terminal.send("q").ends_restored(0);
}

#[test]
fn cohcoh_is_lost_by_completing_a_line() {
    let mut terminal = Terminal::open("play cohcoh:n=3,k=3 --second human", false);
    terminal
        .expect("White to move")
        .click(1, 1)
        .expect("White played 1 1")
        .click(1, 1)
        .expect("that square is taken");
    terminal.send("2 1\r").expect("Black played 2 1").send("\x1b[C ").expect("White played 1 2");
    terminal.send("3,3\r1 3\r").expect("Black wins").expect("*w*");
    terminal
        .send("u")
        .expect("Took back 1 move")
        .send("r")
        .expect("Rotated")
        .send("3 3\r")
        .expect("Black wins");
    terminal.send("p").expect("Replay, move 2: 1 2").send("xq").ends_restored(0);
}

#[test]
fn the_l_game_is_played_by_pointing_and_finished_by_the_computer() {
    let mut terminal = Terminal::open("play lgame --second human", false);
    terminal.expect("Legal placements").click(1, 1).expect("the L must move before a neutral piece");
    terminal.click(3, 1).click(4, 1).click(3, 2).click(3, 3).expect("Pick a neutral piece");
    terminal.click(1, 1).expect("Pick a free square").click(2, 1).expect("A played 3 1 E 1 1 2 1");
    terminal.send("\t\r").expect("B played").send("s\r").expect("Saved to game.plyhall");
    assert!(
        std::fs::read_to_string(terminal.folder.path().join("game.plyhall"))
            .unwrap()
            .contains("3 1 E 1 1 2 1\n")
    );
    terminal.send(":undo 2\r").expect("Took back 2").send("l\r").expect("Loaded").send("q").ends_restored(0);

    let mut terminal = Terminal::open("play lgame --position '1 1 E 1 4 2 4 4 2 W'", false);
    terminal.expect("A to move").send("h").expect("(win in 9)").send("\r").expect("B played");
    terminal.send("a").expect("A wins.").expect("*B*").send("q").ends_restored(0);
}

#[test]
fn the_menu_starts_a_game_and_comes_back() {
    let mut terminal = Terminal::open("", false);
    terminal.expect("The L game").send("\x1b[B2").expect("level:4").send("\r").expect("connect4:classic");
    terminal.send("4").expect("O played").send("q").expect("Second player").send("q").ends_restored(0);
}

#[test]
fn it_answers_keys_while_the_engine_thinks() {
    let mut terminal = Terminal::open("play connect4 --first best --second human --time 100000", false);
    terminal.expect("Thinking   depth").send("?").expect("suggest a move").send("q").ends_restored(0);
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_and_signals() {
    Terminal::open("play lgame", false).expect("A to move").send("\x03").ends_restored(130);
    for signal in ["TERM", "INT", "HUP"] {
        Terminal::open("play lgame", false).expect("A to move").signal(signal).ends_restored(130);
    }
}

#[test]
fn a_small_window_is_named_and_a_large_board_scrolls() {
    let mut terminal = Terminal::open("play cohcoh:n=100,k=5 --second human", false);
    terminal.expect("White to move").resize(20, 5).expect("too");
    terminal
        .resize(60, 18)
        .expect("White to move")
        .send("\x1b[A")
        .expect("100 ")
        .send(" ")
        .expect("White played 100 50");
    terminal.resize(1, 1).resize(200, 60).expect(">w<").send("q").ends_restored(0);
}

#[test]
fn no_color_is_honoured() {
    let is_coloured = |no_color| {
        let screen = Terminal::open("play lgame", no_color).expect("help").screen();
        let mut cells = (0..24)
            .flat_map(|row| (0..80).map(move |column| (row, column)))
            .filter_map(|(row, column)| screen.cell(row, column));
        cells.any(|cell| cell.fgcolor() != vt100::Color::Default || cell.bgcolor() != vt100::Color::Default)
    };
    assert!(is_coloured(false) && !is_coloured(true));
}

#[test]
fn ctrl_c_ends_a_solve_with_what_is_known() {
    let mut terminal = Terminal::open("solve connect4 start", false);
    terminal.expect("nodes").send("\x03").expect("start: X to move, unsolved").ends_restored(130);
}
