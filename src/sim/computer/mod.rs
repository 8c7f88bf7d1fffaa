//! How the computer plays, whatever the rules are.
//!
//! It lists some things that a unit could do (`options`), plays each on a copy of the game
//! (`deliberation`), and judges how the copy then stands (`appraisal`, `bearings`). No game's rule is
//! known here. Its work is counted, and never timed, so it decides the same on every machine.

mod appraisal;
mod bearings;
mod deliberation;
mod goals;
mod hazards;
mod options;
mod planner;
mod replies;
mod senses;
mod shopping;
mod style;

pub(super) use appraisal::standing_of;
pub(super) use hazards::keep_out_of_hazards;
pub(super) use planner::{Planner, best_action, best_choice};
pub(super) use shopping::best_purchase;
