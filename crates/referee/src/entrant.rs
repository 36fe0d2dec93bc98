//! Computer players as users describe them: by a PLAYER string, or by a TOML table with options.

use std::{
    fmt,
    path::{Path, PathBuf},
    time::Duration,
};

use catalog::{BuiltIn, Family};
use input::{BadInput, Settings, quoted};
use regex::Regex;

const DEFAULT_STARTUP: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Call,
    Talk,
    Ugi,
    Json,
    Course,
}

const PROTOCOLS: [(&str, Protocol, Family); 5] = [
    ("call", Protocol::Call, Family::Board),
    ("talk", Protocol::Talk, Family::Board),
    ("ugi", Protocol::Ugi, Family::Board),
    ("json", Protocol::Json, Family::Tetris),
    ("course", Protocol::Course, Family::Tetris),
];

/// An outside program and how to drive it.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) protocol: Protocol,
    /// The command, split into words. No shell ever sees it.
    pub(crate) words: Vec<String>,
    /// Where it runs; `None` is the current folder.
    pub(crate) folder: Option<PathBuf>,
    /// Whether all of `folder` is this program's own, rather than shared with other files.
    pub(crate) owns_folder: bool,
    /// Extra time for a program that runs for a whole game to get ready.
    pub(crate) startup: Duration,
    /// The lines that a `talk:` program gets first, when it moves first and when it moves second.
    pub(crate) greetings: [Vec<String>; 2],
    pub(crate) pattern: Option<Regex>,
}

impl Program {
    /// Whether it can be started anywhere but at the start of a game.
    pub(crate) fn takes_position(&self) -> bool {
        let mentions = |lines: &[String]| lines.iter().any(|line| line.contains("{position}"));
        self.protocol != Protocol::Talk
            || mentions(&self.words)
            || self.greetings.iter().all(|lines| mentions(lines))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    BuiltIn(BuiltIn),
    Tetris(tetris::Strategy),
    Program(Box<Program>),
}

/// A computer player: one of Plyhall's own, or an outside program.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// What messages and results call it. By default, its PLAYER string.
    pub name: String,
    pub(crate) kind: Kind,
}

impl From<BuiltIn> for Entrant {
    fn from(player: BuiltIn) -> Self {
        Self { name: player.to_string(), kind: Kind::BuiltIn(player) }
    }
}

impl From<tetris::Strategy> for Entrant {
    fn from(player: tetris::Strategy) -> Self {
        Self { name: player.to_string(), kind: Kind::Tetris(player) }
    }
}

impl Entrant {
    /// The keys that [`Entrant::from_settings`] reads.
    pub const KEYS: [&str; 7] =
        ["name", "player", "folder", "startup", "send_first", "send_second", "pattern"];

    /// Reads the PLAYER string of a board game's player.
    pub fn parse(text: &str) -> input::Result<Self> {
        Self::parse_for(text, Family::Board)
    }

    /// Reads a PLAYER string. `file:PATH` names a TOML file that describes the player.
    pub fn parse_for(text: &str, family: Family) -> input::Result<Self> {
        let (name, rest) = input::name_and_rest(text);
        if name != "file" {
            return Self::parse_plain(text, family);
        }
        let path = Path::new(input::tidy(rest));
        let read = || {
            let settings = Settings::load(path)?;
            settings.require_version(1)?;
            settings.allow(&[&Self::KEYS[..], &["version"]].concat())?;
            Self::from_settings(&settings, path.parent().unwrap_or(path), family)
        };
        read().map_err(|error| error.at(path.display()))
    }

    fn parse_plain(text: &str, family: Family) -> input::Result<Self> {
        let (name, command) = input::name_and_rest(text);
        let protocols = match family {
            Family::Board => "start it with call:, talk: or ugi:, as in call:python3 bot.py",
            Family::Tetris => "start it with json: or course:, as in course:python3 tetris.py",
        };
        let protocol = match PROTOCOLS.iter().find(|(known, ..)| *known == name) {
            Some(&(_, protocol, plays)) if plays == family => protocol,
            Some(_) => {
                return Err(BadInput::new(format!("{name}: programs cannot play this game"), protocols));
            }
            None if text.trim().contains([' ', '/', '.']) && !text.contains(':') => {
                let refusal = BadInput::new(format!("{} has no protocol", quoted(text)), protocols);
                return Self::built_in(text, family).map_err(|_| refusal);
            }
            None => return Self::built_in(text, family),
        };
        // A backslash separates folders on Windows, and escapes nothing.
        let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let words = shlex::split(&escaped)
            .filter(|words| !words.is_empty() && !command.contains('\0'))
            .ok_or_else(|| {
                BadInput::new(
                    format!("the command {} is empty or has an open quote", quoted(command)),
                    format!("write it as in {name}:python3 bot.py"),
                )
            })?;
        if protocol == Protocol::Course && words.len() < 2 {
            return Err(BadInput::new(
                "course: needs a Python and a file",
                "write it as in course:python3 tetris.py",
            ));
        }
        let program = Program {
            protocol,
            words,
            folder: None,
            owns_folder: false,
            startup: DEFAULT_STARTUP,
            greetings: Default::default(),
            pattern: None,
        };
        Ok(Self { name: format!("{name}:{command}"), kind: Kind::Program(Box::new(program)) })
    }

