//! Draws a level into a PNG, with no window or GPU.

use glam::{DAffine2, DVec2};
use tiny_skia::{Pixmap, PixmapRef, Transform};

use super::bare;
use super::error::Error;
use crate::art::{self, Canvas, Lines, Sprite, Stroke};
use crate::hex::Hex;
use crate::level::Level;
use crate::media::{self, Bitmap, Collage, Library, Placed};
use crate::rules::{OwnSprite, Rules};
use crate::sorting::Sorting;

/// The sea shown around the cells, in world units.
const MARGIN: f64 = 2.5;
/// Below this corner radius in pixels, decorations and foam would be only noise.
const DETAIL_RADIUS: f64 = 6.0;

/// `cell_size` is a cell's corner radius in pixels. Without one it is 24, or less for a large level.
pub(crate) fn draw(
    level: &Level,
    rules: &Rules,
    library: &Library,
    cell_size: Option<f64>,
    grid: bool,
) -> Result<Vec<u8>, Error> {
    let (least, most) = level.bounds();
    let span = most - least + 2.0 * MARGIN;
    let scale = cell_size.unwrap_or_else(|| (4096.0 / span.max_element()).floor().clamp(1.0, 24.0));
    let size = (span * scale).ceil();
    let fits = bare::fits(size);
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
    let lines = (scale >= DETAIL_RADIUS).then(|| Lines::of(level));
    let ground = level.cells.iter().map(|(cell, id)| {
        (cell, lines.as_ref().and_then(|it| it.ground(cell, Some(id))).unwrap_or(id))
    });
    for (cell, terrain) in ground.filter_map(|(cell, id)| Some((cell, level.palette.get(id)?))) {
        sheet
            .at(cell)
            .turned(if level.settings.is_pointy { -30.0 } else { 0.0 })
            .cell(terrain.color, grid);
    }
    if let Some(lines) = &lines {
        sheet.draw_lines(level, lines);
        sheet.draw_decorations(level, library, lines);
    }
    sheet.draw_art(level, library);
    for (&cell, thing) in level.things.iter() {
        let kind = rules.thing_named(&thing.kind);
        if !sheet.draw_sprite(cell, kind.and_then(|it| it.sprite.as_ref()), library) {
            art::draw_thing(&mut sheet.at(cell), kind);
        }
    }
    for (cell, unit) in level.units() {
        let kind = rules.kind_named(&unit.kind);
        if !sheet.draw_sprite(cell, kind.and_then(|it| it.sprite.as_ref()), library) {
            art::draw_unit(&mut sheet.at(cell), kind, unit.facing.angle());
        }
    }
    if let Some(goal) = level.goal() {
        Sprite::Goal.draw(&mut sheet.at(goal));
    }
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
            for &cell in &shore {
                self.at(cell).oval([0.0, 0.0, radius, radius], color);
            }
        }
    }

    /// It is stretched to fit regular hexagons.
    fn draw_art(&mut self, level: &Level, library: &Library) {
        if library.all_tiles().next().is_none() {
            return;
        }
        let collage = Collage::new(level, library);
        let size = [self.pixmap.width(), self.pixmap.height()];
        let per_unit = collage.grid.pixels_per_unit();
        let mut canvas = media::Canvas::new(DVec2::ZERO, size, 1.0);
        let least = self.corner * per_unit + collage.grid.box_size() / 2.0;
        let to_sheet =
            DAffine2::from_scale(self.scale / per_unit) * DAffine2::from_translation(-least);
        collage.each_between(
            least,
            least + canvas.bitmap.size() / self.scale * per_unit,
            &mut |placed| {
                canvas.draw(&Placed { transform: to_sheet * placed.transform, ..placed });
            },
        );
        self.draw_bitmap(&canvas.bitmap, Transform::identity());
    }

    /// Returns whether there was one to draw.
    fn draw_sprite(&mut self, cell: Hex, sprite: Option<&OwnSprite>, library: &Library) -> bool {
        let Some(sprite) = sprite else { return false };
        let Some(bitmap) = library.reel(sprite).and_then(|reel| reel.portrait()) else {
            return false;
        };
        let scale = sprite.size.unwrap_or(1.5) * self.scale / bitmap.size().max_element();
        let corner = (self.turn.rotate(cell.center()) - self.corner) * self.scale
            - bitmap.size() * scale / 2.0;
        let [scale, x, y] = [scale, corner.x, corner.y].map(|it| it as f32);
        self.draw_bitmap(bitmap, Transform::from_row(scale, 0.0, 0.0, scale, x, y));
        true
    }

    fn draw_bitmap(&mut self, bitmap: &Bitmap, transform: Transform) {
        if let Some(source) =
            PixmapRef::from_bytes(bitmap.pixels.as_flattened(), bitmap.width, bitmap.height)
        {
            self.pixmap.draw_pixmap(0, 0, source, &Default::default(), transform, None);
        }
    }

    fn draw_lines(&mut self, level: &Level, lines: &Lines<'_>) {
        let mut strokes = Vec::new();
        let turn = self.turn;
        for (cell, line) in level.cells.iter().filter_map(|(cell, _)| Some((cell, lines.at(cell)?)))
        {
            line.strokes(DVec2::new(turn.y, turn.x), &mut |stroke| strokes.push((cell, stroke)));
        }
        strokes.sort_on(|(_, stroke)| stroke.depth);
        for (cell, Stroke { from, to, width, color: [red, green, blue], .. }) in strokes {
            let points = [from, to + 1e-3].map(|it| turn.rotate(it).as_vec2().to_array());
            self.at(cell).line(
                points.as_flattened(),
                width as f32,
                u32::from_be_bytes([red, green, blue, 255]),
            );
        }
    }

    fn draw_decorations(&mut self, level: &Level, library: &Library, lines: &Lines<'_>) {
        let decorated = level
            .cells()
            .filter(|&(cell, _)| {
                !library.has_picture(level.cells.get(cell)) && lines.at(cell).is_none()
            })
            .filter_map(|(cell, it)| Some((cell, Sprite::decorating(it.decoration, cell)?)));
        let mut decorated: Vec<(Hex, Sprite)> = decorated.collect();
        decorated
            .sort_on(|(cell, _)| 2 * cell.r + if level.settings.is_pointy { 0 } else { cell.q });
        for (cell, sprite) in decorated {
            sprite.draw(&mut self.at(cell));
        }
    }
}
