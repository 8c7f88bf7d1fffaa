//! Turns Tiled's objects into units, things, areas, triggers and the goal.

use std::sync::Arc;

use glam::DVec2;

use super::layers::Flat;
use super::layout::Layout;
use super::model::{Object, Point};
use super::notes::Notes;
use super::properties::Reader;
use super::tilesets::{TileRef, Tilesets};
use crate::formats::Error;
use crate::geom::{Pose, heading};
use crate::hex::{Direction, Hex};
use crate::level::{
    Area, Level, LevelError, MAX_AREAS, MAX_LISTED_CELLS, TOO_MANY_AREA_CELLS, TOO_MANY_AREAS,
    Thing, Unit,
};
use crate::rules::Rules;
use crate::schema::choose;
use crate::trigger::{
    Clause, DoList, IfList, MAX_SENTENCES, Role, Selector, Sentence, Trigger, Worded, names,
    parse_sentence,
};

pub(super) const PROPERTIES: &[&str] = &[
    "facing",
    "unit",
    "thing",
    "team",
    "name",
    "patrol",
    "area",
    "objective",
    "when",
    "if",
    "do",
    "else",
    "repeat",
];

pub(super) struct Placer<'a> {
    pub layout: &'a Layout,
    pub tilesets: &'a mut Tilesets,
    pub rules: &'a Rules,
    pub level: &'a mut Level,
    pub notes: &'a mut Notes,
    /// How many have been tried for areas.
    pub area_cells: usize,
}

