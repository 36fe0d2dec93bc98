//! A [`Record`] as a text file. `docs/formats.md` describes it.

use std::{
    fmt,
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    path::Path,
};

use catalog::Position;
use input::{BadInput, Lines, quoted};

use crate::{Ending, Record};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 4 << 20;
const KEYS: [&str; 6] = ["game", "position", "first", "second", "ruling", "moves"];

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (start, [first, second]) =
            (self.start(), self.names.each_ref().map(|name| input::printable(name)));
        writeln!(f, "plyhall game {VERSION}\ngame: {}\nposition: {}", start.game(), start.text())?;
        writeln!(f, "first: {first}\nsecond: {second}")?;
        self.ruling.iter().try_for_each(|ruling| writeln!(f, "ruling: {ruling}"))?;
        writeln!(f, "moves:")?;
        self.moves().iter().try_for_each(|&mv| writeln!(f, "{}", start.move_text(mv)))?;
        writeln!(f, "end")
    }
}

/// The lines that say something, with the number of the last one read.
struct Reader<R> {
    lines: Lines<R>,
    number: usize,
}

impl<R: BufRead> Reader<R> {
    fn next(&mut self) -> input::Result<Option<String>> {
        for line in &mut self.lines {
            self.number += 1;
            let line = line?;
            if !input::tidy(&line).is_empty() && !line.trim_start().starts_with('#') {
                return Ok(Some(line.trim().to_owned()));
            }
        }
        Ok(None)
    }

    fn require(&mut self) -> input::Result<String> {
        self.next()?.ok_or_else(|| {
            BadInput::new("the file is cut short", "a saved game ends with its moves and the line `end`")
        })
    }

    fn version(&mut self) -> input::Result<()> {
        let line = self.next()?.unwrap_or_default().to_lowercase();
        let version = match input::words(&line)[..] {
            ["plyhall", "game", version] => version.parse::<u32>().ok(),
            _ => None,
        };
        match version {
            Some(1..=VERSION) => Ok(()),
            Some(newer @ 1..) => {
                let cause =
                    format!("the file has format version {newer}, and this Plyhall reads up to {VERSION}");
                Err(BadInput::new(cause, "open it with a newer Plyhall"))
            }
            _ => Err(BadInput::new(
                "this is not a saved game",
                format!("a saved game starts with `plyhall game {VERSION}`"),
            )),
        }
    }

    /// Everything up to the moves. The ruling is returned apart, since it comes after them.
    fn header(&mut self) -> input::Result<(Record, Option<Ending>)> {
        let (mut record, mut ruling, mut seen) = (None::<Record>, None, Vec::new());
        loop {
            let line = self.require()?;
            let (key, value) = input::name_and_rest(&line);
            if seen.contains(&key) {
                return Err(BadInput::new(format!("{} is given twice", quoted(&key)), "remove one of them"));
            }
            match (key.as_str(), &mut record) {
                ("game", _) => record = Some(Record::new(catalog::game(value)?)),
                (_, None) => {
                    return Err(BadInput::new(
                        "the game is not named",
                        "put a line like `game: connect4` here",
                    ));
                }
                ("position", Some(record)) => {
                    let earlier = std::mem::replace(record, Record::new(record.start().read(value)?));
                    record.names = earlier.names;
                }
                ("first", Some(record)) => record.names[0] = value.to_owned(),
                ("second", Some(record)) => record.names[1] = value.to_owned(),
                ("ruling", _) => ruling = Some(Ending::parse(value)?),
                ("moves", Some(record)) if value.is_empty() => return Ok((record.clone(), ruling)),
                ("moves", _) => {
                    return Err(BadInput::new(
                        "a move follows `moves:`",
                        "put each move on a line of its own",
                    ));
                }
                _ => {
                    return Err(BadInput::new(
                        format!("there is no field {}", quoted(&key)),
                        input::suggestion(&key, &KEYS),
                    ));
                }
            }
            seen.push(key);
        }
    }

    fn record(&mut self) -> input::Result<Record> {
        self.version()?;
        let (mut record, ruling) = self.header()?;
        loop {
            match self.require()? {
                line if line.eq_ignore_ascii_case("end") => break,
                line => record.play(record.position().parse_move(&line)?),
            }
        }
        record.ruling = ruling;
        match self.next()? {
            Some(_) => Err(BadInput::new("text follows `end`", "remove it, or keep one game in each file")),
            None => Ok(record),
        }
    }
}

impl Record {
    /// Reads a saved game. An error names its line.
    pub fn parse(text: impl BufRead) -> input::Result<Self> {
        let mut reader = Reader { lines: Lines::new(text), number: 0 };
        reader.record().map_err(|error| error.at(format!("line {}", reader.number.max(1))))
    }

    /// Reads a saved game from a file.
    pub fn load(path: &Path) -> input::Result<Self> {
        let refuse = |cause: String| {
            BadInput::new(cause, "give the path of a game saved by Plyhall").at(path.display())
        };
        let facts = fs::metadata(path).map_err(|error| refuse(error.to_string()))?;
        if facts.is_dir() || facts.len() > MOST_BYTES {
            return Err(refuse(format!("a saved game is a file of at most {} MB", MOST_BYTES >> 20)));
        }
        let file = File::open(path).map_err(|error| refuse(error.to_string()))?;
        Self::parse(BufReader::new(file.take(MOST_BYTES))).map_err(|error| error.at(path.display()))
    }

    /// Reads a saved game from a file, which must be of the same game as `game`.
    pub fn load_of(path: &Path, game: &Position) -> input::Result<Self> {
        let record = Self::load(path)?;
        match record.start().game() {
            saved if saved == game.game() => Ok(record),
            saved => {
                let cause = format!("{} holds a game of {saved}, not of {}", path.display(), game.game());
                Err(BadInput::new(cause, "open it with plyhall play --load FILE"))
            }
        }
    }

    /// Writes the game to a file, whole or not at all. Only a sound saved game is ever replaced.
    pub fn save(&self, path: &Path) -> input::Result<()> {
        let refuse = |cause: String| BadInput::new(cause, "save under another name").at(path.display());
        let is_replaceable =
            |facts: fs::Metadata| facts.is_file() && (facts.len() == 0 || Self::load(path).is_ok());
        if fs::metadata(path).is_ok_and(|facts| !is_replaceable(facts)) {
            return Err(refuse(
                "it is not a saved game that this Plyhall reads, so it is left as it is".to_owned(),
            ));
        }
        input::replace_file(path, self.to_string().as_bytes())
            .map_err(|error| refuse(format!("cannot write it: {}", error.kind())))
    }
}
