//! All placements of a piece at once. A vector holds one board column as each placement leaves it:
//! in 16 lanes of 16 bits while the stack is low, and in 8 of 32 bits above that.

#![allow(unsafe_code)]

use std::{arch::x86_64::*, sync::LazyLock};

use super::{Controller, FATAL, FEATURES};
use crate::{
    Rules, WIDTH,
    board::{Board, height},
    piece::SHAPES,
    reach::Spots,
};

type Vector = __m256i;

/// A vector's worth of a shape's placements.
struct Batch {
    /// For each board column, the piece's cells in it when it stands on the floor.
    parts: [Vector; WIDTH],
    /// How far the piece's lowest cell in that column is above its bottom; very far if it has none.
    clearances: [Vector; WIDTH],
    /// The cells in each row of the piece, from the bottom.
    row_cells: [Vector; 4],
    heights: Vector,
    /// 63 less each lane's index in [`Spots`], in the order that [`weigh`] leaves the lanes.
    ranks: [Vector; 2],
}

fn vector(lanes: usize, lane: impl Fn(usize) -> usize) -> Vector {
    let width = 32 / lanes;
    let bytes: [u8; 32] = std::array::from_fn(|byte| (lane(byte / width) >> (8 * (byte % width))) as u8);
    // SAFETY: both types are 32 bytes of plain data.
    unsafe { std::mem::transmute(bytes) }
}

fn batches(shape: usize, lanes: usize) -> Vec<Batch> {
    let batch = |indexes: &[usize]| {
        // Spare lanes repeat the last placement.
        let index = |lane: usize| indexes[lane.min(indexes.len() - 1)];
        let at = |lane| Spots::piece_at(index(lane), shape, Rules::COURSE);
        let part = |lane, column: usize| {
            column
                .checked_sub(at(lane).column)
                .and_then(|offset| at(lane).piece.columns().get(offset))
                .map_or(0, |&part| part)
        };
        let row_cells =
            |lane, row| at(lane).piece.columns().iter().filter(|&part| part >> row & 1 == 1).count();
        let widened =
            |half: usize, lane: usize| if lanes == 8 { lane } else { lane / 4 * 8 + 4 * half + lane % 4 };
        Batch {
            parts: std::array::from_fn(|column| vector(lanes, |lane| part(lane, column) as usize)),
            clearances: std::array::from_fn(|column| {
                vector(lanes, |lane| part(lane, column).trailing_zeros() as usize)
            }),
            row_cells: std::array::from_fn(|row| vector(lanes, |lane| row_cells(lane, row))),
            heights: vector(lanes, |lane| at(lane).piece.height()),
            ranks: [0, 1].map(|half| vector(8, |lane| 63 - index(widened(half, lane)))),
        }
    };
    Spots::all(shape).indexes().collect::<Vec<_>>().chunks(lanes).map(batch).collect()
}

/// For narrow and for wide lanes, each shape's batches.
static BATCHES: LazyLock<[[Vec<Batch>; SHAPES]; 2]> =
    LazyLock::new(|| [16, 8].map(|lanes| std::array::from_fn(|shape| batches(shape, lanes))));

/// Defines an operation on lanes of either width.
macro_rules! lanewise {
    ($($name:ident($($argument:ident: $type:ty),*) = $narrow:expr, $wide:expr;)*) => {$(
        #[inline]
        #[target_feature(enable = "avx2")]
        fn $name<const WIDE: bool>($($argument: $type),*) -> Vector {
            if WIDE { $wide } else { $narrow }
        }
    )*};
}

lanewise! {
    splat(x: u64) = _mm256_set1_epi16(x as i16), _mm256_set1_epi32(x as i32);
    add(a: Vector, b: Vector) = _mm256_add_epi16(a, b), _mm256_add_epi32(a, b);
    sub(a: Vector, b: Vector) = _mm256_sub_epi16(a, b), _mm256_sub_epi32(a, b);
    halve(a: Vector) = _mm256_srli_epi16::<1>(a), _mm256_srli_epi32::<1>(a);
    is_zero(a: Vector) = _mm256_cmpeq_epi16(a, _mm256_setzero_si256()), _mm256_cmpeq_epi32(a, _mm256_setzero_si256());
    // One shifted left by each lane. A narrow lane looks its two bytes up.
    bit(level: Vector) = {
        let index = _mm256_add_epi16(_mm256_mullo_epi16(level, _mm256_set1_epi16(0x0101)), _mm256_set1_epi16(0x0800));
        lookup([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], index)
    }, _mm256_sllv_epi32(_mm256_set1_epi32(1), level);
    times(a: Vector, b: Vector) = _mm256_mullo_epi16(a, b), _mm256_mullo_epi32(a, b);
    // The bytes of each lane, each times its factor, added up.
    dot(bytes: Vector, factors: Vector) = _mm256_maddubs_epi16(bytes, factors),
        _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, factors), _mm256_set1_epi16(1));
    total(bytes: Vector) = dot::<false>(bytes, _mm256_set1_epi8(1)), dot::<true>(bytes, _mm256_set1_epi8(1));
    // The greatest byte of each lane, in all its bytes.
    greatest(bytes: Vector) = _mm256_max_epu8(bytes, shuffle(bytes, [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14])), {
        let pairs = greatest::<false>(bytes);
        _mm256_max_epu8(pairs, shuffle(pairs, [2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13]))
    };
}

