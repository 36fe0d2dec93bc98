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

/// Reads an amount of memory in megabytes, or with the unit `MB` or `GB`. Returns bytes.
pub fn megabytes(text: &str) -> Result<u64> {
    let text = tidy(text).to_lowercase();
    let (number, unit) = text.split_at(text.find(['m', 'g']).unwrap_or(text.len()));
    let (number, scale) = match unit {
        "" | "m" | "mb" | "mib" => (number, 1),
        "g" | "gb" | "gib" => (number, 1024),
        _ => (text.as_str(), 1),
    };
    Ok((whole("the memory", number, 1..=(1 << 22) / scale, "512 (megabytes) or 2GB")? * scale) << 20)
}

/// Reads a switch.
pub fn yes_or_no(text: &str) -> Result<bool> {
    match tidy(text).to_lowercase().as_str() {
        "yes" | "on" | "true" | "1" => Ok(true),
        "no" | "off" | "false" | "0" => Ok(false),
        other => Err(BadInput::new(format!("{} is neither yes nor no", quoted(other)), "write yes or no")),
    }
}
