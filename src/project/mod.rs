//! The game that is being edited, as one document: its levels, its rules and the files that they
//! belong to. It needs no window.

mod art_files;
#[cfg_attr(target_arch = "wasm32", path = "browser_autosave.rs")]
mod autosave;
#[cfg(target_arch = "wasm32")]
mod browser_games;
mod document;
mod export;
mod files;
mod level_list;
mod links;
mod members;
mod old_snapshot;
mod open;
mod problems;
mod reload;
mod save;
mod snapshot;
#[cfg(test)]
mod tests;
mod version;

pub(crate) use autosave::Autosave;
#[cfg(target_arch = "wasm32")]
pub(crate) use browser_games::{delete_game, unzip};
pub(crate) use document::Project;
pub(crate) use files::OnDisk;
pub(crate) use level_list::{ListedLevel, NewLevel};
pub(crate) use problems::{GameCheck, GameProblem};
pub(crate) use save::SaveError;
pub(crate) use version::GameVersion;
