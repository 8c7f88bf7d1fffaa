//! Where each picture of a level goes, in the art's own pixels, and a canvas to put them on.

use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::bitmap::{Bitmap, times};
use super::library::{Library, TileArt};
use super::reel::Frame;
use crate::geom::heading;
use crate::hex::Hex;
use crate::level::{Layer, Level, TerrainId, TileGrid};

/// A picture further than this many cells from its own is not looked for.
const MAX_REACH_CELLS: f64 = 32.0;

/// One picture in its place.
#[derive(Clone)]
pub(crate) struct Placed<'a> {
    pub bitmap: &'a Arc<Bitmap>,
    /// From its own square, 0 to 1 each way, to the art's pixels.
    pub transform: DAffine2,
    /// Not premultiplied.
    pub tint: [u8; 4],
    /// Where it meets the ground, if it is tall enough for a figure to go behind it.
    pub foot: Option<f64>,
    /// `None` for a decal.
    pub cell: Option<Hex>,
    pub is_ground: bool,
}

impl Placed<'_> {
    pub fn corners(&self) -> [DVec2; 4] {
        [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|it| self.transform.transform_point2(it))
    }

    pub fn bounds(&self) -> (DVec2, DVec2) {
        let [first, rest @ ..] = self.corners();
        rest.into_iter().fold((first, first), |(least, most), it| (least.min(it), most.max(it)))
    }

    /// How many of the art's pixels one of its own covers.
    pub fn scale(&self) -> f64 {
        self.transform.x_axis.length() / f64::from(self.bitmap.width)
    }
}

/// A level with its art, at one moment.
pub(crate) struct Collage<'a> {
    pub grid: TileGrid,
    pub ms: f64,
    pub shows_markers: bool,
    level: &'a Level,
    library: &'a Library,
    /// How far a picture can stick out of its cell's box.
    reach: DVec2,
}

impl<'a> Collage<'a> {
    pub fn new(level: &'a Level, library: &'a Library) -> Self {
        let grid = library.grid(level);
        let overhang = |art: &TileArt| {
            let size = art.size()?;
            let corner = art.corner(size, grid);
            let turned = f64::from(art.picture.degrees != 0);
            Some((-corner).max(corner + size - grid.box_size()) + turned * size.length() / 2.0)
        };
        let reach = library.all_tiles().filter_map(overhang).fold(DVec2::ZERO, DVec2::max);
        let reach = reach.min(grid.box_size() * MAX_REACH_CELLS);
        Self { grid, ms: 0.0, shows_markers: false, level, library, reach }
    }

    /// The box that a cell's pictures can touch, in any layer.
    pub fn reach_of(&self, cell: Hex) -> (DVec2, DVec2) {
        let offsets = self.level.art().layers.iter().map(|layer| layer.offset.abs());
        let margin = offsets.fold(DVec2::ZERO, DVec2::max) + self.reach;
        let corner = self.grid.corner(cell);
        (corner - margin, corner + self.grid.box_size() + margin)
    }

    /// What the ground shows on a cell: the ground layer's tile, or one of its terrain's pictures.
    pub fn ground_at(&self, cell: Hex, layer: Option<&Layer>) -> Option<&'a TileArt> {
        let id = self.level.cells.get(cell);
        let stand_in = layer.and_then(|layer| layer.cells.get(cell)).map(TerrainId::slot);
        let is_for_it = |&slot: &usize| {
            let key = id.and_then(|id| self.level.palette.get(id)).map_or("", |it| &it.key);
            self.level.art().tiles.get(slot).is_some_and(|it| it.terrain.eq_ignore_ascii_case(key))
        };
        if let Some(slot) = stand_in.filter(is_for_it) {
            return self.library.tiles.get(slot);
        }
        let variants = self.library.terrains.get(TerrainId::number(id))?;
        variants.get(cell.scatter(0) as usize % variants.len().max(1))
    }

    /// Each picture that may touch a box, from the bottom up.
    pub fn each_between(&self, least: DVec2, most: DVec2, each: &mut dyn FnMut(Placed<'a>)) {
        let layers = &self.level.art().layers;
        let ground = Layer { is_ground: true, ..Layer::new("") };
        let ground = Some(&ground).filter(|_| !layers.iter().any(|layer| layer.is_ground));
        for layer in ground.into_iter().chain(layers).filter(|layer| !layer.is_hidden) {
            let [red, green, blue] = layer.tint;
            let tint = [red, green, blue, (layer.opacity * 255.0).round() as u8];
            let least = least - layer.offset;
            let most = most - layer.offset;
            let first = least - self.reach - self.grid.box_size();
            let last = most + self.reach;
            let cells = self.grid.cells_between(first, last);
            for cell in cells.take_while(|_| layer.is_ground || layer.cells.len() > 0) {
                let art = if layer.is_ground {
                    self.ground_at(cell, Some(layer))
                } else {
                    layer.cells.get(cell).and_then(|id| self.library.tiles.get(id.slot()))
                };
                let Some((art, frame)) = art.and_then(|it| self.frame_of(it)) else { continue };
                let corner = self.grid.corner(cell) + layer.offset;
                let size = frame.bitmap.size();
                let own = art.corner(size, self.grid);
                let tile = self.grid.box_size();
                let transform = posed(art, corner + own + size / 2.0, size, 0.0);
                let foot = (own.y < -0.1 * tile.y).then_some(corner.y + 0.3 * tile.y);
                let cell = Some(cell);
                let is_ground = layer.is_ground;
                each(Placed { bitmap: &frame.bitmap, transform, tint, foot, cell, is_ground });
            }
            for decal in layer.decals.iter().filter(|it| self.shows_markers || !it.marker) {
                let radius = decal.size.length() / 2.0;
                let is_near =
                    decal.at.cmpge(least - radius).all() && decal.at.cmple(most + radius).all();
                let art = self.library.tiles.get(decal.tile - 1).filter(|_| is_near);
                let Some((art, frame)) = art.and_then(|it| self.frame_of(it)) else { continue };
                let transform = posed(art, decal.at + layer.offset, decal.size, decal.degrees);
                // A backdrop is under everyone.
                let is_figure = decal.size.x <= 3.0 * self.grid.box_size().x;
                let foot = is_figure.then_some(decal.at.y + layer.offset.y + decal.size.y * 0.3);
                each(Placed {
                    bitmap: &frame.bitmap,
                    transform,
                    tint,
                    foot,
                    cell: None,
                    is_ground: false,
                });
            }
        }
    }

    fn frame_of(&self, art: &'a TileArt) -> Option<(&'a TileArt, &'a Frame)> {
        Some((art, Frame::at(&art.frames, self.ms)?))
    }
}

