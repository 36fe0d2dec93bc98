//! The search. It answers one question: can a side make so many more safe moves, unless the other
//! runs out of them first? Asked of all the side's remaining turns, that is "can it avoid losing?",
//! and asked of fewer, it gives the distance.
//!
//! Its steps are inlined, so that they are compiled with the vector instructions of their caller.

use numerics::vectorised;
use search::{Clock, Stopped};

use super::{
    busy::{Busy, Task},
    cells::{Cells, PerCell},
    images::{Mirror, least_image},
    numbering::Numbering,
    ordering::{self, History, RankedMove},
    reduced::{MOVER, OPPONENT, Reduced, other},
    regions::Regions,
    shortcuts::{self, Closer},
    table::{Key, Table},
};

/// Threads share out the moves of a position with at least so many shared cells. Less is soon searched.
const LEAST_SHARED_OUT: i32 = 9;
/// Mirror images share a key only early in a game, when the search is likely to meet them: while at
/// least so many cells are safe for both sides, and at most so many are not.
const SYMMETRY_LEAST_SHARED: i32 = 8;
const SYMMETRY_MOST_UNSHARED: i32 = 40;

/// What all the threads of one search share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a, const WORDS: usize> {
    pub(super) numbering: &'a Numbering<WORDS>,
    pub(super) table: &'a Table<WORDS>,
    /// Tells this numbering's entries from earlier ones'. Never 0.
    pub(super) generation: u64,
    /// If so, it takes only the shortcuts that every release has.
    pub(super) is_steady: bool,
    /// `None` for a thread that searches alone.
    pub(super) busy: Option<&'a Busy>,
}

/// One thread's search.
pub(super) struct Survival<'a, const WORDS: usize> {
    setting: Setting<'a, WORDS>,
    /// The board's n, if its mirror images can be told from the bits.
    whole_board_n: Option<u32>,
    /// The lines of every position on the search's path, and their moves.
    stack: Vec<Cells<WORDS>>,
    moves: Vec<RankedMove>,
    pub(super) clock: Clock,
    /// For the moves of the side that is asked about, and for those of the other.
    history: [History<WORDS>; 2],
    regions: Regions<WORDS>,
}

impl<'a, const WORDS: usize> Survival<'a, WORDS> {
    /// `stack` holds the lines of the first position.
    pub(super) fn new(setting: Setting<'a, WORDS>, stack: Vec<Cells<WORDS>>, clock: Clock) -> Self {
        Self {
            setting,
            whole_board_n: setting.numbering.whole_board_n(),
            stack,
            moves: Vec::new(),
            clock,
            history: [PerCell::new(0); 2],
            regions: Regions::default(),
        }
    }

    /// Whether `side`, which is [`MOVER`] or [`OPPONENT`], can make `need` more safe moves.
    #[inline(never)]
    pub(super) fn survives(
        &mut self,
        position: &Reduced<WORDS>,
        side: usize,
        need: i32,
    ) -> Result<bool, Stopped> {
        vectorised(
            #[inline(always)]
            || self.node(position, side, need),
        )
    }

    #[inline(always)]
    fn node(&mut self, position: &Reduced<WORDS>, side: usize, need: i32) -> Result<bool, Stopped> {
        self.clock.tick()?;
        let need = need - position.cancelled;
        if need <= 0 {
            return Ok(true);
        }

        // In a symmetric position the opponent has an answer to every move, and takes half the cells.
        let mirror = self.whole_board_n.and_then(|n| Mirror::all_of(position, n).next());
        if mirror.is_some() && (side == OPPONENT || !self.might_outlast_mirror(position, need)) {
            return Ok(side == OPPONENT);
        }
        // If the side that is asked about has just broken a symmetry, restoring it often refutes that.
        if position.mirror_answer.meets(position.safe[MOVER]) {
            let next = position.after(position.mirror_answer, &mut self.stack);
            if !self.survives(&next, MOVER, need)? {
                return Ok(false);
            }
        }
        // A cell that matters to nobody is always a best move.
        if position.has_neutral {
            let next = position.after(Reduced::OFF_THE_LINES, &mut self.stack);
            return self.survives_after_move(&next, side, need);
        }
        let key = self.key(position, side);
        self.setting.table.prefetch(&key);
        if let Some(answer) = shortcuts::answer_by_counting(position, side, need, &self.stack) {
            return Ok(answer);
        }
        let known = self.setting.table.get(&key);
        if let Some(answer) = known.answer(need) {
            return Ok(answer);
        }

        let nodes_before = self.clock.nodes();
        // A simpler position might no longer be symmetric.
        let is_left_alone = self.setting.is_steady || mirror.is_some();
        let closer = if is_left_alone { Closer::Nothing } else { self.look_closer(position, side, need) };
        let survives = match closer {
            Closer::Answer(answer) => return Ok(answer),
            Closer::Simpler(simpler) => return self.survives(&simpler, side, need),
            Closer::Nothing => self.try_moves(position, side, need, mirror, &key)?,
        };
        self.setting.table.put(&key, known.with(need, survives), self.clock.nodes() - nodes_before);
        Ok(survives)
    }

