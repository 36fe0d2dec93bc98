const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const LONGEST_QUOTATION: usize = 40;

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// The text without the blanks, byte-order mark and quotes around it.
pub fn tidy(text: &str) -> &str {
    text.trim_matches(|c| is_blank(c) || QUOTES.contains(&c))
}

/// The words of a move or a position. Commas, semicolons, brackets and quotes count as spaces.
pub fn words(text: &str) -> Vec<&str> {
    text.split(|c| is_blank(c) || QUOTES.contains(&c) || ",;()[]".contains(c))
        .filter(|word| !word.is_empty())
        .collect()
}

/// The text with everything that could steer a terminal spelled out.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders_text {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Users' text as an error message shows it: printable, short and in backticks.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTATION).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", printable(&shown))
}

/// The mend for an unknown word: the near miss if there is one, else all the choices.
pub fn suggestion(word: &str, choices: &[&str]) -> String {
    let word: String = word.chars().take(LONGEST_QUOTATION).flat_map(char::to_lowercase).collect();
    let distance = |choice: &str| strsim::damerau_levenshtein(&word, choice);
    match choices.iter().min_by_key(|choice| distance(choice)) {
        Some(near) if distance(near) <= (near.len() / 3).min(2) => format!("did you mean `{near}`?"),
        _ => format!("use one of {}", choices.join(", ")),
    }
}

/// Splits `name:rest`. The name comes in lower case, without the spaces and hyphens of `L-game`.
pub fn name_and_rest(text: &str) -> (String, &str) {
    let (name, rest) = text.split_once(':').unwrap_or((text, ""));
    (tidy(name).to_lowercase().replace([' ', '-', '_'], ""), rest.trim_matches(is_blank))
}
