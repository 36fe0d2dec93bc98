/// Input that cannot be used. It prints as one line: the cause, then the mend.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}; {mend}")]
pub struct BadInput {
    cause: String,
    mend: String,
}

/// The result of reading users' input.
pub type Result<T> = std::result::Result<T, BadInput>;

impl BadInput {
    /// `cause` says what is wrong; `mend` says what to write instead, with an example.
    pub fn new(cause: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { cause: cause.into(), mend: mend.into() }
    }

    /// Names where the input stood, such as a file and a line.
    #[must_use]
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        Self { cause: format!("{place}: {}", self.cause), ..self }
    }

    /// What is wrong, without the mend.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}
