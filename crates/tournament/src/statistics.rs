//! What a match says of two players: the Elo difference, its error, and a sequential test.

use input::{BadInput, quoted};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// Errors are the half-widths of 95% intervals.
pub(crate) const Z: f64 = 1.959_964;

/// An Elo figure with its 95% error. Both are always finite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rating {
    /// The figure.
    pub elo: f64,
    /// Half the width of its interval.
    pub error: f64,
}

/// The mean of a stream of scores, in constant memory (Welford's method).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Mean {
    /// Counts a score.
    pub fn add(&mut self, score: u64) {
        let deviation = score as f64 - self.mean;
        self.count += 1.0;
        self.mean += deviation / self.count;
        self.squares += deviation * (score as f64 - self.mean);
    }

    /// The mean so far.
    pub fn value(&self) -> f64 {
        self.mean
    }

    /// Half the width of its 95% interval, which takes two scores.
    pub fn error(&self) -> Option<f64> {
        let spread = StudentsT::new(0.0, 1.0, self.count - 1.0).ok()?.inverse_cdf(0.975);
        Some(spread * (self.squares / (self.count - 1.0) / self.count).sqrt())
    }
}

impl std::fmt::Display for Mean {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.1}", self.mean)?;
        self.error().map_or(Ok(()), |error| write!(f, " ± {error:.1}"))
    }
}

/// One player's results, counted from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcomes {
    /// Losses, draws and wins.
    Games([u64; 3]),
    /// Pairs of games with sides swapped, by their 0, ½, 1, 1½ or 2 points.
    Pairs([u64; 5]),
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Outcomes {
    /// Each outcome's score on 0..1, with its count.
    fn weighted(&self) -> Vec<(f64, f64)> {
        let counts: &[u64] = match self {
            Self::Games(counts) => counts,
            Self::Pairs(counts) => counts,
        };
        counts
            .iter()
            .enumerate()
            .map(|(index, &count)| (index as f64 / (counts.len() - 1) as f64, count as f64))
            .collect()
    }

    /// The count, the mean score and its standard error. Results that are all alike have no
    /// variance, so they get half a win and half a loss more.
    fn moments(&self) -> (f64, f64, f64) {
        let mut weighted = self.weighted();
        if weighted.iter().filter(|(_, count)| *count > 0.0).count() < 2 {
            weighted.extend([(0.0, 0.5), (1.0, 0.5)]);
        }
        let total: f64 = weighted.iter().map(|(_, count)| count).sum();
        let mean = weighted.iter().map(|(score, count)| score * count).sum::<f64>() / total;
        let variance =
            weighted.iter().map(|(score, count)| (score - mean).powi(2) * count).sum::<f64>() / total;
        (total, mean, (variance / total).sqrt())
    }

    /// How much stronger the player is than its opponent.
    pub fn rating(&self) -> Rating {
        let (total, mean, standard_error) = self.moments();
        let edge = 1.0 / (16.0 * total);
        let bound = |sign: f64| elo((mean + sign * Z * standard_error).clamp(edge, 1.0 - edge));
        Rating { elo: elo(mean), error: (bound(1.0) - bound(-1.0)) / 2.0 }
    }

    /// The likelihood that the player is the stronger.
    pub fn superiority(&self) -> f64 {
        let (_, mean, standard_error) = self.moments();
        Normal::standard().cdf((mean - 0.5) / standard_error)
    }
}

/// A sequential probability ratio test between two Elo differences, wrong one time in twenty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt([f64; 2]);

impl Sprt {
    /// The test ends when the ratio passes plus or minus this: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_438_979_166_44;

    /// Reads the two differences, as in `0,10`.
    pub fn parse(text: &str) -> input::Result<Self> {
        match input::words(text).into_iter().map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
            Ok(&[low, high]) if -1000.0 <= low && low < high && high <= 1000.0 => Ok(Self([low, high])),
            _ => Err(BadInput::new(
                format!("{} is not two rising Elo differences within ±1000", quoted(text)),
                "write --sprt 0,10",
            )),
        }
    }

    /// The log-likelihood ratio of the higher difference to the lower.
    pub fn ratio(&self, outcomes: &Outcomes) -> f64 {
        let weighted: Vec<(f64, f64)> =
            outcomes.weighted().into_iter().map(|(score, count)| (score, count.max(0.001))).collect();
        // The likeliest distribution with a given mean tilts the observed one by 1 / (1 + t(score - mean)).
        let log_likelihood = |elo: f64| {
            let mean = expected_score(elo);
            let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
            for _ in 0..60 {
                let tilt = (low + high) / 2.0;
                let excess: f64 = weighted
                    .iter()
                    .map(|(score, count)| count * (score - mean) / (1.0 + tilt * (score - mean)))
                    .sum();
                *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
            }
            -weighted
                .iter()
                .map(|(score, count)| count * ((low + high) / 2.0 * (score - mean)).ln_1p())
                .sum::<f64>()
        };
        log_likelihood(self.0[1]) - log_likelihood(self.0[0])
    }

    /// Whether the higher difference holds, once the results decide it.
    pub(crate) fn decision(&self, outcomes: &Outcomes) -> Option<bool> {
        let ratio = self.ratio(outcomes);
        (ratio.abs() >= Self::BOUND).then_some(ratio > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::{Outcomes::*, *};

    #[test]
    fn figures_agree_with_fastchess() {
        for (outcomes, elo, error) in [
            (Games([96, 111, 136]), 40.70, 30.43),
            (Pairs([34, 54, 63, 64, 75]), 55.58, 27.65),
            (Pairs([332, 433, 498, 333, 334]), -8.64, 10.33),
        ] {
            assert!(
                (outcomes.rating().elo - elo).abs() < 0.03 && (outcomes.rating().error - error).abs() < 0.03,
                "{outcomes:?}"
            );
        }
        assert!((Pairs([332, 433, 498, 333, 334]).superiority() - 0.0505).abs() < 0.0003);
        for (outcomes, test, ratio) in [
            (Games([21184, 40708, 21404]), "0.5,2.5", -1.57),
            (Pairs([223, 9863, 21279, 10037, 246]), "0.5,2.5", -3.07),
            (Pairs([871, 26175, 55983, 26678, 821]), "0,2", -4.98),
        ] {
            assert!((Sprt::parse(test).unwrap().ratio(&outcomes) - ratio).abs() < 0.03, "{outcomes:?}");
        }
    }

    #[test]
    fn a_mean_has_students_interval() {
        let mut mean = Mean::default();
        mean.add(2);
        assert_eq!(mean.to_string(), "2.0");
        [4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|score| mean.add(score));
        // 2.365 × 2.138 / √8
        assert!(mean.value() == 5.0 && (mean.error().unwrap() - 1.787).abs() < 0.001);
    }

    #[test]
    fn one_sided_results_have_finite_figures() {
        for outcomes in
            [Games([0; 3]), Games([0, 0, 9]), Games([0, 9, 0]), Games([1, 0, 999]), Pairs([1, 0, 0, 0, 0])]
        {
            let Rating { elo, error } = outcomes.rating();
            assert!(
                elo.is_finite()
                    && error.is_finite()
                    && error > 0.0
                    && Sprt([0.0, 5.0]).ratio(&outcomes).is_finite(),
                "{outcomes:?}"
            );
        }
    }
}
