use std::fmt;

use input::{BadInput, Options, quoted};
use search::{MAX_DEPTH, Method, Techniques};

const NAMES: [&str; 6] = ["best", "level", "alphabeta", "minimax", "deepening", "random"];
const DEFAULT_DEPTH: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Random,
    Textbook(Method),
    Deepening(Techniques),
    /// From 1 to 5.
    Level(usize),
    Best,
}

/// One of Plyhall's own players, as a PLAYER string names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub(crate) kind: Kind,
    /// `None` is `inf`.
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
}

impl BuiltIn {
    /// The strongest player.
    pub const BEST: Self = Self { kind: Kind::Best, depth: None, nodes: None };

    /// Reads a PLAYER string, such as `alphabeta:depth=6`.
    pub fn parse(text: &str) -> input::Result<Self> {
        let (name, rest) = input::name_and_rest(text);
        if let Some(number) = name.strip_prefix("level") {
            let level = input::whole("the level", &format!("{number}{rest}"), 1..=5, "level:3")?;
            return Ok(Self { kind: Kind::Level(level), ..Self::BEST });
        }
        let (keys, default_depth): (&[&str], _) = match name.as_str() {
            "random" => (&[], None),
            "best" => (&["depth", "nodes"], None),
            "minimax" => (&["depth", "nodes"], Some(DEFAULT_DEPTH)),
            "alphabeta" => (&["depth", "nodes", "ordering"], Some(DEFAULT_DEPTH)),
            "deepening" => (&["depth", "nodes", "ordering", "table"], None),
            _ => {
                let mend = format!("{} (example: alphabeta:depth=6)", input::suggestion(&name, &NAMES));
                return Err(BadInput::new(format!("there is no computer player {}", quoted(&name)), mend));
            }
        };
        let example = if keys.is_empty() { name.clone() } else { format!("{name}:depth=6") };
        let options = Options::parse(rest, keys, &example)?;
        let kind = match name.as_str() {
            "random" => Kind::Random,
            "best" => Kind::Best,
            "minimax" => Kind::Textbook(Method::Minimax),
            "alphabeta" if options.switch("ordering", false)? => Kind::Textbook(Method::OrderedAlphaBeta),
            "alphabeta" => Kind::Textbook(Method::AlphaBeta),
            _ => Kind::Deepening(Techniques {
                ordering: options.switch("ordering", true)?,
                table: options.switch("table", true)?,
            }),
        };
        let depth = match options.get("depth") {
            None => default_depth,
            Some("inf" | "infinite" | "infinity" | "∞") => None,
            Some(depth) => {
                Some(input::whole("the depth", depth, 1..=MAX_DEPTH, &format!("{example}, or inf"))?)
            }
        };
        let nodes =
            options.get("nodes").map(|nodes| input::whole("nodes", nodes, 1..=u64::MAX, "nodes=100000"));
        Ok(Self { kind, depth, nodes: nodes.transpose()? })
    }

    /// Whether it was asked to search to the end of the game by a textbook method.
    pub fn is_endless(self) -> bool {
        matches!(self, Self { kind: Kind::Textbook(_), depth: None, nodes: None })
    }
}

/// The PLAYER string that [`BuiltIn::parse`] reads back.
impl fmt::Display for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, switches) = match self.kind {
            Kind::Level(level) => return write!(f, "level:{level}"),
            Kind::Random => ("random", vec![]),
            Kind::Best => ("best", vec![]),
            Kind::Textbook(Method::Minimax) => ("minimax", vec![]),
            Kind::Textbook(method) => {
                ("alphabeta", vec![("ordering=on", method == Method::OrderedAlphaBeta)])
            }
            Kind::Deepening(on) => {
                ("deepening", vec![("ordering=off", !on.ordering), ("table=off", !on.table)])
            }
        };
        let endless = matches!(self.kind, Kind::Textbook(_)).then(|| "depth=inf".to_owned());
        let mut options = Vec::from_iter(self.depth.map(|depth| format!("depth={depth}")).or(endless));
        options.extend(self.nodes.map(|nodes| format!("nodes={nodes}")));
        options.extend(switches.into_iter().filter(|&(_, set)| set).map(|(switch, _)| switch.to_owned()));
        write!(f, "{name}{}{}", if options.is_empty() { "" } else { ":" }, options.join(","))
    }
}
