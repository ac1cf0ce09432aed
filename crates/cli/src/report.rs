//! What goes to standard error, and the exit status.

use retile_editor::Refusal;
use retile_formats::export::{Misuse, TileListError};
use retile_formats::{Diagnostic, Severity, summed_up};
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

pub enum Failure {
    /// The command line asks for something that makes no sense.
    Usage(String),
    /// Nothing could be read or written.
    Files(Vec<Diagnostic>),
}

impl From<Diagnostic> for Failure {
    fn from(cause: Diagnostic) -> Self {
        Self::Files(vec![cause])
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Usage(refusal.0)
    }
}

impl From<Misuse> for Failure {
    fn from(misuse: Misuse) -> Self {
        Self::Usage(misuse.to_string())
    }
}

impl From<TileListError> for Failure {
    fn from(cause: TileListError) -> Self {
        Self::Usage(cause.to_string())
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match self {
            Self::Usage(message) => {
                say("error", &message);
                ExitCode::from(2)
            }
            Self::Files(causes) => {
                summed_up(&causes).iter().for_each(|cause| say(label(cause.severity), cause));
                ExitCode::FAILURE
            }
        }
    }
}

pub fn file_error(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::error(&path.display().to_string(), cause)
}

pub fn label(severity: Severity) -> &'static str {
    match severity {
        Severity::Note => "note",
        Severity::Warning => "warning",
        Severity::Error => "error",
    }
}

/// Prints what did not stop the command, so even a file that failed is only a warning.
pub fn warn(diagnostics: &[Diagnostic]) {
    summed_up(diagnostics).iter().for_each(|each| say(label(each.severity.min(Severity::Warning)), each));
}

/// Writes to standard output. A reader that has left early is no failure.
pub fn print(text: &str) -> Result<(), Failure> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::error("standard output", cause).into())
        }
        _ => Ok(()),
    }
}

/// Text from a file, made unable to steer the terminal or to pass for another line.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn say(label: &str, message: &dyn Display) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(std::io::stderr(), "{label}: {}", plain(&message.to_string()));
}
