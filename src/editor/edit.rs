//! The difference between two states of the editor, as a value that can be applied either way.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draft::Draft;
use super::selection::Selection;
use crate::hex::Hex;
use crate::level::{Cell, Level, Settings, Terrain, TerrainId, Thing, Unit};
use crate::rules::Rules;

/// Each pair is the old value and the new. Only what changed is held, at 12 bytes a cell.
pub(super) struct Edit {
    level: LevelEdit,
    rules: Option<[Rules; 2]>,
    selections: [Selection; 2],
}

struct LevelEdit {
    cells: Box<[(Hex, [Cell; 2])]>,
    terrains: Vec<(TerrainId, [Option<Terrain>; 2])>,
    units: Vec<(Hex, [Option<Unit>; 2])>,
    things: Vec<(Hex, [Option<Thing>; 2])>,
    settings: [Settings; 2],
}

/// Whether two states of one level differ, at the cost of what they do not share.
pub(crate) fn differ(old: &Level, new: &Level) -> bool {
    new.cells.changes(&old.cells).next().is_some() || !LevelEdit::between(old, new).is_empty()
}

impl LevelEdit {
    fn between(old: &Level, new: &Level) -> Self {
        let ids = old.terrains().chain(new.terrains()).map(|(id, _)| id);
        let ids = ids.take_while(|_| !new.palette.is_clone_of(&old.palette));
        Self {
            cells: new
                .cells
                .changes(&old.cells)
                .map(|(cell, old, new)| (cell, [old, new]))
                .collect(),
            terrains: differences(ids, |id| [old, new].map(|level| level.palette.get(id))),
            units: changed_pieces(&old.units, &new.units),
            things: changed_pieces(&old.things, &new.things),
            settings: [old, new].map(|level| level.settings.clone()),
        }
    }

    fn is_empty(&self) -> bool {
        let pieces = self.units.len() + self.things.len();
        self.cells.len() + self.terrains.len() + pieces == 0 && self.settings[0] == self.settings[1]
    }
}

impl Edit {
    /// `None` if nothing but the selection changed.
    pub fn between(old: &Draft, new: &Draft) -> Option<Self> {
        let level = LevelEdit::between(&old.level, &new.level);
        let has_new_rules = !new.rules.is_clone_of(&old.rules) && new.rules != old.rules;
        let rules = has_new_rules.then(|| [old, new].map(|it| it.rules.clone()));
        let selections = [old, new].map(|it| it.selection.clone());
        (!level.is_empty() || rules.is_some()).then_some(Self { level, rules, selections })
    }

    /// Roughly the memory that it keeps.
    pub fn bytes(&self) -> usize {
        let LevelEdit { cells, terrains, units, things, settings: [old, new] } = &self.level;
        let story = if Arc::ptr_eq(&old.story, &new.story) { 0 } else { new.story.bytes() };
        let rules = self
            .rules
            .as_ref()
            .map_or(0, |[_, new]| 2000 * (new.kinds().len() + new.things().len()));
        let [before, after] = &self.selections;
        let selected = if before.is_clone_of(after) { 0 } else { 64 * after.cells().len() };
        size_of_val(&**cells)
            + 300 * (terrains.len() + units.len() + things.len())
            + story
            + new.art.bytes_beyond(&old.art)
            + rules
            + selected
    }

    /// The cells as they are once it is applied, forward or back.
    pub fn cells(&self, forward: bool) -> impl Iterator<Item = (Hex, Cell)> {
        self.level.cells.iter().map(move |(cell, values)| (*cell, values[usize::from(forward)]))
    }

    pub fn apply(&self, draft: &mut Draft, forward: bool) {
        let side = usize::from(forward);
        let level = &mut draft.level;
        for (id, terrains) in &self.level.terrains {
            level.palette.set(*id, terrains[side].clone());
        }
        // Both states were within the limits, and erasing first keeps every state between them so.
        for erasing in [true, false] {
            let _ = level
                .cells
                .set_all(self.cells(forward).filter(|(_, value)| value.is_none() == erasing));
            for (cell, units) in
                self.level.units.iter().filter(|it| it.1[side].is_none() == erasing)
            {
                let _ = level.set_unit(*cell, units[side].clone());
            }
            for (cell, things) in
                self.level.things.iter().filter(|it| it.1[side].is_none() == erasing)
            {
                let _ = level.set_thing(*cell, things[side].clone());
            }
        }
        level.settings = self.level.settings[side].clone();
        if let Some(rules) = &self.rules {
            draft.rules = rules[side].clone();
        }
        draft.selection = self.selections[side].clone();
    }
}

fn changed_pieces<T: Clone + PartialEq>(
    old: &Arc<BTreeMap<Hex, T>>,
    new: &Arc<BTreeMap<Hex, T>>,
) -> Vec<(Hex, [Option<T>; 2])> {
    let cells = old.keys().chain(new.keys()).copied().take_while(|_| !Arc::ptr_eq(old, new));
    differences(cells, |cell| [old.get(&cell), new.get(&cell)])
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
