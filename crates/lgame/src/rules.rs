//! States and moves.

use search::{Game, Move, Outcome, Side, Symmetric, Symmetry};

use crate::placement::{Placement, avoiding, cell_image, cells_image, members};

/// After each placement: leave the neutral pieces, or move one of two to one of six free cells.
pub(crate) const NEUTRAL_CHOICES: usize = 13;
/// No state has more placements than this.
const MOST_PLACEMENTS: usize = 17;

/// A state of the L game. Sets of cells have bit `4 * y + x`, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) mover: Placement,
    pub(crate) waiter: Placement,
    pub(crate) neutrals: u16,
    pub(crate) side: Side,
}

/// The cell that a neutral piece leaves and the cell that it goes to.
#[derive(Clone, Copy, Default)]
pub(crate) struct NeutralMove {
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl NeutralMove {
    /// Lifting a neutral piece and putting it back is the same as leaving it.
    #[inline]
    pub(crate) fn between(from: u8, to: u8) -> Option<Self> {
        (from != to).then_some(Self { from, to })
    }
}

/// A [`Move`] taken apart.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) placement: Placement,
    pub(crate) neutral: Option<NeutralMove>,
}

// A move is `placement:6 | from:4 | to:4`, with from = to if no neutral piece moves.
impl From<Turn> for Move {
    #[inline]
    fn from(turn: Turn) -> Self {
        let NeutralMove { from, to } = turn.neutral.unwrap_or_default();
        Self(u16::from_be_bytes([turn.placement.index, (from << 4) | to]))
    }
}

impl From<Move> for Turn {
    #[inline]
    fn from(mv: Move) -> Self {
        let [index, cells] = mv.0.to_be_bytes();
        Self { placement: Placement { index }, neutral: NeutralMove::between(cells >> 4, cells & 0xf) }
    }
}

impl Position {
    /// The cells of one side's L.
    pub fn l_cells(&self, side: Side) -> u16 {
        if side == self.side { self.mover.cells() } else { self.waiter.cells() }
    }

    /// The cells of the two neutral pieces.
    pub fn neutral_cells(&self) -> u16 {
        self.neutrals
    }

    /// Every state, each with [`Side::First`] to move.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut states = Vec::new();
        for mover in Placement::each(avoiding(0)) {
            for waiter in Placement::each(avoiding(mover.cells())) {
                let free = u64::from(!(mover.cells() | waiter.cells()));
                for high in members(free) {
                    for low in members(free).take_while(|&low| low < high) {
                        let neutrals = (1 << high) | (1 << low);
                        states.push(Self { mover, waiter, neutrals, side: Side::First });
                    }
                }
            }
        }
        states.into_iter()
    }

    /// How many places the mover's L can go to.
    #[inline]
    pub fn freedom(&self) -> u32 {
        self.placements().count_ones()
    }

    /// Where the mover's L can go, a bit for each placement.
    #[inline]
    pub(crate) fn placements(&self) -> u64 {
        avoiding(self.waiter.cells() | self.neutrals) & !(1 << self.mover.index)
    }

    /// The same board with the other side to move.
    #[inline]
    pub(crate) fn passed(&self) -> Self {
        Self { mover: self.waiter, waiter: self.mover, side: self.side.other(), ..*self }
    }
}

impl Game for Position {
    type Undo = Self;

    #[inline]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        (self.placements() == 0).then_some(Outcome::Loss)
    }

    #[inline]
    fn moves(&self, moves: &mut Vec<Move>) {
        for placement in Placement::each(self.placements()) {
            moves.push(Turn { placement, neutral: None }.into());
            let free = !(placement.cells() | self.waiter.cells() | self.neutrals);
            for from in members(self.neutrals.into()) {
                for to in members(free.into()) {
                    moves.push(Turn { placement, neutral: Some(NeutralMove { from, to }) }.into());
                }
            }
        }
    }

    fn most_moves(&self) -> usize {
        MOST_PLACEMENTS * NEUTRAL_CHOICES
    }

    fn can_repeat(&self) -> bool {
        true
    }

    fn plies_left(&self) -> u32 {
        u32::MAX
    }

    #[inline]
    fn play(&mut self, mv: Move) -> Self {
        let before = *self;
        let Turn { placement, neutral } = mv.into();
        self.mover = placement;
        if let Some(NeutralMove { from, to }) = neutral {
            self.neutrals ^= (1 << from) | (1 << to);
        }
        *self = self.passed();
        before
    }

    #[inline]
    fn undo(&mut self, _: Move, before: Self) {
        *self = before;
    }

    #[inline]
    fn key(&self) -> u128 {
        let [top, bottom] = self.neutrals.to_le_bytes();
        u64::from_le_bytes([top, bottom, self.mover.index, self.waiter.index, self.side as u8, 0, 0, 0])
            .into()
    }

    #[inline]
    fn shared_key(&self) -> u128 {
        crate::turning::shared_key(self).into()
    }
}

impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        Some(Self {
            mover: self.mover.image(symmetry),
            waiter: self.waiter.image(symmetry),
            neutrals: cells_image(self.neutrals, symmetry),
            side: self.side,
        })
    }

    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move {
        let turn = Turn::from(mv);
        let neutral = turn.neutral.map(|NeutralMove { from, to }| NeutralMove {
            from: cell_image(from, symmetry),
            to: cell_image(to, symmetry),
        });
        Move::from(Turn { placement: turn.placement.image(symmetry), neutral })
    }
}
