//! What a level's file can hold: the limits on its lists, and the format that it needs.

use rustc_hash::FxHashSet;

use super::Level;
use super::limits::{
    LevelError, MAX_AREAS, MAX_LISTED_CELLS, MAX_TEAMS, OUT_OF_RANGE, TOO_MANY_AREA_CELLS,
    TOO_MANY_AREAS, TOO_MANY_STOPS,
};
use super::story::Story;
use crate::hex::Hex;
use crate::trigger::{MAX_COUNTERS, MAX_TRIGGERS, names};

impl Story {
    /// The error comes with the key of the list that is at fault.
    pub fn validate(&self) -> Result<(), (&'static str, LevelError)> {
        let area_cells = self.areas.iter().map(|area| area.cells.len()).sum();
        let limits = [
            ("teams", self.teams_in_order().len(), MAX_TEAMS, LevelError::Limit("32 teams")),
            ("counters", self.counters.len(), MAX_COUNTERS, LevelError::Limit("1,024 counters")),
            ("areas", self.areas.len(), MAX_AREAS, TOO_MANY_AREAS),
            ("areas", area_cells, MAX_LISTED_CELLS, TOO_MANY_AREA_CELLS),
            ("for_sale", self.for_sale.len(), 32, LevelError::Limit("32 kinds for sale")),
            ("trigger", self.triggers.len(), MAX_TRIGGERS, LevelError::Limit("4,096 triggers")),
        ];
        if let Some((key, .., error)) = limits.into_iter().find(|(_, count, most, _)| count > most)
        {
            return Err((key, error));
        }
        in_range(self.areas.iter().flat_map(|it| it.cells.iter())).map_err(|it| ("areas", it))?;
        distinct("teams", self.teams.iter().map(|team| &team.name))?;
        distinct("counters", self.counters.iter().map(|counter| &counter.name))?;
        distinct("areas", self.areas.iter().map(|area| &area.name))
    }
}

impl Level {
    /// The oldest file format that holds it. In format 1, only the first of several heroes plays.
    pub(crate) fn format(&self) -> u32 {
        if self.settings.declares_format_2 || self.key_of_format_2().is_some() { 2 } else { 1 }
    }

    /// A key that the level needs and format 1 does not have.
    pub(crate) fn key_of_format_2(&self) -> Option<&'static str> {
        let story = self.story();
        let units = || self.units.values();
        let keys = [
            ("title", !story.title.is_empty()),
            ("objective", !story.objective.is_empty()),
            ("next", !story.next.is_empty()),
            ("pace", story.takes_turns),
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
            ("tile_size", self.dress().tile_size.is_some()),
            ("pixel_art", self.dress().is_pixel_art),
            ("music", !self.dress().music.is_empty()),
            ("tiles", !self.dress().tiles.is_empty()),
            ("layer", !self.dress().layers.is_empty()),
            ("name", units().any(|unit| !unit.name.is_empty())),
            ("team", units().any(|unit| !unit.team.is_empty())),
            ("patrol", units().any(|unit| !unit.patrol.is_empty())),
        ];
        keys.into_iter().find(|&(_, is_used)| is_used).map(|(key, _)| key)
    }

    pub(crate) fn validate_patrols(&self) -> Result<(), LevelError> {
        let stops = self.units.values().flat_map(|unit| &unit.patrol);
        if stops.clone().count() > MAX_LISTED_CELLS { Err(TOO_MANY_STOPS) } else { in_range(stops) }
    }
}

fn in_range<'a>(mut cells: impl Iterator<Item = &'a Hex>) -> Result<(), LevelError> {
    if cells.all(|cell| cell.in_range()) { Ok(()) } else { Err(OUT_OF_RANGE) }
}

fn distinct<'a>(
    list: &'static str,
    all: impl Iterator<Item = &'a String>,
) -> Result<(), (&'static str, LevelError)> {
    let mut seen = FxHashSet::default();
    for name in all {
        if name.trim().is_empty() {
            return Err((list, LevelError::BadName(format!("one of the {list} has no name"))));
        } else if !seen.insert(names::key(name)) {
            return Err((list, LevelError::BadName(format!("two {list} are named {name:?}"))));
        }
    }
    Ok(())
}
