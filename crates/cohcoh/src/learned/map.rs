//! A position as the patterns and the worth of each square, kept up to date as moves come and go.

use numerics::vectorised;
use search::{Game, Move, Side};

use super::{
    network::{Network, Patterns},
    pattern::{FREE, POISONED, State, UNSAFE},
    strips::Strips,
};
use crate::{Grid, Position, Size, size::DIRECTIONS};

/// A safe move, as `priority:16 | cell:16`, so that the greatest is the most promising.
pub(crate) type Ranked = i32;
const NOT_A_MOVE: Ranked = i32::MIN;

#[derive(Clone, Copy, Debug)]
struct Square {
    /// As White and as Black see it.
    states: [State; 2],
    patterns: Patterns,
    for_white: i32,
}

impl Square {
    const BLOCKED: Self = Self { states: [State::Blocked; 2], patterns: [[UNSAFE; _]; 2], for_white: 0 };
}

/// A square as it was before a move.
#[derive(Clone, Copy, Debug)]
struct Saved {
    cell: usize,
    square: Square,
    ranks: [Ranked; 2],
}

/// What is known of the whole board.
#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    for_white: i32,
    safe_squares: [u32; 2],
}

/// What [`PatternMap::undo`] needs.
pub(crate) struct Undo {
    totals: Totals,
    saved: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct PatternMap<'a> {
    network: &'a Network,
    size: Size,
    mover: Side,
    strips: Strips,
    squares: Vec<Square>,
    /// For White and for Black, each cell as a move.
    ranks: [Vec<Ranked>; 2],
    totals: Totals,
    /// The squares that the moves so far have changed.
    saved: Vec<Saved>,
    /// Whether the move being made has saved each square.
    is_saved: Vec<bool>,
    /// The squares that it poisons, and that have yet to be closed.
    poisoned: Vec<usize>,
}

impl<'a> PatternMap<'a> {
    pub(crate) fn new<G: Grid>(position: &Position<G>, network: &'a Network) -> Self {
        let size = position.size();
        let mut map = Self {
            network,
            size,
            mover: position.side_to_move(),
            strips: Strips::new(size),
            squares: vec![Square::BLOCKED; size.cells()],
            ranks: [vec![NOT_A_MOVE; size.cells()], vec![NOT_A_MOVE; size.cells()]],
            totals: Totals::default(),
            saved: Vec::new(),
            is_saved: vec![false; size.cells()],
            poisoned: Vec::new(),
        };
        for (cell, square) in map.squares.iter_mut().enumerate() {
            for side in Side::BOTH {
                square.states[side.index()] = State::of(position, cell, side);
                map.strips.set(cell, side, square.states[side.index()]);
            }
        }
        vectorised(
            #[inline(always)]
            || {
                for cell in 0..size.cells() {
                    for side in Side::BOTH {
                        map.read_patterns(cell, side);
                    }
                    map.judge(cell);
                }
            },
        );
        map
    }

    #[inline(always)]
    fn read_patterns(&mut self, cell: usize, side: Side) {
        if !self.is_safe(cell, side) {
            return;
        }
        self.totals.safe_squares[side.index()] += 1;
        for direction in 0..DIRECTIONS.len() {
            let pattern = self.strips.pattern(self.strips.place(cell, direction, side));
            self.squares[cell].patterns[side.index()][direction] = pattern;
        }
    }

    #[inline(always)]
    fn is_safe(&self, cell: usize, side: Side) -> bool {
        self.squares[cell].states[side.index()].is_safe()
    }

    /// Brings a square's worth and ranks up to date with its patterns.
    #[inline(always)]
    fn judge(&mut self, cell: usize) {
        let square = &mut self.squares[cell];
        let is_safe = square.states.map(State::is_safe);
        self.totals.for_white -= square.for_white;
        square.for_white = 0;
        let mut priorities = [0; 2];
        if is_safe != [false; 2] {
            let judgement = self.network.judge(&square.patterns);
            square.for_white = judgement.for_white;
            priorities = judgement.priorities;
        }
        self.totals.for_white += square.for_white;
        for side in 0..2 {
            let rank = (i32::from(priorities[side].max(-i16::MAX)) << u16::BITS) | cell as i32;
            self.ranks[side][cell] = if is_safe[side] { rank } else { NOT_A_MOVE };
        }
    }

    #[inline(always)]
    fn save(&mut self, cell: usize) {
        if !std::mem::replace(&mut self.is_saved[cell], true) {
            let ranks = [self.ranks[0][cell], self.ranks[1][cell]];
            self.saved.push(Saved { cell, square: self.squares[cell], ranks });
        }
    }

