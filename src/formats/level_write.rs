//! Writes hexisle's own level file, in the oldest format that can hold the level.

use serde::Serialize;
use toml_edit::Value;
use toml_edit::ser::ValueSerializer;
use toml_parser::lexer::TokenKind;

use super::level_layers::{self, inline};
use super::level_rows;
use super::toml_text::{quoted, spread_if_long};
use crate::hex::Hex;
use crate::level::{Area, Decoration, Level, Pace, Story, Terrain, Thing, Unit};
use crate::schema::Color;

const LEGEND: &str = "# Each run starts at q,r and zigzags east. A dot is open sea.";
const VOID_LEGEND: &str = "# Each run starts at q,r and zigzags east. A dot is the void.";

/// Keys and their values, with any that has its default left out.
#[derive(Default)]
struct Pairs(Vec<String>);

impl Pairs {
    fn with(mut self, key: &str, value: impl std::fmt::Display) -> Self {
        self.0.push(format!("{key} = {value}"));
        self
    }

    fn with_any(self, key: &str, value: Option<impl std::fmt::Display>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    fn with_text(self, key: &str, text: &str) -> Self {
        self.with_any(key, (!text.is_empty()).then(|| quoted(text)))
    }

    fn with_list(self, key: &str, entries: impl Iterator<Item = String>) -> Self {
        let entries: Vec<String> = entries.collect();
        self.with_any(key, (!entries.is_empty()).then(|| format!("[{}]", entries.join(", "))))
    }

    fn inline(self) -> String {
        format!("{{ {} }}", self.0.join(", "))
    }

    fn lines(self) -> String {
        self.0.iter().flat_map(|pair| [pair, "\n"]).collect()
    }
}

/// The text of a level file. Equal levels give the same bytes, and one cell is on one line.
pub fn level_to_toml(level: &Level) -> String {
    let settings = &level.settings;
    let story = level.story();
    let art = level.art();
    let mut text = Pairs::default()
        .with("format", level.format())
        .with_text("title", &story.title)
        .with_text("objective", &story.objective)
        .with_any("pace", (story.pace != Pace::RealTime).then(|| quoted(story.pace.name())))
        .with_any("fog", story.has_fog.then_some(true))
        .with_any("outside", settings.is_void.then_some("\"void\""))
        .with_any("outside", settings.islands.map(|_| "\"islands\""))
        .with_any("seed", settings.islands.map(|seed| seed as i64))
        .with_any("top", settings.is_pointy.then_some("\"pointy\""))
        .with_any("tile_size", art.tile_size.as_ref().map(inline))
        .with_any("tile_side", art.tile_side)
        .with_any("pixel_art", art.is_pixel_art.then_some(true))
        .with_text("music", &art.music)
        .with("sea_cost", settings.sea_cost)
        .with_any("rules", settings.rules_file.as_deref().map(quoted))
        .with_text("next", &story.next)
        .with_any("goal", settings.goal.map(cell))
        .lines();
    text += &story_keys(story).lines();
    let mut list = |key: &str, is_wanted: bool, entries: &mut dyn Iterator<Item = String>| {
        if is_wanted {
            text.extend(["\n", key, " = [\n"]);
            for entry in entries {
                text.extend(["  ", &entry, ",\n"]);
            }
            text += "]\n";
        }
    };
    list("teams", !story.teams.is_empty(), &mut story.teams.iter().map(one_line));
    list("counters", !story.counters.is_empty(), &mut story.counters.iter().map(one_line));
    list("terrains", true, &mut level.terrains().map(|(_, it)| terrain(it)));
    list("tiles", !art.tiles.is_empty(), &mut art.tiles.iter().map(inline));
    list("areas", !story.areas.is_empty(), &mut story.areas.iter().map(area));
    list("units", true, &mut level.units().map(unit));
    list("things", !level.things.is_empty(), &mut level.things.iter().map(thing));
    let keys = level
        .palette
        .table(|cell| cell.and_then(|id| level.palette.get(id)).map_or(".", |it| &it.key));
    let legend = if settings.is_void { VOID_LEGEND } else { LEGEND };
    list(
        &format!("{legend}\nrows"),
        true,
        &mut level_rows::write_rows(&level.cells, &keys).map(|row| format!("\"{row}\"")),
    );
    text + &story_tables(story) + &level_layers::write(art)
}

/// The keys of a story that a Tiled map has no place of its own for, as a level file would have them.
/// Of the areas, it has only those with no cells.
pub(super) fn story_to_toml(story: &Story) -> String {
    let empty_areas = story.areas.iter().filter(|area| area.cells.is_empty());
    let keys = story_keys(story)
        .with_list("teams", story.teams.iter().map(one_line))
        .with_list("counters", story.counters.iter().map(one_line))
        .with_list("areas", empty_areas.map(area));
    keys.lines() + &story_tables(story)
}

fn story_keys(story: &Story) -> Pairs {
    Pairs::default()
        .with_text("turn_order", &story.turn_order)
        .with_any("undo", story.can_undo.then_some(true))
        .with_any("carry", story.carry.as_ref().map(|who| quoted(&who.to_string())))
        .with_list("for_sale", story.for_sale.iter().map(|kind| quoted(kind)))
}

fn story_tables(story: &Story) -> String {
    let triggers = story.triggers.iter().map(|trigger| long_table("trigger", trigger));
    triggers.chain(story.abilities.iter().map(|ability| long_table("action", ability))).collect()
}

/// Each key of a table that differs from its default, with its value on one line.
fn pairs_of(table: &impl Serialize) -> Vec<(String, Value)> {
    let Ok(Value::InlineTable(table)) = table.serialize(ValueSerializer::new()) else {
        return Vec::new();
    };
    table.into_iter().map(|(key, value)| (key.to_string(), value)).collect()
}

fn value_on_one_line(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text.value()),
        Value::Array(list) => {
            format!("[{}]", list.iter().map(value_on_one_line).collect::<Vec<String>>().join(", "))
        }
        other => other.to_string().trim().to_owned(),
    }
}

