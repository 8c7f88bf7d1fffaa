//! Draws levels and games. It reads their state and changes none of it.
//!
//! `camera`, `cells`, `colors`, `ocean` and `effects` are logic that runs with no window. The rest draws.

mod atlas;
mod camera;
mod cells;
mod colors;
mod effects;
mod figure;
mod game;
mod gpu;
mod icons;
mod map;
mod minimap;
mod ocean;
pub(crate) mod overlays;
mod painter;
mod screen;
mod sheets;
mod strikes;
#[cfg(test)]
mod tests;

pub(crate) use camera::Camera;
pub(crate) use effects::Effects;
pub(crate) use figure::{Figure, draw_goal, draw_pieces};
pub(crate) use game::draw_game;
pub(crate) use gpu::{clip_to, with_backend};
pub(crate) use icons::Icons;
pub(crate) use map::{Map, MapStyle};
pub(crate) use minimap::Minimap;
pub(crate) use painter::{Color, Lettering, Painter, fade, opaque};
pub(crate) use screen::{fill_window, pixels_per_point};

pub(crate) const WHITE: Color = 0xffffffff;
pub(crate) const INK: Color = 0x1a1d2eff;
pub(crate) const GOLD: Color = 0xffd166ff;
pub(crate) const RED: Color = 0xff4b3eff;
pub(crate) const GREEN: Color = 0x6fdc8cff;
