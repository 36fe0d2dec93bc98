//! The learned judgement of a stack: its *risk*, the log of the discounted chance of topping out.
//!
//! A stack switches on 35 inputs, whose rows of weights add up to one hidden layer. The deal sets
//! that layer's bias and the output weights, so one network serves every deal.

use std::sync::LazyLock;

use crate::{
    WIDTH,
    board::{Board, height, holes},
    piece::SHAPES,
};

pub(crate) const HIDDEN: usize = 64;
pub(crate) type Hidden = [f32; HIDDEN];

/// The most free rows above a column that the network tells apart.
pub(crate) const HEADROOM: usize = 20;
/// How many values each kind of input has: three kinds for each column, then five for the whole stack.
const KINDS: [usize; 8] = [WIDTH * (HEADROOM + 1), WIDTH * 128, WIDTH * 81, 21, 64, HEADROOM + 2, 48, 64];
const STARTS: [usize; 9] = {
    let (mut starts, mut kind) = ([0; 9], 0);
    while kind < KINDS.len() {
        starts[kind + 1] = starts[kind] + KINDS[kind];
        kind += 1;
    }
    starts
};
pub(crate) const INPUTS: usize = STARTS[8];
pub(crate) const ACTIVE: usize = 3 * WIDTH + 5;

/// The deal as the network sees it: 1, each share, and each share's root, which tells rare from absent.
pub(crate) const CONTEXT: usize = 1 + 2 * SHAPES;
/// After the inputs' rows: the hidden bias and the output weights for each part of the context.
pub(crate) const BIASES: usize = INPUTS;
pub(crate) const OUTPUTS: usize = BIASES + CONTEXT;
/// The last row holds the output's own bias for each part of the context.
pub(crate) const OFFSETS: usize = OUTPUTS + CONTEXT;

/// A file holds each weight as a little-endian count of this unit.
const UNIT: f32 = 1.0 / 2048.0;

/// Runs `work` as compiled for AVX2 if the processor has it. Both versions do the same arithmetic in
/// the same order. Only what is inlined into `work` is compiled twice.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if search::has_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[allow(unsafe_code)]
        // SAFETY: `has_avx2` covers every feature that the function enables.
        return unsafe { with_avx2(work) };
    }
    work()
}

pub(crate) fn context(shares: &[f32; SHAPES]) -> [f32; CONTEXT] {
    std::array::from_fn(|part| match part.checked_sub(1) {
        None => 1.0,
        Some(shape @ ..SHAPES) => shares[shape],
        Some(root) => shares[root - SHAPES].sqrt(),
    })
}

/// A column's free rows, and its top: the five cells under the highest, and the holes below those.
#[inline(always)]
fn column_inputs(board: &Board, x: usize, ceiling: usize) -> [usize; 2] {
    let (gaps, tall) = (holes(board.columns[x]), height(board.columns[x]));
    let near = (gaps.rotate_right((tall as u32).wrapping_sub(6)) & 31) as usize;
    let deeper = (gaps.count_ones() - near.count_ones()).min(3) as usize;
    [
        x * (HEADROOM + 1) + ceiling.saturating_sub(tall).min(HEADROOM),
        STARTS[1] + x * 128 + deeper * 32 + near,
    ]
}

/// The steps from a column to its two neighbours.
#[inline(always)]
fn surface_input(board: &Board, x: usize) -> usize {
    let tall = height(board.columns[x]) as i32;
    let step = |other: usize| {
        board.columns.get(other).map_or(8, |&column| (height(column) as i32 - tall).clamp(-4, 4) + 4)
    };
    STARTS[2] + x * 81 + (step(x.wrapping_sub(1)) * 9 + step(x + 1)) as usize
}

/// The rows with holes (how many, the pattern of the highest, its free rows), broken rows and buried cells.
#[inline(always)]
fn stack_inputs(board: &Board, ceiling: usize) -> [usize; 5] {
    let (mut holed, mut runs, mut buried, mut left) = (0, 0, 0, u64::MAX);
    for column in board.columns {
        holed |= holes(column);
        runs += (left & !column).count_ones();
        buried += (column & (column + 1)).count_ones();
        left = column;
    }
    let highest = height(holed);
    [
        STARTS[3] + holed.count_ones().min(20) as usize,
        STARTS[4] + (holed.rotate_right((highest as u32).wrapping_sub(7)) & 63) as usize,
        STARTS[5] + if holed == 0 { HEADROOM + 1 } else { ceiling.saturating_sub(highest).min(HEADROOM) },
        STARTS[6] + (runs - 64).min(47) as usize,
        STARTS[7] + if buried < 32 { buried } else { (32 + (buried - 32) / 3).min(63) } as usize,
    ]
}

/// The rows of weights that a stack switches on.
pub(crate) fn inputs(board: &Board, ceiling: usize) -> [u16; ACTIVE] {
    let mut all = (0..WIDTH)
        .flat_map(|x| column_inputs(board, x, ceiling).into_iter().chain([surface_input(board, x)]))
        .chain(stack_inputs(board, ceiling));
    std::array::from_fn(|_| all.next().unwrap_or_default() as u16)
}

#[inline(always)]
pub(crate) fn add(sum: &mut Hidden, row: &Hidden, times: f32) {
    for unit in 0..HIDDEN {
        sum[unit] += row[unit] * times;
    }
}

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) Hidden);

