use std::{fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

use crate::{BadInput, Result, quoted, tidy};

const SECONDS: RangeInclusive<f64> = 0.001..=1_000_000.0;

/// Reads a time in seconds. A decimal comma and a final `s` are accepted.
pub fn seconds(text: &str) -> Result<Duration> {
    let text = tidy(text);
    let refuse = |cause: &str| {
        let mend = format!("give seconds from {} to {}, as in 5 or 0.5", SECONDS.start(), SECONDS.end());
        Err(BadInput::new(format!("the time {} {cause}", quoted(text)), mend))
    };
    let number = text.strip_suffix(['s', 'S']).unwrap_or(text).trim_end();
    if number.split_once(',').is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3) {
        return refuse("could hold a decimal comma or a thousands separator");
    }
    match number.replace(',', ".").parse::<f64>() {
        Ok(seconds) if SECONDS.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        Ok(seconds) if !seconds.is_nan() => refuse("is out of range"),
        _ => refuse("is not a number"),
    }
}

/// Reads the whole number called `name`. An error shows the range and `example`.
pub fn whole<T>(name: &str, text: &str, range: RangeInclusive<T>, example: &str) -> Result<T>
where
    T: FromStr + PartialOrd + Display,
{
    let text = tidy(text);
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        let is_number = !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
        let fault = if is_number { "is out of range" } else { "is not a whole number" };
        BadInput::new(
            format!("{name} {} {fault}", quoted(text)),
            format!("give {} to {}, as in {example}", range.start(), range.end()),
        )
    })
}
