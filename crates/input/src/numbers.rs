//! Times, points, counts, amounts of memory and switches, as people write them.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

use crate::{
    error::{BadInput, Result},
    text::{quoted, tidy},
};

/// From what a clock can measure to what a deadline can safely hold.
const SECONDS: RangeInclusive<f64> = 0.001..=1_000_000.0;
const POINTS: RangeInclusive<f64> = 0.0..=1_000_000.0;
const BYTES_IN_MEGABYTE: u64 = 1 << 20;
const MEGABYTES_IN_GIGABYTE: u64 = 1 << 10;
/// Four terabytes. More is surely a number of bytes, given by mistake.
const MOST_MEGABYTES: u64 = 1 << 22;

/// Reads a time in seconds. A decimal comma and a final `s` are accepted.
pub fn seconds(text: &str) -> Result<Duration> {
    let text = tidy(text);
    let number = text.strip_suffix(['s', 'S']).unwrap_or(text).trim_end();
    decimal(number, SECONDS).map(Duration::from_secs_f64).map_err(|fault| {
        let mend = format!("give seconds from {} to {}, as in 5 or 0.5", SECONDS.start(), SECONDS.end());
        BadInput::new(format!("the time {} {fault}", quoted(text)), mend)
    })
}

/// Reads the points of a mark. A decimal comma is accepted.
pub fn points(text: &str) -> Result<f64> {
    let text = tidy(text);
    decimal(text, POINTS).map_err(|fault| {
        let mend = format!("give points from {} to {}, as in 5 or 2.5", POINTS.start(), POINTS.end());
        BadInput::new(format!("{} {fault}", quoted(text)), mend)
    })
}

/// The number, or what is wrong with it.
fn decimal(text: &str, range: RangeInclusive<f64>) -> std::result::Result<f64, &'static str> {
    if has_ambiguous_comma(text) {
        return Err("could hold a decimal comma or a thousands separator");
    }
    match text.replace(',', ".").parse::<f64>() {
        Ok(number) if range.contains(&number) => Ok(number),
        Ok(number) if !number.is_nan() => Err("is out of range"),
        _ => Err("is not a number"),
    }
}

/// `1,500` is one and a half in Paris and fifteen hundred in London; `0,500` is a half in both.
fn has_ambiguous_comma(number: &str) -> bool {
    match number.split_once(',') {
        Some((before, after)) => before != "0" && after.len() == 3,
        None => false,
    }
}

/// Reads the whole number called `name`. An error shows the range and `example`.
pub fn whole<T>(name: &str, text: &str, range: RangeInclusive<T>, example: &str) -> Result<T>
where
    T: FromStr + PartialOrd + Display,
{
    let text = tidy(text);
    if let Ok(number) = text.parse()
        && range.contains(&number)
    {
        return Ok(number);
    }
    let fault = if is_whole_number(text) { "is out of range" } else { "is not a whole number" };
    let mend = format!("give {} to {}, as in {example}", range.start(), range.end());
    Err(BadInput::new(format!("{name} {} {fault}", quoted(text)), mend))
}

/// Unlike parsing, this holds for a number of any size or sign.
fn is_whole_number(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads an amount of memory in megabytes, or with the unit `MB` or `GB`. Returns bytes.
pub fn megabytes(text: &str) -> Result<u64> {
    let text = tidy(text).to_lowercase();
    let unit_start = text.find(['m', 'g']).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_start);
    match unit {
        "m" | "mb" | "mib" => bytes_in(number, 1),
        "g" | "gb" | "gib" => bytes_in(number, MEGABYTES_IN_GIGABYTE),
        // An unknown unit stays in the text, so that the error shows it.
        _ => bytes_in(&text, 1),
    }
}

fn bytes_in(number: &str, megabytes_in_unit: u64) -> Result<u64> {
    let most_units = MOST_MEGABYTES / megabytes_in_unit;
    let units = whole("the memory", number, 1..=most_units, "512 (megabytes) or 2GB")?;
    Ok(units * megabytes_in_unit * BYTES_IN_MEGABYTE)
}

/// Reads a switch.
pub fn yes_or_no(text: &str) -> Result<bool> {
    match tidy(text).to_lowercase().as_str() {
        "yes" | "on" | "true" | "1" => Ok(true),
        "no" | "off" | "false" | "0" => Ok(false),
        other => Err(BadInput::new(format!("{} is neither yes nor no", quoted(other)), "write yes or no")),
    }
}

/// Points rounded as the learning platforms keep them.
pub fn to_hundredths(points: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (points * 100.0).round() / 100.0 + 0.0
}
