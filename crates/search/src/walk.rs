use crate::{Clock, Evaluator, Game, Limits, MAX_DEPTH, Move, Score, Stopped};

/// A position's value, and the move that earns it (`None` at a leaf).
pub(crate) type Choice = (Score, Option<Move>);

/// What every search needs to walk the game tree without allocating.
pub(crate) struct Walk<'a, G, E> {
    pub(crate) game: G,
    pub(crate) evaluator: &'a E,
    pub(crate) clock: Clock,
    /// The distance from the root.
    pub(crate) ply: u32,
    /// Whether some line ended in an estimate rather than with the game.
    pub(crate) met_horizon: bool,
    spare_lists: Vec<Vec<Move>>,
    ranking: Vec<(i32, Move)>,
}

impl<'a, G: Game, E: Evaluator<G>> Walk<'a, G, E> {
    pub(crate) fn new(game: &G, evaluator: &'a E, limits: &Limits) -> Self {
        let deepest = limits.depth.unwrap_or(MAX_DEPTH).min(game.plies_left());
        Self {
            game: game.clone(),
            evaluator,
            clock: Clock::new(limits, game.most_moves()),
            ply: 0,
            met_horizon: false,
            spare_lists: (0..deepest).map(|_| Vec::with_capacity(game.most_moves())).collect(),
            ranking: Vec::with_capacity(game.most_moves()),
        }
    }

    /// Counts the node. Gives its value if the game is over or no depth is left.
    #[inline]
    pub(crate) fn leaf_value(&mut self, depth: u32) -> Result<Option<Score>, Stopped> {
        self.clock.tick()?;
        Ok(match self.game.outcome() {
            Some(outcome) => Some(Score::of(outcome, self.ply)),
            None if depth == 0 => {
                self.met_horizon = true;
                Some(self.evaluator.evaluate(&self.game))
            }
            None => None,
        })
    }

    /// The legal moves, in a list to be handed back to [`Walk::recycle`].
    #[inline]
    pub(crate) fn moves(&mut self) -> Vec<Move> {
        let mut moves = self.spare_lists.pop().unwrap_or_default();
        moves.clear();
        self.game.moves(&mut moves);
        moves
    }

    #[inline]
    pub(crate) fn recycle(&mut self, moves: Vec<Move>) {
        self.spare_lists.push(moves);
    }

    /// Puts `favourite` first, and the rest in order of promise.
    pub(crate) fn order(&mut self, moves: &mut [Move], favourite: Option<Move>) {
        let rank =
            |mv| if Some(mv) == favourite { i32::MIN } else { -self.evaluator.promise(&self.game, mv) };
        self.ranking.clear();
        self.ranking.extend(moves.iter().map(|&mv| (rank(mv), mv)));
        self.ranking.sort_unstable();
        for (slot, &(_, mv)) in moves.iter_mut().zip(&self.ranking) {
            *slot = mv;
        }
    }

    /// Plays `mv`, calls `search` on the position after it, and takes the move back.
    #[inline]
    pub(crate) fn after<T>(&mut self, mv: Move, search: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.game.play(mv);
        self.ply += 1;
        let result = search(self);
        self.ply -= 1;
        self.game.undo(mv, undo);
        result
    }
}
