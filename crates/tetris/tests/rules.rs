//! The bitboard against rows of characters, through the requests that a player gets.

use proptest::prelude::*;
use serde_json::Value;
use tetris::{Game, Player, Rules, Strategy, Terms, View, Weights};

type Rows = Vec<Vec<bool>>;

fn read_rows(rows: &Value) -> Rows {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row.as_str().unwrap().chars().map(|c| c == 'x').collect())
        .collect()
}

fn overlay(board: &Rows, piece: &Rows, row: usize, column: usize) -> Option<Rows> {
    let mut board = board.clone();
    for (r, c) in
        (0..piece.len()).flat_map(|r| (0..piece[0].len()).map(move |c| (r, c))).filter(|&(r, c)| piece[r][c])
    {
        if std::mem::replace(board.get_mut(row + r)?.get_mut(column.checked_add(c)?)?, true) {
            return None;
        }
    }
    Some(board)
}

/// The board with the piece locked in it.
fn naive_play(board: &Rows, mut piece: Rows, mut column: usize, keys: &str) -> Rows {
    let mut row = 0;
    for key in keys.chars().take_while(|&key| key != 'd') {
        let (new_piece, new_row, new_column) = match key {
            'b' => (piece.clone(), row, column.wrapping_sub(1)),
            'm' => (piece.clone(), row, column + 1),
            't' => (piece.clone(), row + 1, column),
            _ => (
                (0..piece[0].len()).map(|c| piece.iter().rev().map(|row| row[c]).collect()).collect(),
                row,
                column,
            ),
        };
        if overlay(board, &new_piece, new_row, new_column).is_some() {
            (piece, row, column) = (new_piece, new_row, new_column);
        }
        if key == 't' && overlay(board, &piece, row + 1, column).is_none() {
            break;
        }
    }
    (row..).map_while(|row| overlay(board, &piece, row, column)).last().unwrap()
}

proptest! {
    #![proptest_config(conformance::seeded(150))]

    /// A controller plays first, so that rows are cleared; noise then fills the board.
    #[test]
    fn the_bitboard_agrees_with_rows_of_characters(
        seed: u64, classic: bool, height in 12..=60_usize, noise in prop::collection::vec("[bmnttt]{0,30}d?b?", 300),
    ) {
        let rules = Rules { classic, height, preview: true, animated: true };
        let (mut game, mut player) = (Game::new(Terms { rules, ..Terms::default() }, seed), Player::new(Strategy::Dt20));
        let (lobby, mut score) = (if classic { 4 } else { 0 }, 0);
        let mut board = vec![vec![false; 10]; height + lobby];
        while let Some(view) = game.view() {
            prop_assert_eq!(View::parse_request(&view.request()), Ok(view));
            let request: Value = serde_json::from_str(&view.request()).unwrap();
            prop_assert_eq!(&read_rows(&request["board"])[..], &board[lobby..]);
            let turn = game.tally().pieces as usize;
            let keys = turn.checked_sub(30).map_or_else(|| tetris::commands_text(&player.commands(&view)), |i| noise[i].clone());
            board = naive_play(&board, read_rows(&request["piece"]), request["col"].as_u64().unwrap() as usize, &keys);
            game.play(&tetris::parse_commands(&keys, rules).unwrap());
            if board[..lobby].concat().contains(&true) {
                prop_assert!(game.is_over());
                break;
            }
            board.retain(|row| row.contains(&false));
            score += height + lobby - board.len();
            board = [vec![vec![false; 10]; height + lobby - board.len()], board].concat();
            prop_assert_eq!(game.tally().rows, score as u64);
            let preview = read_rows(&request["next"]);
            prop_assert!(!game.is_over() || (0..10 - preview[0].len()).any(|column| overlay(&board, &preview, 0, column).is_none()));
        }
        prop_assert!(score > 0 && game.tally().topped_out);
    }
}

#[test]
fn bad_weights_are_refused() {
    for (text, cause) in
        [("1,2,3", "3 weights"), ("0,0,0,0,0", "zero"), ("1,-2,3,4,5", "out of range"), ("a", "whole")]
    {
        assert!(Weights::parse(text, Rules::COURSE).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_game_string_reads_back() {
    for text in [
        "tetris",
        "tetris:mode=animated,rules=classic,height=10,preview=yes,weights=1/2/3/4/5/6/7,pieces=9",
        "tetris:preview=no,adversarial=yes",
    ] {
        assert_eq!(Terms::parse(input::name_and_rest(text).1).unwrap().to_string(), text);
    }
}