#[inline]
#[target_feature(enable = "avx2")]
fn repeated(bytes: [u8; 16]) -> Vector {
    let bytes = u128::from_le_bytes(bytes);
    _mm256_broadcastsi128_si256(_mm_set_epi64x((bytes >> 64) as i64, bytes as i64))
}

#[inline]
#[target_feature(enable = "avx2")]
fn lookup(table: [u8; 16], indexes: Vector) -> Vector {
    _mm256_shuffle_epi8(repeated(table), indexes)
}

#[inline]
#[target_feature(enable = "avx2")]
fn shuffle(bytes: Vector, order: [u8; 16]) -> Vector {
    _mm256_shuffle_epi8(bytes, repeated(order))
}

/// For each byte, the entries of two tables: one for its low half and one for its high.
#[inline]
#[target_feature(enable = "avx2")]
fn by_halves(a: Vector, low: [u8; 16], high: [u8; 16]) -> (Vector, Vector) {
    let half = |a| _mm256_and_si256(a, _mm256_set1_epi8(15));
    (lookup(low, half(a)), lookup(high, half(_mm256_srli_epi16::<4>(a))))
}

/// Each lane's height, in all its bytes. `starts` holds the level of each byte's lowest bit.
#[inline]
#[target_feature(enable = "avx2")]
fn heights<const W: bool>(columns: Vector, starts: Vector) -> Vector {
    let low = [0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4];
    let (low, high) = by_halves(columns, low, [0, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8]);
    let within = _mm256_max_epu8(low, high);
    greatest::<W>(_mm256_add_epi8(within, _mm256_sign_epi8(starts, within)))
}

/// The set bits of each byte.
#[inline]
#[target_feature(enable = "avx2")]
fn ones(a: Vector) -> Vector {
    const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    let (low, high) = by_halves(a, COUNTS, COUNTS);
    _mm256_add_epi8(low, high)
}

/// For each byte, the sum of its set bits' places, counted from 1.
#[inline]
#[target_feature(enable = "avx2")]
fn places(a: Vector) -> Vector {
    let low = [0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10];
    let (low, high) = by_halves(a, low, [0, 5, 6, 11, 7, 12, 13, 18, 8, 13, 14, 19, 15, 20, 21, 26]);
    _mm256_add_epi8(low, high)
}

#[inline]
#[target_feature(enable = "avx2")]
fn any(a: Vector) -> bool {
    _mm256_testz_si256(a, a) == 0
}

/// A batch after its pieces have dropped and full rows have gone.
struct Landed {
    /// With a wall on each side.
    columns: [Vector; WIDTH + 2],
    /// The level above each piece.
    top: Vector,
    rows: Vector,
    features: [Vector; 2],
}

#[inline]
#[target_feature(enable = "avx2")]
fn land<const W: bool>(batch: &Batch, stack: &[[Vector; 2]; WIDTH]) -> Landed {
    let (zero, one) = (_mm256_setzero_si256(), splat::<W>(1));
    let mut level = zero;
    for (&[_, height], &clearance) in stack.iter().zip(&batch.clearances) {
        level = _mm256_max_epu16(level, _mm256_subs_epu16(height, clearance));
    }
    let (mut unit, top) = (bit::<W>(level), add::<W>(level, batch.heights));
    let (mut columns, mut full) = ([splat::<W>(u64::MAX); WIDTH + 2], splat::<W>(u64::MAX));
    for x in 0..WIDTH {
        columns[x + 1] = _mm256_or_si256(stack[x][0], times::<W>(batch.parts[x], unit));
        full = _mm256_and_si256(full, columns[x + 1]);
    }
    let mut own_cells = zero;
    for cells in batch.row_cells {
        own_cells =
            add::<W>(own_cells, _mm256_andnot_si256(is_zero::<W>(_mm256_and_si256(full, unit)), cells));
        unit = add::<W>(unit, unit);
    }
    let rows = total::<W>(ones(full));
    while any(full) {
        let below = _mm256_andnot_si256(full, sub::<W>(full, one));
        for column in &mut columns[1..=WIDTH] {
            *column = _mm256_or_si256(
                _mm256_and_si256(*column, below),
                _mm256_andnot_si256(below, halve::<W>(*column)),
            );
        }
        full = _mm256_andnot_si256(below, halve::<W>(full));
    }
    Landed {
        columns,
        top,
        rows,
        features: [sub::<W>(add::<W>(level, top), one), _mm256_mullo_epi16(own_cells, rows)],
    }
}

