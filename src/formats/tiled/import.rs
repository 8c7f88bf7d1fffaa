//! From a map to a level.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use super::art::Dresser;
use super::layers::{self, Flat, Gids};
use super::layout::Layout;
use super::model::Map;
use super::notes::Notes;
use super::objects::{self, Placer};
use super::properties::{Properties, Reader};
use super::terrains::GROUND_PROPERTIES;
use super::tilesets::Tilesets;
use super::{ground, layer_data};
use crate::formats::level_format::{Opened, rules_path};
use crate::formats::{Error, Source, builtin_rules, file, level_from_toml, rules_from_toml};
use crate::level::{Layer, Level, LevelArt, LevelError, NEWEST_FORMAT, Pace};
use crate::rules::Rules;
use crate::schema::choose;

const MAP_PROPERTIES: &[&str] = &[
    "sea_cost",
    "rules",
    "origin",
    "title",
    "objective",
    "next",
    "pace",
    "fog",
    "outside",
    "music",
    "pixel_art",
    "seed",
    "story",
];
/// Tiles no larger than this are taken for pixel art.
const SMALL_TILE: u32 = 40;

pub(super) fn to_level(
    mut map: Map,
    path: &Path,
    rules: Option<&Rules>,
    source: Source,
) -> Result<Opened, Error> {
    match map.orientation.trim().to_lowercase().as_str() {
        "hexagonal" => {}
        "" => return Err(Error::new("not a Tiled map: it has no orientation")),
        other => {
            return Err(Error::new(format!(
                "the map's orientation is {other}, and only hexagonal maps can be opened"
            )));
        }
    }
    if !map.infinite {
        layer_data::area(map.width, map.height)
            .map_err(|cause| Error::new(format!("the map's size of {cause}")))?;
    }
    let layout = Layout::of(&map).map_err(Error::new)?;
    let mut notes = Notes::default();
    if !matches!(map.renderorder.as_str(), "" | "right-down") {
        notes.add("render orders that are drawn as right-down", &map.renderorder);
    }
    let mut tilesets = Tilesets::load(std::mem::take(&mut map.tilesets), path, source, &mut notes)?;
    tilesets.classes.hand_down(&map.class, &mut map.properties);
    let mut level = with_settings(&map.properties, &mut notes)?;
    level.settings.is_pointy = layout.pointy;

    let mut layers = layers::flatten(std::mem::take(&mut map.layers), &tilesets, &mut notes)?;
    let mut gids = Gids::default();
    for layer in layers.iter_mut().filter(|layer| layer.has_tiles()) {
        match gids.read(&mut layer.own, map.infinite, &layout, &tilesets) {
            Ok(cells) => layer.art.cells = cells,
            Err(cause) if layer.art.is_hidden => {
                notes.add("hidden layers that cannot be read", layer.blame(cause))
            }
            Err(cause) => return Err(layer.blame(cause)),
        }
    }
    ground::paint(&mut level, &layers, &gids, &mut tilesets, &mut notes)?;
    let base = layers.iter().position(|it| ground::may_be_ground(it) && !it.art.is_hidden);
    let shift = base.map_or(DVec2::ZERO, |index| layers[index].art.offset);
    for layer in &mut layers {
        layer.art.offset -= shift;
    }

    let own_rules = || {
        rules_from_toml(&file::to_text((source.read)(&rules_path(&level, path)?).ok()?).ok()?).ok()
    };
    let rules = rules.cloned().or_else(own_rules).unwrap_or_else(builtin_rules);
    let mut placer = Placer {
        layout: &layout,
        tilesets: &mut tilesets,
        rules: &rules,
        level: &mut level,
        notes: &mut notes,
        area_cells: 0,
    };
    let markers: Vec<Vec<bool>> =
        layers.iter_mut().map(|it| placer.place_all(it)).collect::<Result<_, _>>()?;
    level.story().validate().map_err(|(_, cause)| Error::new(cause))?;

    let mut dresser = Dresser {
        tilesets: &mut tilesets,
        notes: &mut notes,
        origin: layout.art_origin(),
        tiles: Vec::new(),
        slots: Default::default(),
    };
    match level_art(&map, &level, (&layers, base, &markers), &gids, &mut dresser) {
        Ok(art) => level.settings.art = Arc::new(art),
        Err(cause) => notes.add("layers of art that are left out", cause),
    }
    for it in &layers {
        it.own.properties.note_unused(&[GROUND_PROPERTIES, &["art"]], &mut notes);
    }
    for (_, tile) in tilesets.described() {
        tile.properties
            .note_unused(&[GROUND_PROPERTIES, objects::PROPERTIES, &["key", "art"]], &mut notes);
    }
    Ok(Opened { level, warnings: notes.into_warnings() })
}

