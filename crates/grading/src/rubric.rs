//! What each skill is worth. `docs/grading.md` describes the file.

use std::path::Path;

use input::{BadInput, Settings, quoted};

use crate::Skill;

const VERSION: u32 = 1;
const LARGEST: f64 = 1_000_000.0;

/// The points for a perfect program, and the weight of each skill in them.
#[derive(Clone, Debug, PartialEq)]
pub struct Rubric {
    pub(crate) total: f64,
    weights: Vec<f64>,
}

impl Default for Rubric {
    fn default() -> Self {
        Self { total: 100.0, weights: Skill::all().map(Skill::usual_weight).into() }
    }
}

fn amount(text: &str) -> input::Result<f64> {
    let number =
        input::tidy(text).replace(',', ".").parse().ok().filter(|number| (0.0..=LARGEST).contains(number));
    number.ok_or_else(|| {
        BadInput::new(
            format!("{} is not a number from 0 to {LARGEST}", quoted(text)),
            "write one like 2 or 0.5",
        )
    })
}

impl Rubric {
    /// Reads a rubric. An error names the line and the key.
    pub fn load(path: &Path) -> input::Result<Self> {
        Settings::load(path)
            .and_then(|settings| Self::read(&settings))
            .map_err(|error| error.at(path.display()))
    }

    /// Reads a rubric's settings. A skill that `[weights]` leaves out counts for nothing.
    pub fn read(settings: &Settings) -> input::Result<Self> {
        settings.require_version(VERSION)?;
        settings.allow(&["total", "weights", "version"])?;
        let usual = Self::default();
        let total = settings.get("total", amount)?;
        let weights: Vec<f64> = match settings.tables("weights")?[..] {
            // A file that lost its contents must not quietly give the usual marks.
            [] if total.is_none() => {
                return Err(BadInput::new("the rubric sets nothing", "give a total, or a [weights] table"));
            }
            [] => usual.weights,
            [table] => {
                table.allow(&Skill::all().map(Skill::key))?;
                let weight = |skill: Skill| Ok(table.get(skill.key(), amount)?.unwrap_or(0.0));
                Skill::all().into_iter().map(weight).collect::<input::Result<_>>()?
            }
            _ => {
                return Err(settings.blame(
                    "weights",
                    BadInput::new("there are several tables", "keep one, under [weights]"),
                ));
            }
        };
        let total = total.unwrap_or(usual.total);
        if total == 0.0 || weights.iter().all(|&weight| weight == 0.0) {
            let key = if total == 0.0 { "total" } else { "weights" };
            return Err(
                settings.blame(key, BadInput::new("nothing could earn a point", "give a number above 0"))
            );
        }
        Ok(Self { total, weights })
    }

    pub(crate) fn weight(&self, skill: Skill) -> f64 {
        self.weights[skill as usize]
    }

    /// Refuses a rubric that gives no weight to any of `skills`.
    pub fn require_any(&self, skills: &[Skill]) -> input::Result<()> {
        if skills.iter().any(|&skill| self.weight(skill) > 0.0) {
            return Ok(());
        }
        let keys: Vec<&str> = skills.iter().map(|skill| skill.key()).collect();
        Err(BadInput::new(
            "the rubric weighs no skill of this game",
            format!("give a weight to one of {}", keys.join(", ")),
        ))
    }
}
