//! The far renderer: cells as the texels of a few large sheets, which a shader turns into hexagons.

use glam::{IVec2, Vec2, Vec4};
use macroquad::prelude::{Image, Texture2D};

use super::colors::{CellColor, Colors, OPEN_SEA};
use super::gpu::{Brush, vertex};
use super::painter::Painter;
use crate::art::Lines;
use crate::hex::{Hex, HexMap, HexSet};
use crate::level::{CHUNK_SIDE, Cell, Level, cell_in_chunk};

const CHUNKS_PER_SIDE: i32 = 8;
const SIDE: i32 = CHUNKS_PER_SIDE * CHUNK_SIDE;
/// A sheet also holds the first row and column of the next, to blend into.
const TEXELS: i32 = SIDE + 1;
/// Past this many textures, those out of view are dropped.
const SPARE_TEXTURES: usize = 128;
/// A level too large to upload at once appears over a few frames.
const UPLOADS_PER_FRAME: usize = 1500;

#[derive(Default)]
struct Sheet {
    texture: Option<Texture2D>,
    /// The chunks that have changed since the texture was filled.
    stale: HexSet,
    uploaded: HexSet,
}

#[derive(Default)]
pub(super) struct Sheets {
    sheets: HexMap<Sheet>,
    level: Level,
    /// The cells from one texel to the next. It is more than 1 only where they are smaller than a
    /// pixel, so memory follows the window however scattered the level is.
    step: i32,
    /// Whether scenery and lines are left to the cells' colours.
    is_distant: bool,
}

impl Sheets {
    pub fn draw(&mut self, painter: &mut Painter, level: &Level) {
        let camera = painter.camera;
        let (least, most) = painter.camera.bounds(0.0);
        let step = 1 << (camera.pixel() / 1.5).log2().clamp(0.0, 5.0) as u32;
        if !level.palette.is_clone_of(&self.level.palette)
            || (step, camera.is_distant()) != (self.step, self.is_distant)
        {
            *self = Self { step, is_distant: camera.is_distant(), ..Self::default() };
        }
        self.sync(level);
        let colors = Colors::of(level, self.is_distant);
        let lines = Lines::of(level);
        let color = |cell: Hex, own: Cell| {
            colors.get(cell, if self.is_distant { own } else { lines.ground(cell, own) })
        };
        let crowded =
            self.sheets.values().filter(|it| it.texture.is_some()).count() > SPARE_TEXTURES;
        // Under pictures, the hexagons' shapes would not be seen.
        let is_covered = painter.library.terrains.iter().any(|it| !it.is_empty());
        let brush = if self.is_distant || is_covered { Brush::Distant } else { Brush::Sheet };
        let mut uploads = 0;
        for (&key, sheet) in &mut self.sheets {
            let corners = [(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)].map(|(q, r)| Hex::new(q, r));
            let world = |corner: Hex| ((key * SIDE + corner) * step).center();
            if world(corners[0]).cmpgt(most).any() || world(corners[2]).cmplt(least).any() {
                sheet.texture.take_if(|_| crowded);
                continue;
            }
            uploads += sheet.upload(key, step, level, &color, UPLOADS_PER_FRAME - uploads);
            let Some(texture) = &sheet.texture else { continue };
            let corners = corners.map(|corner| {
                let uv = Vec2::new(corner.q as f32, corner.r as f32);
                vertex(camera.to_screen(world(corner)), uv, [0; 4], Vec4::X / TEXELS as f32)
            });
            painter.gpu.quad(brush, Some(texture), corners);
        }
    }

    fn sync(&mut self, level: &Level) {
        let changed = level.cells.changed_chunks(&self.level.cells);
        // A line takes its ground from cells that may be over a border.
        let around = changed
            .iter()
            .flat_map(|it| it.ring(1))
            .filter(|&it| !self.is_distant && self.level.cells.has_chunk(it));
        for chunk in changed.iter().copied().chain(around) {
            for (back_q, back_r) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let [q, r] = [chunk.q - back_q, chunk.r - back_r]
                    .map(|it| it.div_euclid(CHUNKS_PER_SIDE * self.step));
                self.sheets.entry(Hex::new(q, r)).or_default().stale.insert(chunk);
            }
        }
        self.level = level.clone();
    }
}

impl Sheet {
    /// Brings up to `most` chunks of the texture up to date, and returns how many that was.
    fn upload(
        &mut self,
        key: Hex,
        step: i32,
        level: &Level,
        color: &dyn Fn(Hex, Cell) -> CellColor,
        most: usize,
    ) -> usize {
        let first = key * (CHUNKS_PER_SIDE * step);
        let side = CHUNK_SIDE / step;
        let texture = self.texture.get_or_insert_with(|| {
            self.stale.extend(self.uploaded.drain());
            Texture2D::from_rgba8(
                TEXELS as u16,
                TEXELS as u16,
                &OPEN_SEA.repeat((TEXELS * TEXELS) as usize),
            )
        });
        let stale = Vec::from_iter(self.stale.iter().copied().take(most));
        for &chunk in &stale {
            let at = IVec2::new(chunk.q - first.q, chunk.r - first.r) * side;
            let size = (TEXELS - at).min(IVec2::splat(side));
            let cells = &level.cells.chunk(chunk).cells;
            let texel = |q: i32, r: i32| {
                let mut block = (0..step * step).map(|it| {
                    ((r * step + it / step) * CHUNK_SIDE + q * step + it % step) as usize
                });
                block
                    .find(|&it| cells[it].is_some())
                    .map_or(OPEN_SEA, |it| color(cell_in_chunk(chunk, it), cells[it]))
            };
            let texels = Vec::from_iter(
                (0..size.y)
                    .flat_map(|r| (0..size.x).map(move |q| (q, r)))
                    .map(|(q, r)| texel(q, r)),
            );
            let image = Image {
                bytes: texels.into_flattened(),
                width: size.x as u16,
                height: size.y as u16,
            };
            texture.update_part(&image, at.x, at.y, size.x, size.y);
            self.uploaded.extend(self.stale.take(&chunk));
        }
        stale.len()
    }
}
