//! The game's hexagons and sprites as textures for the panels.

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2};
use glam::{DVec2, Vec2};
use macroquad::prelude as mq;
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::{Camera, Painter, WHITE};
use crate::art::{self, Canvas, Sprite};
use crate::level::{Decoration, Terrain};
use crate::rules::Kind;

/// An icon is about this many points across, and baked at the display's scale.
const POINTS: f32 = 48.0;
/// Figures are also baked this many times as large, for the inspector.
const LARGE: u32 = 3;

pub(crate) struct Icons {
    /// White, from the hexagon shader.
    mask: TextureHandle,
    outline: TextureHandle,
    /// By whether they are the large ones.
    sprites: FxHashMap<(Sprite, bool), TextureHandle>,
}

impl Icons {
    pub fn bake(context: &egui::Context, painter: &mut Painter) -> Self {
        let side = (POINTS * mq::screen_dpi_scale()) as u32;
        let load = |side: u32, pixels: &[u8]| {
            let image = ColorImage::from_rgba_premultiplied([side as usize; 2], pixels);
            context.load_texture("icon", image, TextureOptions::LINEAR)
        };
        let figures = Sprite::all()
            .filter(|it| matches!(it, Sprite::Body(_) | Sprite::Eyes(_) | Sprite::Headgear(_)));
        let wanted = Sprite::all().map(|it| (it, false)).chain(figures.map(|it| (it, true)));
        let sprites = wanted.filter_map(|(sprite, is_large)| {
            let side = if is_large { side * LARGE } else { side };
            let (mut pixmap, half) = (Pixmap::new(side, side)?, side as f32 / 2.0);
            sprite.draw(&mut Canvas::new(&mut pixmap, Vec2::splat(half), half / art::EXTENT));
            Some(((sprite, is_large), load(side, pixmap.data())))
        });
        let sprites = sprites.collect();
        let [mask, outline] =
            [0.0, 0.13].map(|edge| load(side, &render_hexagon(painter, side, edge)));
        Self { mask, outline, sprites }
    }

    pub fn hexagon(&self, ui: &egui::Painter, rect: Rect, is_solid: bool, color: Color32) {
        stamp(ui, if is_solid { &self.mask } else { &self.outline }, rect, color);
    }

    pub fn swatch(&self, ui: &egui::Painter, rect: Rect, terrain: &Terrain) {
        let [red, green, blue] = terrain.color;
        self.hexagon(ui, rect, true, Color32::from_rgb(red, green, blue));
        if terrain.decoration != Decoration::None {
            self.sprite(ui, Sprite::Scenery(terrain.decoration, 0), rect, Color32::WHITE);
        }
    }

    pub fn portrait(&self, ui: &egui::Painter, rect: Rect, kind: &Kind) {
        let [red, green, blue] = kind.color.0;
        self.hexagon(
            ui,
            rect,
            true,
            Color32::from_rgb(red / 3 + 20, green / 3 + 24, blue / 3 + 36),
        );
        self.figure(ui, rect, kind);
    }

    pub fn figure(&self, ui: &egui::Painter, rect: Rect, kind: &Kind) {
        let [red, green, blue] = kind.color.0;
        let rect = rect.translate(egui::Vec2::DOWN * rect.height() * 0.06);
        self.sprite(ui, Sprite::Body(kind.look), rect, Color32::from_rgb(red, green, blue));
        let eyes = rect.translate(egui::Vec2::DOWN * rect.height() * 0.06);
        self.sprite(ui, Sprite::Eyes(kind.look), eyes, Color32::WHITE);
        self.sprite(ui, Sprite::Headgear(kind.look), rect, Color32::WHITE);
    }

    fn sprite(&self, ui: &egui::Painter, sprite: Sprite, rect: Rect, tint: Color32) {
        let large = self.sprites.get(&(sprite, rect.width() > 1.25 * POINTS));
        large
            .or(self.sprites.get(&(sprite, false)))
            .into_iter()
            .for_each(|texture| stamp(ui, texture, rect, tint));
    }
}

fn stamp(ui: &egui::Painter, texture: &TextureHandle, rect: Rect, tint: Color32) {
    ui.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
}

fn render_hexagon(painter: &mut Painter, side: u32, edge: f64) -> Vec<u8> {
    let target = mq::render_target(side, side);
    let lens = mq::Camera2D::from_display_rect(mq::Rect::new(0.0, 0.0, side as f32, side as f32));
    mq::set_camera(&mq::Camera2D { render_target: Some(target.clone()), ..lens });
    mq::clear_background(mq::BLANK);
    let mut camera = Camera::new(DVec2::ZERO, f64::from(side) / 2.0 - 1.0);
    // Softer than a pixel, since the icon is shown smaller than it is baked.
    (camera.size, camera.pixels_per_point) = (DVec2::splat(side.into()), 0.7);
    painter.begin_frame(camera, 0.0);
    painter.hexagon(DVec2::ZERO, 1.0, edge, WHITE);
    painter.end_frame();
    mq::set_default_camera();
    target.texture.get_texture_data().bytes
}
