//! Turns Tiled's objects into units and the goal.

use glam::DVec2;

use super::Notes;
use super::layout::Layout;
use super::model::Object;
use super::terrains::Reader;
use super::tilesets::{GID_MASK, TileRef, Tilesets};
use crate::geom::Pose;
use crate::hex::Direction;
use crate::level::{Level, LevelError, Unit};
use crate::rules::Rules;
use crate::rules::choose;

pub(super) struct Placer<'a> {
    pub layout: &'a Layout,
    pub tilesets: &'a Tilesets,
    pub rules: &'a Rules,
}

impl Placer<'_> {
    /// `offset` is how far the object's layer is shifted from the cells, in pixels.
    pub fn place(
        &self,
        object: &Object,
        offset: DVec2,
        level: &mut Level,
        notes: &mut Notes,
    ) -> Result<(), LevelError> {
        let tile = (object.gid != 0).then(|| self.tilesets.find(object.gid & GID_MASK)).flatten();
        let inherited = tile.as_ref().and_then(|tile| tile.tile).map_or("", |tile| &tile.class);
        let class = if object.class.is_empty() { inherited } else { &object.class };
        let names = [class.trim(), object.name.trim()];

        let mut reader = Reader {
            properties: &object.properties,
            owner: &format!("object {:?}", object.name),
            notes,
        };
        // An export marks its units, so that those of a kind unknown here come back too.
        let marked = reader.flag("unit").filter(|&is_unit| is_unit).map(|_| class);
        let kind = marked.or_else(|| {
            names.iter().find_map(|name| Some(self.rules.kind_named(name)?.name.as_str()))
        });
        let facing = kind.and_then(|_| {
            reader.read("facing", |text| choose(text, &Direction::ALL, Direction::name).ok())
        });
        let is_goal = names.iter().any(|name| name.eq_ignore_ascii_case("goal"));

        let cell = self
            .layout
            .cell_at(middle(object, tile.as_ref()) + offset)
            .filter(|_| object.visible != Some(false));
        match (cell, kind) {
            (Some(cell), Some(_)) if level.units.contains_key(&cell) => {
                notes.leave_out("units on a taken cell", 1)
            }
            (Some(cell), Some(kind)) => {
                level.set_unit(cell, Some(Unit::new(kind, facing.unwrap_or_default())))?
            }
            (Some(cell), None) if is_goal && level.goal().is_none() => {
                level.set_goal(Some(cell))?
            }
            _ => notes.leave_out("other objects", 1),
        }
        Ok(())
    }
}

/// The pixel at the middle of what is drawn.
fn middle(object: &Object, tile: Option<&TileRef<'_>>) -> DVec2 {
    let mut size = DVec2::new(object.width, object.height);
    let mut anchor = DVec2::ZERO;
    if let Some(tile) = tile {
        let set = &tile.source.tileset;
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
    let corners = object.polygon.iter().map(|point| DVec2::new(point.x, point.y));
    let outline = corners.clone().reduce(DVec2::min).zip(corners.reduce(DVec2::max));
    let local = outline.map_or(size * (0.5 - anchor), |(least, most)| (least + most) / 2.0);
    Pose::new(DVec2::new(object.x, object.y), object.rotation.to_radians()).transform(local)
}
