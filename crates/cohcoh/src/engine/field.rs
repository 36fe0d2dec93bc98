//! The evaluation for large boards: how usable each empty square is to each side.
//!
//! Each line that a side could still fill presses on its empty squares, the harder the fewer they
//! are. A square's usability falls with that pressure, and is 0 once the square is poisoned. The
//! score is the mover's usability less the opponent's over all squares: a soft count of who has more
//! safe squares, in which shared ones cancel. A move changes only the lines through its square.

use std::sync::LazyLock;

use search::{Game, Side};

use crate::{Grid, Position, Size};

/// The worth of a square that only one side can take and that lies on no line of its own.
pub(super) const WHOLE_SQUARE: i32 = 1024;
/// Pressure is in these parts of a natural logarithm.
const PRESSURE_UNIT: f32 = 128.0;
const POISONED: i16 = 16_000;

// The numbers below were tuned by self-play, on boards from (7,3) to (13,5).

/// The pressure of a line on each of its squares, by how many are empty.
const PRESSURES: [i16; 8] = [0, 0, 66, 13, 5, 2, 1, 0];
/// However hard a safe square is pressed, this share of its worth is left.
const FLOOR: f32 = 0.39;
/// A square that the other side can also take is worth this much less, in 16ths.
const SHARED: i32 = 9;
/// In the guess at a move's cost, the opponent's pressure counts this many 16ths, up to a limit.
const THEIR_PRESSURE: (i32, i32) = (13, 260);

/// A square's usability by the pressure on it. The last entry is for a poisoned one.
static USABILITY: LazyLock<[i16; 1024]> = LazyLock::new(|| {
    let share = |pressure: usize| FLOOR + (1.0 - FLOOR) * (-(pressure as f32) / PRESSURE_UNIT).exp();
    std::array::from_fn(
        |pressure| if pressure == 1023 { 0 } else { (WHOLE_SQUARE as f32 * share(pressure)) as i16 },
    )
});

/// Arrays are White's, then Black's.
pub(super) struct Field {
    size: Size,
    pub(super) mover: usize,
    /// For each line, by `Line::number`, its empty squares; 0 if it does not matter to the side.
    lines: Vec<[u8; 2]>,
    /// For each square, the pressure on it. One that is poisoned or taken has about `POISONED`.
    pressures: Vec<[i16; 2]>,
    pub(super) empty: Vec<u16>,
}

impl Clone for Field {
    fn clone(&self) -> Self {
        Self {
            lines: self.lines.clone(),
            pressures: self.pressures.clone(),
            empty: self.empty.clone(),
            ..*self
        }
    }

    /// Reuses the memory, so that the search allocates nothing.
    fn clone_from(&mut self, other: &Self) {
        self.mover = other.mover;
        self.lines.clone_from(&other.lines);
        self.pressures.clone_from(&other.pressures);
        self.empty.clone_from(&other.empty);
    }
}

impl Field {
    pub(super) fn new<G: Grid>(position: &Position<G>) -> Self {
        let size = position.size();
        let pressures = (0..size.cells())
            .map(|cell| Side::BOTH.map(|side| if position.is_safe(cell, side) { 0 } else { POISONED }))
            .collect();
        let empty = position.legal_moves().into_iter().map(|mv| mv.0).collect();
        let mut field = Self {
            size,
            mover: position.side_to_move().index(),
            lines: vec![[0; 2]; 4 * size.cells()],
            pressures,
            empty,
        };
        for side in Side::BOTH {
            // 1 for a safe square, 0 for the side's marble, and nothing for any other.
            let shares: Vec<Option<u8>> = (0..size.cells())
                .map(|cell| {
                    Some(u8::from(position.is_safe(cell, side)))
                        .filter(|&safe| safe == 1 || position.marble(cell) == Some(side))
                })
                .collect();
            for line in size.lines() {
                line.cells()
                    .map(|cell| shares[cell])
                    .sum::<Option<u8>>()
                    .inspect(|&empties| field.set_line(line.number(), side.index(), empties));
            }
        }
        field
    }

    #[inline]
    pub(super) fn is_safe(&self, cell: usize, side: usize) -> bool {
        self.pressures[cell][side] < POISONED / 2
    }

    #[inline]
    fn set_line(&mut self, number: usize, side: usize, empties: u8) {
        let before = std::mem::replace(&mut self.lines[number][side], empties);
        let change = PRESSURES[usize::from(empties.min(7))] - PRESSURES[usize::from(before.min(7))];
        if change != 0 {
            self.size.line(number).cells().for_each(|cell| self.pressures[cell][side] += change);
        }
    }

    /// The square is lost to `side`, so no line through it can be filled.
    #[inline]
    fn close(&mut self, cell: usize, side: usize) {
        if self.is_safe(cell, side) {
            self.pressures[cell][side] += POISONED;
            for number in self.size.lines_through(cell) {
                if self.lines[number][side] != 0 {
                    self.set_line(number, side, 0);
                }
            }
        }
    }

    /// The mover takes the safe square at this place in `empty`.
    pub(super) fn play(&mut self, place: usize) {
        let (cell, side) = (usize::from(self.empty.swap_remove(place)), self.mover);
        self.close(cell, 1 - side);
        self.pressures[cell][side] += POISONED;
        for number in self.size.lines_through(cell) {
            match self.lines[number][side] {
                0 => {}
                2 => {
                    if let Some(last) =
                        self.size.line(number).cells().find(|&other| self.is_safe(other, side))
                    {
                        self.close(last, side);
                    }
                }
                empties => self.set_line(number, side, empties - 1),
            }
        }
        self.mover = 1 - side;
    }

    /// The score for the mover.
    pub(super) fn score(&self) -> i32 {
        let usability = &*USABILITY;
        let for_white = |&cell: &u16| {
            let [white, black] = self.pressures[usize::from(cell)]
                .map(|pressure| i32::from(usability[(pressure as usize).min(1023)]));
            (white - black) * if white == 0 || black == 0 { 16 } else { SHARED }
        };
        self.empty.iter().map(for_white).sum::<i32>() / 16 * if self.mover == 0 { 1 } else { -1 }
    }

    /// A cheap guess at how bad a safe square is for the mover: its own lines tighten, and the opponent's break.
    #[inline]
    pub(super) fn cost(&self, cell: u16) -> i32 {
        let pressures = self.pressures[usize::from(cell)];
        16 * i32::from(pressures[self.mover])
            + THEIR_PRESSURE.0 * i32::from(pressures[1 - self.mover]).min(THEIR_PRESSURE.1)
    }

    /// About how many squares a move and a score touch.
    pub(super) fn node_cost(&self) -> usize {
        self.size.cells() + 4 * self.size.k.pow(2)
    }
}
