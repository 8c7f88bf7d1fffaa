//! The window: one loop, which runs either the studio in one of its modes or a game by itself.

#[cfg(feature = "frame-bench")]
pub(crate) mod bench;
mod game;
#[cfg(feature = "app")]
#[cfg_attr(target_arch = "wasm32", path = "site.rs")]
mod launch;
#[cfg(feature = "app")]
mod mode;
#[cfg(feature = "app")]
mod routing;
#[cfg(all(test, feature = "app"))]
mod tests;
mod window;
#[cfg(feature = "app")]
mod workshop;

#[cfg(not(feature = "app"))]
pub use game::run;
#[cfg(all(feature = "app", target_arch = "wasm32"))]
pub use launch::run;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
pub(crate) use launch::{edit, play};