/// The features of each lane's stack, as `of_stack` gives them. `cells` is how many it has.
#[inline]
#[target_feature(enable = "avx2")]
fn survey<const W: bool>(columns: &[Vector; WIDTH + 2], cells: Vector) -> [Vector; FEATURES - 2] {
    let (zero, one, starts) = (_mm256_setzero_si256(), splat::<W>(1), splat::<W>(0x1810_0800));
    let (mut empty_runs, mut hole_runs, mut area, mut depth) = (zero, zero, zero, zero);
    let (mut wells, mut holed, mut steps, mut left_height) = (zero, zero, zero, _mm256_set1_epi8(64));
    let (mut deeper_wells, mut goes_deeper, mut buried_cells) = ([zero; WIDTH], zero, zero);
    // Neighbours never both start an empty run, or hold a well cell, in one row; so they share those counts.
    for pair in 0..WIDTH / 2 {
        let (mut run_starts, mut open_wells, mut buried_wells) = (zero, zero, zero);
        for x in [2 * pair, 2 * pair + 1] {
            let (left, column, right) = (columns[x], columns[x + 1], columns[x + 2]);
            let height = heights::<W>(column, starts);
            let within_byte = _mm256_min_epu8(_mm256_subs_epu8(height, starts), _mm256_set1_epi8(8));
            let covered = lookup([0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0], within_byte);
            let holes = _mm256_xor_si256(covered, column);
            area = add::<W>(area, _mm256_and_si256(height, splat::<W>(255)));
            holed = _mm256_or_si256(holed, holes);
            run_starts = _mm256_or_si256(run_starts, _mm256_andnot_si256(column, left));
            hole_runs = _mm256_add_epi8(hole_runs, ones(_mm256_andnot_si256(column, halve::<W>(column))));
            depth = _mm256_add_epi8(depth, ones(_mm256_and_si256(column, add::<W>(column, one))));

            // The run under an open well cell ends at the column's height, so no loop is needed for it.
            let between = _mm256_and_si256(left, right);
            let (open, buried) = (_mm256_andnot_si256(covered, between), _mm256_and_si256(holes, between));
            wells = add::<W>(wells, dot::<W>(ones(open), _mm256_sub_epi8(starts, height)));
            (open_wells, buried_wells) =
                (_mm256_or_si256(open_wells, open), _mm256_or_si256(buried_wells, buried));
            deeper_wells[x] = _mm256_andnot_si256(column, halve::<W>(buried));
            goes_deeper = _mm256_or_si256(goes_deeper, deeper_wells[x]);

            let step = _mm256_sub_epi8(_mm256_add_epi8(height, _mm256_set1_epi8(2)), left_height);
            let step = _mm256_min_epu8(step, _mm256_set1_epi8(5));
            steps = _mm256_or_si256(steps, lookup([1, 2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], step));
            left_height = height;
        }
        empty_runs = _mm256_add_epi8(empty_runs, ones(run_starts));
        wells = add::<W>(wells, total::<W>(places(open_wells)));
        buried_cells = _mm256_add_epi8(buried_cells, ones(buried_wells));
    }
    wells = add::<W>(wells, total::<W>(buried_cells));
    while any(goes_deeper) {
        (goes_deeper, buried_cells) = (zero, zero);
        for (well, &column) in deeper_wells.iter_mut().zip(&columns[1..]) {
            buried_cells = _mm256_add_epi8(buried_cells, ones(*well));
            *well = _mm256_andnot_si256(column, halve::<W>(*well));
            goes_deeper = _mm256_or_si256(goes_deeper, *well);
        }
        wells = add::<W>(wells, total::<W>(buried_cells));
    }
    // Each run of empty cells makes two transitions, and an empty board has one run a row.
    let (twice, rows) = (_mm256_set1_epi8(2), if W { 32 } else { 16 });
    [
        sub::<W>(dot::<W>(empty_runs, twice), splat::<W>(2 * rows)),
        dot::<W>(hole_runs, twice),
        sub::<W>(area, cells),
        wells,
        total::<W>(depth),
        total::<W>(ones(holed)),
        total::<W>(ones(_mm256_and_si256(steps, splat::<W>(31)))),
    ]
}