fn one_line(table: &impl Serialize) -> String {
    let mut pairs = Pairs::default();
    for (key, value) in pairs_of(table) {
        pairs = pairs.with(&key, value_on_one_line(&value));
    }
    pairs.inline()
}

/// As `[[name]]`, with a key on each line.
fn long_table(name: &str, table: &impl Serialize) -> String {
    let mut pairs = Pairs::default();
    for (key, value) in pairs_of(table) {
        let text = match &value {
            Value::Array(list) => {
                spread_if_long(&list.iter().map(value_on_one_line).collect::<Vec<String>>())
            }
            _ => value_on_one_line(&value),
        };
        pairs = pairs.with(&key, text);
    }
    format!("\n[[{name}]]\n{}", pairs.lines())
}

fn cell(Hex { q, r }: Hex) -> String {
    format!("[{q}, {r}]")
}

fn color(color: [u8; 3]) -> String {
    format!("\"{}\"", Color(color))
}

fn terrain(terrain: &Terrain) -> String {
    let decoration =
        (terrain.decoration != Decoration::None).then(|| quoted(terrain.decoration.name()));
    let picture = match &terrain.pictures[..] {
        [] => None,
        [one] => Some(inline(one)),
        several => Some(inline(&several)),
    };
    Pairs::default()
        .with_text("key", &terrain.key)
        .with_text("name", &terrain.name)
        .with("color", color(terrain.color))
        .with_any("decoration", decoration)
        .with_any("walk", terrain.walk)
        .with_any("sail", terrain.sail)
        .with_any("blocks", terrain.blocks.then_some(true))
        .with_any("cover_percent", (terrain.cover_percent > 0).then_some(terrain.cover_percent))
        .with_any("picture", picture)
        .inline()
}

fn area(area: &Area) -> String {
    Pairs::default()
        .with_text("name", &area.name)
        .with_text("objective", &area.objective)
        .with_list("cells", area.cells.iter().copied().map(cell))
        .inline()
}

fn unit((at, unit): (Hex, &Unit)) -> String {
    Pairs::default()
        .with("kind", quoted(&unit.kind))
        .with("at", cell(at))
        .with_text("facing", unit.facing.name())
        .with_text("name", &unit.name)
        .with_text("team", &unit.team)
        .with_list("patrol", unit.patrol.iter().copied().map(cell))
        .inline()
}

fn thing((&at, thing): (&Hex, &Thing)) -> String {
    Pairs::default()
        .with("kind", quoted(&thing.kind))
        .with("at", cell(at))
        .with_text("name", &thing.name)
        .inline()
}

/// The comments that a person has put in a level file, a line each.
pub(crate) fn comments_in(text: &str) -> String {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|token| token.kind() == TokenKind::Comment);
    let comments = comments.map(|token| text[token.span().start()..token.span().end()].trim());
    comments
        .filter(|it| ![LEGEND, VOID_LEGEND].contains(it))
        .flat_map(|comment| [comment, "\n"])
        .collect()
}
