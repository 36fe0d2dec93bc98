//! The published controllers: nine features of a placement, each with a weight.

#[cfg(target_arch = "x86_64")]
mod avx2;

use crate::{
    Rules, View, WIDTH,
    board::{Board, height, holes},
    reach::Spots,
    rules::Falling,
};

const FEATURES: usize = 9;
/// The worth of a placement that ends the game.
const FATAL: i32 = -10_000_000;

/// Weights in hundredths for landing height, eroded cells, row transitions, column transitions,
/// holes, wells, hole depth, rows with holes and diversity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Controller([i16; FEATURES]);

impl Controller {
    /// Pierre Dellacherie's hand-tuned player.
    pub(crate) const DELLACHERIE: Self = Self([-100, 100, -100, -100, -400, -100, 0, 0, 0]);
    /// Thiery and Scherrer (2009).
    pub(crate) const BCTS: Self = Self([-1263, 660, -922, -1977, -1308, -1049, -161, -2404, 0]);
    /// Gabillon, Ghavamzadeh and Scherrer (2013), learned on 10×10.
    pub(crate) const DT10: Self = Self([-218, 242, -217, -331, 95, -222, -81, -965, 127]);
    /// The same authors' player for 10×20.
    pub(crate) const DT20: Self = Self([-268, 138, -241, -632, 203, -271, -43, -948, 89]);

    /// Worths are doubled, so that a landing height of half a row stays whole.
    fn weight(self, feature: usize) -> i16 {
        self.0[feature] * if feature == 0 { 1 } else { 2 }
    }

    fn weigh(self, features: &[i32], first: usize) -> i32 {
        features.iter().zip(first..).map(|(value, feature)| value * i32::from(self.weight(feature))).sum()
    }

    /// The best drop from `spots` by its worth and index, one placement at a time. Ties go to the first.
    fn best_portably(self, board: &Board, shape: usize, spots: Spots, rules: Rules) -> Option<(i32, usize)> {
        let worth = |index| {
            let (landed, mut after) = (Spots::piece_at(index, shape, rules).dropped(board), *board);
            if landed.top > rules.height {
                return FATAL;
            }
            self.weigh(&of_landing(landed, landed.lock(&mut after)), 0) + self.weigh(&of_stack(&after), 2)
        };
        spots.indexes().map(|index| (worth(index), index)).min_by_key(|&(worth, _)| -worth)
    }
}

fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

/// Twice the height of the piece's middle, and the rows cleared times its own cells in them.
fn of_landing(landed: Falling, cleared: u64) -> [i32; 2] {
    let own_cells: i32 =
        landed.piece.columns().iter().map(|part| count(part << landed.level() & cleared)).sum();
    [(landed.level() + landed.top - 1) as i32, count(cleared) * own_cells]
}

/// The other seven features. Transitions are counted beyond those of the empty board.
fn of_stack(board: &Board) -> [i32; FEATURES - 2] {
    const WALL: u64 = u64::MAX;
    let columns = &board.columns;
    let (mut across, mut down, mut empty, mut wells, mut depth, mut holed, mut steps) =
        (-128, 0, 0, 0, 0, 0, 0);
    for (index, &column) in columns.iter().enumerate() {
        let (left, right) = (index.checked_sub(1).map_or(WALL, |left| columns[left]), columns.get(index + 1));
        across += count(column ^ left);
        down += count(column ^ (column << 1 | 1)) - 1;
        empty += count(holes(column));
        depth += count(column & (column + 1));
        holed |= holes(column);

        // Each well cell counts once, and once more for every empty cell in the run under it.
        let mut well = left & right.unwrap_or(&WALL) & !column;
        while well != 0 {
            wells += count(well);
            well = well >> 1 & !column;
        }
        if let Some(step @ -2..=2) = right.map(|&right| height(right) as i32 - height(column) as i32) {
            steps |= 1 << (step + 2);
        }
    }
    [across + count(columns[WIDTH - 1] ^ WALL), down, empty, wells, depth, count(holed), count(steps)]
}

/// A published controller at work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Published {
    controller: Controller,
    #[cfg(target_arch = "x86_64")]
    kernel: Option<avx2::Kernel>,
}

