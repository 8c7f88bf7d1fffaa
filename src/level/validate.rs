//! What a level's file can hold: the limits on its lists, and the format that it needs.

use rustc_hash::FxHashSet;

use super::Level;
use super::limits::{
    LevelError, MAX_AREAS, MAX_KINDS_FOR_SALE, MAX_LISTED_CELLS, MAX_TEAMS, NEWEST_FORMAT,
    OUT_OF_RANGE, TOO_MANY_AREA_CELLS, TOO_MANY_AREAS, TOO_MANY_STOPS,
};
use super::story::{Pace, Story};
use crate::hex::Hex;
use crate::schema::KeyValue;
use crate::trigger::{MAX_ABILITIES, MAX_COUNTERS, MAX_TRIGGERS, names};

/// An error, with the key of the list that is at fault.
type KeyError = (&'static str, LevelError);

impl Story {
    pub fn validate(&self) -> Result<(), KeyError> {
        let area_cells: usize = self.areas.iter().map(|area| area.cells.len()).sum();
        let own_shops = self.teams.iter().filter_map(|team| team.for_sale.as_ref());
        let largest_shop = own_shops.chain([&self.for_sale]).map(Vec::len).max().unwrap_or(0);
        let limits = [
            ("teams", self.teams_in_order().len() > MAX_TEAMS, LevelError::Limit("32 teams")),
            ("counters", self.counters.len() > MAX_COUNTERS, LevelError::Limit("1,024 counters")),
            ("areas", self.areas.len() > MAX_AREAS, TOO_MANY_AREAS),
            ("areas", area_cells > MAX_LISTED_CELLS, TOO_MANY_AREA_CELLS),
            ("for_sale", largest_shop > MAX_KINDS_FOR_SALE, LevelError::Limit("32 kinds for sale")),
            ("trigger", self.triggers.len() > MAX_TRIGGERS, LevelError::Limit("4,096 triggers")),
            ("action", self.abilities.len() > MAX_ABILITIES, LevelError::Limit("32 actions")),
        ];
        for (key, is_past_limit, error) in limits {
            if is_past_limit {
                return Err((key, error));
            }
        }
        if !all_in_range(self.areas.iter().flat_map(|area| area.cells.iter())) {
            return Err(("areas", OUT_OF_RANGE));
        }
        distinct("teams", "teams", self.teams.iter().map(|team| &team.name))?;
        distinct("counters", "counters", self.counters.iter().map(|counter| &counter.name))?;
        distinct("areas", "areas", self.areas.iter().map(|area| &area.name))?;
        distinct("action", "actions", self.abilities.iter().map(|ability| &ability.name))?;
        for counter in &self.counters {
            if let Some(objection) = counter.objection() {
                let message = format!("the counter {:?}: {objection}", counter.name);
                return Err(("counters", LevelError::BadName(message)));
            }
        }
        if let Some(carry) = self.carry.as_ref().filter(|carry| !carry.can_be_who()) {
            let message =
                format!("carry: `{carry}` is a place; write who, as in `player in {carry}`");
            return Err(("carry", LevelError::BadName(message)));
        }
        Ok(())
    }
}

impl Level {
    /// The format that it is saved in: the one that its file named, or a newer one if it needs that.
    pub(crate) fn format(&self) -> u32 {
        let mut format = self.settings.declared_format;
        while format < NEWEST_FORMAT && self.too_new_for(format).is_some() {
            format += 1;
        }
        format
    }

    /// Something that the level has and a file in this format cannot, in words for an error.
    pub(crate) fn too_new_for(&self, format: u32) -> Option<String> {
        let key = match format {
            1 => self.key_of_format_2().or(self.key_of_format_3()),
            2 => self.key_of_format_3(),
            _ => None,
        };
        let story = self.story();
        key.map(|key| format!("`{key}`"))
            .or_else(|| story.teams.feature_beyond(format))
            .or_else(|| story.counters.feature_beyond(format))
            .or_else(|| story.triggers.feature_beyond(format))
    }

    fn key_of_format_2(&self) -> Option<&'static str> {
        let story = self.story();
        let art = self.art();
        let units = || self.units.values();
        first_used(&[
            ("title", !story.title.is_empty()),
            ("objective", !story.objective.is_empty()),
            ("next", !story.next.is_empty()),
            ("pace", story.takes_turns()),
            ("fog", story.has_fog),
            ("outside", self.settings.is_void || self.settings.islands.is_some()),
            ("top", self.settings.is_pointy),
            ("teams", !story.teams.is_empty()),
            ("counters", !story.counters.is_empty()),
            ("areas", !story.areas.is_empty()),
            ("for_sale", !story.for_sale.is_empty()),
            ("trigger", !story.triggers.is_empty()),
            ("things", !self.things.is_empty()),
            ("cover_percent", self.terrains().any(|(_, terrain)| terrain.cover_percent > 0)),
            ("picture", self.terrains().any(|(_, terrain)| !terrain.pictures.is_empty())),
            ("tile_size", art.tile_size.is_some()),
            ("pixel_art", art.is_pixel_art),
            ("music", !art.music.is_empty()),
            ("tiles", !art.tiles.is_empty()),
            ("layer", !art.layers.is_empty()),
            ("name", units().any(|unit| !unit.name.is_empty())),
            ("team", units().any(|unit| !unit.team.is_empty())),
            ("patrol", units().any(|unit| !unit.patrol.is_empty())),
        ])
    }

    fn key_of_format_3(&self) -> Option<&'static str> {
        let story = self.story();
        first_used(&[
            ("pace = \"steps\"", story.pace == Pace::Steps),
            ("turn_order", !story.turn_order.is_empty()),
            ("undo", story.can_undo),
            ("carry", story.carry.is_some()),
            ("action", !story.abilities.is_empty()),
            ("objective", story.areas.iter().any(|area| !area.objective.is_empty())),
        ])
    }

    pub(crate) fn validate_patrols(&self) -> Result<(), LevelError> {
        let stops = || self.units.values().flat_map(|unit| &unit.patrol);
        if stops().count() > MAX_LISTED_CELLS {
            return Err(TOO_MANY_STOPS);
        }
        if all_in_range(stops()) { Ok(()) } else { Err(OUT_OF_RANGE) }
    }
}

fn first_used(keys: &[(&'static str, bool)]) -> Option<&'static str> {
    keys.iter().find(|(_, is_used)| *is_used).map(|(key, _)| *key)
}

fn all_in_range<'a>(mut cells: impl Iterator<Item = &'a Hex>) -> bool {
    cells.all(|cell| cell.in_range())
}

fn distinct<'a>(
    key: &'static str,
    plural: &str,
    all: impl Iterator<Item = &'a String>,
) -> Result<(), KeyError> {
    let mut seen = FxHashSet::default();
    for name in all {
        if name.trim().is_empty() {
            return Err((key, LevelError::BadName(format!("one of the {plural} has no name"))));
        }
        if !seen.insert(names::key(name)) {
            return Err((key, LevelError::BadName(format!("two {plural} are named {name:?}"))));
        }
    }
    Ok(())
}
