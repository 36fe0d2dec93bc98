//! One game: the dealer's pieces, the player's commands and the score.

use numerics::vectorised;

use crate::{
    board::Board,
    dealer::Dealer,
    placement::Placements,
    player::Player,
    rules::{Command, Falling},
    spots::straight_drops,
    terms::Terms,
    view::View,
};

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    /// The rows cleared, which are the score.
    pub rows: u64,
    /// The pieces placed.
    pub pieces: u64,
    /// Whether the stack has ended the game.
    pub topped_out: bool,
}

/// One game, from the empty board until the stack reaches the top or the pieces run out.
#[derive(Debug)]
pub struct Game {
    dealer: Dealer,
    view: View,
    pieces: u64,
    most_pieces: u64,
    topped_out: bool,
    /// Where the last piece locked.
    pub(crate) locked: Option<Falling>,
    placements: Option<Placements>,
}

impl Game {
    /// A new game with its first piece in the air.
    pub fn new(terms: Terms, seed: u64) -> Self {
        let rules = terms.rules;
        let board = Board::default();
        let mut dealer = Dealer::new(rules, terms.deal, seed);
        let first = dealer.deal(&board, None);
        let falling = dealer.enter(first);
        let next = if rules.preview { Some(dealer.deal(&board, Some(falling))) } else { None };
        Self {
            dealer,
            view: View { rules, board, falling, next, score: 0 },
            pieces: 0,
            most_pieces: terms.most_pieces.unwrap_or(u64::MAX),
            topped_out: false,
            locked: None,
            placements: None,
        }
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.topped_out || self.pieces == self.most_pieces
    }

    /// What the player sees, or `None` once the game is over.
    pub fn view(&self) -> Option<View> {
        (!self.is_over()).then_some(self.view)
    }

    /// What the player sees, or would see if the game were not over.
    pub fn current_view(&self) -> &View {
        &self.view
    }

    /// Keeps where each piece comes to rest. Call it before the first piece is placed.
    pub fn keep_placements(&mut self) {
        self.placements.get_or_insert_default();
    }

    /// The pieces placed, if [`Game::keep_placements`] asked for them.
    pub fn placements(&self) -> Option<&Placements> {
        self.placements.as_ref()
    }

    /// The score so far.
    pub fn tally(&self) -> Tally {
        Tally { rows: self.view.score, pieces: self.pieces, topped_out: self.topped_out }
    }

    /// Applies one command, and says whether it locked the piece. A blocked command does nothing.
    pub fn press(&mut self, command: Command) -> bool {
        if self.is_over() {
            return false;
        }
        let View { board, falling, .. } = &mut self.view;
        if let Some(moved) = falling.moved(command, board) {
            *falling = moved;
        }
        let locks = matches!(command, Command::Tick | Command::Drop) && falling.dropped(board) == *falling;
        if locks {
            self.lock(self.view.falling);
        }
        locks
    }

    /// Plays one piece: the commands until it locks, and a drop if it has not.
    pub fn play(&mut self, commands: &[Command]) {
        for &command in commands {
            let locked = self.press(command);
            if locked {
                return;
            }
        }
        self.press(Command::Drop);
    }

    /// Plays one piece by the drop of an [`Afterstate`](crate::Afterstate), and says whether there is one.
    pub fn place(&mut self, turns: usize, column: usize) -> bool {
        let Some(view) = self.view() else { return false };
        let mut drops = straight_drops(view.falling, &view.board, view.rules);
        let Some(rest) = drops.find(|rest| rest.piece.turns() == turns && rest.column == column) else {
            return false;
        };
        self.lock(rest);
        true
    }

    /// Ends the game as the stack would, for a player that sees no way to go on.
    pub fn give_up(&mut self) {
        self.topped_out = true;
    }

    /// Lets a built-in player place up to `pieces` pieces. It is [`Game::play`] without the keys.
    pub fn run(&mut self, player: &mut Player, pieces: u64) {
        let last = self.pieces.saturating_add(pieces);
        vectorised(
            #[inline(always)]
            || {
                while !self.is_over() && self.pieces < last {
                    self.lock(player.choose(&self.view, None));
                }
            },
        );
    }

    /// Adds the piece to the stack. One that rests above the board ends the game, and does not count.
    #[inline(always)]
    fn lock(&mut self, rest: Falling) {
        if rest.top > self.view.rules.height {
            self.view.falling = rest;
            self.topped_out = true;
            return;
        }
        let cleared = rest.lock(&mut self.view.board);
        self.view.score += u64::from(cleared.count_ones());
        self.enter_next_piece();
        self.pieces += 1;
        self.locked = Some(rest);
        if let Some(placements) = &mut self.placements {
            placements.push(rest);
        }
    }

    /// A piece that enters where the stack is ends the game.
    #[inline(always)]
    fn enter_next_piece(&mut self) {
        let View { rules, board, falling, next, .. } = &mut self.view;
        let piece = match *next {
            Some(shown) => shown,
            None => self.dealer.deal(board, None),
        };
        *falling = self.dealer.enter(piece);
        self.topped_out = falling.fitting(board).is_none();
        let shows_next = rules.preview && !self.topped_out;
        *next = if shows_next { Some(self.dealer.deal(board, Some(*falling))) } else { None };
    }
}
