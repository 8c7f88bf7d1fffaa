//! Hexagons, shapes, sprites and labels, placed in the world.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec4};

use super::atlas::Atlas;
use super::camera::Camera;
use super::font;
use super::gpu::{Brush, Gpu, vertex};
use super::label::{Label, Lettering, SIDE_PADDING};
use super::pages::Pages;
use super::palette::{Color, INK, WHITE, fade, with_opacity_of};
use super::rect::Rect;
use super::text::Typesetter;
use crate::art::Sprite;
use crate::geom::{Pose, Shape, angle_of, heading};
use crate::media::{Bitmap, Library};
use crate::rules::OwnSprite;

pub(super) const SQUARE: [DVec2; 4] =
    [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)];

/// One of a designer's pictures, placed in the window.
pub(super) struct Print {
    pub bitmap: Arc<Bitmap>,
    pub corners: [Vec2; 4],
    pub tint: Color,
}

pub(crate) struct Painter {
    pub camera: Camera,
    pub(super) library: Arc<Library>,
    pub(super) is_pixel_art: bool,
    /// This frame's tall pictures, each with how far down the window it meets the ground.
    pub(super) standing: Vec<(f32, Print)>,
    pages: Pages,
    pub(super) gpu: Gpu,
    atlas: Atlas,
    labels: Vec<Label>,
    typesetter: Typesetter,
}

impl Painter {
    pub fn new(camera: Camera) -> Result<Self, macroquad::Error> {
        Ok(Self {
            camera,
            library: Arc::default(),
            is_pixel_art: false,
            standing: Vec::new(),
            pages: Pages::default(),
            gpu: Gpu::new()?,
            atlas: Atlas::bake(),
            labels: Vec::new(),
            typesetter: Typesetter::new(),
        })
    }

    /// Has it draw with a game's own pictures and font.
    pub fn use_library(&mut self, library: &Arc<Library>) {
        if !Arc::ptr_eq(&self.library, library) {
            self.library = library.clone();
            self.pages.sweep();
        }
        if font::use_own(library.font.as_ref()) {
            self.typesetter = Typesetter::new();
        }
    }

    pub fn begin_frame(&mut self, camera: Camera, seconds: f64) {
        self.camera = camera;
        self.labels.clear();
        self.standing.clear();
        self.gpu.begin_frame(&camera, seconds);
    }

    pub fn end_frame(&mut self) {
        self.gpu.flush();
    }

    /// A length in the world that looks this many points long.
    pub fn points(&self, points: f64) -> f64 {
        points / self.camera.zoom()
    }

    /// A vector in the world that looks straight down.
    pub fn down(&self, length: f64) -> DVec2 {
        self.camera.unturned(DVec2::Y) * length
    }

    /// An outline `edge` wide or, with 0, a solid mask.
    pub fn hexagon(&mut self, center: DVec2, radius: f64, edge: f64, color: Color) {
        let pixel = self.camera.pixel() / radius;
        let extra = Vec4::new((edge / radius) as f32, pixel as f32, 0.0, 0.0);
        let corners = SQUARE.map(|corner| {
            let local = corner * (DVec2::new(1.0, 0.867) + pixel);
            let screen = self.camera.to_screen(center + local * radius);
            vertex(screen, local.as_vec2(), color.to_be_bytes(), extra)
        });
        self.gpu.quad(Brush::Hexagon, None, corners);
    }

    /// An outline `edge` wide or, with 0, a solid.
    pub fn shape(&mut self, shape: Shape, pose: Pose, edge: f64, color: Color) {
        let extra = shape.half.extend(shape.radius).extend(edge).as_vec4();
        let forward = heading(pose.angle);
        let corners = SQUARE.map(|corner| {
            let local = corner * (shape.half + shape.radius + self.camera.pixel());
            let screen =
                self.camera.to_screen(pose.position + forward.rotate(shape.center + local));
            vertex(screen, local.as_vec2(), color.to_be_bytes(), extra)
        });
        self.gpu.quad(Brush::Shape, None, corners);
    }

