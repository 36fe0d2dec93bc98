//! One game of the network against itself, and the labels of its positions.
//!
//! A position's label is its *margin*: how many more safe moves the mover makes than the opponent, if
//! each goes on to its last, less a half. So it is above 0 just where the mover wins.

use std::cmp::Reverse;

use rand::{Rng, seq::IteratorRandom};
use search::{Clock, Limits, Move, Stopped};

use super::learner::{Example, SquareExample};
use crate::{
    Position, Size, Wide,
    engine::{
        table::{INFINITY, Table},
        worker::{STUCK, Worker},
    },
    learned::{Network, PatternMap, WHOLE_SQUARE},
};

/// So many of the most promising moves are looked at, and the best few of those are searched.
const LOOKED_AT: usize = 12;
/// With them go some at random, so that a square that the network overlooks can come to light.
const RANDOM_LOOKS: usize = 3;
const SEARCHED: usize = 5;
const DEPTH: u32 = 2;
/// With so few squares that are safe for anyone, the search goes to the end of the game.
const ENDING_SQUARES: usize = 8;
/// A game opens with up to so many random moves.
const MOST_OPENING_MOVES: u8 = 6;
/// Later, this is the chance of a random one of the moves looked at.
const EXPLORATION: f64 = 0.03;

/// How far a position's label leans from its own search toward the next label: the λ of TD(λ).
const TRACE: f32 = 0.8;
/// The search's best move gets this share of the chance of being best. The rest goes by the first look
/// at each move, and falls by a factor of e with each so much of a move that it seems to lose.
const BEST_SHARE: f32 = 0.4;
const TEMPERATURE: f32 = 0.08;

/// A value of the search, in moves.
fn margin(value: i32) -> f32 {
    let score = if value.abs() > STUCK / 2 { value - value.signum() * STUCK } else { value };
    score as f32 / WHOLE_SQUARE as f32
}

/// What a search found in one position.
struct Study {
    example: Example,
    best: Move,
    /// The moves that were looked at.
    others: Vec<Move>,
}

fn study(worker: &mut Worker, rng: &mut impl Rng) -> Result<Study, Stopped> {
    let mut moves: Vec<Move> = worker.map.ranked_moves().take(LOOKED_AT).collect();
    let live = || worker.map.live_squares().map(|(mv, _)| mv);
    let depth = if live().count() <= ENDING_SQUARES { ENDING_SQUARES as u32 } else { DEPTH };
    let unranked = live().filter(|&mv| worker.map.mover_can_take(mv) && !moves.contains(&mv));
    let unranked = unranked.choose_multiple(rng, RANDOM_LOOKS);
    moves.extend(unranked);

    let mut glances = Vec::new();
    for &mv in &moves {
        glances.push((mv, worker.move_value(mv, 1, -INFINITY, INFINITY)?));
    }
    glances.sort_by_key(|&(_, value)| Reverse(value));
    let (mut best, best_glance) = glances[0];
    let mut best_value = worker.move_value(best, depth, -INFINITY, INFINITY)?;
    for &(mv, _) in glances.iter().take(SEARCHED).skip(1) {
        let value = worker.move_value(mv, depth, best_value, INFINITY)?;
        if value > best_value {
            best = mv;
            best_value = value;
        }
    }

    let odds = |value: i32| ((value - best_glance) as f32 / WHOLE_SQUARE as f32 / TEMPERATURE).exp();
    let all_odds: f32 = glances.iter().map(|&(_, value)| odds(value)).sum();
    let mut example = unlabelled(&worker.map);
    example.margin = margin(best_value);
    for (square, (mv, _)) in example.squares.iter_mut().zip(worker.map.live_squares()) {
        if let Some(&(_, value)) = glances.iter().find(|&&(seen, _)| seen == mv) {
            square.chance =
                (1.0 - BEST_SHARE) * odds(value) / all_odds + if mv == best { BEST_SHARE } else { 0.0 };
        }
    }
    Ok(Study { example, best, others: moves })
}

fn unlabelled(map: &PatternMap) -> Example {
    let squares = map.live_squares().map(|(_, &patterns)| SquareExample { patterns, chance: 0.0 });
    Example { mover: map.mover(), squares: squares.collect(), margin: 0.0 }
}

/// The margin of a mover without a safe square: the opponent takes all that it can.
fn margin_when_stuck(map: &mut PatternMap) -> f32 {
    let mut margin = -0.5;
    map.pass();
    while let Some(mv) = map.next_move(None) {
        map.play(mv);
        map.pass();
        margin -= 1.0;
    }
    margin
}

/// The positions of one game.
pub(super) fn game(size: Size, network: &Network, table: &Table, rng: &mut impl Rng) -> Vec<Example> {
    let map = PatternMap::new(&Position::<Wide>::start(size), network);
    let clock = Clock::new(&Limits::default(), map.node_cost());
    // A key of its own keeps earlier games' entries from being taken for this one's.
    let mut worker = Worker::new(map, rng.random(), size.cells() as u32, table, clock);
    let opening_moves = usize::from(rng.random_range(0..=MOST_OPENING_MOVES));
    let mut examples = Vec::new();
    let mut was_best_played = Vec::new();
    while worker.map.safe_squares(worker.map.mover()) > 0 {
        let Ok(Study { example, best, others }) = study(&mut worker, rng) else { break };
        let mv = if examples.len() < opening_moves {
            let live = worker.map.live_squares().map(|(mv, _)| mv);
            live.filter(|&mv| worker.map.mover_can_take(mv)).choose(rng)
        } else {
            others.into_iter().choose(rng).filter(|_| rng.random_bool(EXPLORATION))
        };
        let mv = mv.unwrap_or(best);
        examples.push(example);
        was_best_played.push(mv == best);
        worker.advance(mv);
    }

    let mut last = unlabelled(&worker.map);
    let is_drawn = examples.len() == size.cells();
    last.margin = if is_drawn { 0.0 } else { margin_when_stuck(&mut worker.map) };
    // TD(λ): each label leans toward the next, unless a random move came between.
    let mut later_margin = last.margin;
    for (example, was_best_played) in examples.iter_mut().zip(was_best_played).rev() {
        if was_best_played {
            example.margin += TRACE * (-later_margin - example.margin);
        }
        later_margin = example.margin;
    }
    examples.push(last);
    examples
}