/// The weights.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub(crate) rows: Vec<Row>,
}

pub(crate) static COURSE: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../data/course.bin")));
pub(crate) static CLASSIC: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../data/classic.bin")));
pub(crate) static HOSTILE: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../data/hostile.bin")));

impl Network {
    pub(crate) fn read(bytes: &[u8]) -> Self {
        let mut weights = bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) * UNIT);
        Self {
            rows: (0..=OFFSETS)
                .map(|_| Row(std::array::from_fn(|_| weights.next().unwrap_or_default())))
                .collect(),
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.rows
            .iter()
            .flat_map(|row| row.0)
            .flat_map(|weight| ((weight / UNIT).round() as i16).to_le_bytes())
            .collect()
    }

    /// The network set for one deal, with the top of the board at `ceiling`.
    #[inline(always)]
    pub(crate) fn judge(&self, context: &[f32; CONTEXT], ceiling: usize) -> Judge<'_> {
        let mut judge =
            Judge { rows: &self.rows, ceiling, bias: [0.0; HIDDEN], output: [0.0; HIDDEN], offset: 0.0 };
        for (part, &times) in context.iter().enumerate().filter(|&(_, &times)| times > 0.0) {
            add(&mut judge.bias, &self.rows[BIASES + part].0, times);
            add(&mut judge.output, &self.rows[OUTPUTS + part].0, times);
            judge.offset += self.rows[OFFSETS].0[part] * times;
        }
        judge
    }
}

pub(crate) struct Judge<'a> {
    rows: &'a [Row],
    ceiling: usize,
    pub(crate) bias: Hidden,
    pub(crate) output: Hidden,
    offset: f32,
}

/// Sums over the columns of one stack, so that a placement adds up only the columns that it changes.
pub(crate) struct Flanks {
    /// At `x`: the bias, and the inputs that depend only on columns before `x`.
    left: [Hidden; WIDTH + 1],
    /// At `x`: the inputs that depend only on columns from `x` on.
    right: [Hidden; WIDTH + 1],
}

impl Judge<'_> {
    #[inline(always)]
    fn include(&self, sum: &mut Hidden, inputs: impl IntoIterator<Item = usize>) {
        for input in inputs {
            add(sum, &self.rows[input].0, 1.0);
        }
    }

    #[inline(always)]
    pub(crate) fn flanks(&self, board: &Board) -> Flanks {
        let mut flanks = Flanks { left: [self.bias; WIDTH + 1], right: [[0.0; HIDDEN]; WIDTH + 1] };
        let (mut left, mut right) = (self.bias, [0.0; HIDDEN]);
        for x in 0..WIDTH {
            self.include(&mut left, column_inputs(board, x, self.ceiling));
            flanks.left[x + 1] = left;
            self.include(&mut left, [surface_input(board, x)]);
        }
        for x in (0..WIDTH).rev() {
            self.include(&mut right, column_inputs(board, x, self.ceiling));
            flanks.right[x] = right;
            self.include(&mut right, [surface_input(board, x)]);
        }
        flanks
    }

    /// The risk of a stack that differs from the one of `flanks` only in the `changed` columns.
    #[inline(always)]
    pub(crate) fn risk(&self, flanks: &Flanks, board: &Board, changed: std::ops::Range<usize>) -> f32 {
        let mut sum = flanks.left[changed.start];
        add(&mut sum, &flanks.right[changed.end], 1.0);
        for x in changed.start.saturating_sub(1)..(changed.end + 1).min(WIDTH) {
            self.include(&mut sum, [surface_input(board, x)]);
        }
        for x in changed {
            self.include(&mut sum, column_inputs(board, x, self.ceiling));
        }
        self.include(&mut sum, stack_inputs(board, self.ceiling));
        self.output_of(&sum)
    }

    /// Adds in eight fixed lanes, so that every processor rounds alike.
    #[inline(always)]
    pub(crate) fn output_of(&self, sum: &Hidden) -> f32 {
        let mut lanes = [0.0; 8];
        for (sums, weights) in sum.as_chunks::<8>().0.iter().zip(self.output.as_chunks::<8>().0) {
            for lane in 0..8 {
                lanes[lane] += if sums[lane] > 0.0 { sums[lane] } else { 0.0 } * weights[lane];
            }
        }
        self.offset + lanes.iter().sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Rules, reach::Spots, testing::any_board};

    proptest! {
        #![proptest_config(conformance::seeded(500))]

        #[test]
        fn adding_only_the_changed_columns_equals_adding_all(board in any_board(16), shape in 0..5_usize, column in 0..7_usize) {
            let (judge, at) = (COURSE.judge(&context(&[0.2; SHAPES]), 20), Spots::piece_at(column, shape, Rules::COURSE).dropped(&board));
            let (mut after, mut sum) = (board, judge.bias);
            after.add(at.piece, column, at.level());
            judge.include(&mut sum, inputs(&after, 20).map(usize::from));
            let quick = judge.risk(&judge.flanks(&board), &after, column..column + at.piece.width());
            prop_assert!(quick != 0.0 && (quick - judge.output_of(&sum)).abs() < 1e-3);
        }
    }
}
