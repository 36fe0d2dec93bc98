use catalog::{Gesture, Picture, Position};
use input::BadInput;
use search::Move;

/// Builds a move from squares that a person points at, knowing only the legal moves' gestures.
///
/// First come the squares of the piece, in any order. Then, if some move shifts a neutral piece,
/// that piece and its destination, or [`Pointer::finish`] to leave it.
#[derive(Debug)]
pub struct Pointer {
    picture: Picture,
    moves: Vec<(Move, Gesture)>,
    picked: Vec<usize>,
    lifted: Option<usize>,
}

impl Pointer {
    /// A pointer with nothing picked.
    pub fn new(position: &Position) -> Self {
        let moves = position.legal_moves().into_iter().map(|mv| (mv, position.gesture(mv))).collect();
        Self { picture: position.picture(), moves, picked: Vec::new(), lifted: None }
    }

    /// The squares picked for the piece.
    pub fn picked(&self) -> &[usize] {
        &self.picked
    }

    /// The neutral piece picked up.
    pub fn lifted(&self) -> Option<usize> {
        self.lifted
    }

    /// Each way to place the piece.
    pub fn placements(&self) -> impl Iterator<Item = &[usize]> {
        self.moves
            .iter()
            .filter(|(_, gesture)| gesture.shifted.is_none())
            .map(|(_, gesture)| &gesture.placed[..])
    }

    fn matching(&self) -> impl Iterator<Item = &(Move, Gesture)> {
        self.moves
            .iter()
            .filter(|(_, gesture)| self.picked.iter().all(|square| gesture.placed.contains(square)))
    }

    /// The move that places the piece and does nothing more, once the piece is placed.
    pub fn finish(&self) -> Option<Move> {
        let is_whole =
            |gesture: &Gesture| gesture.shifted.is_none() && gesture.placed.len() == self.picked.len();
        self.matching().find(|(_, gesture)| is_whole(gesture)).map(|&(mv, _)| mv)
    }

    /// The squares that can be picked next, perhaps with repeats.
    pub fn targets(&self) -> Vec<usize> {
        if self.finish().is_none() {
            let squares = self.matching().flat_map(|(_, gesture)| gesture.placed.iter().copied());
            return squares.filter(|square| !self.picked.contains(square)).collect();
        }
        let shifts = self.matching().filter_map(|(_, gesture)| gesture.shifted);
        match self.lifted {
            None => shifts.map(|(from, _)| from).collect(),
            Some(lifted) => shifts.filter(|&(from, _)| from == lifted).map(|(_, to)| to).collect(),
        }
    }

    /// Picks all the squares of a placement at once; none starts again.
    pub fn place(&mut self, squares: Vec<usize>) {
        (self.picked, self.lifted) = (squares, None);
    }

    /// The square meant by pointing at `square`: under gravity, where a piece would land.
    pub fn aim(&self, square: usize) -> usize {
        let same_column = |target: &usize| {
            self.picture.gravity && target % self.picture.width == square % self.picture.width
        };
        self.placements().map(|squares| squares[0]).find(same_column).unwrap_or(square)
    }

    /// Picks a square, or lets go of one already picked. Gives the move once it is complete.
    pub fn pick(&mut self, square: usize) -> input::Result<Option<Move>> {
        if square >= self.picture.squares.len() {
            return Err(BadInput::new("that square is off the board", "pick a marked square"));
        }
        let (square, is_placed) = (self.aim(square), self.finish().is_some());
        if self.lifted.take_if(|lifted| *lifted == square).is_some() {
            return Ok(None);
        }
        if self.picked.contains(&square) {
            self.place(self.picked.iter().copied().filter(|&other| other != square).collect());
            return Ok(None);
        }
        if !self.targets().contains(&square) {
            return Err(BadInput::new(self.refusal(square, is_placed), "pick a marked square"));
        }
        match self.lifted {
            Some(from) => Ok(self
                .matching()
                .find(|(_, gesture)| gesture.shifted == Some((from, square)))
                .map(|&(mv, _)| mv)),
            None if is_placed => {
                self.lifted = Some(square);
                Ok(None)
            }
            None => {
                self.picked.push(square);
                Ok(self.finish().filter(|_| self.targets().is_empty()))
            }
        }
    }

    fn refusal(&self, square: usize, is_placed: bool) -> &'static str {
        let is_one_square = self.placements().all(|squares| squares.len() == 1);
        match () {
            () if self.picture.gravity => "that column is full",
            () if is_one_square => "that square is taken",
            () if self.lifted.is_some() => "a neutral piece must go to a free square",
            () if is_placed => "only a neutral piece may move now",
            () if self.picture.squares[square] == catalog::Square::Neutral => {
                "the L must move before a neutral piece"
            }
            () => "no free new place for the L covers these squares",
        }
    }
}
