use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    Note,
    /// The file was read or written, but something was lost or guessed.
    Warning,
    /// The file could not be read or written.
    Error,
}

/// What a message is about, where other code has to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    #[default]
    Other,
    /// It asks for files, and goes out of date when they are opened.
    MissingFiles,
    /// It is about the grid that was guessed for a picture, and goes out of date when another is set.
    GuessedGrid,
    /// It names something that the user has to do, and so is never summed up with others.
    ToDo,
}

/// A message for the user. It prints as `cave.tst: the header says 140 tiles, but … Opened the 1 whole tile.`
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The file, map or tileset that the message is about. Empty for a general message.
    pub file: String,
    /// The cause with its offset or line, then what was done or what to do. Starts in lower case.
    pub message: String,
    #[serde(default)]
    pub subject: Subject,
}

impl Diagnostic {
    pub fn note(file: &str, message: impl ToString) -> Self {
        Self {
            severity: Severity::Note,
            file: file.to_owned(),
            message: message.to_string(),
            subject: Subject::Other,
        }
    }

    pub fn warning(file: &str, message: impl ToString) -> Self {
        Self { severity: Severity::Warning, ..Self::note(file, message) }
    }

    pub fn error(file: &str, message: impl ToString) -> Self {
        Self { severity: Severity::Error, ..Self::note(file, message) }
    }

    /// Whether the user has something to do about it, rather than only to know it.
    pub fn needs_action(&self) -> bool {
        self.severity == Severity::Error
            || (self.severity == Severity::Warning && self.subject != Subject::Other)
    }

    #[must_use]
    pub fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file.as_str() {
            "" => f.write_str(&self.message),
            file => write!(f, "{file}: {}", self.message),
        }
    }
}

impl std::error::Error for Diagnostic {}

/// `1 tile`, `2 tiles`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and c`, or `a, b, c and 7 more`, so that one line sums up any number of names.
pub(crate) fn name_list<Name: AsRef<str>>(names: impl IntoIterator<Item = Name>) -> String {
    name_list_up_to(8, names)
}

pub(crate) fn name_list_up_to<Name: AsRef<str>>(
    most: usize,
    names: impl IntoIterator<Item = Name>,
) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names.by_ref().take(most).map(|name| excerpt(name.as_ref(), 300)).collect();
    shown.extend(Some(names.count()).filter(|more| *more > 0).map(|more| format!("{more} more")));
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// Text from a file, short enough to quote.
pub(crate) fn excerpt(text: &str, characters: usize) -> String {
    text.char_indices()
        .nth(characters)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