impl Placer<'_> {
    /// Returns for each object whether it has become a piece.
    pub fn place_all(&mut self, layer: &mut Flat) -> Result<Vec<bool>, Error> {
        for object in layer.own.objects.iter_mut().flatten() {
            self.tilesets.complete(object, self.notes)?;
        }
        let place = |object: &Object| {
            let label = if object.name().is_empty() { &object.class } else { object.name() };
            let label = format!("{label} #{}", object.id).trim().to_owned();
            if layer.art.is_hidden || object.visible == Some(false) {
                self.notes.add("hidden objects, which are left out", label);
                return Ok(false);
            }
            if object.opacity.is_some_and(|opacity| opacity != 1.0) {
                self.notes.add("objects whose opacity is left out", &label);
            }
            object.properties.note_unused(
                &[PROPERTIES, super::terrains::GROUND_PROPERTIES, &["key", "art"]],
                self.notes,
            );
            self.place(object, layer.art.offset, &label)
                .map_err(|cause| layer.blame(format!("object {label}: {cause}")))
        };
        layer.own.objects.iter().flatten().map(place).collect()
    }

    /// `offset` is how far the object's layer is shifted from the cells, in pixels.
    fn place(&mut self, object: &Object, offset: DVec2, label: &str) -> Result<bool, String> {
        let Some(cell) =
            self.layout.cell_at(middle(object, self.tilesets.find(object.gid).as_ref()) + offset)
        else {
            self.notes.add("objects that stand for nothing, and are left out", label);
            return Ok(false);
        };
        let trigger = trigger_of(object, self.notes)?;
        let says_this = trigger
            .clone()
            .is_some_and(|mut trigger| replace_this(&mut trigger, "", &Selector::It));
        let given = names::tidy(&object.properties.get("name").unwrap_or(object.name().into()));
        let name_unless = |kind: &str| match names::same(&given, kind) || given.is_empty() {
            true if says_this => format!("{kind} {}", object.id),
            true => String::new(),
            false => given.clone(),
        };
        let is_shape = object.gid == 0
            && object.text.is_none()
            && (!object.polygon.is_empty() || object.width * object.height > 0.0);
        let mut name = name_unless("area");
        let mut here = Selector::Cell(cell);
        let is_area = Reader { properties: &object.properties, owner: label, notes: self.notes }
            .flag("area")
            == Some(true);
        let piece =
            if is_area { Ok(None) } else { self.place_piece(object, cell, &name_unless, label) };
        let piece = piece.map_err(|error| error.to_string())?;
        if let Some(own) = &piece {
            name.clone_from(own);
        } else if is_shape && (says_this || !given.is_empty()) {
            name = if given.is_empty() { name } else { given.clone() };
            self.add_area(&name, object, offset, cell).map_err(|it| it.to_string())?;
            here = Selector::named(&name);
        } else if trigger.is_none() && object.gid == 0 {
            self.notes.add("objects that stand for nothing, and are left out", label);
        }
        if let Some(mut trigger) = trigger {
            replace_this(&mut trigger, &name, &here);
            self.level.story_mut().triggers.push(trigger);
        }
        Ok(piece.is_some())
    }

    /// Returns its name, if it is a unit, a thing or the goal.
    fn place_piece(
        &mut self,
        object: &Object,
        cell: Hex,
        name_unless: &dyn Fn(&str) -> String,
        label: &str,
    ) -> Result<Option<String>, LevelError> {
        let words = [object.class.trim(), object.name().trim()];
        let rules = self.rules;
        let mut reader = Reader {
            properties: &object.properties,
            owner: &format!("object {label}"),
            notes: self.notes,
        };
        // An export marks its pieces, so that those of a kind unknown here come back too.
        let [unit, thing] = ["unit", "thing"]
            .map(|mark| (reader.flag(mark) == Some(true)).then_some(object.class.as_str()));
        let known = words.iter().find_map(|word| {
            let unit = rules.kind_named(word).map(|kind| (Some(kind.name.as_str()), None));
            unit.or(rules.thing_named(word).map(|kind| (None, Some(kind.name.as_str()))))
        });
        let is_goal = words.iter().any(|word| word.eq_ignore_ascii_case("goal"));
        match if unit.or(thing).is_some() { (unit, thing) } else { known.unwrap_or_default() } {
            (Some(kind), _) if !self.level.units.contains_key(&cell) => {
                let facing = reader
                    .read("facing", |text| choose(text, &Direction::ALL, Direction::name).ok());
                let team = names::tidy(&object.properties.get("team").unwrap_or_default());
                let patrol = reader.read("patrol", |text| {
                    text.split_whitespace().map(|stop| stop.parse().ok()).collect()
                });
                let unit = Unit {
                    patrol: patrol.unwrap_or_default(),
                    name: name_unless(kind),
                    team,
                    ..Unit::new(kind, facing.unwrap_or_default())
                };
                self.level.set_unit(cell, Some(unit)).map(|()| Some(name_unless(kind)))
            }
            (None, Some(kind)) if !self.level.things.contains_key(&cell) => {
                let thing = Thing { name: name_unless(kind), ..Thing::new(kind) };
                self.level.set_thing(cell, Some(thing)).map(|()| Some(name_unless(kind)))
            }
            (None, None) if !is_goal => Ok(None),
            (None, None) if self.level.goal().is_none() => {
                self.level.set_goal(Some(cell)).map(|()| Some(String::new()))
            }
            _ => {
                self.notes.add("objects whose place is taken, which are left out", label);
                Ok(Some(String::new()))
            }
        }
    }

    /// It has the cells whose centres the shape covers, or else the one under its middle.
    fn add_area(
        &mut self,
        name: &str,
        object: &Object,
        offset: DVec2,
        middle: Hex,
    ) -> Result<(), LevelError> {
        let pose = pose_of(object);
        let size = DVec2::new(object.width, object.height);
        let outline = match &object.polygon[..] {
            [] => Vec::from([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|it| it * size)),
            points => points.iter().map(|point| DVec2::new(point.x, point.y)).collect(),
        };
        let corners =
            outline.iter().filter_map(|&it| self.layout.cell_at(pose.transform(it) + offset));
        let places = Vec::from_iter(corners.map(|cell| self.layout.column_and_row(cell)));
        let span = |axis: usize| {
            let all = || places.iter().map(move |place| place[axis]);
            all().min().unwrap_or(0) - 1..all().max().unwrap_or(0) + 2
        };
        let columns = span(0);
        let rows = span(1);
        let work = ((columns.end - columns.start) * (rows.end - rows.start)) as usize;
        self.area_cells =
            self.area_cells.saturating_add(work.saturating_mul(1 + outline.len() / 16));
        if self.area_cells > 40 * MAX_LISTED_CELLS {
            return Err(TOO_MANY_AREA_CELLS);
        }
        let is_inside = |cell: &Hex| {
            let point =
                heading(-pose.angle).rotate(self.layout.center_of(*cell) - offset - pose.position);
            if object.ellipse {
                (2.0 * point / size - 1.0).length() <= 1.0
            } else {
                encloses(&outline, point)
            }
        };
        let all = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
        let mut cells = Vec::from_iter(
            all.filter_map(|(column, row)| self.layout.cell(column, row).ok()).filter(is_inside),
        );
        if cells.is_empty() {
            cells.push(middle);
        }
        let story = self.level.story_mut();
        let index = story.area_index(name).unwrap_or(story.areas.len());
        if index == story.areas.len() {
            story.areas.push(Area { name: name.to_owned(), ..Area::default() });
        }
        if let Some(label) = object.properties.get("objective") {
            story.areas[index].objective = label;
        }
        Arc::make_mut(&mut story.areas[index].cells).extend(cells);
        if index >= MAX_AREAS { Err(TOO_MANY_AREAS) } else { Ok(()) }
    }
}

