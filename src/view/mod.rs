//! Draws levels and games. It reads their state and changes none of it.
//!
//! `camera`, `cells`, `colors`, `ocean`, `effects`, `label`, `sight` and `minimap` are logic that runs
//! with no window. The rest draws.

mod atlas;
mod camera;
mod cells;
mod colors;
mod costume;
mod effects;
mod figure;
mod fog;
#[cfg_attr(target_arch = "wasm32", path = "browser_font.rs")]
pub(crate) mod font;
mod game;
mod gpu;
mod label;
mod map;
mod minimap;
mod ocean;
pub(crate) mod overlays;
mod pages;
mod painter;
mod palette;
mod patches;
mod pieces;
mod rect;
mod relief;
mod screen;
mod sheets;
mod sight;
mod strikes;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tiles;

pub(crate) use camera::Camera;
pub(crate) use effects::Effects;
pub(crate) use figure::Figure;
pub(crate) use fog::Light;
pub(crate) use game::{Instant, draw_game, draw_health, draw_signs, health_color, overhead};
pub(crate) use gpu::{clip_to, with_backend};
pub(crate) use label::Lettering;
pub(crate) use map::{Map, MapStyle};
pub(crate) use minimap::Minimap;
pub(crate) use painter::Painter;
pub(crate) use palette::{BLUE, Color, GOLD, GREEN, INK, PALE_RED, RED, WHITE, fade, mix, opaque};
pub(crate) use pieces::{Prop, draw_goal, draw_pieces, draw_thing};
pub(crate) use rect::Rect;
pub(crate) use screen::{clear, fill_window};
pub(crate) use sight::Sight;
