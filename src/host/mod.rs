//! The platform: its events as our own input, its window, its sound and its files.
//!
//! `desktop` and `browser` offer the same functions, and one of them is `platform`. In the same way each
//! `browser_*` file stands in for its namesake. `windows`, `macos` and the `x11*` files make up for what
//! miniquad lacks on those systems, and each says what that is.

#[cfg(feature = "app")]
#[cfg_attr(target_arch = "wasm32", path = "browser_background.rs")]
mod background;
#[cfg(feature = "app")]
mod drops;
mod gamepad;
#[cfg_attr(target_arch = "wasm32", path = "browser_gamepads.rs")]
#[cfg_attr(target_os = "linux", path = "linux_gamepads.rs")]
mod gamepads;
mod input;
mod keyboard;
#[cfg_attr(target_arch = "wasm32", path = "browser_limiter.rs")]
mod limiter;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(feature = "app")]
#[cfg_attr(target_arch = "wasm32", path = "browser_picker.rs")]
mod picker;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
pub(crate) mod platform;
mod queue;
#[cfg(not(target_arch = "wasm32"))]
#[cfg_attr(target_os = "linux", path = "linux_sound_device.rs")]
mod sound_device;
#[cfg_attr(target_arch = "wasm32", path = "browser_speaker.rs")]
mod speaker;
#[cfg(test)]
mod tests;
mod wheel;
pub(crate) mod window;
#[cfg(windows)]
mod windows;
#[cfg(feature = "app")]
mod work;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(all(feature = "app", target_os = "linux"))]
mod x11_drop;
#[cfg(target_os = "linux")]
mod x11_events;

#[cfg(feature = "app")]
pub(crate) use background::BackgroundJob;
#[cfg(feature = "app")]
pub(crate) use drops::{Dropped, Drops};
pub(crate) use input::{Button, Code, HeldKeys, Input, Key, Modifiers, PadButton, Phase, Stroke};
#[cfg(feature = "app")]
pub(crate) use input::{Picked, Wanted};
pub(crate) use limiter::FrameLimiter;
#[cfg(feature = "app")]
pub(crate) use picker::Picker;
pub(crate) use queue::InputQueue;
pub(crate) use speaker::Speaker;
#[cfg(feature = "app")]
pub(crate) use work::WorkStep;
