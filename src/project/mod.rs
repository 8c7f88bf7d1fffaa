//! The open level and its rules, and the files that they belong to: what is unsaved, saving,
//! reloading and the autosave. It needs no window.

#[cfg_attr(target_arch = "wasm32", path = "stored.rs")]
mod autosave;
mod levels;
mod open;
mod reload;
mod save;
mod snapshot;
#[cfg(test)]
mod tests;
mod tracked;

pub(crate) use autosave::Autosave;
pub(crate) use open::Project;
pub(crate) use save::SaveError;
pub(crate) use tracked::OnDisk;
