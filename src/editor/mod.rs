//! Making levels: an island generator and design checks. The window's tools and undo live here too.

mod check;
mod clip;
mod complete;
mod draft;
mod edit;
mod fill;
mod generate;
mod history;
mod kinds;
mod layers;
mod recipes;
mod refusal;
mod rename;
mod selection;
mod shapes;
mod stamp;
#[cfg(test)]
mod tests;
mod tool;
mod toolbox;

pub(crate) use check::{
    Checker, Severity, Subject, arrivals, check_doors, check_game, links_of, unknown_costs,
    unknown_kinds,
};
pub use check::{Problem, check};
pub(crate) use clip::place_unit;
pub(crate) use complete::Choices;
pub(crate) use draft::{GameDraft, LevelId};
pub(crate) use edit::differ;
pub use generate::{Island, Shape};
pub(crate) use history::{Editor, Way};
pub(crate) use kinds::{add_kind, add_touch_trigger, remove_kind, uses_of};
pub(crate) use layers::remove_tiles;
pub(crate) use recipes::{Ingredient, Recipe};
pub(crate) use refusal::Refusal;
pub(crate) use rename::{Named, OtherLevels, rename_in_game};
pub(crate) use shapes::{Symmetry, rectangle_size, thick_line};
pub(crate) use tool::{Button, Stamp, Tool};
pub(crate) use toolbox::Toolbox;
