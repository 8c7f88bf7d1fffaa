//! The tilesets of an export. Tiled gives a whole tileset one size and offset, so there is a sheet
//! for each that the level's pictures have.

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::model::{Frame, Offset, Tile, Tileset};
use super::properties::Properties;
use super::tilesets::{FLIP_X, FLIP_Y, TURN_60, TURN_120};
use crate::formats::{Error, decode, file};
use crate::level::{MAX_SIDE, Terrain, TileGrid};
use crate::media::{Bitmap, TileArt};
use crate::schema::Color;

/// A tile to export. On the ground it carries its terrain's properties.
pub(super) struct Wanted<'a> {
    pub art: &'a TileArt,
    pub terrain: Option<&'a Terrain>,
    /// Whether it is a decal's, which Tiled must not shift.
    pub is_free: bool,
}

#[derive(Default)]
pub(super) struct Sheets {
    pub tilesets: Vec<Tileset>,
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// For each that was wanted, with the flags that flip and turn it.
    pub gids: Vec<u32>,
}

struct Sheet<'a> {
    shape: ([u32; 2], Offset),
    /// `None` leaves a place blank.
    frames: Vec<Option<&'a Bitmap>>,
    /// Each with its place in what was wanted.
    tiles: Vec<(usize, Tile)>,
}

pub(super) fn pack(wanted: &[Wanted<'_>], grid: TileGrid, map: &Path) -> Result<Sheets, Error> {
    let mut sheets: Vec<Sheet<'_>> = Vec::new();
    for (index, Wanted { art, terrain, is_free }) in wanted.iter().enumerate() {
        let size = art
            .frames
            .iter()
            .map(|it| it.bitmap.size())
            .reduce(DVec2::max)
            .unwrap_or(grid.box_size());
        let shift = if *is_free {
            DVec2::ZERO
        } else {
            art.corner(size, grid) + DVec2::Y * (size - grid.box_size())
        };
        let shape = (size.as_uvec2().to_array(), Offset { x: shift.x as i32, y: shift.y as i32 });
        let room = (MAX_SIDE / shape.0[0] * (MAX_SIDE / shape.0[1])) as usize;
        let found = sheets
            .iter()
            .rposition(|it| it.shape == shape && it.frames.len() + art.frames.len().max(1) <= room);
        let place = found.unwrap_or(sheets.len());
        if found.is_none() {
            sheets.push(Sheet { shape, frames: Vec::new(), tiles: Vec::new() });
        }
        let sheet = &mut sheets[place];
        let frames = art.frames.iter();
        let id = sheet.frames.len() as u32;
        let animation =
            (id..).zip(frames.clone()).map(|(tileid, it)| Frame { tileid, duration: it.ms });
        let animation = animation.filter(|_| art.frames.len() > 1).collect();
        sheet.frames.extend(
            frames.map(|it| Some(&*it.bitmap)).chain(art.frames.is_empty().then_some(None)),
        );
        let class = terrain.map(|it| it.name.clone()).unwrap_or_default();
        let properties =
            terrain.map(|it| properties(it, !art.picture.file.is_empty())).unwrap_or_default();
        sheet.tiles.push((index, Tile { id, class, animation, properties, ..Tile::default() }));
    }
    let mut packed = Sheets { gids: vec![0; wanted.len()], ..Sheets::default() };
    let mut firstgid = 1;
    for (number, Sheet { shape: ([width, height], tileoffset), frames, tiles }) in (1..).zip(sheets)
    {
        let count = frames.len() as u32;
        let columns = count
            .isqrt()
            .max(16)
            .max(count.div_ceil(MAX_SIDE / height))
            .min(count)
            .min(MAX_SIDE / width);
        let picture = Bitmap::from_fn(columns * width, count.div_ceil(columns) * height, |x, y| {
            // A smaller frame stands at the bottom left, as Tiled would draw it.
            let frame = frames.get((y / height * columns + x / width) as usize).copied().flatten();
            let frame = frame.filter(|it| x % width < it.width && y % height + it.height >= height);
            frame.map_or([0; 4], |it| {
                it.at((x % width) as i32, (y % height + it.height - height) as i32)
            })
        });
        let suffix = if number == 1 { String::new() } else { number.to_string() };
        let path = map.with_extension(format!("tiles{suffix}.png"));
        for (index, tile) in &tiles {
            packed.gids[*index] = (firstgid + tile.id) | flags(wanted[*index].art)
        }
        let has_entry = |tile: &Tile| !tile.class.is_empty() || !tile.animation.is_empty();
        let tilecount = columns * count.div_ceil(columns);
        packed.tilesets.push(Tileset {
            firstgid,
            name: format!("terrains{suffix}"),
            tilewidth: width,
            tileheight: height,
            tileoffset,
            columns,
            tilecount,
            image: Some(file::name_of(&path)),
            imagewidth: picture.width,
            imageheight: picture.height,
            tiles: tiles.into_iter().map(|(_, tile)| tile).filter(has_entry).collect(),
            ..Tileset::default()
        });
        packed.files.push((path, decode::png_of(&picture).map_err(Error::new)?));
        firstgid += tilecount;
    }
    Ok(packed)
}

/// Tiled turns a tile only by sixths, and has half a turn as two flips.
fn flags(art: &TileArt) -> u32 {
    let picture = &art.picture;
    let sixths = (art.picture.degrees.rem_euclid(360) + 30) / 60 % 6;
    let flips = (u32::from(picture.flip_x) * FLIP_X) | (u32::from(picture.flip_y) * FLIP_Y);
    let half_turn = if sixths >= 3 { FLIP_X | FLIP_Y } else { 0 };
    (flips ^ half_turn) | [0, TURN_60, TURN_120][sixths as usize % 3]
}

fn properties(terrain: &Terrain, has_art: bool) -> Properties {
    let mut list = Properties::default();
    if has_art {
        list.add("art", "bool", true);
    }
    list.add("blocks", "bool", terrain.blocks);
    list.add("color", "color", Color(terrain.color).to_string().replace('#', "#ff"));
    if let Some(cost) = terrain.walk {
        list.add("cost", "int", cost.get());
    }
    if terrain.cover_percent > 0 {
        list.add("cover_percent", "int", terrain.cover_percent);
    }
    list.add("decoration", "string", terrain.decoration.name());
    list.add("key", "string", terrain.key.as_str());
    list.add("passable", "bool", terrain.walk.is_some());
    if let Some(cost) = terrain.sail {
        list.add("sail_cost", "int", cost.get());
    }
    list
}
