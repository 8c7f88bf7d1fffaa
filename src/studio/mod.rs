//! All that only a designer sees: the editor's tools and panels, and the extras of a play-test.
//!
//! The `Workspace` holds the project and the questions about it, and the `Board` the map as it is being
//! edited. Both run with no window. Panels show them, and ask for anything larger as an `Action`.

mod actions;
mod answers;
mod art_import;
mod board;
mod bot_games;
#[cfg(target_arch = "wasm32")]
mod browser_files;
mod dialog;
mod files;
mod gui;
mod lit_place;
mod notices;
mod owners;
mod panels;
mod play_test;
mod preferences;
pub(crate) mod scene;
mod solving;
mod timeline;
mod trigger_log;
mod workspace;

pub(crate) use actions::{Action, Scope};
#[cfg(test)]
pub(crate) use answers::Lens;
pub(crate) use board::Board;
pub(crate) use dialog::{ArtSlot, FileTask};
#[cfg(test)]
pub(crate) use dialog::{Dialog, Next};
pub(crate) use gui::{Backend, Gui, OnScreen};
pub(crate) use notices::Tone;
pub(crate) use panels::{Figures, OnShow, Panels, slot_at};
pub(crate) use play_test::PlayTest;
pub(crate) use workspace::{WindowRequest, Workspace};
