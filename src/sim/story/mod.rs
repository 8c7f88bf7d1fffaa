//! Triggers at work. `script` turns their sentences into numbers once, and files each trigger under
//! what could set it off, so that one which does not fire costs a tick nothing.

mod actions;
mod cues;
mod progress;
mod run;
mod script;
mod values;

pub(super) use progress::{Happening, Progress};
pub(super) use run::run;
