//! Making levels: an island generator and design checks. The window's tools and undo live here too.

mod check;
mod clip;
mod edit;
mod fill;
mod generate;
mod history;
mod shapes;
#[cfg(test)]
mod tests;
mod toolbox;

pub(crate) use check::{Checker, unknown_kinds};
pub use check::{Problem, check};
pub(crate) use clip::place_unit;
pub use generate::Island;
pub(crate) use history::Editor;
pub(crate) use shapes::{Symmetry, thick_line};
pub(crate) use toolbox::{Button, Tool, Toolbox};

use crate::level::LevelError;

/// Why a tool did nothing.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The open sea has no edge to fill up to. Draw a shore around it first.")]
    OpenSea,
    #[error("That was not done: {0}.")]
    Level(#[from] LevelError),
}
