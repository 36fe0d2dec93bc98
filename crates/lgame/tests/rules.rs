//! The move generator against plain sets of cells, and the properties that all games share.

use std::collections::BTreeSet;

use lgame::{Heuristic, Position};
use proptest::prelude::*;
use search::{Game, Notation};

type Cells = BTreeSet<(i32, i32)>;

fn naive_l(x: i32, y: i32, foot: &str) -> Cells {
    let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)]["NESW".find(foot).unwrap()];
    let inward = |at| if at <= 2 { 1 } else { -1 };
    let (lx, ly) = if dx != 0 { (0, inward(y)) } else { (inward(x), 0) };
    [(x, y), (x + dx, y + dy), (x + lx, y + ly), (x + 2 * lx, y + 2 * ly)].into()
}

/// Every move that can be written, and whether it is legal in `state`.
fn naive_moves(state: &str) -> Vec<(String, bool)> {
    let words: Vec<&str> = state.split(' ').collect();
    let at = |i: usize| (words[i].parse().unwrap(), words[i + 1].parse().unwrap());
    let grid: Cells = (1..=4).flat_map(|x| (1..=4).map(move |y| (x, y))).collect();
    let neutrals = Cells::from([at(3), at(5)]);
    let open = &(&grid - &neutrals) - &naive_l(at(7).0, at(7).1, words[9]);
    let mut moves = Vec::new();
    for (&(x, y), foot) in grid.iter().flat_map(|cell| ["N", "E", "S", "W"].map(|foot| (cell, foot))) {
        let cells = naive_l(x, y, foot);
        let fits = cells.is_subset(&open) && cells != naive_l(at(0).0, at(0).1, words[2]);
        moves.push((format!("{x} {y} {foot}"), fits));
        for (from, to) in
            grid.iter().flat_map(|from| grid.iter().map(move |to| (from, to))).filter(|(a, b)| a != b)
        {
            let legal = fits && neutrals.contains(from) && open.contains(to) && !cells.contains(to);
            moves.push((format!("{x} {y} {foot} {} {} {} {}", from.0, from.1, to.0, to.1), legal));
        }
    }
    moves
}

proptest! {
    #![proptest_config(conformance::seeded(20))]

    #[test]
    fn generator_and_parser_agree_with_plain_sets_on_every_expressible_move(seed: u64) {
        let position = conformance::random_game(&Position::start(), 9, seed).pop().unwrap();
        let generated: BTreeSet<String> = position.legal_moves().into_iter().map(|mv| position.move_text(mv)).collect();
        for (text, legal) in naive_moves(&position.text()) {
            prop_assert_eq!((generated.contains(&text), position.parse_move(&text).is_ok()), (legal, legal), "{}", text);
        }
    }

    #[test]
    fn notation_round_trips(seed: u64) {
        for position in conformance::random_game(&Position::start(), 30, seed) {
            conformance::check_rules(&position, Position::parse);
            conformance::check_symmetries(&position);
        }
    }

    #[test]
    fn every_search_returns_the_minimax_value(plies in 0..9_usize, depth in 1..=3_u32, seed: u64) {
        conformance::check_searches(&conformance::quiet_position(&Position::start(), plies, seed), Heuristic, depth);
    }
}

#[test]
fn the_search_does_not_allocate() {
    conformance::check_no_allocation(&Position::start(), Heuristic, 4);
}

#[test]
fn an_illegal_move_names_its_rule() {
    for (text, cause) in [
        ("3 1 W", "must move to a new position"),
        ("1 2 E 4 3 1 1", "overlaps the other L at 2 2"),
        ("3 1 E 1 2 2 1", "no neutral piece at 1 2"),
        ("3 1 E 1 1 4 1", "overlaps an L at 4 1"),
        ("3 1 E 1 1 4 4", "the other neutral piece"),
        ("4 1 E", "off the board"),
        ("9 9 Q", "`9` is not a coordinate"),
        ("3 1 Q", "`Q` is not one of the directions"),
        ("3 1", "3 or 7 parts"),
    ] {
        let error = Position::start().parse_move(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn sloppy_moves_read_like_clean_ones() {
    let start = Position::start();
    for text in ["3,1,e,1,1,2,1", "31E1121", "[3, 1, 'E', 1, 1, 2, 1]\r", " 3 1 east (1,1) (2,1)"] {
        assert_eq!(start.move_text(start.parse_move(text).unwrap()), "3 1 E 1 1 2 1");
    }
}
