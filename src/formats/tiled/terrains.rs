//! Makes a terrain of a tile: its name, its properties, its picture and its colour.

use std::num::NonZeroU8;
use std::path::Path;

use super::notes::Notes;
use super::properties::{self, Properties, Reader};
use super::tilesets::{TileRef, Tilesets};
use crate::level::{Cell, Decoration, Level, LevelError, Palette, Picture, Terrain};
use crate::schema::choose;

/// A tile with one of these decides its cell's terrain.
pub(super) const GROUND_PROPERTIES: &[&str] = &[
    "cost",
    "passable",
    "walkable",
    "sail_cost",
    "blocks",
    "cover_percent",
    "decoration",
    "color",
];

/// What a tile shows. An exported terrain that had no picture gets its built-in look back.
pub(super) fn picture_of(gid: u32, tilesets: &mut Tilesets) -> Option<Picture> {
    let tile = tilesets.find(gid)?;
    let has = |name: &str| tile.entry().is_some_and(|it| it.properties.get(name).is_some());
    let is_stand_in = has("key") && has("color") && has("decoration") && !has("art");
    if is_stand_in { None } else { tilesets.picture(gid) }
}

/// `layer` is the name and the properties of the tile's layer, if it has any of ours. Tiles with one
/// class and one `key` are pictures of the same terrain.
pub(super) fn add_terrain(
    level: &mut Level,
    gid: u32,
    layer: (&str, &Properties),
    tilesets: &mut Tilesets,
    notes: &mut Notes,
) -> Result<Cell, LevelError> {
    let Some(tile) = tilesets.find(gid) else { return Ok(None) };
    let mut properties = tile.entry().map(|it| it.properties.clone()).unwrap_or_default();
    properties.inherit(layer.1);
    if tile.entry().is_none() && (1..=tile.id).contains(&tile.set.tileset.tilecount) {
        notes.add("tiles in use that lie past the end of their tileset", gid);
    }
    let wanted = name_of(&tile, layer.0).replace(char::is_control, " ");
    let key = properties.get("key").filter(|key| Palette::is_key(key));
    let keyed = key
        .as_ref()
        .and_then(|key| level.terrains().find(|(_, it)| it.key.eq_ignore_ascii_case(key)));
    let name = level.palette.free_name(&wanted);
    let mut reader = Reader { properties: &properties, owner: &format!("tile {name:?}"), notes };
    let passable = reader.flag("passable").or_else(|| reader.flag("walkable")).unwrap_or(true);
    let mut terrain = Terrain {
        key: key.filter(|_| keyed.is_none()).unwrap_or_default(),
        decoration: reader
            .read("decoration", |text| choose(text, &Decoration::ALL, Decoration::name).ok())
            .unwrap_or_default(),
        walk: if passable { reader.cost("cost").or(Some(NonZeroU8::MIN)) } else { None },
        sail: reader.cost("sail_cost"),
        blocks: reader.flag("blocks").unwrap_or(false),
        cover_percent: reader
            .read("cover_percent", |text| text.parse().ok().filter(|&it| it <= 100))
            .unwrap_or(0),
        ..Terrain::new(name, stand_in_color(passable, level.terrains().count()))
    };
    let facts = |it: &Terrain| (it.walk, it.sail, it.blocks, it.cover_percent);
    if let Some((id, _)) = keyed.filter(|(_, it)| it.name == wanted && facts(it) == facts(&terrain))
    {
        return Ok(Some(id));
    }
    let color = reader.read("color", properties::color).map(|(color, _)| color);
    terrain.pictures.extend(picture_of(gid, tilesets));
    let mean = terrain.pictures.first().and_then(|it| tilesets.bitmap(it, notes)?.mean_color());
    terrain.color = color.or(mean).unwrap_or(terrain.color);
    level.add_terrain(terrain).map(Some)
}

fn name_of(tile: &TileRef, layer: &str) -> String {
    let picture = tile.entry().and_then(|tile| Path::new(tile.image.as_ref()?).file_stem());
    let names = [
        tile.entry().map(|tile| tile.class.clone()),
        picture.map(|stem| stem.to_string_lossy().into_owned()),
        Some(layer.to_owned()),
    ];
    let given = names
        .into_iter()
        .flatten()
        .find(|name| name.chars().any(|c| !c.is_whitespace() && !c.is_control()));
    given.unwrap_or_else(|| format!("{} {}", tile.set.tileset.name, tile.id))
}

/// For a tile with no picture: earthy if it can be walked on, and slate if not.
fn stand_in_color(passable: bool, number: usize) -> [u8; 3] {
    let earthy = [
        [196, 176, 120],
        [140, 192, 99],
        [90, 154, 85],
        [107, 127, 88],
        [224, 204, 150],
        [160, 128, 96],
    ];
    let base: [u8; 3] = if passable { earthy[number % 6] } else { [84, 82, 94] };
    base.map(|channel| channel - (number / 6 % 5) as u8 * 9)
}
