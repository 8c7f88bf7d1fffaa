//! What is drawn on the map in each mode, from the bottom up.

mod answers;
mod edit;
mod play;

use super::play::Play;
use super::session::Session;
use crate::view::{self, INK, Map, MapStyle, Painter, overlays};
pub(super) use answers::heat;

pub(super) fn draw(session: &Session, painter: &mut Painter, map: &mut Map, seconds: f64) {
    let (mut camera, preferences) = (session.camera, &session.preferences);
    if let Some(play) = session.play.as_ref().filter(|it| preferences.shake && !it.is_paused) {
        let now = f64::from(play.sim().ticks()) - 1.0 + play.between_ticks();
        camera.center += play.effects.shake(now) / camera.zoom();
    }
    macroquad::prelude::clear_background(macroquad::color::Color::from_hex(INK >> 8));
    if session.play.is_none() {
        view::clip_to(session.map_area);
    }
    painter.begin_frame(camera, seconds);
    let player = session.play.as_ref().map_or(camera.center, Play::hero_position);
    map.draw(
        painter,
        session.level(),
        player,
        MapStyle { blend: preferences.blend, grid: preferences.grid },
    );
    match &session.play {
        Some(play) => play::draw(session, play, painter, seconds),
        None => edit::draw(session, painter, seconds),
    }
    if session.shown.coordinates {
        overlays::coordinates(painter);
    }
    if session.shown.ocean_tiles {
        map.outline_ocean_tiles(painter);
    }
    painter.end_frame();
}
