use std::fs;

use super::{binary, median, number, plyhall, timed};
use crate::python;

/// Random games of classic Connect Four in kaggle-environments, which keeps no database.
const PEER: &str = "kaggle-environments==1.14.15";
/// Its other requirements, which are large, serve other games.
const PEER_NEEDS: [&str; 11] = [
    "certifi",
    "idna",
    "charset-normalizer",
    "setuptools",
    "jsonschema==3.2.0",
    "attrs",
    "pyrsistent",
    "six",
    "requests==2.31.0",
    "urllib3",
    "numpy<2",
];
const PEER_GAMES: &str = "
import contextlib, io, json, time
with contextlib.redirect_stdout(io.StringIO()):
    from kaggle_environments import make
game, moves, started = make('connectx'), 0, time.perf_counter()
for _ in range(100):
    moves += len(game.run(['random', 'random'])) - 1
print(json.dumps({'games': 100, 'moves': moves, 'seconds': time.perf_counter() - started}))
";

/// The seconds that UGI adds to a game. Nobody can lose when k > n, so it has exactly n² moves.
fn ugi_overhead(n: usize) -> anyhow::Result<f64> {
    let game = format!("cohcoh:n={n},k=99");
    let seconds = |player: &str| {
        median(5, || {
            Ok(plyhall(&["match", &game, player, player, "--games", "20", "--opening-plies", "0"], "")?.1)
        })
    };
    let through_ugi = seconds(&format!("ugi:'{}' engine {game} --player random", binary()))?;
    let at_once = std::thread::available_parallelism()?.get().min(20) as f64;
    Ok((through_ugi - seconds("random")?) * at_once / 20.0)
}

pub(super) fn run(large: bool) -> anyhow::Result<()> {
    let (short, long) = (1000.0 * ugi_overhead(2)?, 1000.0 * ugi_overhead(20)?);
    println!(
        "UGI: {short:.1} ms a game to start and end two programs, and {:.3} ms a move",
        (long - short) / 396.0
    );
    for entrants in [501].into_iter().chain(large.then_some(1582)) {
        let folder = tempfile::tempdir()?;
        let [file, database] =
            ["cup.toml", "cup.db"].map(|name| folder.path().join(name).display().to_string());
        let players: String = (0..entrants)
            .map(|number| format!("[[players]]\nname = 'p{number}'\nplayer = 'random'\n"))
            .collect();
        fs::write(&file, format!("game = 'connect4:classic'\n{players}"))?;
        let (games, playing) =
            (entrants * (entrants - 1), plyhall(&["tournament", "run", &file, "--db", &database], "")?.1);
        let rating = median(3, || Ok(plyhall(&["tournament", "standings", &database], "")?.1))?;
        println!(
            "{entrants} entrants, {games} games: {:.0} games a second; ratings in {rating:.2} s",
            f64::from(games) / playing
        );
    }
    let peer = &timed(python::with(&[&[PEER], &PEER_NEEDS[..]].concat())?.args(["-c", PEER_GAMES]), "")?.0[0];
    let seconds = number(peer, "seconds");
    println!(
        "{PEER}: {:.1} games a second, {:.2} ms a move",
        number(peer, "games") / seconds,
        1000.0 * seconds / number(peer, "moves")
    );
    Ok(())
}
