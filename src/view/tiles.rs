//! A level's own pictures. Near by each is a quad. Further out they are drawn once into square
//! patches, so that a frame's cost follows the window and not the number of cells.

use std::sync::Arc;

use glam::{DVec2, I64Vec2, Vec2, Vec4};
use macroquad::prelude::Texture2D;
use rustc_hash::FxHashMap;

use super::camera::Camera;
use super::gpu::{Brush, vertex};
use super::painter::{Painter, Print};
use crate::hex::Hex;
use crate::level::{Cells, Layer, Level, TileGrid};
use crate::media::{Canvas, Collage, Library};

const PATCH_PIXELS: u32 = 256;
const PATCHES_PER_FRAME: usize = 4;
/// With more cells changed than this, every patch is drawn again.
const FEW_CELLS: usize = 500;

/// Between the art's pixels and the window's points.
#[derive(Clone, Copy)]
struct Lens {
    /// The pixel in the middle of the window.
    middle: DVec2,
    points_per_pixel: DVec2,
    half: DVec2,
}

impl Lens {
    fn new(camera: &Camera, grid: TileGrid) -> Self {
        let per_unit = grid.pixels_per_unit() / DVec2::new(1.0, camera.squash);
        let middle = camera.turned(camera.center) * per_unit + grid.box_size() / 2.0;
        Self { middle, points_per_pixel: camera.zoom() / per_unit, half: camera.size / 2.0 }
    }

    fn to_screen(self, pixel: DVec2) -> Vec2 {
        ((pixel - self.middle) * self.points_per_pixel + self.half).as_vec2()
    }

    fn bounds(self) -> (DVec2, DVec2) {
        (
            self.middle - self.half / self.points_per_pixel,
            self.middle + self.half / self.points_per_pixel,
        )
    }
}

#[derive(Default)]
pub(super) struct Tiles {
    /// Each with whether it is out of date.
    patches: FxHashMap<I64Vec2, (Texture2D, bool)>,
    /// What they were drawn from, and at what scale.
    source: (Level, Arc<Library>, f64),
}

impl Tiles {
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        level: &Level,
        seconds: f64,
        is_known: &dyn Fn(Hex) -> bool,
    ) {
        let (camera, library) = (painter.camera, painter.library.clone());
        if camera.is_distant() || library.all_tiles().next().is_none() {
            return;
        }
        let mut collage = Collage::new(level, &library);
        let lens = Lens::new(&camera, collage.grid);
        if camera.is_far() {
            return self.draw_patches(painter, level, &collage, lens);
        }
        let (least, most) = lens.bounds();
        collage.ms = seconds * 1e3;
        collage.each_between(least, most, &mut |placed| {
            let mut corners = placed.corners().map(|pixel| lens.to_screen(pixel));
            if placed.is_ground && !painter.is_pixel_art {
                // Smooth edges would let a thread of what is below show between two tiles.
                let middle = (corners[0] + corners[2]) / 2.0;
                corners = corners.map(|it| it + (it - middle).signum() * 0.6);
            }
            let print = Print {
                bitmap: placed.bitmap.clone(),
                corners,
                tint: u32::from_be_bytes(placed.tint),
            };
            if placed.cell.is_none_or(is_known) {
                painter.print(&print, 0.0);
                painter
                    .standing
                    .extend(placed.foot.map(|y| (lens.to_screen(DVec2::new(0.0, y)).y, print)));
            }
        });
    }

    fn draw_patches(
        &mut self,
        painter: &mut Painter,
        level: &Level,
        collage: &Collage<'_>,
        lens: Lens,
    ) {
        let scale = (lens.points_per_pixel.x * painter.camera.pixels_per_point.min(1.5))
            .log2()
            .round()
            .exp2();
        let side = f64::from(PATCH_PIXELS) / scale;
        let keys = |(least, most): (DVec2, DVec2)| {
            let [first, last] = [least, most].map(|it| (it / side).floor().as_i64vec2());
            (first.y..=last.y)
                .flat_map(move |y| (first.x..=last.x).map(move |x| I64Vec2::new(x, y)))
        };
        let (old, library, old_scale) =
            std::mem::replace(&mut self.source, (level.clone(), painter.library.clone(), scale));
        let seen = Vec::from_iter(keys(lens.bounds()));
        self.patches.retain(|key, _| old_scale == scale && seen.contains(key));
        let changed =
            changed_cells(&old, level).filter(|_| Arc::ptr_eq(&library, &painter.library));
        for (key, (_, is_stale)) in &mut self.patches {
            let (least, most) = (key.as_dvec2() * side, (*key + 1).as_dvec2() * side);
            let touches = |(a, b): (DVec2, DVec2)| a.cmplt(most).all() && b.cmpgt(least).all();
            *is_stale |= changed
                .as_ref()
                .is_none_or(|cells| cells.iter().any(|&it| touches(collage.reach_of(it))));
        }
        let mut wanted = Vec::from_iter(
            seen.iter().copied().filter(|key| self.patches.get(key).is_none_or(|it| it.1)),
        );
        wanted.truncate(PATCHES_PER_FRAME);
        for key in wanted {
            let mut canvas = Canvas::new(key.as_dvec2() * side, [PATCH_PIXELS; 2], scale);
            canvas.draw_all(collage);
            let texture = Texture2D::from_rgba8(
                PATCH_PIXELS as u16,
                PATCH_PIXELS as u16,
                canvas.bitmap.pixels.as_flattened(),
            );
            self.patches.insert(key, (texture, false));
        }
        for (key, (texture, _)) in &self.patches {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|uv| {
                vertex(
                    lens.to_screen((key.as_dvec2() + uv.as_dvec2()) * side),
                    uv,
                    [255; 4],
                    Vec4::ZERO,
                )
            });
            painter.gpu.quad(Brush::Sprite, Some(texture), corners);
        }
    }
}

/// `None` if it is more than a few cells that have changed.
fn changed_cells(old: &Level, new: &Level) -> Option<Vec<Hex>> {
    let frame = |level: &Level| {
        let layers =
            level.dress().layers.iter().map(|it| Layer { cells: Cells::default(), ..it.clone() });
        (level.tile_grid(), level.settings.is_pointy, Vec::from_iter(layers))
    };
    let layers =
        old.dress().layers.iter().zip(&new.dress().layers).map(|(a, b)| (&a.cells, &b.cells));
    let changes = layers.chain([(&old.cells, &new.cells)]).flat_map(|(old, new)| new.changes(old));
    let cells = Vec::from_iter(changes.map(|(cell, ..)| cell).take(FEW_CELLS));
    let is_alike = Arc::ptr_eq(&old.settings.dress, &new.settings.dress)
        && old.settings.is_pointy == new.settings.is_pointy;
    (cells.len() < FEW_CELLS && (is_alike || frame(old) == frame(new))).then_some(cells)
}
