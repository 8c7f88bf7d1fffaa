//! A whole level in a small picture, at a cost that follows the picture and not the level.

use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use glam::{DVec2, Vec2};

use super::Camera;
use crate::art;
use crate::hex::Hex;
use crate::level::Level;
use crate::rules::Rules;

/// More dots than this would hide the land, so then only the hero and the goal are shown.
const MOST_UNITS: usize = 150;

pub(crate) struct Minimap {
    pub texture: TextureHandle,
    /// Takes the world to the picture's pixels.
    pub camera: Camera,
    pub level: Level,
}

impl Minimap {
    pub fn of(context: &egui::Context, level: &Level, rules: &Rules, size: Vec2) -> Self {
        let mut camera = Camera::new(DVec2::ZERO, 1.0);
        camera.size = size.as_dvec2();
        camera.fit(level.bounds(), (Vec2::ZERO, size));
        let (width, height) = (size.x as usize, size.y as usize);
        let color32 = |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue);
        let pixels =
            (0..height).flat_map(|y| (0..width).map(move |x| Vec2::new(x as f32, y as f32)));
        let terrains = pixels.map(|pixel| level.terrain_at(camera.cell_at(pixel + 0.5)));
        let pixels = terrains.map(|it| color32(it.map_or(art::SEA, |it| it.color))).collect();
        let mut image = ColorImage { size: [width, height], pixels };

        let mut dot = |cell: Hex, color: [u8; 3], radius: usize| {
            let at = camera.to_screen(cell.center());
            let span = |middle: f32, end: usize| {
                (middle as usize).saturating_sub(radius)..(middle as usize + radius + 1).min(end)
            };
            for y in span(at.y, height) {
                span(at.x, width).for_each(|x| image[(x, y)] = color32(color));
            }
        };
        if level.units.len() <= MOST_UNITS {
            for (cell, unit) in level.units() {
                let kind = rules.kind_named(&unit.kind);
                dot(cell, kind.map_or(art::UNKNOWN_KIND, |it| it.color.0), 1);
            }
        }
        for (cell, color) in [(level.hero(), rules.hero().color.0), (level.goal(), [255, 200, 60])]
        {
            if let Some(cell) = cell {
                dot(cell, [255; 3], 3);
                dot(cell, color, 2);
            }
        }
        let texture = context.load_texture("minimap", image, TextureOptions::LINEAR);
        Self { texture, camera, level: level.clone() }
    }
}