    pub fn disc(&mut self, center: DVec2, radius: f64, edge: f64, color: Color) {
        self.shape(Shape::circle(radius), Pose::new(center, 0.0), edge, color);
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, width: f64, color: Color) {
        let pose = Pose::new((from + to) / 2.0, angle_of(to - from));
        self.shape(Shape::capsule(from.distance(to), width / 2.0), pose, 0.0, color);
    }

    /// Any four points, each with a colour of its own.
    pub fn patch(&mut self, corners: [(DVec2, Color); 4]) {
        let boundless = Vec4::new(0.0, 0.0, 1e3, 0.0);
        let corners = corners.map(|(point, color)| {
            vertex(self.camera.to_screen(point), Vec2::ZERO, color.to_be_bytes(), boundless)
        });
        self.gpu.quad(Brush::Shape, None, corners);
    }

    /// Upright.
    pub fn sprite(&mut self, sprite: Sprite, center: DVec2, scale: f64, tint: Color) {
        self.posed_sprite(
            sprite,
            Pose::new(center, self.camera.level_angle()),
            DVec2::splat(scale),
            tint,
            0.0,
        );
    }

    /// `flash` runs from 0 to 1, which is all white.
    pub fn posed_sprite(
        &mut self,
        sprite: Sprite,
        pose: Pose,
        scale: DVec2,
        tint: Color,
        flash: f64,
    ) {
        let cutout = self.atlas.cutout(sprite);
        let forward = heading(pose.angle);
        let corners = std::array::from_fn(|index| {
            let local = cutout.corners[index].as_dvec2() * scale;
            // What stands upright is not squashed with the ground.
            let is_upright = pose.angle == self.camera.level_angle();
            let point = pose.position
                + if is_upright { self.camera.unturned(local) } else { forward.rotate(local) };
            let extra = Vec4::X * flash as f32;
            vertex(self.camera.to_screen(point), cutout.uvs[index], tint.to_be_bytes(), extra)
        });
        self.gpu.quad(Brush::Sprite, Some(self.atlas.texture(self.camera.pixel())), corners);
    }

    pub(super) fn print(&mut self, Print { bitmap, corners, tint }: &Print, flash: f64) {
        let scale = f64::from(corners[0].distance(corners[1])) * self.camera.pixels_per_point
            / f64::from(bitmap.width);
        let (texture, uvs) = self.pages.get(bitmap, scale, self.is_pixel_art);
        let corners = std::array::from_fn(|it| {
            vertex(corners[it], uvs[it], tint.to_be_bytes(), Vec4::X * flash as f32)
        });
        self.gpu.quad(Brush::Sprite, Some(texture), corners);
    }

    /// A designer's sprite in a box of the window. Returns whether it could be read.
    pub fn own_icon(&mut self, sprite: &OwnSprite, rect: Rect) -> bool {
        let bitmap = self.library.reel(sprite).and_then(|reel| reel.portrait().cloned());
        let Some(bitmap) = bitmap else { return false };
        self.bitmap(bitmap, Rect::around(rect.center(), rect.size * 0.7));
        true
    }

    /// A picture that a counter, an action or the title screen names, as large as fits in a box.
    pub fn named_picture(&mut self, name: &str, rect: Rect) {
        if let Some(bitmap) = self.library.icons.get(name).cloned() {
            self.bitmap(bitmap, rect);
        }
    }

    fn bitmap(&mut self, bitmap: Arc<Bitmap>, rect: Rect) {
        let size = bitmap.size().as_vec2();
        let half = size * (rect.size / size).min_element() / 2.0;
        let corners = SQUARE.map(|corner| rect.center() + corner.as_vec2() * half);
        self.print(&Print { bitmap, corners, tint: WHITE }, 0.0);
    }

