use rustc_hash::FxHashMap;

use super::{Level, Settings, TerrainId};

/// Levels are equal when they would save to the same file. Ids may differ, since deleting a terrain
/// leaves a gap in them.
impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let same_terrains = self.terrains().map(|(_, t)| t).eq(other.terrains().map(|(_, t)| t));
        let their_id: FxHashMap<TerrainId, TerrainId> = self
            .terrains()
            .zip(other.terrains())
            .map(|(ours, theirs)| (ours.0, theirs.0))
            .collect();
        let settings =
            |level: &Self| Settings { declared_format: level.format(), ..level.settings.clone() };
        same_terrains
            && settings(self) == settings(other)
            && self.units == other.units
            && self.things == other.things
            && self.cells.iter().map(|(cell, id)| (cell, their_id[&id])).eq(other.cells.iter())
    }
}
