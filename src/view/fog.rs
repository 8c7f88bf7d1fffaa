//! Fog as a texture with a texel for each cell, or for each few when they are very small.

use glam::{DVec2, Vec2, Vec4};
use macroquad::prelude::Texture2D;

use super::gpu::{Brush, vertex};
use super::painter::Painter;
use crate::art;
use crate::hex::Hex;

const MAX_TEXELS: i32 = 256;
/// The texture covers whole blocks of this many texels, so that a slow pan can keep it.
const BLOCK: i32 = 8;

/// How much of a cell a player knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Light {
    Unseen,
    Remembered,
    Visible,
}

/// The first cell, the number of texels each way, and the cells from one texel to the next.
type Patch = (Hex, Hex, i32);

#[derive(Default)]
pub(crate) struct Veil(Option<(Texture2D, Patch, u64)>);

impl Veil {
    /// `version` must change whenever `light` would answer differently.
    pub fn draw(&mut self, painter: &mut Painter, version: u64, light: impl Fn(Hex) -> Light) {
        let camera = painter.camera;
        let (least, most) = painter.camera.bounds(3.0);
        let corners =
            [least, DVec2::new(most.x, least.y), most, DVec2::new(least.x, most.y)].map(Hex::at);
        let first = Hex::new(corners[0].q, corners[1].r);
        let last = Hex::new(corners[2].q, corners[3].r);
        let step = (((last.q - first.q).max(last.r - first.r) / MAX_TEXELS + 1) as u32)
            .next_power_of_two() as i32;
        let block =
            |cell: Hex| Hex::new(cell.q.div_euclid(BLOCK * step), cell.r.div_euclid(BLOCK * step));
        let patch = (
            block(first) * (BLOCK * step),
            (block(last) - block(first) + Hex::new(2, 2)) * BLOCK,
            step,
        );
        let (origin, size, _) = patch;
        self.0.take_if(|(_, old, its)| (*old, *its) != (patch, version));
        let (texture, ..) = self.0.get_or_insert_with(|| {
            let cells =
                (0..size.r).flat_map(|r| (0..size.q).map(move |q| origin + Hex::new(q, r) * step));
            let texels = cells.flat_map(|cell| match light(cell) {
                Light::Unseen => [0, 0, 0, 255],
                Light::Remembered => [255, 0, 0, 255],
                Light::Visible => [255; 4],
            });
            (
                Texture2D::from_rgba8(size.q as u16, size.r as u16, &Vec::from_iter(texels)),
                patch,
                version,
            )
        });
        let [red, green, blue] = art::VOID;
        let texel = Vec4::new(1.0 / size.q as f32, 1.0 / size.r as f32, 0.0, 0.0);
        let window = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
            let at = corner * camera.size.as_vec2();
            let axial = Hex::fractional(camera.to_world(at) - origin.center()) / f64::from(step);
            vertex(at, axial.as_vec2(), [red, green, blue, 255], texel)
        });
        painter.gpu.quad(Brush::Fog, Some(texture), window);
    }
}
