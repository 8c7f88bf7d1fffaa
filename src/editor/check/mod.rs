//! Faults of design that would spoil a game, and hints about traps that designers fall into.

mod checker;
mod hints;
mod links;
mod names;
mod obstacles;
mod outcome;
mod pieces;
mod possibilities;
mod problem;
mod values;

pub(crate) use checker::Checker;
pub use checker::check;
pub(crate) use links::{arrivals, check_doors, check_game, links_of, unknown_costs};
pub(crate) use names::unknown_kinds;
pub use problem::Problem;
pub(crate) use problem::{Severity, Subject};
