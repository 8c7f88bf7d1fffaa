use std::fmt;

use crate::hex::Hex;
use crate::rules::Owner;

/// One fault in a level. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    message: String,
    pub(crate) subject: Subject,
    /// Whether it is a name that stands for nothing, with which no game may be run.
    pub(crate) is_unknown_name: bool,
}

/// Where to go to mend a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Cell(Hex),
    /// By its place among the level's.
    Trigger(usize),
    Kind(Owner),
    Hero,
    Level,
}

impl Problem {
    pub(crate) fn new(subject: Subject, message: String) -> Self {
        Self { message, subject, is_unknown_name: false }
    }

    pub(super) fn unknown_name(subject: Subject, message: String) -> Self {
        Self { message, subject, is_unknown_name: true }
    }

    /// Where it is, if it is in one place.
    pub fn cell(&self) -> Option<Hex> {
        if let Subject::Cell(cell) = self.subject { Some(cell) } else { None }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