fn with_settings(properties: &Properties, notes: &mut Notes) -> Result<Level, Error> {
    properties.note_unused(&[MAP_PROPERTIES], notes);
    let mut level = Level::new();
    let mut reader = Reader { properties, owner: "the map", notes };
    let text = |name: &str| properties.get(name).unwrap_or_default();
    level.settings.sea_cost = reader.cost("sea_cost").unwrap_or(level.settings.sea_cost);
    level.settings.rules_file = properties.get("rules");
    let outside =
        reader.read("outside", |word| choose(word, &["sea", "void", "islands"], |word| word).ok());
    let seed = reader.read("seed", |digits| digits.parse::<i64>().ok()).unwrap_or(1);
    level.settings.is_void = outside == Some("void");
    level.settings.islands = (outside == Some("islands")).then_some(seed as u64);
    if let Some(keys) = properties.get("story") {
        let whole_file = format!("format = {NEWEST_FORMAT}\nterrains = []\nrows = []\n{keys}");
        let blame = |error: Error| {
            Error::new(format!("in the map's property `story`, {}", error.nowhere()))
        };
        level.settings.story = level_from_toml(&whole_file).map_err(blame)?.settings.story;
    }
    level.art_mut().music = text("music");
    let story = level.story_mut();
    story.title = text("title");
    story.objective = text("objective");
    story.next = text("next");
    story.pace =
        reader.read("pace", |word| Pace::try_from(word.to_owned()).ok()).unwrap_or_default();
    story.has_fog = reader.flag("fog").unwrap_or(false);
    Ok(level)
}

/// The layers come with the index of the ground, and for each object whether it has become a piece.
fn level_art(
    map: &Map,
    level: &Level,
    (flats, base, markers): (&[Flat], Option<usize>, &[Vec<bool>]),
    gids: &Gids,
    dresser: &mut Dresser<'_>,
) -> Result<LevelArt, LevelError> {
    let has_pictures = level.terrains().any(|(_, terrain)| !terrain.pictures.is_empty());
    let mut layers = Vec::from_iter(
        (base.is_none() && has_pictures).then(|| dresser.ground(None, gids, level)).transpose()?,
    );
    for (index, flat) in flats.iter().enumerate() {
        if base == Some(index) {
            layers.push(dresser.ground(Some(flat), gids, level)?)
        } else {
            layers.extend(dresser.layer(flat, gids, &markers[index])?)
        }
    }
    // A plain ground at the bottom goes without saying.
    let is_plain = |it: &Layer| {
        *it == Layer { is_ground: true, is_locked: it.is_locked, ..Layer::new(&it.name) }
    };
    layers.drain(..usize::from(layers.first().is_some_and(is_plain)));
    if !has_pictures && dresser.tiles.is_empty() {
        return Ok(level.art().clone());
    }
    let size = [map.tilewidth, map.tileheight];
    let across = if level.settings.is_pointy { map.tileheight } else { map.tilewidth };
    let chosen = Reader { properties: &map.properties, owner: "the map", notes: dresser.notes }
        .flag("pixel_art");
    let art = LevelArt {
        tile_size: Some(size),
        tile_side: Some(map.hexsidelength.min(across)).filter(|&side| side != across / 2),
        is_pixel_art: chosen.unwrap_or(size[0].max(size[1]) <= SMALL_TILE),
        tiles: Arc::new(std::mem::take(&mut dresser.tiles)),
        layers,
        ..level.art().clone()
    };
    art.validate().map(|()| art).map_err(|(_, cause)| cause)
}
