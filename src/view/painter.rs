//! Hexagons, shapes, sprites and labels, placed in the world.

use glam::{DVec2, Vec2, Vec4};

use super::atlas::Atlas;
use super::gpu::{Brush, Gpu, vertex};
use super::{Camera, INK};
use crate::art::Sprite;
use crate::geom::{Pose, Shape, angle_of, heading};

/// `0xRRGGBBAA`, not premultiplied.
pub(crate) type Color = u32;

pub(super) const SQUARE: [DVec2; 4] =
    [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)];

pub(crate) fn opaque([red, green, blue]: [u8; 3]) -> Color {
    u32::from_be_bytes([red, green, blue, 255])
}

/// The same colour with a share of its alpha.
pub(crate) fn fade(color: Color, share: f64) -> Color {
    color & !255 | (f64::from(color & 255) * share.clamp(0.0, 1.0)) as u32
}

/// The size of a label, and what sets it off from the ground. There are few, and none follows the
/// zoom, since each size has to be rasterised.
#[derive(Clone, Copy)]
pub(crate) enum Lettering {
    /// With a shadow, and small enough to put on every cell.
    Small,
    /// On a dark plate.
    Caption,
    /// Outlined, as is `Huge`.
    Large,
    Huge,
}

impl Lettering {
    fn points(self) -> f32 {
        match self {
            Self::Small => 11.0,
            Self::Caption => 14.0,
            Self::Large => 20.0,
            Self::Huge => 26.0,
        }
    }
}

struct Label {
    at: Vec2,
    text: String,
    lettering: Lettering,
    color: Color,
}

pub(crate) struct Painter {
    pub camera: Camera,
    pub(super) gpu: Gpu,
    atlas: Atlas,
    labels: Vec<Label>,
}

impl Painter {
    pub fn new(camera: Camera) -> Result<Self, macroquad::Error> {
        Ok(Self { camera, gpu: Gpu::new()?, atlas: Atlas::bake(), labels: Vec::new() })
    }

    pub fn begin_frame(&mut self, camera: Camera, seconds: f64) {
        self.camera = camera;
        self.labels.clear();
        self.gpu.begin_frame(&camera, seconds);
    }

    pub fn end_frame(&mut self) {
        self.gpu.flush();
    }

    /// A length in the world that looks this many points long.
    pub fn points(&self, points: f64) -> f64 {
        points / self.camera.zoom()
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

    pub fn sprite(&mut self, sprite: Sprite, center: DVec2, scale: f64, tint: Color) {
        self.posed_sprite(sprite, Pose::new(center, 0.0), DVec2::splat(scale), tint, 0.0);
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
        let (cutout, forward) = (self.atlas.cutout(sprite), heading(pose.angle));
        let corners = std::array::from_fn(|index| {
            let point = pose.position + forward.rotate(cutout.corners[index].as_dvec2() * scale);
            let extra = Vec4::X * flash as f32;
            vertex(self.camera.to_screen(point), cutout.uvs[index], tint.to_be_bytes(), extra)
        });
        self.gpu.quad(Brush::Sprite, Some(self.atlas.texture(self.camera.pixel())), corners);
    }

    pub fn label(
        &mut self,
        center: DVec2,
        text: impl ToString,
        lettering: Lettering,
        color: Color,
    ) {
        if self.camera.sees(center, self.points(80.0)) {
            let (at, text) = (self.camera.to_screen(center), text.to_string());
            self.labels.push(Label { at, text, lettering, color });
        }
    }

    /// Labels go through egui, on top of the world and under the panels.
    pub fn show_labels(&self, painter: &egui::Painter) {
        let color32 = |color: Color| {
            let [red, green, blue, alpha] = color.to_be_bytes();
            egui::Color32::from_rgb(red, green, blue).gamma_multiply_u8(alpha)
        };
        for Label { at, text, lettering, color } in &self.labels {
            let font = egui::FontId::proportional(lettering.points());
            let galley = painter.layout_no_wrap(text.clone(), font, egui::Color32::PLACEHOLDER);
            let corner = egui::pos2(at.x, at.y) - galley.size() / 2.0;
            let shadow = color32(INK & !255 | color & 255);
            match lettering {
                Lettering::Small => {
                    painter.galley(corner + egui::vec2(1.0, 1.0), galley.clone(), shadow);
                }
                Lettering::Caption => {
                    let plate = egui::Rect::from_min_size(corner, galley.size())
                        .expand2(egui::vec2(5.0, 1.0));
                    painter.rect_filled(plate, 5, shadow.gamma_multiply(0.8));
                }
                Lettering::Large | Lettering::Huge => {
                    for offset in [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)] {
                        painter.galley(corner + egui::Vec2::from(offset), galley.clone(), shadow);
                    }
                }
            }
            // Twice, since the font is too thin to stand out from the ground otherwise.
            painter.galley(corner, galley.clone(), color32(*color));
            painter.galley(corner, galley, color32(*color));
        }
    }
}
