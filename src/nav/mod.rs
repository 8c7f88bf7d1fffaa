//! Cheapest paths, cost fields and lines of sight.
//!
//! A path costs the sum of the cells that it enters, so the start is free.

mod field;
mod grid;
mod landmarks;
mod local;
mod pathfinder;
mod regions;
mod runs;
mod search;
mod sight;
#[cfg(test)]
mod tests;

pub use field::CostField;
pub(crate) use local::Explored;
pub use local::find_path;
pub use pathfinder::{Path, PathError, Pathfinder};
pub(crate) use regions::Regions;
pub use sight::{can_see, field_of_view};
pub(crate) use sight::{first_wall_between, is_clear_between};