    /// Tints the edges of a box of the window, fading out toward its middle.
    pub fn vignette(&mut self, rect: Rect, depth: f32, color: Color) {
        let camera = self.camera;
        let corners_of = |rect: Rect| {
            SQUARE.map(|corner| camera.to_world(rect.center() + corner.as_vec2() * rect.size / 2.0))
        };
        let outer = corners_of(rect);
        let inner = corners_of(rect.shrunk(depth));
        let clear = fade(color, 0.0);
        for side in 0..4 {
            let next = (side + 1) % 4;
            self.patch([
                (outer[side], color),
                (outer[next], color),
                (inner[next], clear),
                (inner[side], clear),
            ]);
        }
    }

    /// A line between two points of the window, as wide as so many points.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let width = self.points(width.into());
        self.line(self.camera.to_world(from), self.camera.to_world(to), width, color);
    }

    pub fn label(
        &mut self,
        center: DVec2,
        text: impl ToString,
        lettering: Lettering,
        color: Color,
    ) {
        if self.camera.sees(center, self.points(80.0)) {
            let at = self.camera.to_screen(center);
            let text = text.to_string();
            self.labels.push(Label { at, text, lettering, color });
        }
    }

    /// Draws the labels so far, on top of the world. `free` is the part of the window that nothing covers.
    pub fn show_labels(&mut self, free: Rect) {
        let window = Rect::new(Vec2::ZERO, self.camera.size.as_vec2());
        for label in std::mem::take(&mut self.labels) {
            let size = label.lettering.points();
            let shadow = with_opacity_of(INK, label.color);
            let rect = label.place(window, free);
            if label.lettering.has_plate() {
                self.plate(rect, 5.0, 0.0, fade(shadow, 0.82));
            }
            let start = Vec2::new(rect.left() + SIDE_PADDING, rect.center().y);
            for &offset in label.lettering.shadow_offsets() {
                self.text(&label.text, start + Vec2::from(offset), size, shadow);
            }
            self.text(&label.text, start, size, label.color);
        }
    }

    /// A box of the window with round corners: an outline `edge` wide or, with 0, a solid.
    pub fn plate(&mut self, rect: Rect, radius: f32, edge: f32, color: Color) {
        // The shader measures in the world's units, since it shares the size of a pixel with the map.
        let unit = 1.0 / self.camera.zoom() as f32;
        let radius = radius.min(rect.size.min_element() / 2.0);
        let extra = (rect.size / 2.0 - radius).extend(radius).extend(edge) * unit;
        let corners = SQUARE.map(|corner| {
            let local = corner.as_vec2() * (rect.size / 2.0 + 1.0);
            vertex(rect.center() + local, local * unit, color.to_be_bytes(), extra)
        });
        self.gpu.quad(Brush::Shape, None, corners);
    }

    /// A sprite that fills a box of the window.
    pub fn icon(&mut self, sprite: Sprite, rect: Rect, tint: Color) {
        let cutout = self.atlas.cutout(sprite);
        let scale = rect.size.x / 2.4;
        let corners = std::array::from_fn(|index| {
            let point = rect.center() + (cutout.corners[index] + Vec2::Y * 0.15) * scale;
            vertex(point, cutout.uvs[index], tint.to_be_bytes(), Vec4::ZERO)
        });
        let pixel = 1.0 / (f64::from(scale) * self.camera.pixels_per_point);
        self.gpu.quad(Brush::Sprite, Some(self.atlas.texture(pixel)), corners);
    }

    pub fn picture(&mut self, texture: &macroquad::texture::Texture2D, rect: Rect) {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let corners =
            corners.map(|uv| vertex(rect.corner + uv * rect.size, uv, [255; 4], Vec4::ZERO));
        self.gpu.quad(Brush::Sprite, Some(texture), corners);
    }

    /// One line, from the middle of its left end.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, color: Color) {
        let scale = self.camera.pixels_per_point as f32;
        self.typesetter.draw(&mut self.gpu, text, at, size, scale, color.to_be_bytes());
    }
}
