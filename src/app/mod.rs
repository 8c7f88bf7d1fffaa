//! The window: one loop that feeds input to a `Session`, draws it, and shows its panels.
//!
//! `Session` and all that it holds run with no window. What differs between a desktop and a browser
//! is in `host`.

mod actions;
mod answers;
#[cfg(feature = "frame-bench")]
pub(crate) mod bench;
mod controls;
mod document;
mod files;
mod gui;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
mod host;
mod input;
mod live_edits;
mod notices;
mod panels;
mod play;
mod rules_file;
mod scene;
mod session;
mod snapshot;
#[cfg(test)]
mod tests;
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use host::launch;
#[cfg(target_arch = "wasm32")]
pub use host::run;

/// Seconds on the wall clock, which unlike `Instant` works in a browser.
fn now() -> f64 {
    macroquad::miniquad::date::now()
}
