//! All that only a designer sees: the editor's tools and panels, and the extras of a play-test.
//!
//! The `Desk` holds the files and the questions about them, and the `Board` the map as it is being
//! edited. Both run with no window. Panels show them, and ask for anything larger as an `Action`.

mod actions;
mod answers;
mod board;
mod desk;
mod dialog;
mod dressing;
mod files;
mod gui;
mod notices;
mod panels;
mod play_test;
mod preferences;
pub(crate) mod scene;
mod study;

pub(crate) use actions::{Action, Scope};
#[cfg(test)]
pub(crate) use answers::Lens;
pub(crate) use board::Board;
pub(crate) use desk::{Cue, Desk};
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use dialog::Next;
#[cfg(test)]
pub(crate) use dialog::{Dialog, FileTask};
pub(crate) use gui::{Backend, Gui, OnScreen};
pub(crate) use notices::Tone;
pub(crate) use panels::{Figures, Panels, Subject, wearer_at};
pub(crate) use play_test::PlayTest;
