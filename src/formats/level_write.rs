//! Writes hexisle's own level file, in the oldest format that can hold the level.

use toml_parser::lexer::TokenKind;

use super::level_layers::{self, inline};
use super::level_rows;
use super::toml_text::quoted;
use crate::hex::Hex;
use crate::level::{Area, Decoration, Level, Team, Terrain, Thing, Unit};
use crate::rules::Color;
use crate::trigger::{Counter, Sentence, Trigger};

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
        value.into_iter().fold(self, |pairs, value| pairs.with(key, value))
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
    let dress = level.dress();
    let mut text = Pairs::default()
        .with("format", level.format())
        .with_text("title", &story.title)
        .with_text("objective", &story.objective)
        .with_any("pace", story.takes_turns.then_some("\"turns\""))
        .with_any("fog", story.has_fog.then_some(true))
        .with_any("outside", settings.is_void.then_some("\"void\""))
        .with_any("outside", settings.islands.map(|_| "\"islands\""))
        .with_any("seed", settings.islands.map(|seed| seed as i64))
        .with_any("top", settings.is_pointy.then_some("\"pointy\""))
        .with_any("tile_size", dress.tile_size.as_ref().map(inline))
        .with_any("tile_side", dress.tile_side)
        .with_any("pixel_art", dress.is_pixel_art.then_some(true))
        .with_text("music", &dress.music)
        .with("sea_cost", settings.sea_cost)
        .with_any("rules", settings.rules_file.as_deref().map(quoted))
        .with_text("next", &story.next)
        .with_any("goal", settings.goal.map(cell))
        .with_list("for_sale", story.for_sale.iter().map(|kind| quoted(kind)))
        .lines();
    let mut list = |key: &str, is_wanted: bool, entries: &mut dyn Iterator<Item = String>| {
        if is_wanted {
            text.extend(["\n", key, " = [\n"]);
            for entry in entries {
                text.extend(["  ", &entry, ",\n"]);
            }
            text += "]\n";
        }
    };
    list("teams", !story.teams.is_empty(), &mut story.teams.iter().map(team));
    list("counters", !story.counters.is_empty(), &mut story.counters.iter().map(counter));
    list("terrains", true, &mut level.terrains().map(|(_, it)| terrain(it)));
    list("tiles", !dress.tiles.is_empty(), &mut dress.tiles.iter().map(inline));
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
    text.extend(story.triggers.iter().map(trigger));
    text + &level_layers::write(dress)
}

fn cell(Hex { q, r }: Hex) -> String {
    format!("[{q}, {r}]")
}

fn color(color: [u8; 3]) -> String {
    format!("\"{}\"", Color(color))
}

fn team(team: &Team) -> String {
    let pairs =
        Pairs::default().with_text("name", &team.name).with_any("color", team.color.map(color));
    let pairs = pairs.with_list("allies", team.allies.iter().map(|ally| quoted(ally)));
    pairs.with_any("human", team.is_human.then_some(true)).inline()
}

fn counter(counter: &Counter) -> String {
    let pairs = Pairs::default().with_text("name", &counter.name);
    let pairs = pairs.with_any("start", (counter.start != 0).then_some(counter.start));
    pairs.with_any("show", (!counter.show).then_some(false)).inline()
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

fn trigger(trigger: &Trigger) -> String {
    let sentence = |sentence: &Sentence| quoted(&sentence.to_string());
    let list = |sentences: &[Sentence]| {
        let entries: Vec<String> = sentences.iter().map(sentence).collect();
        match entries.join(", ") {
            line if line.len() <= 90 => format!("[{line}]"),
            _ => format!("[\n  {},\n]", entries.join(",\n  ")),
        }
    };
    let pairs = Pairs::default()
        .with_any("when", trigger.when.as_ref().map(sentence))
        .with_any("if", (!trigger.conditions.is_empty()).then(|| list(&trigger.conditions)))
        .with("do", list(&trigger.actions))
        .with_any("repeat", trigger.repeat.then_some(true));
    format!("\n[[trigger]]\n{}", pairs.lines())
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
