//! Reads hexisle's own level file. `docs/levels.md` describes it.

use std::num::NonZeroU8;
use std::sync::Arc;

use serde::Deserialize;
use serde_spanned::Spanned;

use super::error::Error;
use super::level_layers::{self, LayerEntry};
use super::level_rows;
use super::toml_text::{Sort, TomlFile};
use crate::hex::{Direction, Hex};
use crate::level::{
    Area, Decoration, Level, MAX_AREAS, MAX_LISTED_CELLS, Pace, Picture, Story,
    TOO_MANY_AREA_CELLS, TOO_MANY_AREAS, TOO_MANY_STOPS, Team, Terrain, Thing, Tile, Unit,
    one_or_more,
};
use crate::schema::{Color, choose};
use crate::trigger::{Ability, Counter, Selector, Trigger, names};

/// In these long lists it holds only entries that were written as `[[tables]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    format: u32,
    rules: Option<String>,
    sea_cost: Option<Cost>,
    goal: Option<Hex>,
    #[serde(default)]
    title: String,
    #[serde(default)]
    objective: String,
    #[serde(default)]
    next: String,
    pace: Option<String>,
    #[serde(default)]
    turn_order: String,
    #[serde(default)]
    undo: bool,
    carry: Option<Selector>,
    #[serde(default)]
    fog: bool,
    outside: Option<String>,
    seed: Option<i64>,
    top: Option<String>,
    #[serde(default)]
    for_sale: Vec<String>,
    #[serde(default)]
    teams: Vec<Team>,
    #[serde(default)]
    counters: Vec<Counter>,
    terrains: Vec<Spanned<TerrainEntry>>,
    #[serde(default)]
    areas: Vec<Spanned<AreaEntry>>,
    #[serde(default)]
    units: Vec<Spanned<UnitEntry>>,
    #[serde(default)]
    things: Vec<Spanned<ThingEntry>>,
    /// Required and written after the other lists, so that a file that is cut off is noticed.
    #[serde(rename = "rows")]
    _rows: Vec<String>,
    #[serde(default)]
    trigger: Vec<Trigger>,
    #[serde(default)]
    action: Vec<Ability>,
    tile_size: Option<[u32; 2]>,
    tile_side: Option<u32>,
    #[serde(default)]
    pixel_art: bool,
    #[serde(default)]
    music: String,
    #[serde(default)]
    tiles: Vec<Tile>,
    #[serde(default)]
    layer: Vec<LayerEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TerrainEntry {
    key: String,
    name: String,
    color: Color,
    decoration: Option<String>,
    walk: Option<Cost>,
    sail: Option<Cost>,
    #[serde(default)]
    blocks: bool,
    #[serde(default)]
    cover_percent: i64,
    #[serde(default, deserialize_with = "one_or_more")]
    picture: Vec<Picture>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaEntry {
    name: String,
    #[serde(default)]
    objective: String,
    #[serde(default)]
    cells: Vec<Hex>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UnitEntry {
    kind: String,
    at: Hex,
    facing: Option<String>,
    #[serde(default)]
    name: String,
    #[serde(default)]
    team: String,
    #[serde(default)]
    patrol: Vec<Hex>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThingEntry {
    kind: String,
    at: Hex,
    #[serde(default)]
    name: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Cost(NonZeroU8);

impl TryFrom<f64> for Cost {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let cost = NonZeroU8::new(number as u8).filter(|cost| f64::from(cost.get()) == number);
        cost.map(Self)
            .ok_or_else(|| format!("a cost is a whole number from 1 to 255, not {number}"))
    }
}

/// Reads the text of a level file.
///
/// ```
/// let level = hexisle::formats::level_from_toml(r##"
///     format = 1
///     terrains = [{ key = "g", name = "grass", color = "#8cc063", walk = 3 }]
///     rows = ["0,0: g g . g"]
/// "##)?;
/// assert_eq!(level.cell_count(), 3);
/// # Ok::<(), hexisle::formats::Error>(())
/// ```
pub fn level_from_toml(text: &str) -> Result<Level, Error> {
    let toml = TomlFile::new(text, &["areas", "units", "things", "rows"])?;
    let mut file: LevelFile = toml.parse(Sort::Level)?;
    let mut level = Level::new();
    let mut story = read_settings(&toml, &mut file, &mut level)?;
    read_list(&toml, "terrains", file.terrains, |entry| add_terrain(&mut level, entry))?;
    let mut area_cells = 0;
    read_list(&toml, "areas", file.areas, |entry: AreaEntry| {
        area_cells += entry.cells.len();
        story.areas.push(Area {
            name: names::tidy(&entry.name),
            objective: entry.objective,
            cells: Arc::new(entry.cells.into_iter().collect()),
        });
        refuse_if(story.areas.len() > MAX_AREAS, TOO_MANY_AREAS)?;
        refuse_if(area_cells > MAX_LISTED_CELLS, TOO_MANY_AREA_CELLS)
    })?;
    story.validate().map_err(|(key, cause)| toml.error_at_key(key, cause))?;
    level.settings.story = Arc::new(story);
    let mut stops = 0;
    let tidies_kinds = file.format > 1;
    read_list(&toml, "units", file.units, |entry: UnitEntry| {
        stops += entry.patrol.len();
        refuse_if(stops > MAX_LISTED_CELLS, TOO_MANY_STOPS)?;
        add_unit(&mut level, entry, tidies_kinds)
    })?;
    read_list(&toml, "things", file.things, |entry: ThingEntry| {
        refuse_if(
            level.things.contains_key(&entry.at),
            format_args!("two things are on {}", entry.at),
        )?;
        let thing = Thing { kind: names::tidy(&entry.kind), name: names::tidy(&entry.name) };
        level.set_thing(entry.at, Some(thing)).map_err(|error| error.to_string())
    })?;
    let art = level.art_mut();
    art.tile_size = file.tile_size;
    art.tile_side = file.tile_side;
    art.is_pixel_art = file.pixel_art;
    art.music = file.music.trim().to_owned();
    art.tiles = Arc::new(file.tiles);
    level_layers::read(&toml, file.layer, art)?;
    level.settings.declared_format = file.format;
    if let Some(feature) = level.too_new_for(file.format) {
        return Err(
            toml.error_at_key("format", format!("{feature} needs format = {}", level.format()))
        );
    }
    let keys = level_rows::Keys::of(&level);
    toml.each_string("rows", |row| keys.read_row(&mut level.cells, row))?;
    Ok(level)
}

fn refuse_if(is_bad: bool, cause: impl std::fmt::Display) -> Result<(), String> {
    if is_bad { Err(cause.to_string()) } else { Ok(()) }
}

fn read_list<T: serde::de::DeserializeOwned>(
    toml: &TomlFile<'_>,
    key: &str,
    tables: Vec<Spanned<T>>,
    mut read: impl FnMut(T) -> Result<(), String>,
) -> Result<(), Error> {
    for table in tables {
        let span = table.span();
        read(table.into_inner()).map_err(|cause| toml.error_at(Some(span), cause))?;
    }
    toml.each(key, read)
}

fn read_settings(
    toml: &TomlFile<'_>,
    file: &mut LevelFile,
    level: &mut Level,
) -> Result<Story, Error> {
    let word_of = |key: &str, word: &Option<String>, words: &[&'static str]| {
        let chosen = choose(word.as_deref().unwrap_or(words[0]), words, |word| word);
        chosen.map_err(|cause| toml.error_at_key(key, format!("{key}: {cause}")))
    };
    let settings = &mut level.settings;
    let outside = word_of("outside", &file.outside, &["sea", "void", "islands"])?;
    settings.is_void = outside == "void";
    settings.islands = (outside == "islands").then_some(file.seed.unwrap_or(1) as u64);
    settings.is_pointy = word_of("top", &file.top, &["flat", "pointy"])? == "pointy";
    settings.sea_cost = file.sea_cost.map_or(settings.sea_cost, |cost| cost.0);
    settings.goal = file.goal;
    settings.rules_file = file.rules.take();
    let pace = file.pace.clone().map_or(Ok(Pace::RealTime), Pace::try_from);
    for team in &mut file.teams {
        team.name = names::tidy(&team.name);
    }
    Ok(Story {
        title: std::mem::take(&mut file.title),
        objective: std::mem::take(&mut file.objective),
        next: file.next.trim().to_owned(),
        pace: pace.map_err(|cause| toml.error_at_key("pace", format!("pace: {cause}")))?,
        turn_order: if names::same(&file.turn_order, "teams") {
            String::new()
        } else {
            names::tidy(&file.turn_order)
        },
        can_undo: file.undo,
        carry: file.carry.take(),
        has_fog: file.fog,
        teams: std::mem::take(&mut file.teams),
        counters: std::mem::take(&mut file.counters),
        areas: Vec::new(),
        for_sale: std::mem::take(&mut file.for_sale),
        triggers: std::mem::take(&mut file.trigger),
        abilities: std::mem::take(&mut file.action),
    })
}

fn add_terrain(level: &mut Level, entry: TerrainEntry) -> Result<(), String> {
    let decoration = entry.decoration.as_deref().unwrap_or("none");
    let cover = entry.cover_percent;
    refuse_if(
        !(0..=100).contains(&cover),
        format_args!("cover_percent must be from 0 to 100, not {cover}"),
    )?;
    let terrain = Terrain {
        key: entry.key.trim().to_owned(),
        decoration: choose(decoration, &Decoration::ALL, Decoration::name)?,
        walk: entry.walk.map(|cost| cost.0),
        sail: entry.sail.map(|cost| cost.0),
        blocks: entry.blocks,
        cover_percent: cover as u8,
        pictures: entry.picture,
        ..Terrain::new(entry.name, entry.color.0)
    };
    level.add_terrain(terrain).map(drop).map_err(|error| error.to_string())
}

fn add_unit(level: &mut Level, entry: UnitEntry, tidies_kinds: bool) -> Result<(), String> {
    refuse_if(
        level.units.contains_key(&entry.at),
        format_args!("two units stand on {}", entry.at),
    )?;
    let unit = Unit {
        kind: if tidies_kinds { names::tidy(&entry.kind) } else { entry.kind },
        facing: choose(entry.facing.as_deref().unwrap_or("S"), &Direction::ALL, Direction::name)?,
        name: names::tidy(&entry.name),
        team: names::tidy(&entry.team),
        patrol: entry.patrol,
    };
    level.set_unit(entry.at, Some(unit)).map_err(|error| error.to_string())
}
