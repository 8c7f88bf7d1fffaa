//! Triggers at work. `script` turns their sentences into numbers once, and files each trigger under
//! what could set it off, so that one which does not fire costs a tick nothing.

mod actions;
mod cues;
mod lures;
mod progress;
mod run;
mod script;
mod values;

pub(crate) use lures::{Bait, Lure, Promise};
pub(super) use progress::{Happening, Progress};
pub(super) use run::run;