/// A line from inside a polygon crosses its sides an odd number of times.
fn encloses(outline: &[DVec2], point: DVec2) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossed = sides.filter(|(a, b)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    });
    crossed.count() % 2 == 1
}

/// In an object's own trigger, `this` is the object: by its name as a WHO, and `here` as a PLACE.
/// Returns whether the trigger said it.
fn replace_this(trigger: &mut Trigger, name: &str, here: &Selector) -> bool {
    let mut has_this = false;
    for sentence in trigger.sentences_mut() {
        sentence.visit_selectors(&mut |role, selector| {
            if *selector == Selector::This {
                *selector = if role == Role::Place { here.clone() } else { Selector::named(name) };
                has_this = true;
            }
        });
    }
    has_this
}

/// Each of its properties `when`, `if`, `do` and `else` has a sentence on each line.
fn trigger_of(object: &Object, notes: &mut Notes) -> Result<Option<Trigger>, String> {
    let properties = &object.properties;
    let sentences = |name: &str, clause: Clause| -> Result<Vec<Sentence>, String> {
        let text = properties.get(name).unwrap_or_default();
        let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        lines.take(MAX_SENTENCES + 1).map(|line| parse_sentence(clause, line)).collect()
    };
    let mut when = sentences("when", Clause::When)?;
    let conditions = IfList(sentences("if", Clause::If)?);
    let actions = DoList(sentences("do", Clause::Do)?);
    let otherwise = DoList(sentences("else", Clause::Do)?);
    if !properties.has_any(&["when", "if", "do"]) {
        return Ok(None);
    } else if when.len() > 1
        || conditions.len().max(actions.len()).max(otherwise.len()) > MAX_SENTENCES
    {
        return Err("a trigger has one `when`, and at most 64 sentences in `if` and in `do`".into());
    }
    let repeat = Reader { properties, owner: "a trigger", notes }.flag("repeat").unwrap_or(false);
    Ok(Some(Trigger { when: when.pop(), conditions, actions, otherwise, repeat }))
}

fn pose_of(object: &Object) -> Pose {
    Pose::new(DVec2::new(object.x, object.y), object.degrees().to_radians())
}

/// The pixel at the middle of what is drawn.
pub(super) fn middle(object: &Object, tile: Option<&TileRef>) -> DVec2 {
    let mut size = DVec2::new(object.width, object.height);
    let mut anchor = DVec2::ZERO;
    if let Some(set) = tile.map(|tile| &tile.set.tileset) {
        if size == DVec2::ZERO {
            size = DVec2::new(set.tilewidth.into(), set.tileheight.into());
        }
        let alignment = if matches!(&*set.objectalignment, "" | "unspecified") {
            "bottomleft"
        } else {
            &set.objectalignment
        };
        let share =
            |low: &str, high: &str| match (alignment.contains(low), alignment.contains(high)) {
                (true, _) => 0.0,
                (_, true) => 1.0,
                _ => 0.5,
            };
        anchor = DVec2::new(share("left", "right"), share("top", "bottom"));
    }
    let corners =
        object.polygon.iter().chain(&object.polyline).map(|&Point { x, y }| DVec2::new(x, y));
    let outline = corners.clone().reduce(DVec2::min).zip(corners.reduce(DVec2::max));
    pose_of(object)
        .transform(outline.map_or(size * (0.5 - anchor), |(least, most)| (least + most) / 2.0))
}
