//! The platform: its events as our own input, its window, and its files.
//!
//! `desktop` and `browser` offer the same functions, and one of them is `platform`.

#[cfg(feature = "app")]
#[cfg_attr(target_arch = "wasm32", path = "browser_chore.rs")]
mod chore;
#[cfg(feature = "app")]
mod drops;
mod input;
mod keyboard;
#[cfg_attr(target_arch = "wasm32", path = "browser_pace.rs")]
mod pace;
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
#[cfg(target_os = "linux")]
mod x11_events;

#[cfg(feature = "app")]
pub(crate) use chore::Chore;
#[cfg(feature = "app")]
pub(crate) use drops::Drops;
pub(crate) use input::{Button, Code, HeldKeys, Input, Key, Modifiers, Phase, Stroke, Wanted};
pub(crate) use pace::Pace;
#[cfg(feature = "app")]
pub(crate) use picker::{Picked, Picker};
pub(crate) use queue::InputQueue;
pub(crate) use speaker::Speaker;
