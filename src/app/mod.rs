//! The window: one loop, which runs either the studio in one of its modes or a game by itself.

#[cfg(feature = "frame-bench")]
pub(crate) mod bench;
#[cfg(feature = "app")]
#[cfg_attr(target_arch = "wasm32", path = "site.rs")]
mod launch;
mod lone_game;
#[cfg(feature = "app")]
mod mode;
#[cfg(feature = "app")]
mod routing;
#[cfg(feature = "app")]
mod studio_window;
#[cfg(all(test, feature = "app"))]
mod tests;
mod window;

#[cfg(all(feature = "app", target_arch = "wasm32"))]
pub use launch::run;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
pub(crate) use launch::{edit, play};
#[cfg(not(feature = "app"))]
pub use lone_game::run;
