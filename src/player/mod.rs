//! All that a player sees and does: the game on screen, its HUD, and input turned into commands.
//!
//! It knows nothing of the editor, and everything but its drawing runs with no window.

mod controls;
mod cues;
mod hand;
mod hud;
mod intent;
mod jukebox;
mod marks;
mod play;
mod scene;
mod session;
mod standalone;
mod state;
#[cfg(test)]
pub(crate) mod tests;
mod touch;
mod volume;

pub(crate) use jukebox::Jukebox;
pub(crate) use play::Speed;
pub(crate) use scene::Scenery;
pub(crate) use standalone::Standalone;
pub(crate) use state::{Framing, Player, Request, Screen};
