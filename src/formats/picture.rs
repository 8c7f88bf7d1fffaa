//! Draws a level into a PNG, with no window or GPU.

use glam::DVec2;
use tiny_skia::Pixmap;

use super::error::Error;
use crate::art::{self, Canvas, Sprite};
use crate::hex::Hex;
use crate::level::Level;
use crate::rules::Rules;

const MAX_SIDE: f64 = 16_384.0;
const MAX_PIXELS: f64 = 64e6;
/// The sea shown around the cells, in world units.
const MARGIN: f64 = 2.5;
/// Below this corner radius in pixels, decorations and foam would be only noise.
const DETAIL_RADIUS: f64 = 6.0;

/// `cell_size` is a cell's corner radius in pixels. Without one it is 24, or less for a large level.
pub(crate) fn draw(
    level: &Level,
    rules: &Rules,
    cell_size: Option<f64>,
    grid: bool,
) -> Result<Vec<u8>, Error> {
    let (least, most) = level.bounds();
    let span = most - least + 2.0 * MARGIN;
    let scale = cell_size.unwrap_or_else(|| (4096.0 / span.max_element()).floor().clamp(1.0, 24.0));
    let size = (span * scale).ceil();
    let fits = size.max_element() <= MAX_SIDE && size.x * size.y <= MAX_PIXELS;
    let Some(mut pixmap) = fits.then(|| Pixmap::new(size.x as u32, size.y as u32)).flatten() else {
        return Err(Error::new(format!(
            "the picture would be too large: {}×{} pixels, past the limit of 16,384 a side and 64 million \
             in all; try a smaller --cell-size",
            size.x, size.y
        )));
    };
    let [red, green, blue] = art::outside_color(level);
    pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
    let mut sheet = Sheet { pixmap, corner: least - MARGIN, scale, turn: level.turn() };
    if scale >= DETAIL_RADIUS && !level.settings.is_void {
        sheet.draw_shore(level);
    }
    for (cell, terrain) in level.cells() {
        sheet
            .at(cell)
            .turned(if level.settings.is_pointy { -30.0 } else { 0.0 })
            .cell(terrain.color, grid);
    }
    if scale >= DETAIL_RADIUS {
        sheet.draw_decorations(level);
    }
    for (&cell, thing) in level.things.iter() {
        art::draw_thing(&mut sheet.at(cell), rules.thing_named(&thing.kind));
    }
    for (cell, unit) in level.units() {
        art::draw_unit(&mut sheet.at(cell), rules.kind_named(&unit.kind), unit.facing.angle());
    }
    level.goal().into_iter().for_each(|goal| Sprite::Goal.draw(&mut sheet.at(goal)));
    sheet.pixmap.encode_png().map_err(Error::new)
}

struct Sheet {
    pixmap: Pixmap,
    corner: DVec2,
    scale: f64,
    turn: DVec2,
}

impl Sheet {
    fn at(&mut self, cell: Hex) -> Canvas<'_> {
        let center = (self.turn.rotate(cell.center()) - self.corner) * self.scale;
        Canvas::new(&mut self.pixmap, center.as_vec2(), self.scale as f32)
    }

    fn draw_shore(&mut self, level: &Level) {
        let is_shore =
            |cell: &Hex| cell.neighbors().iter().any(|&next| level.terrain_at(next).is_none());
        let land =
            level.cells().filter(|(_, terrain)| terrain.sail.is_none()).map(|(cell, _)| cell);
        let shore: Vec<Hex> = land.filter(is_shore).collect();
        for (radius, color) in [(1.7, 0x3d9cc0ff), (1.12, 0xe9f7f4ff)] {
            shore.iter().for_each(|&cell| self.at(cell).oval([0.0, 0.0, radius, radius], color));
        }
    }

    fn draw_decorations(&mut self, level: &Level) {
        let decorated = level
            .cells()
            .filter_map(|(cell, it)| Some((cell, Sprite::decorating(it.decoration, cell)?)));
        let mut decorated: Vec<(Hex, Sprite)> = decorated.collect();
        decorated.sort_by_key(|(cell, _)| {
            2 * cell.r + if level.settings.is_pointy { 0 } else { cell.q }
        });
        decorated.into_iter().for_each(|(cell, sprite)| sprite.draw(&mut self.at(cell)));
    }
}
