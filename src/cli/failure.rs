//! How a command fails, and how it warns.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// Why a command ends with exit code 1.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    File(#[from] crate::formats::Error),
    #[error("could not write the result: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Other(String),
}

/// Unlike `eprintln!`, it does not panic if stderr is closed.
pub(super) fn report(label: &str, message: &dyn Display) {
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

pub(super) fn warn(path: &Path, warning: &str) {
    report("warning", &format!("{}: {warning}", path.display()));
}

/// Shown only on a terminal, each time in the same line. An empty text wipes it.
pub(super) fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{text:60}\r");
    }
}