/// Narrow lanes as two vectors of wide ones; wide lanes twice.
#[inline]
#[target_feature(enable = "avx2")]
fn widen<const W: bool>(a: Vector) -> [Vector; 2] {
    let zero = _mm256_setzero_si256();
    if W { [a, a] } else { [_mm256_unpacklo_epi16(a, zero), _mm256_unpackhi_epi16(a, zero)] }
}

#[inline]
#[target_feature(enable = "avx2")]
fn weigh<const W: bool>(worths: &mut [Vector; 2], features: &[Vector], weights: &[i32]) {
    for (&feature, &weight) in features.iter().zip(weights) {
        for (worth, half) in worths.iter_mut().zip(widen::<W>(feature)) {
            *worth = _mm256_add_epi32(*worth, _mm256_madd_epi16(half, _mm256_set1_epi32(weight)));
        }
    }
}

/// Proof that the processor has AVX2, with a controller's weights in the low half of each word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel([i32; FEATURES]);

impl Kernel {
    pub(super) fn new(controller: Controller) -> Option<Self> {
        search::has_avx2()
            .then(|| Self(std::array::from_fn(|feature| i32::from(controller.weight(feature) as u16))))
    }

    /// As `Controller::best_portably`, or `None` if the stack is too tall for the lanes or is in the entry's way.
    #[inline]
    pub(super) fn best(
        &self,
        board: &Board,
        shape: usize,
        spots: Spots,
        rules: Rules,
    ) -> Option<(i32, usize)> {
        let top = board.top() + 4;
        if top > 31 || (top > rules.entry() && spots != Spots::all(shape)) {
            return None;
        }
        // SAFETY: a kernel exists only where `has_avx2` holds, which covers every feature enabled below.
        Some(unsafe {
            if top <= 16 {
                self.best_of::<false>(board, shape, rules)
            } else {
                self.best_of::<true>(board, shape, rules)
            }
        })
    }

    #[target_feature(enable = "avx2,lzcnt,popcnt")]
    fn best_of<const W: bool>(&self, board: &Board, shape: usize, rules: Rules) -> (i32, usize) {
        let mut stack = [[_mm256_setzero_si256(); 2]; WIDTH];
        for (lanes, &column) in stack.iter_mut().zip(&board.columns) {
            *lanes = [splat::<W>(column), splat::<W>(height(column) as u64)];
        }
        let cells =
            splat::<W>(4 + board.columns.iter().map(|column| u64::from(column.count_ones())).sum::<u64>());
        let mut best = _mm256_set1_epi32(i32::MIN);
        for batch in &BATCHES[usize::from(W)][shape] {
            let Landed { columns, top, rows, features: of_landing } = land::<W>(batch, &stack);
            let cells = sub::<W>(cells, _mm256_mullo_epi16(rows, splat::<W>(WIDTH as u64)));
            let mut worths = [_mm256_setzero_si256(); 2];
            weigh::<W>(&mut worths, &of_landing, &self.0);
            weigh::<W>(&mut worths, &survey::<W>(&columns, cells), &self.0[2..]);
            for ((worth, top), rank) in worths.into_iter().zip(widen::<W>(top)).zip(batch.ranks) {
                let is_fatal = _mm256_cmpgt_epi32(top, _mm256_set1_epi32(rules.height as i32));
                let worth = _mm256_blendv_epi8(worth, _mm256_set1_epi32(FATAL), is_fatal);
                best = _mm256_max_epi32(best, _mm256_or_si256(_mm256_slli_epi32::<6>(worth), rank));
            }
        }
        best = _mm256_max_epi32(best, _mm256_permute2x128_si256::<1>(best, best));
        best = _mm256_max_epi32(best, _mm256_shuffle_epi32::<0b0100_1110>(best));
        let key = _mm256_cvtsi256_si32(_mm256_max_epi32(best, _mm256_shuffle_epi32::<0b1011_0001>(best)));
        (key >> 6, 63 - (key & 63) as usize)
    }
}
