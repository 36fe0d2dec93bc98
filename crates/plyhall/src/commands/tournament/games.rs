use std::{
    io::{BufWriter, Write, stdout},
    path::PathBuf,
};

use catalog::Verdict;
use input::BadInput;
use search::Side;
use serde_json::json;
use tetris::Tally;
use tournament::{Database, StoredGame};

/// List the games, a line each
#[derive(clap::Args)]
#[command(after_help = "Example: plyhall tournament games cup.db")]
pub(crate) struct Games {
    /// The results database
    db: PathBuf,
    /// Print each game as JSON, with its moves
    #[arg(long)]
    json: bool,
}

impl Games {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let mut out = BufWriter::new(stdout().lock());
        Database::open(&self.db)?.for_each_game(None, |game| Ok(writeln!(out, "{}", self.line(&game))?))?;
        Ok(out.flush()?)
    }

    fn line(&self, game: &StoredGame) -> String {
        let result = match game.ending.verdict {
            Verdict::Won(Side::First) => "1-0",
            Verdict::Won(Side::Second) => "0-1",
            Verdict::Drawn => "1/2-1/2",
        };
        let result = game.stacked.map_or(result.to_owned(), |(_, tally)| tally.rows.to_string());
        if !self.json {
            let [first, second] = game.names.each_ref().map(|name| input::printable(name));
            let fault = game.fault.as_ref().map(|fault| format!(": {fault}")).unwrap_or_default();
            let reason = game.ending.reason.name();
            if let Some((deal, Tally { pieces, .. })) = game.stacked {
                return format!(
                    "{}. {first} on deal {deal}: {result} rows in {pieces} pieces, {} ({reason}{fault})",
                    game.id, game.event
                );
            }
            return format!(
                "{}. {first} v {second}: {result} in {} plies, {} ({reason}{fault})",
                game.id,
                game.moves.len(),
                game.event
            );
        }
        let fields = json!({
            "id": game.id,
            "game": game.event.game,
            "time": game.event.seconds,
            "round": game.round,
            "first": game.names[0],
            "second": game.stacked.is_none().then_some(&game.names[1]),
            "deal": game.stacked.map(|(deal, _)| deal),
            "rows": game.stacked.map(|(_, tally)| tally.rows),
            "pieces": game.stacked.map(|(_, tally)| tally.pieces),
            "moves": game.moves,
            "result": result,
            "reason": game.ending.reason,
            "detail": game.fault.as_ref().map(|fault| &fault.detail),
            "output": game.fault.as_ref().map(|fault| &fault.output),
            "stderr": game.fault.as_ref().map(|fault| &fault.stderr),
        });
        fields.to_string()
    }
}

/// Save one game, for play --load
#[derive(clap::Args)]
#[command(after_help = "Example: plyhall tournament export cup.db 7 game.plyhall")]
pub(crate) struct Export {
    /// The results database
    db: PathBuf,
    /// The game's number, as tournament games lists it
    #[arg(value_parser = |text: &str| input::whole("the game", text, 1..=i64::MAX, "7"))]
    id: i64,
    /// Where to save it
    file: PathBuf,
}

impl Export {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let mut found = None;
        Database::open(&self.db)?.for_each_game(Some(self.id), |game| Ok(_ = found.insert(game)))?;
        let game = found.ok_or_else(|| {
            BadInput::new(format!("there is no game {}", self.id), "tournament games lists the numbers")
        })?;
        Ok(game.record()?.save(&self.file)?)
    }
}
