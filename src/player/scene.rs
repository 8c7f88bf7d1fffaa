//! Draws a game, from the ground up to its HUD.

use super::device::Device;
use super::hud::{Highlights, LOW_HEALTH};
use super::marks;
use super::screen::Screen;
use super::selection::followed;
use super::state::Player;
use crate::art;
use crate::view::{self, Light, Map, MapStyle, Painter, RED, fade};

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
    pub fn draw(&self, mut scenery: Scenery<'_>, extras: impl FnOnce(&mut Painter, &Map)) {
        let mut camera = self.camera;
        if scenery.shakes && self.screen.is_none() && !self.is_frozen {
            let instant = self.play.instant();
            camera.center += instant.effects.shake(instant.now) / camera.zoom();
        }
        view::clear(&camera, art::VOID);
        scenery.painter.begin_frame(camera, scenery.seconds);
        if !matches!(self.screen, Some(Screen::Curtain | Screen::Resuming)) {
            self.draw_world(&mut scenery);
            extras(scenery.painter, scenery.map);
            scenery.painter.show_labels(self.hud.free);
            self.draw_low_health(scenery.painter, scenery.seconds);
        }
        let Scenery { painter, map, seconds, .. } = scenery;
        self.hud.draw(painter, self.highlights(), |painter, rect| {
            map.draw_minimap(painter, self.play.sight(), rect, self.hud.free, seconds);
        });
        painter.end_frame();
    }

    fn draw_world(&self, scenery: &mut Scenery<'_>) {
        let Scenery { painter, map, style, seconds, .. } = scenery;
        let instant = self.play.instant();
        let sight = instant.sight;
        let camera = painter.camera;
        let level = match sight.fog {
            Some(_) => sight.level().clone(),
            None => map.charted(sight.level(), sight.sim.rules(), &camera),
        };
        map.draw(painter, &level, camera.center, *style);
        map.draw_art(painter, &level, *seconds, &|cell| sight.light(cell) != Light::Unseen);
        if let Some(goal) = sight.goal() {
            view::draw_goal(painter, goal, *seconds);
        }
        marks::draw_under(self, painter, *seconds);
        view::draw_game(painter, instant);
        if let Some(fog) = sight.fog {
            map.veil.draw(painter, fog.stamp(), |cell| sight.light(cell));
        }
        view::draw_signs(painter, instant);
        marks::draw_over(self, painter);
    }

    /// The edges of the view throb red while the hero is near to falling.
    fn draw_low_health(&self, painter: &mut Painter, seconds: f64) {
        let sim = self.play.sim();
        let id = followed(sim, self.play.viewer).or(sim.leader().filter(|_| sim.has_hero()));
        let Some(hero) = id.and_then(|id| sim.unit(id)).filter(|it| it.team == self.play.viewer)
        else {
            return;
        };
        let is_low = hero.health() as f32 <= LOW_HEALTH * hero.max_health() as f32;
        let is_on_last_point = hero.health() == 1 && hero.max_health() > 1;
        if (is_low || is_on_last_point) && sim.outcome().is_none() {
            let throb = (4.5 * seconds).sin().abs();
            let depth = 0.16 * self.area.size.min_element();
            painter.vignette(self.area, depth, fade(RED, 0.3 + 0.25 * throb));
        }
    }

    fn highlights(&self) -> Highlights {
        let is_hovering = self.device == Device::Mouse && self.pointer.is_in_game;
        let hovered = self.hud.zone_at(self.pointer.mouse).filter(|_| is_hovering);
        Highlights {
            hovered: hovered.and_then(|zone| zone.live_press()),
            held: self.pointer.held.first().and_then(|held| held.press),
            focused: self.pointer.focus,
        }
    }
}