fn posed(art: &TileArt, middle: DVec2, size: DVec2, degrees: f64) -> DAffine2 {
    let sign = |is_flipped: bool| if is_flipped { -1.0 } else { 1.0 };
    let degrees = degrees + f64::from(art.picture.degrees);
    let right = if degrees == 0.0 { DVec2::X } else { heading(degrees.to_radians()) };
    let across = right * size.x * sign(art.picture.flip_x);
    let down = right.perp() * size.y * sign(art.picture.flip_y);
    DAffine2::from_cols(across, down, middle - (across + down) / 2.0)
}

/// A part of a level's art, at some scale.
pub(crate) struct Canvas {
    pub bitmap: Bitmap,
    /// In the art's pixels.
    corner: DVec2,
    scale: f64,
}

impl Canvas {
    pub fn new(corner: DVec2, [width, height]: [u32; 2], scale: f64) -> Self {
        Self { bitmap: Bitmap::from_fn(width, height, |_, _| [0; 4]), corner, scale }
    }

    pub fn draw_all(&mut self, collage: &Collage<'_>) {
        let end = self.corner + self.bitmap.size() / self.scale;
        collage.each_between(self.corner, end, &mut |placed| self.draw(&placed));
    }

    /// With round ends and smooth edges.
    pub fn line(&mut self, from: DVec2, to: DVec2, width: f64, [red, green, blue]: [u8; 3]) {
        let [from, to] = [from, to].map(|it| (it - self.corner) * self.scale);
        let radius = width * self.scale / 2.0;
        let [first, end] = [from.min(to) - radius - 1.0, from.max(to) + radius + 2.0]
            .map(|it| it.clamp(DVec2::ZERO, self.bitmap.size()).as_uvec2());
        for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
            let point = DVec2::new(x.into(), y.into()) + 0.5 - from;
            let span = to - from;
            let gap = point.distance(
                span * (point.dot(span) / span.length_squared().max(1e-9)).clamp(0.0, 1.0),
            );
            let alpha = ((radius + 0.5 - gap).min(2.0 * radius) * 255.0) as u8;
            let pixel = &mut self.bitmap.pixels[(y * self.bitmap.width + x) as usize];
            *pixel = [0, 1, 2, 3].map(|it| {
                times([red, green, blue, 255][it], alpha)
                    .saturating_add(times(pixel[it], 255 - alpha))
            });
        }
    }

    pub fn draw(&mut self, placed: &Placed<'_>) {
        let (least, most) = placed.bounds();
        let [first, end] = [least, most].map(|it| {
            ((it - self.corner) * self.scale)
                .round()
                .clamp(DVec2::ZERO, self.bitmap.size())
                .as_uvec2()
        });
        let source = placed.bitmap.shrunk_for(placed.scale() * self.scale);
        let back = placed.transform.inverse();
        let size = source.size();
        let is_pixel_for_pixel = self.scale == 1.0
            && placed.transform.x_axis.y == 0.0
            && (most - least).abs_diff_eq(size, 1e-6);
        let [red, green, blue, alpha] = placed.tint;
        let tint = [times(red, alpha), times(green, alpha), times(blue, alpha), alpha];
        for y in first.y..end.y {
            for x in first.x..end.x {
                let point = self.corner + (DVec2::new(x.into(), y.into()) + 0.499) / self.scale;
                let share = back.transform_point2(point);
                if !(share.cmpge(DVec2::splat(-1e-3)).all()
                    && share.cmplt(DVec2::splat(1.001)).all())
                {
                    continue;
                }
                let at = share * size;
                let texel = if is_pixel_for_pixel {
                    source.at(at.x as i32, at.y as i32)
                } else {
                    blended(source, at)
                };
                let pixel = &mut self.bitmap.pixels[(y * self.bitmap.width + x) as usize];
                let left = 255 - times(texel[3], alpha);
                *pixel = [0, 1, 2, 3]
                    .map(|it| times(texel[it], tint[it]).saturating_add(times(pixel[it], left)));
            }
        }
    }
}

/// From the four pixels round a point.
fn blended(source: &Bitmap, at: DVec2) -> [u8; 4] {
    let fixed = ((at - 0.5) * 256.0).as_ivec2();
    let x = fixed.x >> 8;
    let y = fixed.y >> 8;
    let right = fixed.x & 255;
    let down = fixed.y & 255;
    let [a, b, c, d] =
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(i, j)| source.at(x + i, y + j).map(i32::from));
    let mix = |from: i32, to: i32, share: i32| from * (256 - share) + to * share;
    [0, 1, 2, 3]
        .map(|it| (mix(mix(a[it], b[it], right), mix(c[it], d[it], right), down) >> 16) as u8)
}
