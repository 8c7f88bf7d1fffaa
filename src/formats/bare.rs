//! A level's art alone, as a PNG at the art's own size.

use std::sync::Arc;

use glam::DVec2;

use super::decode;
use super::error::Error;
use crate::hex::{CORNERS, Hex, POINTY_TURN};
use crate::level::{Level, TerrainId, TileGrid};
use crate::media::{Bitmap, Canvas, Collage, Frame, Library, TileArt};

pub(super) const TOO_LARGE: &str = "past the limit of 16,384 a side and 64 million in all";

pub(super) fn fits(size: DVec2) -> bool {
    size.max_element() <= 16_384.0 && size.x * size.y <= 64e6
}

pub(crate) fn draw(level: &Level, library: &Library) -> Result<Vec<u8>, Error> {
    let library = with_plain_tiles(level, library);
    let mut collage = Collage::new(level, &library);
    collage.shows_markers = true;
    let layers = || level.art().layers.iter().filter(|layer| !layer.is_hidden);
    let cells = layers().map(|layer| &layer.cells).chain([&level.cells]).flat_map(|it| it.iter());
    let decals = layers().flat_map(|layer| layer.decals.iter().map(|it| it.at + layer.offset));
    let union = |a: (DVec2, DVec2), b: (DVec2, DVec2)| (a.0.min(b.0), a.1.max(b.1));
    let corners = cells.map(|(cell, _)| collage.grid.corner(cell)).chain(decals);
    let (least, most) = corners.map(|it| (it, it)).reduce(union).unwrap_or_default();
    let too_large = |size: DVec2| {
        Error::new(format!("the picture would be {}×{} pixels, {TOO_LARGE}", size.x, size.y))
    };
    let (before, after) = collage.reach_of(Hex::ZERO);
    if !fits(most - least) || !fits((after - before) / 8.0) {
        return Err(too_large((most + after - least - before).ceil()));
    }
    let mut drawn = None;
    collage.each_between(least + before, most + after, &mut |placed| {
        drawn = Some(drawn.map_or(placed.bounds(), |it| union(it, placed.bounds())));
    });
    let (least, most) = drawn.map_or((DVec2::ZERO, DVec2::ONE), |it| (it.0.round(), it.1.round()));
    if !fits(most - least) {
        return Err(too_large(most - least));
    }
    let mut canvas = Canvas::new(least, (most - least).max(DVec2::ONE).as_uvec2().into(), 1.0);
    canvas.draw_all(&collage);
    decode::png_of(&canvas.bitmap).map_err(Error::new)
}

/// The same art, with a hexagon of its colour for each terrain that has no picture.
pub(super) fn with_plain_tiles(level: &Level, library: &Library) -> Library {
    let grid = library.grid(level);
    // One of a size that no art has asked for could take any amount of memory.
    let plain_count = level.terrains().filter(|(_, terrain)| terrain.pictures.is_empty()).count();
    let is_affordable = plain_count as f64 * grid.box_size().element_product() <= 64e6;
    let terrains = level.palette.table(|cell| {
        let own = library.terrains.get(TerrainId::number(cell)).cloned().unwrap_or_default();
        match cell.and_then(|id| level.palette.get(id)).filter(|_| own.is_empty() && is_affordable)
        {
            Some(terrain) => {
                let frames = vec![Frame { bitmap: Arc::new(hexagon(grid, terrain.color)), ms: 0 }];
                vec![TileArt { frames, ..TileArt::default() }]
            }
            None => own,
        }
    });
    Library { terrains, tiles: library.tiles.clone(), ..Library::default() }
}

/// With a darker rim.
fn hexagon(grid: TileGrid, color: [u8; 3]) -> Bitmap {
    let back = if grid.is_pointy { POINTY_TURN * DVec2::new(1.0, -1.0) } else { DVec2::X };
    let sides = [0, 1, 2].map(|side| (CORNERS[side] + CORNERS[side + 1]) / 1.5);
    Bitmap::from_fn(grid.size[0], grid.size[1], |x, y| {
        let point =
            (DVec2::new(x.into(), y.into()) + 0.5 - grid.box_size() / 2.0) / grid.pixels_per_unit();
        let radius =
            sides.iter().map(|side| side.dot(back.rotate(point)).abs()).fold(0.0, f64::max);
        let [red, green, blue] =
            color.map(|it| (f64::from(it) * if radius < 0.96 { 1.0 } else { 0.8 }) as u8);
        if radius < 1.015 { [red, green, blue, 255] } else { [0; 4] }
    })
}
