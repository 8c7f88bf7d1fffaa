//! A whole level in a small picture, at a cost that follows the picture and not the level.

use glam::{DVec2, Vec2};

use super::camera::Camera;
use super::fog::Light;
use super::sight::Sight;
use crate::art;
use crate::hex::Hex;
use crate::level::Level;
use crate::rules::Rules;

/// More dots than this would hide the land, so then only the hero and the goal are shown.
const MOST_UNITS: usize = 150;
const GOAL: [u8; 3] = [255, 200, 60];

#[derive(PartialEq)]
pub(crate) struct Minimap {
    /// Row by row.
    pub pixels: Vec<[u8; 4]>,
    /// Takes the world to the picture's pixels, and has its size.
    pub camera: Camera,
}

impl Minimap {
    pub fn of_level(level: &Level, rules: &Rules, size: Vec2) -> Self {
        let mut map = Self::ground(level, size, |_| Light::Visible);
        for (cell, unit) in level.units().filter(|_| level.units.len() <= MOST_UNITS) {
            map.dot(
                cell,
                rules.kind_named(&unit.kind).map_or(art::UNKNOWN_KIND, |it| it.color.0),
                1,
            );
        }
        let hero = rules.hero().map_or(art::UNKNOWN_KIND, |hero| hero.color.0);
        for (cell, color) in [(level.hero(), hero), (level.goal(), GOAL)] {
            if let Some(cell) = cell {
                map.mark(cell, color);
            }
        }
        map
    }

    /// It is fitted to what the team has seen, so that its frame gives nothing away either.
    pub fn of_game(sight: Sight<'_>, size: Vec2) -> Self {
        let mut map = Self::ground(&Self::known_level(sight), size, |cell| sight.light(cell));
        if let Some(goal) = sight.goal() {
            map.mark(goal, GOAL);
        }
        for unit in sight.units().take(10 * MOST_UNITS) {
            map.dot(unit.cell(), sight.sim.team(unit.team).rgb(), (size.x / 80.0) as usize);
        }
        map
    }

    /// Takes the world to the pixels of a level's picture of some size.
    pub fn camera_for(level: &Level, size: Vec2) -> Camera {
        let mut camera = Camera::new(DVec2::ZERO, 1.0);
        camera.size = size.floor().as_dvec2();
        camera.fit_however_far(level, (Vec2::ZERO, size));
        camera
    }

    /// The level that a game's minimap is fitted to.
    pub fn known_level(sight: Sight<'_>) -> Level {
        let mut level = sight.level().clone();
        level.settings.goal = sight.goal();
        level
    }

    fn ground(level: &Level, size: Vec2, light: impl Fn(Hex) -> Light) -> Self {
        let camera = Self::camera_for(level, size);
        let pixels = (0..size.y as usize)
            .flat_map(|y| (0..size.x as usize).map(move |x| Vec2::new(x as f32, y as f32)));
        let color = |cell: Hex| {
            let ground =
                level.terrain_at(cell).map_or(art::outside_color(level), art::color_from_afar);
            let [red, green, blue] = match light(cell) {
                Light::Unseen => art::VOID,
                Light::Remembered => ground.map(|it| it / 2),
                Light::Visible => ground,
            };
            [red, green, blue, 255]
        };
        let mut map = Self {
            pixels: pixels.map(|pixel| color(camera.cell_at(pixel + 0.5))).collect(),
            camera,
        };
        // Where a whole chunk is about a pixel, a speck of land could fall between two.
        for key in level.cells.keys().into_iter().filter(|_| camera.zoom() < 0.1).take(30_000) {
            if let Some((cell, _)) = level.cells.painted_in(key).next() {
                let [red, green, blue, _] = color(cell);
                map.dot(cell, [red, green, blue], 0);
            }
        }
        map
    }

    pub fn size(&self) -> [usize; 2] {
        self.camera.size.to_array().map(|it| it as usize)
    }

    fn mark(&mut self, cell: Hex, color: [u8; 3]) {
        self.dot(cell, [255; 3], 3);
        self.dot(cell, color, 2);
    }

    fn dot(&mut self, cell: Hex, [red, green, blue]: [u8; 3], radius: usize) {
        let at = self.camera.to_screen(cell.center());
        let [width, height] = self.size();
        let span = |middle: f32, end: usize| {
            (middle as usize).saturating_sub(radius)
                ..(middle as usize).saturating_add(radius + 1).min(end)
        };
        for y in span(at.y, height) {
            for x in span(at.x, width) {
                self.pixels[y * width + x] = [red, green, blue, 255];
            }
        }
    }
}