impl Published {
    pub(crate) fn new(controller: Controller) -> Self {
        Self {
            controller,
            #[cfg(target_arch = "x86_64")]
            kernel: avx2::Kernel::new(controller),
        }
    }

    #[inline(always)]
    fn best(&self, board: &Board, entered: Falling, rules: Rules) -> Option<(i32, usize)> {
        let (shape, spots) = (entered.piece.shape(), Spots::around(entered, board, rules));
        #[cfg(target_arch = "x86_64")]
        if let Some(best) = self.kernel.as_ref().and_then(|kernel| kernel.best(board, shape, spots, rules)) {
            return Some(best);
        }
        self.controller.best_portably(board, shape, spots, rules)
    }

    /// The best straight drop. With a preview, each is judged after that piece's best drop from the middle.
    #[inline(always)]
    pub(crate) fn choose(&self, &View { rules, ref board, falling, next, .. }: &View) -> Falling {
        let shape = falling.piece.shape();
        let Some(piece) = next else {
            let best = self.best(board, falling, rules);
            return best.map_or(falling, |(_, index)| Spots::piece_at(index, shape, rules)).dropped(board);
        };
        let worth = |&landed: &Falling| {
            let mut after = *board;
            if landed.top > rules.height {
                return 3 * FATAL;
            }
            let own = self.controller.weigh(&of_landing(landed, landed.lock(&mut after)), 0);
            let entered = Falling { piece, column: 3, top: rules.entry() };
            own + self.best(&after, entered, rules).map_or(FATAL, |(worth, _)| worth)
        };
        let drops = Spots::around(falling, board, rules).pieces(shape, rules).map(|at| at.dropped(board));
        drops.min_by_key(|landed| -worth(landed)).unwrap_or(falling)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::any_board;

    /// The features cell by cell, as their definitions read.
    fn by_cells(board: &Board) -> [i32; 7] {
        let filled =
            |x: i32, y: i32| !(0..10).contains(&x) || y < 0 || board.columns[x as usize] >> y & 1 == 1;
        let cells = || (0..10).flat_map(|x| (0..40).map(move |y| (x, y)));
        let count = |holds: &dyn Fn(i32, i32) -> bool| cells().filter(|&(x, y)| holds(x, y)).count() as i32;
        let is_hole = |x, y| !filled(x, y) && (y..40).any(|above| filled(x, above));
        let tall = |x| (0..40).rfind(|&y| filled(x, y)).unwrap_or(-1);
        let wells = cells().filter(|&(x, y)| filled(x - 1, y) && filled(x + 1, y));
        [
            count(&|x, y| filled(x, y) != filled(x - 1, y)) + count(&|x, y| x == 9 && !filled(x, y)) - 80,
            count(&|x, y| filled(x, y) != filled(x, y - 1)) - 10,
            count(&is_hole),
            wells.map(|(x, y)| (0..=y).rev().take_while(|&under| !filled(x, under)).count() as i32).sum(),
            count(&|x, y| filled(x, y) && (0..y).any(|under| !filled(x, under))),
            (0..40).filter(|&y| (0..10).any(|x| is_hole(x, y))).count() as i32,
            (-2..=2).filter(|&step| (0..9).any(|x| tall(x + 1) - tall(x) == step)).count() as i32,
        ]
    }

    proptest! {
        #![proptest_config(conformance::seeded(3000))]

        #[test]
        fn the_features_are_as_defined(board in any_board(30)) {
            prop_assert_eq!(of_stack(&board), by_cells(&board));
        }

        #[test]
        fn all_placements_at_once_equal_one_at_a_time(
            board in any_board(32), weights in prop::array::uniform(-2500..2500_i16), shape in 0..7_usize, classic: bool, room in 0..6_usize,
        ) {
            let rules = Rules { classic, height: (board.top() + room).max(4), ..Rules::COURSE };
            let (entered, controller) = (Spots::piece_at(3, shape, rules), Controller(weights));
            let portably = controller.best_portably(&board, shape, Spots::around(entered, &board, rules), rules);
            prop_assert_eq!(Published::new(controller).best(&board, entered, rules), portably);
        }
    }
}
