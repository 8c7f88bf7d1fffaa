//! From far off, all that lies on the ground is drawn once into square patches. So a frame's cost
//! follows the window, and not the number of cells.

use std::sync::Arc;

use glam::{DVec2, I64Vec2, Vec2, Vec4};
use macroquad::prelude::Texture2D;
use rustc_hash::FxHashMap;

use super::gpu::{Brush, vertex};
use super::painter::Painter;
use crate::hex::Hex;
use crate::level::{Cells, Layer, Level};
use crate::media::{Bitmap, Library};

pub(super) const PATCH_PIXELS: u32 = 256;
const PATCHES_PER_FRAME: usize = 6;
/// With more cells changed than this, every patch is drawn again.
const FEW_CELLS: usize = 500;

/// Between a flat picture of the level and the window's points.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    /// The point of the picture in the middle of the window.
    pub middle: DVec2,
    pub points_per_unit: DVec2,
    pub half: DVec2,
}

impl Lens {
    pub fn to_screen(self, point: DVec2) -> Vec2 {
        ((point - self.middle) * self.points_per_unit + self.half).as_vec2()
    }

    pub fn bounds(self) -> (DVec2, DVec2) {
        (
            self.middle - self.half / self.points_per_unit,
            self.middle + self.half / self.points_per_unit,
        )
    }
}

#[derive(Default)]
pub(super) struct Patches {
    /// Each with whether it is out of date. One with nothing on it has no texture.
    patches: FxHashMap<I64Vec2, (Option<Texture2D>, bool)>,
    /// What they were drawn from, and at what scale.
    source: (Level, Arc<Library>, f64),
}

impl Patches {
    /// `reach` gives the box that a change to a cell can touch. `paint` gets a patch's corner, and
    /// its pixels to a unit of the picture.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        level: &Level,
        lens: Lens,
        reach: &dyn Fn(Hex) -> (DVec2, DVec2),
        paint: &dyn Fn(DVec2, f64) -> Bitmap,
    ) {
        let scale = ((lens.points_per_unit.x * painter.camera.pixels_per_point.min(1.5)).log2()
            + 0.2)
            .round()
            .exp2();
        let side = f64::from(PATCH_PIXELS) / scale;
        let [first, last] =
            <[DVec2; 2]>::from(lens.bounds()).map(|it| (it / side).floor().as_i64vec2());
        let (old, library, old_scale) =
            std::mem::replace(&mut self.source, (level.clone(), painter.library.clone(), scale));
        self.patches.retain(|key, _| {
            old_scale == scale && key.cmpge(first - 1).all() && key.cmple(last + 1).all()
        });
        let changed =
            changed_cells(&old, level).filter(|_| Arc::ptr_eq(&library, &painter.library));
        let changed = changed.map(|cells| Vec::from_iter(cells.into_iter().map(reach)));
        for (key, (_, is_stale)) in &mut self.patches {
            let least = key.as_dvec2() * side;
            let most = (*key + 1).as_dvec2() * side;
            let touches = |(a, b): &(DVec2, DVec2)| a.cmplt(most).all() && b.cmpgt(least).all();
            *is_stale |= changed.as_ref().is_none_or(|boxes| boxes.iter().any(touches));
        }
        let mut painted = 0;
        for key in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| I64Vec2::new(x, y)))
        {
            if painted < PATCHES_PER_FRAME && self.patches.get(&key).is_none_or(|it| it.1) {
                let pixels = Some(paint(key.as_dvec2() * side, scale).pixels)
                    .filter(|all| all.iter().any(|it| it[3] > 0));
                painted += usize::from(pixels.is_some());
                let texture = pixels.map(|it| {
                    Texture2D::from_rgba8(
                        PATCH_PIXELS as u16,
                        PATCH_PIXELS as u16,
                        it.as_flattened(),
                    )
                });
                self.patches.insert(key, (texture, false));
            }
            if let Some((Some(texture), _)) = self.patches.get(&key) {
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
}

/// `None` if it is more than a few cells that have changed.
fn changed_cells(old: &Level, new: &Level) -> Option<Vec<Hex>> {
    let frame = |level: &Level| {
        let layers =
            level.art().layers.iter().map(|it| Layer { cells: Cells::default(), ..it.clone() });
        (level.tile_grid(), Vec::from_iter(layers))
    };
    let layers = old.art().layers.iter().zip(&new.art().layers).map(|(a, b)| (&a.cells, &b.cells));
    let changes = layers.chain([(&old.cells, &new.cells)]).flat_map(|(old, new)| new.changes(old));
    let cells = Vec::from_iter(changes.map(|(cell, ..)| cell).take(FEW_CELLS));
    let is_alike = Arc::ptr_eq(&old.settings.art, &new.settings.art) || frame(old) == frame(new);
    let is_same_sort =
        old.settings.is_pointy == new.settings.is_pointy && old.palette.is_clone_of(&new.palette);
    (cells.len() < FEW_CELLS && is_alike && is_same_sort).then_some(cells)
}
