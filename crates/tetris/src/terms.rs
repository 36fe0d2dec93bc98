//! Everything that defines a game but its seed, and the GAME string for it.

use std::fmt;

use input::{BadInput, Options, quoted};

use crate::{Deal, Rules, Weights};

const EXAMPLE: &str = "tetris:mode=animated,weights=0/8/6/0/2,pieces=5000";

/// The terms of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The rules.
    pub rules: Rules,
    /// How the pieces are chosen.
    pub deal: Deal,
    /// The game ends after this many pieces.
    pub most_pieces: Option<u64>,
}

impl Default for Terms {
    fn default() -> Self {
        Self { rules: Rules::COURSE, deal: Deal::Usual, most_pieces: None }
    }
}

/// Whether an option has the second of its two values.
fn is_second(options: &Options, key: &str, values: [&str; 2]) -> input::Result<bool> {
    match options.get(key) {
        Some(value) if !values.contains(&value) => Err(BadInput::new(
            format!("{key} cannot be {}", quoted(value)),
            input::suggestion(value, &values),
        )),
        value => Ok(value == Some(values[1])),
    }
}

impl Terms {
    /// Where a GAME string gives no limit. Without one, a good player's game would never end.
    const USUAL_PIECES: u64 = 10_000;

    /// Reads the options after `tetris:` in a GAME string.
    pub fn parse(text: &str) -> input::Result<Self> {
        let keys = ["mode", "rules", "height", "preview", "weights", "adversarial", "pieces"];
        let options = Options::parse(text, &keys, EXAMPLE)?;
        let classic = is_second(&options, "rules", ["course", "classic"])?;
        let height =
            options.get("height").map(|text| input::whole("the height", text, Rules::HEIGHTS, "height=10"));
        let rules = Rules {
            classic,
            height: height.transpose()?.unwrap_or(Rules::COURSE.height),
            preview: options.switch("preview", !classic)?,
            animated: is_second(&options, "mode", ["simple", "animated"])?,
        };
        let pieces =
            options.get("pieces").map(|text| input::whole("pieces", text, 1..=1 << 50, "pieces=5000"));
        Ok(Self {
            rules,
            deal: Self::deal(rules, options.get("weights"), options.switch("adversarial", false)?)?,
            most_pieces: Some(pieces.transpose()?.unwrap_or(Self::USUAL_PIECES)),
        })
    }

    /// The deal that a user's weights, or wish for the adversary, describe.
    pub fn deal(rules: Rules, weights: Option<&str>, adversarial: bool) -> input::Result<Deal> {
        match (weights, adversarial) {
            (Some(_), true) => {
                Err(BadInput::new("the adversary deals by no weights", "give one or the other"))
            }
            (Some(text), false) => Weights::parse(text, rules).map(Deal::Weighted),
            (None, true) => Ok(Deal::Adversarial),
            (None, false) => Ok(Deal::Usual),
        }
    }
}

/// The GAME string, with only the options that differ from the usual.
impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rules { classic, height, preview, animated } = self.rules;
        let options = [
            animated.then(|| "mode=animated".to_owned()),
            classic.then(|| "rules=classic".to_owned()),
            (height != Rules::COURSE.height).then(|| format!("height={height}")),
            (preview == classic).then(|| format!("preview={}", if preview { "yes" } else { "no" })),
            match self.deal {
                Deal::Usual => None,
                Deal::Weighted(weights) => Some(format!("weights={}", weights.text(self.rules))),
                Deal::Adversarial => Some("adversarial=yes".to_owned()),
            },
            self.most_pieces.filter(|&most| most != Self::USUAL_PIECES).map(|most| format!("pieces={most}")),
        ];
        let options: Vec<String> = options.into_iter().flatten().collect();
        write!(f, "tetris{}{}", if options.is_empty() { "" } else { ":" }, options.join(","))
    }
}