    fn built_in(text: &str, family: Family) -> input::Result<Self> {
        match family {
            Family::Board => BuiltIn::parse(text).map(Self::from),
            Family::Tetris => tetris::Strategy::parse(text).map(Self::from),
        }
    }

    /// Reads a table with the [`Entrant::KEYS`]. Its paths are relative to `base`.
    pub fn from_settings(settings: &Settings, base: &Path, family: Family) -> input::Result<Self> {
        let missing = || {
            settings.blame(
                "player",
                BadInput::new("the key is missing", "add a line like player = \"call:python3 bot.py\""),
            )
        };
        let mut entrant =
            settings.get("player", |text| Self::parse_plain(text, family))?.ok_or_else(missing)?;
        entrant.name = settings.text("name")?.map_or(entrant.name, |name| name.trim().to_owned());
        let protocol = if let Kind::Program(program) = &entrant.kind { Some(program.protocol) } else { None };
        for key in &Self::KEYS[2..] {
            let (applies, players) = match *key {
                "folder" => (protocol.is_some(), "outside programs"),
                "startup" => (
                    protocol.is_some_and(|protocol| protocol != Protocol::Call),
                    "programs that run for a whole game",
                ),
                _ => (protocol == Some(Protocol::Talk), "talk: programs"),
            };
            if !applies && !settings.list(key, |_| Ok(()))?.is_empty() {
                return Err(
                    settings.blame(key, BadInput::new(format!("the key is only for {players}"), "remove it"))
                );
            }
        }
        if let Kind::Program(program) = &mut entrant.kind {
            let folder = settings.text("folder")?;
            program.owns_folder = folder.is_some();
            program.folder = Some(base.join(folder.as_deref().map_or(".", str::trim)));
            program.startup = settings.get("startup", input::seconds)?.unwrap_or(DEFAULT_STARTUP);
            let lines = |key| settings.list(key, |line| Ok(line.to_owned()));
            program.greetings = [lines("send_first")?, lines("send_second")?];
            program.pattern = settings.get("pattern", |text| {
                Regex::new(text).map_err(|_| {
                    BadInput::new(
                        format!("{} is not a regular expression", quoted(text)),
                        "write one like 'I play (.*)'",
                    )
                })
            })?;
        }
        Ok(entrant)
    }

    /// Whether it is told the size of the board with each position.
    pub fn takes_any_size(&self) -> bool {
        !matches!(&self.kind, Kind::Program(program) if program.protocol != Protocol::Call)
    }

    /// Refuses Tetris rules that it cannot be told of.
    pub fn require_rules(&self, rules: tetris::Rules) -> input::Result<()> {
        let is_course = matches!(&self.kind, Kind::Program(program) if program.protocol == Protocol::Course);
        if is_course && (rules.classic || !rules.preview) {
            let cause = "a course: program knows only the course's rules, with the preview";
            return Err(BadInput::new(cause, "play by those, or use json:"));
        }
        Ok(())
    }

    /// The same program in a folder of its own, and named after it. `None` for a built-in player.
    pub fn in_folder(&self, folder: &Path) -> Option<Self> {
        let Kind::Program(program) = &self.kind else { return None };
        let program = Program { folder: Some(folder.to_owned()), owns_folder: true, ..*program.clone() };
        Some(Self {
            name: folder.file_name()?.to_string_lossy().into_owned(),
            kind: Kind::Program(Box::new(program)),
        })
    }

    /// Whether it can be started anywhere but at the start of a game.
    pub fn takes_position(&self) -> bool {
        !matches!(&self.kind, Kind::Program(program) if !program.takes_position())
    }
}

/// The PLAYER string, spelled the same way however it was typed.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            Kind::BuiltIn(player) => player.fmt(f),
            Kind::Tetris(player) => player.fmt(f),
            Kind::Program(program) => {
                let quote = |word: &String| {
                    if word.is_empty() || word.contains([' ', '\'', '"']) {
                        format!("{word:?}")
                    } else {
                        word.clone()
                    }
                };
                write!(
                    f,
                    "{}:{}",
                    PROTOCOLS[program.protocol as usize].0,
                    program.words.iter().map(quote).collect::<Vec<_>>().join(" ")
                )
            }
        }
    }
}
