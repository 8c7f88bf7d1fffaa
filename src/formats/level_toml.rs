//! hexisle's own level file. `docs/levels.md` describes it.

use std::num::NonZeroU8;

use serde::Deserialize;
use serde_spanned::Spanned;

use super::toml_text::{self, error_at, quoted};
use super::{Error, level_rows};
use crate::hex::{Direction, Hex};
use crate::level::{Decoration, Level, Terrain, Unit};
use crate::rules::{Color, choose};

const LEGEND: &str = "# Each run starts at q,r and zigzags east. A dot is open sea.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    #[serde(rename = "format")]
    _format: u32,
    rules: Option<String>,
    sea_cost: Option<Cost>,
    goal: Option<Hex>,
    terrains: Vec<Spanned<TerrainEntry>>,
    #[serde(default)]
    units: Vec<Spanned<UnitEntry>>,
    /// Required and written last, so that a file that is cut off anywhere is noticed.
    rows: Vec<Spanned<String>>,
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
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UnitEntry {
    kind: String,
    at: Hex,
    facing: Option<String>,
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
    let file: LevelFile = toml_text::parse("level", text)?;
    let mut level = Level::new();
    level.settings.sea_cost = file.sea_cost.map_or(level.settings.sea_cost, |cost| cost.0);
    (level.settings.goal, level.settings.rules_file) = (file.goal, file.rules);
    for entry in &file.terrains {
        add_terrain(&mut level, entry.get_ref())
            .map_err(|cause| error_at(text, Some(entry.span()), cause))?;
    }
    for entry in &file.units {
        add_unit(&mut level, entry.get_ref())
            .map_err(|cause| error_at(text, Some(entry.span()), cause))?;
    }
    let keys = level_rows::Keys::of(&level);
    for row in &file.rows {
        keys.read_row(&mut level, row.get_ref())
            .map_err(|cause| error_at(text, Some(row.span()), cause))?;
    }
    Ok(level)
}

fn add_terrain(level: &mut Level, entry: &TerrainEntry) -> Result<(), String> {
    let decoration = entry.decoration.as_deref().unwrap_or("none");
    let terrain = Terrain {
        key: entry.key.trim().to_owned(),
        decoration: choose(decoration, &Decoration::ALL, Decoration::name)?,
        walk: entry.walk.map(|cost| cost.0),
        sail: entry.sail.map(|cost| cost.0),
        blocks: entry.blocks,
        ..Terrain::new(&entry.name, entry.color.0)
    };
    level.add_terrain(terrain).map(drop).map_err(|error| error.to_string())
}

fn add_unit(level: &mut Level, entry: &UnitEntry) -> Result<(), String> {
    let facing = choose(entry.facing.as_deref().unwrap_or("S"), &Direction::ALL, Direction::name)?;
    if level.units.contains_key(&entry.at) {
        return Err(format!("two units stand on {}", entry.at));
    }
    level
        .set_unit(entry.at, Some(Unit::new(&entry.kind, facing)))
        .map_err(|error| error.to_string())
}

/// The text of a level file. Equal levels give the same bytes, and one cell is on one line.
pub fn level_to_toml(level: &Level) -> String {
    let settings = &level.settings;
    let mut text = format!("format = 1\nsea_cost = {}\n", settings.sea_cost);
    text.extend(settings.rules_file.iter().map(|name| format!("rules = {}\n", quoted(name))));
    text.extend(settings.goal.map(|goal| format!("goal = [{}, {}]\n", goal.q, goal.r)));

    text += "\nterrains = [\n";
    for (_, terrain) in level.terrains() {
        let (key, name, color) = (&terrain.key, quoted(&terrain.name), Color(terrain.color));
        text += &format!("  {{ key = \"{key}\", name = {name}, color = \"{color}\"");
        if terrain.decoration != Decoration::None {
            text += &format!(", decoration = \"{}\"", terrain.decoration.name());
        }
        text.extend(terrain.walk.map(|cost| format!(", walk = {cost}")));
        text.extend(terrain.sail.map(|cost| format!(", sail = {cost}")));
        text += if terrain.blocks { ", blocks = true },\n" } else { " },\n" };
    }

    text += "]\n\nunits = [\n";
    for (Hex { q, r }, unit) in level.units() {
        let (kind, facing) = (quoted(&unit.kind), unit.facing.name());
        text += &format!("  {{ kind = {kind}, at = [{q}, {r}], facing = \"{facing}\" }},\n");
    }

    text += &format!("]\n\n{LEGEND}\nrows = [\n");
    for row in level_rows::write_rows(level) {
        text.extend(["  \"", &row, "\",\n"]);
    }
    text + "]\n"
}

/// The comments that a person has put in a level file, a line each.
pub(crate) fn comments_in(text: &str) -> String {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|token| token.kind() == toml_parser::lexer::TokenKind::Comment);
    let comments = comments.map(|token| text[token.span().start()..token.span().end()].trim());
    comments.filter(|&comment| comment != LEGEND).flat_map(|comment| [comment, "\n"]).collect()
}
