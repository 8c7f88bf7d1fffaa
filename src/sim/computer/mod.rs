//! How the computer plays, whatever the rules are.
//!
//! It lists some things that a unit could do (`thought`, `options`), plays each on a copy of the game
//! (`deliberation`), and judges how the copy then stands (`appraisal`, `bearings`, `nerve`). On `hard` it
//! plays the best few on through the replies (`foresight`). No game's rule is known here. Its work is
//! counted, and never timed, so it decides the same on every machine (`planner`).

mod appraisal;
mod bearings;
mod choices;
mod deliberation;
mod foresight;
mod goals;
mod hazards;
mod nerve;
mod options;
mod orders;
mod planner;
mod senses;
mod shopping;
mod style;
mod thought;

pub(super) use appraisal::standing_of;
pub(super) use choices::{best_action, best_choice};
pub(super) use hazards::keep_out_of_hazards;
pub(super) use planner::Planner;
pub(super) use shopping::best_purchase;
