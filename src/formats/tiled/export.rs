//! From a level to a map. It is an infinite one, since only those can have negative coordinates.

use std::collections::BTreeMap;

use glam::DVec2;
use image::{ImageOutputFormat, Rgba, RgbaImage};

use super::layout::Layout;
use super::model::{Chunk, Data, Layer, Map, Object, Properties, Tile, Tileset};
use crate::formats::Error;
use crate::hex::Hex;
use crate::level::{Level, SEA_COLOR, Terrain};
use crate::rules::Color;

/// Tiled before 1.10.1 misplaces tiles whose side is odd.
const TILE: [u32; 2] = [64, 56];
const SIDE: u32 = 32;
const CHUNK: i32 = 16;

/// The map, and the PNG that its tileset names.
pub(super) fn from_level(level: &Level, picture_name: String) -> Result<(Map, Vec<u8>), Error> {
    let (tileset, picture) = tileset(level, picture_name)?;
    let ground = ground(level);
    let mut map = Map {
        kind: "map".into(),
        version: "1.8".into(),
        orientation: "hexagonal".into(),
        renderorder: "right-down".into(),
        width: ground.width,
        height: ground.height,
        tilewidth: TILE[0],
        tileheight: TILE[1],
        hexsidelength: SIDE,
        staggeraxis: "x".into(),
        staggerindex: "odd".into(),
        infinite: true,
        backgroundcolor: Color(SEA_COLOR).to_string(),
        nextlayerid: 3,
        tilesets: vec![tileset],
        ..Map::default()
    };
    map.properties.add("sea_cost", "int", level.settings.sea_cost.get());
    level
        .settings
        .rules_file
        .iter()
        .for_each(|name| map.properties.add("rules", "string", name.as_str()));
    let objects = objects(level, &Layout::of(&map).map_err(Error::new)?);
    map.nextobjectid = objects.len() as u32 + 1;
    map.layers = vec![ground, Layer { objects: Some(objects), ..layer(2, "objectgroup", "units") }];
    Ok((map, picture))
}

fn layer(id: u32, kind: &str, name: &str) -> Layer {
    Layer {
        id,
        kind: kind.into(),
        name: name.into(),
        visible: Some(true),
        opacity: 1.0,
        ..Layer::default()
    }
}

fn tileset(level: &Level, picture_name: String) -> Result<(Tileset, Vec<u8>), Error> {
    let count = (level.terrains().count() as u32).max(1);
    let columns = count.min(count.isqrt().max(16));
    let (imagewidth, imageheight) = (columns * TILE[0], count.div_ceil(columns) * TILE[1]);
    let mut picture = RgbaImage::new(imagewidth, imageheight);
    let mut tiles = Vec::new();
    for (id, (_, terrain)) in (0..).zip(level.terrains()) {
        for (x, y) in (0..TILE[1]).flat_map(|y| (0..TILE[0]).map(move |x| (x, y))) {
            picture[(id % columns * TILE[0] + x, id / columns * TILE[1] + y)] =
                tile_pixel(x, y, terrain.color);
        }
        tiles.push(Tile {
            id,
            class: terrain.name.clone(),
            image: None,
            properties: properties(terrain),
        });
    }
    let tileset = Tileset {
        firstgid: 1,
        name: "terrains".into(),
        tilewidth: TILE[0],
        tileheight: TILE[1],
        columns,
        tilecount: columns * count.div_ceil(columns),
        image: Some(picture_name),
        imagewidth,
        imageheight,
        tiles,
        ..Tileset::default()
    };
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageOutputFormat::Png).map_err(Error::new)?;
    Ok((tileset, png.into_inner()))
}

/// A hexagon with a darker rim.
fn tile_pixel(x: u32, y: u32, color: [u8; 3]) -> Rgba<u8> {
    let point = DVec2::new(x.into(), y.into()) + 0.5 - DVec2::from(TILE.map(f64::from)) / 2.0;
    let is_within = |radius: f64| Hex::at(point / radius) == Hex::ZERO;
    let shade = if is_within(f64::from(SIDE) - 1.2) { 1.0 } else { 0.8 };
    let [red, green, blue] = color.map(|it| (f64::from(it) * shade) as u8);
    Rgba(if is_within(f64::from(SIDE) + 0.4) { [red, green, blue, 255] } else { [0; 4] })
}

fn properties(terrain: &Terrain) -> Properties {
    let mut list = Properties::default();
    list.add("blocks", "bool", terrain.blocks);
    list.add("color", "color", Color(terrain.color).to_string().replace('#', "#ff"));
    terrain.walk.into_iter().for_each(|cost| list.add("cost", "int", cost.get()));
    list.add("decoration", "string", terrain.decoration.name());
    list.add("key", "string", terrain.key.as_str());
    list.add("passable", "bool", terrain.walk.is_some());
    terrain.sail.into_iter().for_each(|cost| list.add("sail_cost", "int", cost.get()));
    list
}

fn ground(level: &Level) -> Layer {
    let mut gid_of = level.palette.table(|_| 0);
    (1..).zip(level.terrains()).for_each(|(gid, (id, _))| gid_of[id.slot()] = gid);
    let mut blocks: BTreeMap<(i32, i32), Vec<u32>> = BTreeMap::new();
    for (cell, id) in level.cells.iter() {
        let (column, row) = cell.to_offset();
        let block = blocks.entry((row.div_euclid(CHUNK), column.div_euclid(CHUNK)));
        let gids = block.or_insert_with(|| vec![0; (CHUNK * CHUNK) as usize]);
        gids[(row.rem_euclid(CHUNK) * CHUNK + column.rem_euclid(CHUNK)) as usize] =
            gid_of[id.slot()];
    }
    let chunk = |((row, column), gids)| Chunk {
        x: column * CHUNK,
        y: row * CHUNK,
        width: CHUNK as u64,
        height: CHUNK as u64,
        data: Data::Gids(gids),
    };
    let chunks: Vec<Chunk> = blocks.into_iter().map(chunk).collect();
    let extent = |place: fn(&Chunk) -> i32| {
        let places = chunks.iter().map(place);
        (places.clone().max().unwrap_or(0) - places.min().unwrap_or(0) + CHUNK) as u64
    };
    let (width, height) = (extent(|chunk| chunk.x), extent(|chunk| chunk.y));
    Layer { width, height, chunks: Some(chunks), ..layer(1, "tilelayer", "ground") }
}

fn objects(level: &Level, layout: &Layout) -> Vec<Object> {
    let point = |cell: Hex, name: &str| {
        let (column, row) = cell.to_offset();
        let [x, y] = layout.center(column.into(), row.into()).to_array();
        Object {
            name: name.into(),
            class: name.into(),
            x,
            y,
            visible: Some(true),
            point: true,
            ..Object::default()
        }
    };
    let units = level.units().map(|(cell, unit)| {
        let mut object = point(cell, &unit.kind);
        object.properties.add("facing", "string", unit.facing.name());
        object.properties.add("unit", "bool", true);
        object
    });
    let all = units.chain(level.goal().map(|goal| point(goal, "goal")));
    (1..).zip(all).map(|(id, object)| Object { id, ..object }).collect()
}
