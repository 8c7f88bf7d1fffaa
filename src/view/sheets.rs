//! The far renderer: cells as the texels of a few large sheets, which a shader turns into hexagons.

use glam::{IVec2, Vec2, Vec4};
use macroquad::prelude::{Image, Texture2D};

use super::colors::{Colors, OPEN_SEA};
use super::gpu::{Brush, vertex};
use super::painter::Painter;
use crate::hex::{Hex, HexMap, HexSet};
use crate::level::{CHUNK_SIDE, Level, cell_in_chunk};

const CHUNKS_PER_SIDE: i32 = 8;
const SIDE: i32 = CHUNKS_PER_SIDE * CHUNK_SIDE;
/// A sheet also holds the first row and column of the next, to blend into.
const TEXELS: i32 = SIDE + 1;
/// Past this many textures, those out of view are dropped.
const SPARE_TEXTURES: usize = 128;
/// A level too large to upload at once appears over a few frames.
const UPLOADS_PER_FRAME: usize = 4096;

#[derive(Default)]
struct Sheet {
    texture: Option<Texture2D>,
    /// The chunks that have changed since the texture was filled.
    stale: HexSet,
}

#[derive(Default)]
pub(super) struct Sheets {
    sheets: HexMap<Sheet>,
    level: Level,
}

impl Sheets {
    pub fn draw(&mut self, painter: &mut Painter, level: &Level) {
        self.sync(level);
        let colors = Colors::of(level);
        let (least, most) = painter.camera.bounds(0.0);
        let crowded =
            self.sheets.values().filter(|it| it.texture.is_some()).count() > SPARE_TEXTURES;
        // Under pictures, the hexagons' shapes would not be seen.
        let is_covered =
            level.cells.len() > 0 && painter.library.terrains.iter().any(|it| !it.is_empty());
        let brush =
            if painter.camera.is_distant() || is_covered { Brush::Distant } else { Brush::Sheet };
        let mut uploads = 0;
        for (&key, sheet) in &mut self.sheets {
            let corners = [(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)].map(|(q, r)| Hex::new(q, r));
            let world = |corner: Hex| (key * SIDE + corner).center();
            if world(corners[0]).cmpgt(most).any() || world(corners[2]).cmplt(least).any() {
                sheet.texture.take_if(|_| crowded);
                continue;
            }
            if uploads < UPLOADS_PER_FRAME {
                uploads += sheet.upload(key, level, &colors);
            }
            let Some(texture) = &sheet.texture else { continue };
            let corners = corners.map(|corner| {
                let uv = Vec2::new(corner.q as f32, corner.r as f32);
                vertex(painter.camera.to_screen(world(corner)), uv, [0; 4], Vec4::X / TEXELS as f32)
            });
            painter.gpu.quad(brush, Some(texture), corners);
        }
    }

    fn sync(&mut self, level: &Level) {
        if !level.palette.is_clone_of(&self.level.palette) {
            *self = Self::default();
        }
        for chunk in level.cells.changed_chunks(&self.level.cells) {
            for (back_q, back_r) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let [q, r] =
                    [chunk.q - back_q, chunk.r - back_r].map(|it| it.div_euclid(CHUNKS_PER_SIDE));
                self.sheets.entry(Hex::new(q, r)).or_default().stale.insert(chunk);
            }
        }
        self.level = level.clone();
    }
}

impl Sheet {
    /// Brings the texture up to date, and returns how many chunks that took.
    fn upload(&mut self, key: Hex, level: &Level, colors: &Colors) -> usize {
        let first = key * CHUNKS_PER_SIDE;
        let texture = self.texture.get_or_insert_with(|| {
            let span = || 0..=CHUNKS_PER_SIDE;
            let chunks = span().flat_map(|q| span().map(move |r| first + Hex::new(q, r)));
            self.stale = chunks.filter(|&chunk| level.cells.has_chunk(chunk)).collect();
            let open_sea = OPEN_SEA.repeat((TEXELS * TEXELS) as usize);
            Texture2D::from_rgba8(TEXELS as u16, TEXELS as u16, &open_sea)
        });
        let stale = std::mem::take(&mut self.stale);
        for &chunk in &stale {
            let at = IVec2::new(chunk.q - first.q, chunk.r - first.r) * CHUNK_SIDE;
            let size = (TEXELS - at).min(IVec2::splat(CHUNK_SIDE));
            let cells = &level.cells.chunk(chunk).cells;
            let indices =
                (0..size.y).flat_map(|r| (0..size.x).map(move |q| (r * CHUNK_SIDE + q) as usize));
            let texels: Vec<_> =
                indices.map(|it| colors.get(cell_in_chunk(chunk, it), cells[it])).collect();
            let image = Image {
                bytes: texels.into_flattened(),
                width: size.x as u16,
                height: size.y as u16,
            };
            texture.update_part(&image, at.x, at.y, size.x, size.y);
        }
        stale.len()
    }
}
