//! The map that follows the moves, against one made afresh; and patterns against a look at each line.

use std::collections::BTreeSet;

use proptest::prelude::*;
use search::{Game, Move, Side};

use super::{
    Network, PatternMap,
    network::Patterns,
    pattern::{FREE, POISONED, State, classify},
};
use crate::{Position, Size, Wide};

/// All that a search can read from a map.
#[derive(Debug, PartialEq)]
struct Reading {
    score: i32,
    safe_squares: [u32; 2],
    moves: Vec<Move>,
    squares: Vec<(Move, Patterns)>,
}

fn reading(map: &PatternMap) -> Reading {
    let squares = map.live_squares().map(|(mv, &patterns)| (mv, patterns)).collect();
    let safe_squares = Side::BOTH.map(|side| map.safe_squares(side));
    Reading { score: map.score(), safe_squares, moves: map.ranked_moves().collect(), squares }
}

fn ray() -> impl Strategy<Value = Vec<State>> {
    let state = prop_oneof![1 => Just(State::Blocked), 4 => Just(State::Marble), 4 => Just(State::Shared)];
    prop::collection::vec(state, 4)
}

/// For each line through the square that holds no other's empty cells, how many it has each way.
fn least_needs(k: usize, ahead: &[State], behind: &[State]) -> BTreeSet<(usize, usize)> {
    let needed = |cells: &[State]| {
        (!cells.contains(&State::Blocked)).then(|| cells.iter().filter(|state| state.is_safe()).count())
    };
    let all: BTreeSet<_> = (0..k)
        .filter_map(|length| Some((needed(&ahead[..length])?, needed(&behind[..k - 1 - length])?)))
        .collect();
    let holds_another = |need: &(usize, usize)| {
        all.iter().any(|other| other != need && other.0 <= need.0 && other.1 <= need.1)
    };
    all.iter().copied().filter(|need| !holds_another(need)).collect()
}

proptest! {
    #![proptest_config(conformance::seeded(60))]

    #[test]
    fn playing_and_undoing_gives_the_map_that_the_position_does(
        n in 2..=14_usize,
        k in 2..=14_usize,
        choices in prop::collection::vec(any::<prop::sample::Index>(), 196),
    ) {
        let network = Network::built_in(k);
        let mut position = Position::<Wide>::start(Size::new(n, k.min(n)).unwrap());
        let mut map = PatternMap::new(&position, network);
        for choice in choices {
            let mut moves: Vec<Move> = map.ranked_moves().collect();
            moves.sort_unstable();
            prop_assert_eq!(&moves, &position.safe_moves());
            if moves.is_empty() {
                break;
            }
            let before = reading(&map);
            let undo = map.play(moves[0]);
            map.undo(undo);
            prop_assert_eq!(reading(&map), before);

            map.play(*choice.get(&moves));
            position.play(*choice.get(&moves));
            prop_assert_eq!(reading(&map), reading(&PatternMap::new(&position, network)));
        }
    }
}

proptest! {
    #![proptest_config(conformance::seeded(3000))]

    #[test]
    fn two_squares_have_one_pattern_just_if_their_lines_need_the_same(
        lengths in [2..=5_usize, 2..=5_usize],
        rays in [ray(), ray(), ray(), ray()],
    ) {
        let pattern = |k, ahead: &[State], behind: &[State]| classify(k, ahead.iter().copied(), behind.iter().copied());
        let one = pattern(lengths[0], &rays[0], &rays[1]);
        let needs = least_needs(lengths[0], &rays[0], &rays[1]);
        prop_assert_eq!(one == FREE, needs.is_empty());
        prop_assert_eq!(one == POISONED, needs.contains(&(0, 0)));
        let is_alike = needs == least_needs(lengths[1], &rays[2], &rays[3]) || needs == least_needs(lengths[1], &rays[3], &rays[2]);
        prop_assert_eq!(one == pattern(lengths[1], &rays[2], &rays[3]), is_alike);
    }
}
