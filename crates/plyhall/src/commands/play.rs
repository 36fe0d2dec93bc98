use std::{
    collections::HashMap,
    io::stdin,
    time::{Duration, Instant},
};

use catalog::{BuiltIn, Player, Position, Verdict};
use input::Lines;
use search::Resources;

use super::complain;
use crate::arguments::Machine;

/// Play a board game
#[derive(clap::Args)]
#[command(after_help = "Example: plyhall play connect4 --first human --second alphabeta:depth=6")]
pub(crate) struct Play {
    /// The game
    #[arg(value_parser = catalog::game)]
    game: Position,
    /// Who plays the first side
    #[arg(long, value_name = "PLAYER", default_value = "human")]
    first: String,
    /// Who plays the second side
    #[arg(long, value_name = "PLAYER", default_value = "best")]
    second: String,
    /// The position to start from
    #[arg(long, default_value = "start")]
    position: String,
    /// Read moves a line each, and print each computer move on a line of its own
    #[arg(long)]
    plain: bool,
    /// Seconds for each computer move
    #[arg(long, value_name = "SECONDS", value_parser = input::seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    machine: Machine,
}

impl Play {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut position = self.game.read_unfinished(&self.position)?;
        let resources = self.machine.resources();
        let seat = |text: &str, index: u64| match input::name_and_rest(text).0.as_str() {
            "human" => Ok(None),
            _ => BuiltIn::parse(text)
                .map(|spec| Some(Player::new(spec, Resources { seed: resources.seed ^ index, ..resources }))),
        };
        let mut seats = [seat(&self.first, 0)?, seat(&self.second, 1)?];
        let (mut lines, mut seen) = (Lines::new(stdin().lock()), HashMap::new());
        let verdict = loop {
            say!("{}", position.picture())?;
            let times = seen.entry((position.text(), position.side_to_move())).or_insert(0);
            *times += 1;
            if let Some(verdict) = position.verdict().or((*times == 3).then_some(Verdict::Drawn)) {
                break verdict;
            }
            let mv = match &mut seats[position.side_to_move().index()] {
                Some(player) => {
                    let best =
                        player.choose(&position, &player.limits(self.time, Instant::now()), &mut |_| {}).best;
                    say!("{}", position.move_text(best))?;
                    best
                }
                None => {
                    let read = |line: input::Result<String>| position.parse_move(&line?);
                    let Some(mv) = lines.find_map(|line| read(line).inspect_err(complain).ok()) else {
                        return Ok(());
                    };
                    mv
                }
            };
            position.play(mv);
        };
        match verdict {
            Verdict::Won(side) => say!("{} wins.", position.side_name(side))?,
            Verdict::Drawn => say!("Draw.")?,
        }
        Ok(())
    }
}