    /// Whether the mover might make `need` moves in a symmetric position, where each is mirrored.
    #[inline(always)]
    fn might_outlast_mirror(&self, position: &Reduced<WORDS>, need: i32) -> bool {
        let cells = position.playable().count();
        match self.whole_board_n {
            Some(n) if 2 * need == cells && !self.setting.is_steady => {
                shortcuts::might_take_half(position, n, &self.stack)
            }
            _ => 2 * need <= cells,
        }
    }

    /// Asks the same question one move on. `side` and `need` are as they were before the move.
    #[inline(always)]
    fn survives_after_move(
        &mut self,
        next: &Reduced<WORDS>,
        side: usize,
        need: i32,
    ) -> Result<bool, Stopped> {
        self.survives(next, other(side), need - i32::from(side == MOVER))
    }

    /// Out of line, like `order_moves`, so that its arrays are not kept through the recursion.
    #[inline(never)]
    fn look_closer(&mut self, position: &Reduced<WORDS>, side: usize, need: i32) -> Closer<WORDS> {
        vectorised(
            #[inline(always)]
            || {
                shortcuts::look_closer(
                    position,
                    side,
                    need,
                    &mut self.stack,
                    &mut self.regions,
                    &mut self.clock,
                )
            },
        )
    }

    #[inline(always)]
    fn key(&self, position: &Reduced<WORDS>, side: usize) -> Key<WORDS> {
        let mut cells = position.key();
        if let Some(n) = self.whole_board_n {
            let least_shared = SYMMETRY_LEAST_SHARED.max((n * n) as i32 - SYMMETRY_MOST_UNSHARED);
            if position.shared().count() >= least_shared {
                cells = least_image(cells, n);
            }
        }
        Key::new(cells, position, side, self.setting.generation)
    }

    /// Puts the moves that need trying on `self.moves`, in order.
    #[inline(never)]
    fn order_moves(&mut self, position: &Reduced<WORDS>, side: usize) {
        // A spare move does all that a private one would, and leaves that one for later.
        let keeps_private = position.spare > 0 && !self.setting.is_steady;
        let allowed = if keeps_private { position.shared() } else { position.safe[MOVER] };
        let first = self.moves.len();
        vectorised(
            #[inline(always)]
            || ordering::list_moves(position, allowed, &self.stack, &self.history[side], &mut self.moves),
        );
        self.moves[first..].sort_unstable();
    }

    /// The side needs one move that survives, and its opponent one that does not.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &Reduced<WORDS>,
        side: usize,
        need: i32,
        mirror: Option<Mirror>,
        key: &Key<WORDS>,
    ) -> Result<bool, Stopped> {
        let wanted = side == MOVER;
        let first = self.moves.len();
        self.order_moves(position, side);
        let first_put_off = self.moves.len();
        let sharing = self.setting.busy.filter(|_| position.shared().count() >= LEAST_SHARED_OUT);
        let mut answer = !wanted;
        let mut next_place = first;
        while let Some(&mv) = self.moves.get(next_place) {
            let place = next_place;
            next_place += 1;
            let cell = Cells::one(mv.index());
            // All threads try the first move, which is the likeliest to settle the matter.
            let claim = sharing.filter(|_| place > first).map(|busy| (busy, Task::new(key.hash, mv.index())));
            if let Some((busy, task)) = claim {
                // Another thread may have finished meanwhile.
                if let Some(known) = self.setting.table.get(key).answer(need) {
                    answer = known;
                    break;
                }
                if busy.begin(task) && place < first_put_off {
                    self.moves.push(mv);
                    continue;
                }
            }
            let mut next = position.after(cell, &mut self.stack);
            next.mirror_answer = mirror.map_or(Cells::NONE, |mirror| mirror.image(cell));
            let survives = self.survives_after_move(&next, side, need)?;
            if let Some((busy, task)) = claim {
                busy.end(task);
            }
            if survives == wanted {
                ordering::record_cutoff(&mut self.history[side], &self.moves[first..place], mv);
                answer = wanted;
                break;
            }
        }
        self.moves.truncate(first);
        Ok(answer)
    }
}
