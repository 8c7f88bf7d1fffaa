use crate::level::LevelError;
use crate::rules::Fault;

/// Why an edit did nothing.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The open sea has no edge to fill up to. Draw a shore around it first.")]
    OpenSea,
    #[error("That was not done: {0}.")]
    Level(#[from] LevelError),
    #[error("That was not done: {0}.")]
    Other(String),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Other(fault.message)
    }
}
