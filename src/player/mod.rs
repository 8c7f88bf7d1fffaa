//! All that a player sees and does: the game on screen, its HUD, and input turned into commands.
//!
//! It knows nothing of the editor, and everything but its drawing runs with no window.

// From the bottom up:
// - `play` runs the game by the clock, and `selection` is what the player has in hand.
// - `options`, `aim` and `plan` work out what could be done, and what a click would do.
// - `director` decides where the camera looks, and `hud` lays out the cards and buttons.
// - `state` puts those together as `Player`. `controls`, `frame` and `scene` are its input, update and draw.
// - `standalone` is a game by itself, with its `saved_game`.
mod aim;
mod chapter;
mod continuing;
mod controls;
mod dark;
mod device;
mod dialogue;
mod director;
mod explain;
mod foresight;
mod frame;
mod gestures;
mod hud;
mod inspection;
mod jukebox;
mod levels;
mod marks;
mod options;
mod plan;
mod play;
mod pointer;
mod progress;
mod saved_game;
mod scene;
mod screen;
mod selection;
mod slips;
mod sounds;
mod standalone;
mod state;
#[cfg(test)]
pub(crate) mod tests;
mod volume;

pub(crate) use jukebox::Jukebox;
pub(crate) use play::{Speed, TriedRule};
pub(crate) use scene::Scenery;
pub(crate) use screen::Screen;
pub(crate) use standalone::Standalone;
pub(crate) use state::{Framing, Player, Request};
