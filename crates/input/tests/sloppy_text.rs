//! What people really type and save reads like clean input.

use std::time::Duration;

use input::{Lines, MAX_LINE_BYTES, Options};
use proptest::{prelude::*, test_runner::RngSeed};

fn lines(bytes: &[u8]) -> Vec<String> {
    Lines::new(bytes).map(Result::unwrap).collect()
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_lines() {
    let text = "\u{feff}4é\r\n\r\n53\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in
        [text.as_bytes(), "4é\n\n53".as_bytes(), "4é\r\r53\r".as_bytes(), &little, &big, &little[2..]]
    {
        assert_eq!(lines(bytes), ["4é", "", "53"]);
    }
}

#[test]
fn an_overlong_line_is_refused_and_the_next_is_read() {
    let text = "x".repeat(3 * MAX_LINE_BYTES) + "\n4\n";
    let read: Vec<_> = Lines::new(text.as_bytes()).collect();
    assert!(matches!(&read[..], [Err(_), Ok(next)] if next == "4"));
}

#[test]
fn times_are_read_or_refused() {
    for text in ["0.5", " 0,5 ", ".5s", "0,500", "5e-1\r\n"] {
        assert_eq!(input::seconds(text), Ok(Duration::from_millis(500)), "{text}");
    }
    for text in ["", "nan", "inf", "-1", "0", "1e30", "1,000", "five"] {
        assert!(input::seconds(text).is_err(), "{text}");
    }
}

#[test]
fn options_ignore_case_and_spaces_and_suggest_near_misses() {
    let options = Options::parse(" Rows = 7 , WRAP=no", &["rows", "wrap"], "x").unwrap();
    assert_eq!((options.get("rows"), options.switch("wrap", true)), (Some("7"), Ok(false)));
    let error = Options::parse("row=7", &["rows", "wrap"], "x").unwrap_err();
    assert!(error.to_string().contains("did you mean `rows`?"));
    assert!(Options::parse("rows=7,rows=8", &["rows"], "x").is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn lines_of_any_bytes_hold_no_line_break(bytes: Vec<u8>) {
        prop_assert!(lines(&bytes).iter().all(|line| !line.contains(['\n', '\r'])));
    }

    #[test]
    fn quoted_text_cannot_steer_a_terminal(text in "(?s).*") {
        prop_assert!(!input::quoted(&text).chars().any(char::is_control));
    }
}
