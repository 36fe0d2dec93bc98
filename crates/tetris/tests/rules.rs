//! The bitboard against rows of characters, through the frames that a player sees.

use proptest::prelude::*;
use tetris::{Dealer, Game, Weights};

type Rows = Vec<Vec<bool>>;

fn read_rows<'a>(lines: impl Iterator<Item = &'a str>) -> Rows {
    lines.map(|line| line.trim_end_matches('|').chars().map(|c| c == 'x').collect()).collect()
}

/// The preview, and the board with the falling piece drawn in.
fn read_frame(frame: &str) -> (Rows, Rows) {
    let preview = frame.lines().skip(1).take_while(|line| !line.is_empty());
    (read_rows(preview), read_rows(frame.lines().filter(|line| line.ends_with('|'))))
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

fn naive_play(board: &Rows, mut piece: Rows, mut column: usize, keys: &str) -> (Rows, u64) {
    for key in keys.chars() {
        let (new_piece, new_column) = match key {
            'b' => (piece.clone(), column.wrapping_sub(1)),
            'm' => (piece.clone(), column + 1),
            _ => (
                (0..piece[0].len()).map(|c| piece.iter().rev().map(|row| row[c]).collect()).collect(),
                column,
            ),
        };
        if overlay(board, &new_piece, 0, new_column).is_some() {
            (piece, column) = (new_piece, new_column);
        }
    }
    let mut kept = (0..).map_while(|row| overlay(board, &piece, row, column)).last().unwrap();
    kept.retain(|row| row.contains(&false));
    let cleared = 20 - kept.len();
    ([vec![vec![false; 10]; cleared], kept].concat(), cleared as u64)
}

proptest! {
    #![proptest_config(conformance::seeded(60))]

    /// The planner plays first, so that rows are cleared; noise then fills the board.
    #[test]
    fn the_bitboard_agrees_with_rows_of_characters(seed: u64, noise in prop::collection::vec("[bmn]{0,9}", 60)) {
        let mut game = Game::new(Dealer::new(seed, None));
        let (mut board, mut score) = (vec![vec![false; 10]; 20], 0);
        let first = read_frame(&game.view().unwrap().to_string()).1;
        let used: Vec<usize> = (0..10).filter(|&c| first.iter().any(|row| row[c])).collect();
        let mut piece: Rows = first.iter().filter(|row| row.contains(&true)).map(|row| used.iter().map(|&c| row[c]).collect()).collect();
        for turn in 0..100_usize {
            let Some(view) = game.view() else {
                prop_assert!((0..10 - piece[0].len()).any(|column| overlay(&board, &piece, 0, column).is_none()));
                break;
            };
            let (preview, shown) = read_frame(&view.to_string());
            let column = (0..10 - piece[0].len()).find(|&column| overlay(&board, &piece, 0, column).as_ref() == Some(&shown));
            let keys = turn.checked_sub(40).map_or_else(|| tetris::commands_text(&tetris::plan(&view)), |i| noise[i].clone());
            let (after, cleared) = naive_play(&board, piece, column.expect("the frame shows the piece on the stack"), &keys);
            game.play(&tetris::parse_commands(&keys).unwrap());
            (board, score, piece) = (after, score + cleared, preview);
            prop_assert_eq!(game.score(), score);
        }
        prop_assert!(score > 0);
    }
}

#[test]
fn bad_weights_are_refused() {
    for (text, cause) in
        [("1,2,3", "3 weights"), ("0,0,0,0,0", "zero"), ("1,-2,3,4,5", "out of range"), ("a", "whole")]
    {
        assert!(Weights::parse(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
