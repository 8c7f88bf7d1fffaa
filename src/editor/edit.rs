//! The difference between two states of a level, as a value that can be applied either way.

use std::sync::Arc;

use crate::hex::Hex;
use crate::level::{Cell, Level, Settings, Terrain, TerrainId, Unit};

/// Each pair is the old value and the new. Only what changed is held, at 12 bytes a cell.
pub(crate) struct Edit {
    cells: Box<[(Hex, [Cell; 2])]>,
    terrains: Vec<(TerrainId, [Option<Terrain>; 2])>,
    units: Vec<(Hex, [Option<Unit>; 2])>,
    settings: [Settings; 2],
}

impl Edit {
    /// `None` if nothing changed.
    pub fn between(old: &Level, new: &Level) -> Option<Self> {
        let cells =
            new.cells.changes(&old.cells).map(|(cell, old, new)| (cell, [old, new])).collect();
        let mut edit = Self {
            cells,
            terrains: Vec::new(),
            units: Vec::new(),
            settings: [old, new].map(|it| it.settings.clone()),
        };
        if !new.palette.is_clone_of(&old.palette) {
            let ids = old.terrains().chain(new.terrains()).map(|(id, _)| id);
            edit.terrains = differences(ids, |id| [old, new].map(|level| level.palette.get(id)));
        }
        if !Arc::ptr_eq(&old.units, &new.units) {
            let cells = old.units().chain(new.units()).map(|(cell, _)| cell);
            edit.units = differences(cells, |cell| [old, new].map(|level| level.units.get(&cell)));
        }
        let is_empty = edit.cells.is_empty() && edit.terrains.is_empty() && edit.units.is_empty();
        (!is_empty || old.settings != new.settings).then_some(edit)
    }

    /// The cells as they are once it is applied, forward or back.
    pub fn cells(&self, forward: bool) -> impl Iterator<Item = (Hex, Cell)> {
        self.cells.iter().map(move |(cell, values)| (*cell, values[usize::from(forward)]))
    }

    pub fn apply(&self, level: &mut Level, forward: bool) {
        let side = usize::from(forward);
        for (id, terrains) in &self.terrains {
            level.palette.set(*id, terrains[side].clone());
        }
        // Both states were within the limits, and erasing first keeps every state between them so.
        for erasing in [true, false] {
            let _ = level
                .cells
                .set_all(self.cells(forward).filter(|(_, value)| value.is_none() == erasing));
            for (cell, units) in
                self.units.iter().filter(|(_, units)| units[side].is_none() == erasing)
            {
                let _ = level.set_unit(*cell, units[side].clone());
            }
        }
        let rules_file = level.settings.rules_file.take();
        level.settings = Settings { rules_file, ..self.settings[side].clone() };
    }
}

fn differences<'a, K: Copy + Ord, V: Clone + PartialEq + 'a>(
    keys: impl Iterator<Item = K>,
    values: impl Fn(K) -> [Option<&'a V>; 2],
) -> Vec<(K, [Option<V>; 2])> {
    let mut keys: Vec<K> = keys.filter(|&key| values(key)[0] != values(key)[1]).collect();
    keys.sort_unstable();
    keys.dedup();
    keys.into_iter().map(|key| (key, values(key).map(|value| value.cloned()))).collect()
}
