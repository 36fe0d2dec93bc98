//! Ratings for a pool, by Bradley–Terry maximum likelihood with a draw as half a win.

use crate::{Rating, statistics::Z};

const ELO_PER_LOG: f64 = 400.0 / std::f64::consts::LN_10;
const MOST_SWEEPS: usize = 2000;

/// One player's record against one opponent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub(crate) opponent: usize,
    pub(crate) games: f64,
    pub(crate) points: f64,
}

/// Whether every player is linked to the first by a chain of meetings of which `links` holds.
fn all_linked(meetings: &[Vec<Meeting>], links: impl Fn(&Meeting) -> bool) -> bool {
    let (mut seen, mut waiting) = (vec![false; meetings.len()], vec![0]);
    while let Some(player) = waiting.pop() {
        let new = meetings[player]
            .iter()
            .filter(|meeting| links(meeting) && !std::mem::replace(&mut seen[meeting.opponent], true));
        waiting.extend(new.map(|meeting| meeting.opponent));
    }
    !seen.contains(&false)
}

/// Each player's rating, with the mean at 0.
///
/// If some group never lost a point to the rest, the likelihood has no maximum. Then everyone
/// gets one extra draw against an average player.
pub(crate) fn rate(meetings: &[Vec<Meeting>]) -> Vec<Rating> {
    let players = meetings.len() as f64;
    let has_maximum = !meetings.is_empty()
        && all_linked(meetings, |m| m.points > 0.0)
        && all_linked(meetings, |m| m.points < m.games);
    let extra_games = if has_maximum { 0.0 } else { 1.0 };
    let mut strengths = vec![1.0_f64; meetings.len()];
    let opposition = |strengths: &[f64], player: usize| {
        let real = meetings[player]
            .iter()
            .map(|meeting| (strengths[meeting.opponent], meeting.games, meeting.points));
        real.chain([(1.0, extra_games, extra_games / 2.0)]).collect::<Vec<_>>()
    };
    for _ in 0..MOST_SWEEPS {
        let before = strengths.clone();
        for player in 0..meetings.len() {
            // This fixed point of the likelihood equations is reached far sooner than Zermelo's.
            let (mut gained, mut conceded) = (0.0, 0.0);
            for (other, games, points) in opposition(&strengths, player) {
                let share = 1.0 / (strengths[player] + other);
                (gained, conceded) = (gained + points * other * share, conceded + (games - points) * share);
            }
            strengths[player] = gained / conceded;
        }
        let mean = (strengths.iter().map(|strength| strength.ln()).sum::<f64>() / players).exp();
        strengths.iter_mut().for_each(|strength| *strength /= mean);
        if strengths.iter().zip(before).all(|(now, before)| (now / before - 1.0).abs() < 1e-7) {
            break;
        }
    }
    let rating = |(player, &own): (usize, &f64)| {
        let information: f64 = opposition(&strengths, player)
            .iter()
            .map(|(other, games, _)| games * own * other / (own + other).powi(2))
            .sum();
        // The factor is there because the player is part of the mean that it is measured from.
        Rating {
            elo: ELO_PER_LOG * own.ln(),
            error: Z * ELO_PER_LOG / information.sqrt() * (players - 1.0) / players,
        }
    };
    strengths.iter().enumerate().map(rating).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(players: usize, results: &[(usize, usize, f64, f64)]) -> Vec<Rating> {
        let mut meetings = vec![Vec::new(); players];
        for &(a, b, games, points) in results {
            meetings[a].push(Meeting { opponent: b, games, points });
            meetings[b].push(Meeting { opponent: a, games, points: games - points });
        }
        rate(&meetings)
    }

    #[test]
    fn ratings_agree_with_ordo() {
        let results = [
            (0, 1, 20.0, 13.0),
            (0, 2, 20.0, 15.0),
            (0, 3, 20.0, 17.5),
            (1, 2, 20.0, 12.0),
            (1, 3, 20.0, 14.5),
            (2, 3, 20.0, 12.5),
        ];
        for (rating, expected) in rated(4, &results).iter().zip([154.87, 33.00, -43.47, -144.40]) {
            assert!((rating.elo - expected).abs() < 0.3, "{rating:?}");
        }
    }

    #[test]
    fn unbeaten_idle_and_separate_players_get_finite_ratings() {
        let ratings = rated(5, &[(0, 1, 10.0, 10.0), (2, 3, 4.0, 2.0)]);
        assert!(ratings.iter().all(|rating| rating.elo.is_finite() && rating.error.is_finite()));
        assert!(
            ratings[0].elo > 100.0 && ratings[1].elo < -100.0 && ratings[4].elo.abs() < 1.0,
            "{ratings:?}"
        );
    }
}
