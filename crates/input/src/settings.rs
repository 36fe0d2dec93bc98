use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use toml::de::{DeTable, DeValue};

use crate::{BadInput, Lines, Result, quoted, suggestion};

const MOST_BYTES: u64 = 4 << 20;

#[derive(Debug)]
enum Value {
    /// A string, number or switch, as text, so that files and arguments share their parsers.
    Scalar(String),
    List(Vec<Value>),
    Table(Settings),
}

/// A table of a TOML file, whose errors name the line and the key.
///
/// Letter case in keys does not matter, and `-` stands for `_`.
#[derive(Debug)]
pub struct Settings {
    line: usize,
    /// Each key with its line.
    entries: Vec<(String, usize, Value)>,
}

impl Settings {
    /// Reads a file of at most 4 MB. Errors do not name the file.
    pub fn load(path: &Path) -> Result<Self> {
        let refuse = |cause: String| BadInput::new(cause, "give the path of a TOML file");
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| refuse(error.to_string()))? as u64 > MOST_BYTES {
            return Err(refuse(format!("the file is larger than {} MB", MOST_BYTES >> 20)));
        }
        Self::parse(BufReader::new(&bytes[..]))
    }

    /// Reads TOML text.
    pub fn parse(text: impl BufRead) -> Result<Self> {
        let lines = Lines::new(text).collect::<Result<Vec<String>>>()?;
        if let Some(index) =
            lines.iter().position(|line| line.contains('\u{fffd}') && !line.trim_start().starts_with('#'))
        {
            return Err(BadInput::new("the text is not UTF-8", "save the file as UTF-8")
                .at(format!("line {}", index + 1)));
        }
        let text = lines.join("\n");
        let breaks: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let line_at = |offset: usize| breaks.partition_point(|&end| end < offset) + 1;
        let table = DeTable::parse(&text).map_err(|error| {
            let number = line_at(error.span().map_or(0, |span| span.start));
            let line = lines.get(number - 1).map_or("", |line| line.trim());
            let mend = match () {
                () if line.contains(['“', '”', '‘', '’']) => {
                    "replace the curly quotes with straight ones"
                }
                () if line.contains('\u{a0}') => "replace the no-break space with a plain one",
                () if line.contains('\\') => "put text with backslashes in 'single quotes'",
                () => "write settings as in time = 0.5 or game = \"lgame\"",
            };
            BadInput::new(
                format!("line {number}, {}: {}", quoted(line), error.message().replace('\n', ", ")),
                mend,
            )
        })?;
        Ok(Self::from_table(table.get_ref(), 1, &line_at))
    }

    fn from_table(table: &DeTable, line: usize, line_at: &dyn Fn(usize) -> usize) -> Self {
        fn convert(value: &DeValue, line: usize, line_at: &dyn Fn(usize) -> usize) -> Value {
            match value {
                DeValue::String(text) => Value::Scalar(text.to_string()),
                DeValue::Integer(number) => Value::Scalar(number.to_string()),
                DeValue::Float(number) => Value::Scalar(number.to_string()),
                DeValue::Boolean(switch) => Value::Scalar(switch.to_string()),
                DeValue::Datetime(date) => Value::Scalar(date.to_string()),
                DeValue::Array(items) => Value::List(
                    items
                        .iter()
                        .map(|item| convert(item.get_ref(), line_at(item.span().start), line_at))
                        .collect(),
                ),
                DeValue::Table(table) => Value::Table(Settings::from_table(table, line, line_at)),
            }
        }
        let entries = table.iter().map(|(key, value)| {
            let line = line_at(key.span().start);
            (key.get_ref().to_lowercase().replace('-', "_"), line, convert(value.get_ref(), line, line_at))
        });
        Self { line, entries: entries.collect() }
    }

    /// Refuses any key outside `keys`, and any that is given twice.
    pub fn allow(&self, keys: &[&str]) -> Result<()> {
        for (index, (key, line, _)) in self.entries.iter().enumerate() {
            let error = match () {
                () if !keys.contains(&key.as_str()) => {
                    BadInput::new(format!("there is no key {} here", quoted(key)), suggestion(key, keys))
                }
                () if self.entries[..index].iter().any(|(earlier, ..)| earlier == key) => {
                    BadInput::new(format!("{} is given twice", quoted(key)), "remove one of them")
                }
                () => continue,
            };
            return Err(error.at(format!("line {line}")));
        }
        Ok(())
    }

    /// Places an error at a key, or at the start of this table if it lacks the key.
    pub fn blame(&self, key: &str, error: BadInput) -> BadInput {
        let line =
            self.entries.iter().find(|(known, ..)| known == key).map_or(self.line, |&(_, line, _)| line);
        error.at(format!("line {line}, `{key}`"))
    }

    fn items(&self, key: &str) -> &[Value] {
        match self.entries.iter().find(|(known, ..)| known == key) {
            None => &[],
            Some((.., Value::List(items))) => items,
            Some((.., value)) => std::slice::from_ref(value),
        }
    }

    /// The values of a key that may hold one value or a list, each read by `parse`.
    pub fn list<T>(&self, key: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let read = |item: &Value| match item {
            Value::Scalar(text) => parse(text),
            _ => {
                Err(BadInput::new("a table or a nested list cannot stand here", "give a number or a string"))
            }
        };
        self.items(key).iter().map(read).collect::<Result<_>>().map_err(|error| self.blame(key, error))
    }

    /// The value of a key that holds at most one, read by `parse`.
    pub fn get<T>(&self, key: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        let mut values = self.list(key, parse)?;
        if values.len() > 1 {
            return Err(self.blame(key, BadInput::new("a list cannot stand here", "give one value")));
        }
        Ok(values.pop())
    }

    /// The text of a key that holds at most one value.
    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.get(key, |text| Ok(text.to_owned()))
    }

    /// The tables under `[[key]]`.
    pub fn tables(&self, key: &str) -> Result<Vec<&Self>> {
        let refuse = || {
            self.blame(
                key,
                BadInput::new("this must be a table", format!("start each with a line [[{key}]]")),
            )
        };
        self.items(key)
            .iter()
            .map(|item| if let Value::Table(table) = item { Ok(table) } else { Err(refuse()) })
            .collect()
    }

    /// Refuses a file whose `version` is past `newest`. A file without one is version 1.
    pub fn require_version(&self, newest: u32) -> Result<()> {
        match self.get("version", |text| crate::whole("the version", text, 1..=u32::MAX, "version = 1"))? {
            Some(version) if version > newest => {
                let cause =
                    format!("the file has format version {version}, and this Plyhall reads up to {newest}");
                Err(self.blame("version", BadInput::new(cause, "open it with a newer Plyhall")))
            }
            _ => Ok(()),
        }
    }
}
