//! `plyhall` with no arguments.

use catalog::AnyGame;
use referee::{Record, Stacker};
use session::{Seat, Session, Setup};
use tetris::{Rules, Strategy, Terms};
use tui::{Menu, Screen};

use super::tetris::animated;
use crate::{
    arguments::{Machine, Seed},
    interrupt,
};

pub(super) fn run() -> anyhow::Result<()> {
    interrupt::deferred(|control| {
        let (mut screen, mut menu) = (Screen::open(control.clone())?, Menu::default());
        while let Some(choice) = screen.choose(&mut menu)? {
            match AnyGame::parse(choice.game)? {
                AnyGame::Board(start) => {
                    let seats = [Seat::parse(choice.players[0])?, Seat::parse(choice.players[1])?];
                    let setup =
                        Setup { seats, resources: Machine::default().resources(), ..Setup::default() };
                    screen.play(&mut Session::new(Record::new(start), setup)?)?;
                }
                AnyGame::Tetris(terms) => {
                    let terms =
                        Terms { rules: Rules { animated: true, ..terms.rules }, most_pieces: None, ..terms };
                    let computer = || {
                        (choice.players[0] != "human")
                            .then(|| (Stacker::built_in(Strategy::Best), Default::default()))
                    };
                    animated::play(&mut screen, terms, Seed::default().or_new(), computer)?;
                }
            }
        }
        Ok(())
    })
}
