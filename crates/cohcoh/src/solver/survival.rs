//! The search. It answers one question: can a side make so many more safe moves, unless the other
//! runs out of them first? Asked of all the side's remaining turns, that is "can it avoid losing?",
//! and asked of fewer, it gives the distance.

use search::{Clock, Stopped};

use super::{
    bounds,
    images::{Mirror, least_image},
    race::{Race, count, each_cell},
    table::{Key, Known, Table},
};

/// Mirror images share a key while at least this many cells are safe for both sides.
const SYMMETRIC_FROM: i32 = 8;
/// What a move costs for each line through it, by the line's empty cells: the mover's own lines
/// tighten, and the opponent's break. The weights were tuned by node counts.
const LINE_COSTS: [[i32; 8]; 2] = [[0, 0, 64, 32, 16, 8, 4, 1], [0, 0, 44, 14, 7, 3, 1, 0]];
/// Cells that the opponent cannot take are best kept for later.
const PRIVATE_COST: i32 = 200;
const SPARE_COST: i32 = 240;
const HISTORY_COST: i32 = 44;

pub(super) struct Survival<'a> {
    pub(super) table: &'a Table,
    pub(super) stack: &'a mut Vec<u64>,
    pub(super) clock: &'a mut Clock,
    /// Tells this frame's entries from earlier ones'. Never 0.
    pub(super) frame_number: u64,
    pub(super) whole_side: Option<u32>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub(super) has_avx2: bool,
    /// For each side, how well each cell has done lately.
    pub(super) history: [[i32; 64]; 2],
}

impl Survival<'_> {
    /// Whether `side` (0 for the mover) can make `need` more safe moves.
    #[inline(always)]
    pub(super) fn survives(&mut self, race: &Race, side: usize, need: i32) -> Result<bool, Stopped> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn compiled(search: &mut Survival, race: &Race, side: usize, need: i32) -> Result<bool, Stopped> {
                search.node(race, side, need)
            }
            #[allow(unsafe_code)]
            // SAFETY: the processor has these features.
            return unsafe { compiled(self, race, side, need) };
        }
        self.portable(race, side, need)
    }

    #[inline(never)]
    fn portable(&mut self, race: &Race, side: usize, need: i32) -> Result<bool, Stopped> {
        self.node(race, side, need)
    }

    #[inline(always)]
    fn key(&self, race: &Race, side: usize) -> Key {
        let cells = match self.whole_side {
            Some(n) if count(race.safe[0] & race.safe[1]) >= SYMMETRIC_FROM.max((n * n) as i32 - 40) => {
                least_image(race.key(), n)
            }
            _ => race.key(),
        };
        Key {
            cells,
            rest: self.frame_number << 10
                | ((race.spare + 128) << 2 | i32::from(race.has_neutral) << 1 | side as i32) as u64,
        }
    }

    #[inline(always)]
    fn node(&mut self, race: &Race, side: usize, need: i32) -> Result<bool, Stopped> {
        self.clock.tick()?;
        let need = need - race.cancelled;
        if need <= 0 {
            return Ok(true);
        }
        // Mirroring: the opponent of a symmetric race has an answer to every move, and takes half the cells.
        let mirror = self.whole_side.and_then(|n| Mirror::of(race, n));
        if mirror.is_some() && (side == 1 || 2 * need > count(race.safe[0] | race.safe[1])) {
            return Ok(side == 1);
        }
        if race.mirror_answer & race.safe[0] != 0 {
            let next = race.after(race.mirror_answer, self.stack);
            if !self.survives(&next, 0, need)? {
                return Ok(false);
            }
        }
        // A cell that matters to nobody is always a best move.
        if race.has_neutral {
            let next = race.after(0, self.stack);
            return self.survives(&next, 1 - side, need - i32::from(side == 0));
        }

        // The count of moves alone may decide the race. Whoever moves first has a turn more to get through.
        let (own_most, other_most) =
            (bounds::most_moves(race, side, self.stack), bounds::most_moves(race, 1 - side, self.stack));
        if bounds::is_sure_of(race, side, self.stack, need.min(other_most + i32::from(side == 0))) {
            return Ok(true);
        }
        if own_most < need && bounds::is_sure_of(race, 1 - side, self.stack, own_most + side as i32) {
            return Ok(false);
        }
        let key = self.key(race, side);
        let bucket = self.table.bucket(&key);
        let known = self.table.get(bucket, &key);
        if need <= known.true_to || need >= known.false_from {
            return Ok(need <= known.true_to);
        }

        let (mut moves, before) = ([0; 65], self.clock.nodes());
        let moves = self.ordered_moves(race, side, &mut moves);
        // The side needs one move that survives, and its opponent one that does not.
        let mut survives = side == 1;
        for (tried, &ranked) in moves.iter().enumerate() {
            let cell = 1_u64.unbounded_shl(ranked & 127);
            let mut next = race.after(cell, self.stack);
            next.mirror_answer = mirror.map_or(0, |mirror| mirror.image(cell));
            if self.survives(&next, 1 - side, need - i32::from(side == 0))? == (side == 0) {
                survives = side == 0;
                for (index, &ranked) in moves[..=tried].iter().enumerate().filter(|_| tried > 0) {
                    let history = &mut self.history[side][ranked as usize & 63];
                    *history += ((if index == tried { -1 } else { 1 }) * HISTORY_COST * 16 - *history) >> 4;
                }
                break;
            }
        }
        let known =
            if survives { Known { true_to: need, ..known } } else { Known { false_from: need, ..known } };
        self.table.put(bucket, &key, known, self.clock.nodes() - before);
        Ok(survives)
    }

    /// The moves worth trying, cheapest first, each as `cost << 7 | cell`. Cell 64 is a spare one.
    #[inline(always)]
    fn ordered_moves<'m>(&self, race: &Race, asked: usize, moves: &'m mut [u32; 65]) -> &'m [u32] {
        let (mut costs, mut companions) = ([0; 64], [u64::MAX; 64]);
        for (side, line_costs) in LINE_COSTS.iter().enumerate() {
            for line in race.lines(side, self.stack).iter().map(|line| line & race.safe[side]) {
                let cost = 16 * line_costs[count(line).min(7) as usize];
                for cell in each_cell(line & race.safe[0]).map(|cell| cell.trailing_zeros() as usize % 64) {
                    costs[cell] += cost;
                    companions[cell] &= line;
                }
            }
        }
        // A cell whose lines all pass through another is at least as good a move as that other.
        let (mut candidates, private) = (race.safe[0], race.safe[0] & !race.safe[1]);
        for cell in each_cell(race.safe[0] & !private) {
            candidates &= if candidates & cell != 0 {
                !companions[cell.trailing_zeros() as usize % 64] | cell
            } else {
                u64::MAX
            };
        }
        let mut length = 0;
        for cell in each_cell(candidates) {
            let index = cell.trailing_zeros() as usize % 64;
            let cost = costs[index]
                + self.history[asked][index]
                + if cell & private != 0 { PRIVATE_COST * 16 } else { 0 };
            moves[length] = ((cost + (1 << 16)) as u32) << 7 | index as u32;
            length += 1;
        }
        if race.spare > 0 {
            moves[length] = ((SPARE_COST * 16 + (1 << 16)) as u32) << 7 | 64;
            length += 1;
        }
        moves[..length].sort_unstable();
        &moves[..length]
    }
}
