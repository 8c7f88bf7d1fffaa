//! Triggers and actions at work.
//!
//! At the end of each tick, `gather` finds the triggers that have been set off, `run` tests their
//! conditions, and `actions` carries out each sentence of those that pass.

mod actions;
mod binding;
mod choices;
mod gather;
mod run;
mod timers;

pub(super) use choices::{attempt_of_option, choose};
pub(super) use run::{before_hit, run};
pub(super) use timers::start_rule;
