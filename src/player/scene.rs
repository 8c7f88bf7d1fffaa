//! Draws a game, from the ground up to its HUD.

use glam::Vec2;

use super::marks;
use super::state::{Player, Screen};
use crate::art;
use crate::view::{self, Map, MapStyle, Painter, overlays};

/// How the map is drawn, and what keeps its pictures.
pub(crate) struct Scenery<'a> {
    pub painter: &'a mut Painter,
    pub map: &'a mut Map,
    pub style: MapStyle,
    pub shakes: bool,
    pub seconds: f64,
}

impl Player {
    /// `extras` draws on top of the game, and under its HUD.
    pub fn draw(&self, scenery: Scenery<'_>, extras: impl FnOnce(&mut Painter, &Map)) {
        let Scenery { painter, map, style, shakes, seconds } = scenery;
        let sight = self.play.sight();
        let between = self.play.between_ticks();
        let now = self.play.effects_time();
        let mut camera = self.camera;
        if shakes && self.screen.is_none() && !self.is_frozen {
            camera.center += self.play.effects.shake(now) / camera.zoom();
        }
        view::clear(&camera, art::VOID);
        painter.begin_frame(camera, seconds);
        if !matches!(self.screen, Some(Screen::Curtain | Screen::Resuming)) {
            let level = if sight.fog.is_some() {
                sight.level().clone()
            } else {
                map.charted(sight.level(), sight.sim.rules(), &camera)
            };
            map.draw(painter, &level, camera.center, style);
            map.draw_art(painter, &level, seconds, &|cell| {
                sight.light(cell) != view::Light::Unseen
            });
            if let Some(goal) = sight.goal() {
                view::draw_goal(painter, goal, seconds);
            }
            marks::draw_under(self, painter);
            view::draw_game(painter, sight, &self.play.effects, between, now);
            if let Some(fog) = sight.fog {
                map.veil.draw(painter, fog.stamp(), |cell| sight.light(cell));
            }
            view::draw_signs(painter, sight, &self.play.effects, between, now);
            marks::draw_over(self, painter);
            if let Some(goal) =
                sight.goal().filter(|_| sight.sim.outcome().is_none() && self.screen.is_none())
            {
                let area = (
                    self.area.corner + Vec2::new(36.0, 90.0),
                    self.area.end() - Vec2::new(36.0, 100.0),
                );
                overlays::signpost(painter, goal.center(), area, "goal");
            }
            extras(painter, map);
            painter.show_labels();
        }
        let pointer = Some(self.pointer.last).filter(|_| !self.pointer.is_finger);
        self.hud.draw(painter, pointer, |painter, rect| {
            map.draw_minimap(painter, sight, rect, seconds)
        });
        painter.end_frame();
    }
}
