use crate::{Board, Command, Dealer, Falling, Piece};

/// All that a player may see. It is a copy, and nothing in it leads to the dealer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub(crate) board: Board,
    pub(crate) falling: Falling,
    pub(crate) next: Piece,
    pub(crate) score: u64,
}

/// One game, from the empty board until a piece cannot enter.
#[derive(Debug)]
pub struct Game {
    dealer: Dealer,
    view: View,
    pieces: u64,
}

impl Game {
    /// A new game with its first piece in the air.
    pub fn new(mut dealer: Dealer) -> Self {
        let first = dealer.deal();
        let view =
            View { board: Board::default(), falling: dealer.enter(first), next: dealer.deal(), score: 0 };
        Self { dealer, view, pieces: 0 }
    }

    /// What the player sees, or `None` once the game is over.
    pub fn view(&self) -> Option<View> {
        self.view.falling.fitting(&self.view.board).map(|_| self.view)
    }

    /// The rows cleared.
    pub fn score(&self) -> u64 {
        self.view.score
    }

    /// The pieces placed.
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    /// Applies the commands, drops the piece and lets the next one enter.
    pub fn play(&mut self, commands: &[Command]) {
        let Some(View { mut board, falling, next, score }) = self.view() else { return };
        let steered = commands.iter().fold(falling, |at, &command| at.steered(command, &board).unwrap_or(at));
        let cleared = steered.dropped(&board).lock(&mut board).count_ones();
        let (falling, next) = (self.dealer.enter(next), self.dealer.deal());
        self.view = View { board, falling, next, score: score + u64::from(cleared) };
        self.pieces += 1;
    }
}
