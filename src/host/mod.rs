//! The platform: its events as our own input, its window, and its files.
//!
//! `desktop` and `browser` offer the same functions, and one of them is `platform`.

#[cfg(feature = "app")]
mod drops;
mod input;
mod keyboard;
#[cfg(feature = "app")]
#[cfg_attr(target_arch = "wasm32", path = "browser_picker.rs")]
mod picker;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
pub(crate) mod platform;
mod queue;
#[cfg_attr(target_arch = "wasm32", path = "browser_speaker.rs")]
mod speaker;
#[cfg(test)]
mod tests;
mod wheel;
pub(crate) mod window;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(all(feature = "app", target_os = "linux"))]
mod x11_drop;

#[cfg(feature = "app")]
pub(crate) use drops::Drops;
pub(crate) use input::{Button, Code, HeldKeys, Input, Key, Modifiers, Phase, Stroke, Wanted};
#[cfg(feature = "app")]
pub(crate) use picker::{Picked, Picker};
pub(crate) use queue::InputQueue;
pub(crate) use speaker::Speaker;