    /// Changes what a side sees in a safe square, and so the patterns of the squares around it.
    #[inline(always)]
    fn change(&mut self, cell: usize, side: Side, state: State) {
        self.save(cell);
        let square = &mut self.squares[cell];
        let patterns_before = square.patterns[side.index()];
        square.states[side.index()] = state;
        if !state.is_safe() {
            square.patterns[side.index()] = [UNSAFE; _];
            self.totals.safe_squares[side.index()] -= 1;
        }
        self.strips.set(cell, side, state);
        for (direction, step) in
            DIRECTIONS.map(|direction| self.size.offset(direction)).into_iter().enumerate()
        {
            // A square on no line is no part of any other's pattern.
            if patterns_before[direction] == FREE {
                continue;
            }
            let place = self.strips.place(cell, direction, side);
            for way in [1, -1] {
                for steps in 1..self.size.k as isize {
                    let other_place = place.wrapping_add_signed(way * steps);
                    match self.strips.state_at(other_place) {
                        State::Blocked => break,
                        State::Marble => continue,
                        State::Shared | State::Private => {}
                    }
                    self.reread(cell.wrapping_add_signed(way * steps * step), other_place, direction, side);
                    // A pattern tells only of the nearest square whether it is private.
                    if state == State::Private {
                        break;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn reread(&mut self, cell: usize, place: usize, direction: usize, side: Side) {
        let pattern = self.strips.pattern(place);
        if pattern == POISONED {
            self.poisoned.push(cell);
        } else if pattern != self.squares[cell].patterns[side.index()][direction] {
            self.save(cell);
            self.squares[cell].patterns[side.index()][direction] = pattern;
        }
    }

    /// The mover takes a safe square.
    pub(crate) fn play(&mut self, mv: Move) -> Undo {
        let undo = Undo { totals: self.totals, saved: self.saved.len() };
        let mover = self.mover;
        self.mover = mover.other();
        vectorised(
            #[inline(always)]
            || {
                let mut cell = usize::from(mv.0);
                let mut states = [State::Marble, State::Blocked];
                loop {
                    for (side, state) in [mover, mover.other()].into_iter().zip(states) {
                        if self.is_safe(cell, side) {
                            self.change(cell, side, state);
                        }
                    }
                    let Some(poisoned) = self.poisoned.pop() else { break };
                    cell = poisoned;
                    states = [State::Blocked, State::Private];
                }
                for index in undo.saved..self.saved.len() {
                    let cell = self.saved[index].cell;
                    self.is_saved[cell] = false;
                    self.judge(cell);
                }
            },
        );
        undo
    }

    /// Takes back the last move.
    pub(crate) fn undo(&mut self, undo: Undo) {
        self.mover = self.mover.other();
        self.totals = undo.totals;
        for &Saved { cell, square, ranks } in &self.saved[undo.saved..] {
            if self.squares[cell].states != square.states {
                for side in Side::BOTH {
                    self.strips.set(cell, side, square.states[side.index()]);
                }
            }
            self.squares[cell] = square;
            self.ranks[0][cell] = ranks[0];
            self.ranks[1][cell] = ranks[1];
        }
        self.saved.truncate(undo.saved);
    }

    /// The mover lets the opponent go on.
    pub(crate) fn pass(&mut self) {
        self.mover = self.mover.other();
    }

    #[inline]
    pub(crate) fn mover(&self) -> Side {
        self.mover
    }

    #[inline]
    pub(crate) fn safe_squares(&self, side: Side) -> u32 {
        self.totals.safe_squares[side.index()]
    }

    #[inline]
    pub(crate) fn mover_can_take(&self, mv: Move) -> bool {
        self.squares.get(usize::from(mv.0)).is_some_and(|square| square.states[self.mover.index()].is_safe())
    }

    /// The score for the mover.
    #[inline]
    pub(crate) fn score(&self) -> i32 {
        let for_white = self.totals.for_white;
        self.network.for_the_move + if self.mover == Side::First { for_white } else { -for_white }
    }

    /// How promising a safe move is.
    #[inline]
    pub(crate) fn rank(&self, mv: Move) -> Ranked {
        self.ranks[self.mover.index()][usize::from(mv.0)]
    }

    /// The mover's most promising move after the `last`, or of all.
    #[inline]
    pub(crate) fn next_move(&self, last: Option<Move>) -> Option<Move> {
        let limit = last.map_or(Ranked::MAX, |mv| self.rank(mv));
        let ranks = &self.ranks[self.mover.index()];
        let best = vectorised(
            #[inline(always)]
            || {
                let mut best = NOT_A_MOVE;
                for &rank in ranks {
                    best = best.max(if rank < limit { rank } else { NOT_A_MOVE });
                }
                best
            },
        );
        (best != NOT_A_MOVE).then_some(Move(best as u16))
    }

    /// The mover's safe moves, the most promising first.
    pub(crate) fn ranked_moves(&self) -> impl Iterator<Item = Move> {
        std::iter::successors(self.next_move(None), |&last| self.next_move(Some(last)))
    }

    /// Each square that is safe for someone, with its patterns.
    pub(crate) fn live_squares(&self) -> impl Iterator<Item = (Move, &Patterns)> {
        let squares = (0..).map(Move).zip(&self.squares);
        squares
            .filter(|(_, square)| square.states.iter().any(|state| state.is_safe()))
            .map(|(mv, square)| (mv, &square.patterns))
    }

    /// About how many cells a node handles.
    pub(crate) fn node_cost(&self) -> usize {
        self.size.cells() / 8 + 2 * DIRECTIONS.len() * self.size.k.min(self.size.n).pow(2)
    }
}
