//! `plyhall` with no arguments.

use referee::Record;
use session::{Seat, Session, Setup};
use tui::{Menu, Screen};

use crate::{arguments::Machine, interrupt};

pub(super) fn run() -> anyhow::Result<()> {
    let wants_tetris = interrupt::deferred(|control| {
        let (mut screen, mut menu) = (Screen::open(control.clone())?, Menu::default());
        while let Some(choice) = screen.choose(&mut menu)? {
            if choice.game == "tetris" {
                return Ok(true);
            }
            let seats = [Seat::parse(choice.players[0])?, Seat::parse(choice.players[1])?];
            let setup = Setup { seats, resources: Machine::default().resources(), ..Setup::default() };
            screen.play(&mut Session::new(Record::new(catalog::game(choice.game)?), setup)?)?;
        }
        Ok(false)
    })?;
    if wants_tetris { super::tetris::Tetris::for_a_person().run() } else { Ok(()) }
}
