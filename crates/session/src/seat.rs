use catalog::BuiltIn;
use referee::Entrant;

/// Who plays a side.
#[derive(Clone, Debug, Default)]
pub enum Seat {
    /// A person.
    #[default]
    Human,
    /// A computer player.
    Computer(Entrant),
}

impl Seat {
    /// Reads a PLAYER string.
    pub fn parse(text: &str) -> input::Result<Self> {
        match input::name_and_rest(text).0.as_str() {
            "human" => Ok(Self::Human),
            "computer" => Ok(Self::Computer(BuiltIn::BEST.into())),
            _ => Entrant::parse(text).map(Self::Computer),
        }
    }

    pub(crate) fn entrant(&self) -> Option<&Entrant> {
        if let Self::Computer(entrant) = self { Some(entrant) } else { None }
    }

    /// The seat for a name in a saved game. A file never gets to start a program.
    pub fn saved_as(name: &str) -> Self {
        BuiltIn::parse(name).map_or(Self::Human, |player| Self::Computer(player.into()))
    }
}

impl std::fmt::Display for Seat {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Human => f.pad("human"),
            Self::Computer(entrant) => f.pad(&entrant.name),
        }
    }
}
