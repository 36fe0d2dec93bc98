use crate::{BadInput, Result, quoted, suggestion, words, yes_or_no};

/// A list of `key=value` settings, as in `n=5,k=4`. Letter case and spaces do not matter.
#[derive(Debug)]
pub struct Options(Vec<(String, String)>);

impl Options {
    /// Reads the list, refusing repeated keys and any outside `keys`. Errors show `example`.
    pub fn parse(text: &str, keys: &[&str], example: &str) -> Result<Self> {
        let joined = text.to_lowercase().split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let mut options = Self(Vec::new());
        for word in words(&joined) {
            let refuse = |cause: String| Err(BadInput::new(cause, format!("write it as in {example}")));
            let Some((key, value)) = word.split_once('=') else {
                return refuse(format!("{} is not of the form key=value", quoted(word)));
            };
            if !keys.contains(&key) {
                let cause = format!("there is no option {}", quoted(key));
                let hint = if keys.is_empty() { "it has none".to_owned() } else { suggestion(key, keys) };
                return Err(BadInput::new(cause, format!("{hint} (example: {example})")));
            }
            if options.get(key).is_some() {
                return refuse(format!("the option {} is given twice", quoted(key)));
            }
            options.0.push((key.to_owned(), value.to_owned()));
        }
        Ok(options)
    }

    /// The value of `key`, in lower case.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// The value of a yes-or-no option.
    pub fn switch(&self, key: &str, default: bool) -> Result<bool> {
        self.get(key).map_or(Ok(default), yes_or_no).map_err(|error| error.at(key))
    }
}
