use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written. It prints as one line: the file, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string().trim().replace('\n', "; ");
        Self { file: None, line: None, cause }
    }

    /// The innermost file is the one to blame, so a name that is already there stays.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { file: self.file.or_else(|| Some(path.to_owned())), ..self }
    }

    /// For text that no user has seen.
    pub(crate) fn nowhere(self) -> Self {
        Self::new(self.cause)
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn at_byte(self, text: &[u8], offset: usize) -> Self {
        let before = &text[..offset.min(text.len())];
        self.on_line(1 + before.iter().filter(|&&byte| byte == b'\n').count())
    }

    pub(crate) fn from_json(error: &serde_json::Error) -> Self {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = match error.to_string().trim_end_matches(&place) {
            "recursion limit exceeded" => TOO_DEEP.to_owned(),
            cause if error.is_eof() => format!("the file is cut off ({cause})"),
            cause if error.is_syntax() => {
                format!("not valid JSON: {cause} (column {})", error.column())
            }
            cause => format!("{cause} (column {})", error.column()),
        };
        Self::new(cause).on_line(error.line())
    }

    pub(super) fn blames_the_same(&self, other: &Self) -> bool {
        self.file == other.file && (self.file.is_some() || self.cause == other.cause)
    }

    /// The line of the file that is at fault, from 1, if it is one line.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

pub(super) const TOO_DEEP: &str = "past the limit of 64 levels of nesting";

/// Refuses a format version that this release cannot read.
pub(super) fn check_version(kind: &str, version: Option<i64>) -> Result<(), Error> {
    match version {
        Some(1..=3) => Ok(()),
        Some(newer @ 4..) => Err(Error::new(format!(
            "this {kind} is in format {newer}, from a newer hexisle; this one reads formats 1 to 3"
        ))),
        _ => Err(Error::new(format!(
            "not a hexisle {kind}: its format number is missing, or is not 1, 2 or 3"
        ))),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}, line {line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
