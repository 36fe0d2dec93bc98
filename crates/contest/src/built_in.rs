//! Plyhall's own players as participants.

use std::time::Instant;

use catalog::{BuiltIn, BuiltInPlayer};
use search::{Limits, Resources, SearchResult};
use tetris::{Game, Strategy, View};

use crate::{
    fault::Failure,
    participant::{BoardPlayer, Participant, TetrisPlayer},
    record::Record,
    stepping::{Player, Turn},
    tetris_game::Steering,
};

/// Enough pieces to hide the cost of a step, and few enough that a stop is noticed at once.
const PIECES_A_STEP: u64 = 64;

impl Participant for BuiltIn {
    fn name(&self) -> String {
        self.to_string()
    }

    fn board_player(&self, resources: Resources) -> input::Result<BoardPlayer> {
        Ok(Box::new(BuiltInPlayer::new(*self, resources)))
    }
}

impl Player<Record> for BuiltInPlayer {
    fn choose(
        &mut self,
        record: &Record,
        turn: Turn,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult, Failure> {
        let time = turn.clocks.map(|clocks| clocks.own.share_in(record.position())).or(turn.time);
        let limits = Limits { control: turn.control.clone(), ..self.limits(time, Instant::now()) };
        Ok(BuiltInPlayer::choose(self, record.position(), &limits, progress))
    }
}

impl Participant for Strategy {
    fn name(&self) -> String {
        self.to_string()
    }

    fn tetris_player(&self, resources: Resources) -> input::Result<TetrisPlayer> {
        let player = tetris::Player::new(*self, resources.seed);
        if resources.uses_spare_time && player.can_use_time() {
            return Ok(Box::new(Timed(player)));
        }
        Ok(Box::new(player))
    }
}

/// A Tetris player that uses the time of each turn.
struct Timed(tetris::Player);

impl Player<Game> for Timed {
    fn choose(&mut self, view: &View, turn: Turn, _: &mut dyn FnMut(&Steering)) -> Result<Steering, Failure> {
        let within = |time| Limits { control: turn.control.clone(), ..Limits::within(time, Instant::now()) };
        let commands = self.0.commands_within(view, turn.time.map(within).as_ref());
        Ok(Steering { commands, belief: self.0.belief(), gives_up: false })
    }
}

impl Player<Game> for tetris::Player {
    fn choose(&mut self, view: &View, _: Turn, _: &mut dyn FnMut(&Steering)) -> Result<Steering, Failure> {
        let commands = self.commands(view);
        Ok(Steering { commands, belief: self.belief(), gives_up: false })
    }

    /// Nobody sees its keys here, so it places its pieces without them.
    fn advance(&mut self, game: &mut Game, _: Turn) -> Result<(), Failure> {
        game.run(self, PIECES_A_STEP);
        Ok(())
    }
}
