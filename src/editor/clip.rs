//! A piece of a level, held in axial coordinates so that its shape survives any move.

use rustc_hash::FxHashMap;

use super::refusal::Refusal;
use crate::hex::{Direction, Hex, HexSet};
use crate::level::{Level, Palette, Terrain, TerrainId, Thing, Unit};

#[derive(Clone)]
pub(crate) struct Clip {
    /// All relative to the cell that the clip is held by, patrols included.
    cells: Vec<(Hex, TerrainId)>,
    pub units: Vec<(Hex, Unit)>,
    pub things: Vec<(Hex, Thing)>,
    pub goal: Option<Hex>,
    /// What the ids meant where they were copied, which may be another level.
    palette: Palette,
}

impl Clip {
    pub fn copy(level: &Level, selection: &HexSet, handle: Hex) -> Self {
        let cells = selection.iter().filter_map(|&cell| Some((cell, level.cells.get(cell)?)));
        let mut cells: Vec<(Hex, TerrainId)> = cells.collect();
        cells.sort_unstable();
        let units = level.units().filter(|(cell, _)| selection.contains(cell));
        let things = level.things.iter().filter(|(cell, _)| selection.contains(cell));
        let clip = Self {
            cells,
            units: units.map(|(cell, unit)| (cell, unit.clone())).collect(),
            things: things.map(|(&cell, thing)| (cell, thing.clone())).collect(),
            goal: level.goal().filter(|goal| selection.contains(goal)),
            palette: level.palette.clone(),
        };
        clip.transformed(|cell| cell - handle, |facing| facing)
    }

    pub fn without_ground_if(mut self, is_wanted: bool) -> Self {
        self.cells.retain(|_| !is_wanted);
        self
    }

    pub fn shifted(&self, by: Hex) -> Self {
        self.clone().transformed(|cell| cell + by, |facing| facing)
    }

    /// Turned (`Some`) or mirrored (`None`).
    pub fn reoriented(self, turns: Option<i32>) -> Self {
        match turns {
            Some(turns) => {
                self.transformed(|cell| cell.rotated(turns), |facing| facing.rotated(turns))
            }
            None => self.transformed(Hex::mirrored, Direction::mirrored),
        }
    }

    /// Without the goal or the hero if the level has its own, which a paste must not move.
    pub fn as_copy_for(&self, level: &Level) -> Self {
        let mut clip = self.clone();
        let has_hero = level.hero().is_some();
        clip.goal.take_if(|_| level.goal().is_some());
        clip.units.retain(|(_, unit)| !(has_hero && unit.is_the_hero()));
        clip
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cells_at(&self, handle: Hex) -> impl Iterator<Item = (Hex, &Terrain)> {
        self.cells
            .iter()
            .filter_map(move |&(cell, id)| Some((handle + cell, self.palette.get(id)?)))
    }

    pub fn units_at(&self, handle: Hex) -> impl Iterator<Item = (Hex, &Unit)> {
        self.units.iter().map(move |(cell, unit)| (handle + *cell, unit))
    }

    pub fn covers(&self, handle: Hex) -> HexSet {
        let pieces = self.units.iter().map(|it| it.0).chain(self.things.iter().map(|it| it.0));
        self.cells
            .iter()
            .map(|it| it.0)
            .chain(pieces)
            .chain(self.goal)
            .map(|cell| handle + cell)
            .collect()
    }

    /// Terrains are matched by name, and added if missing.
    pub fn paste(&self, level: &mut Level, handle: Hex) -> Result<(), Refusal> {
        let mut ids = FxHashMap::default();
        for &(_, id) in &self.cells {
            if let (false, Some(terrain)) = (ids.contains_key(&id), self.palette.get(id)) {
                let known = level.terrain_named(&terrain.name);
                let add = || level.add_terrain(Terrain { key: String::new(), ..terrain.clone() });
                ids.insert(id, known.map_or_else(add, Ok)?);
            }
        }
        level
            .cells
            .set_all(self.cells.iter().map(|(cell, id)| (handle + *cell, ids.get(id).copied())))?;
        for (cell, unit) in &self.units {
            let patrol = unit.patrol.iter().map(|&stop| handle + stop).collect();
            level.set_unit(handle + *cell, Some(Unit { patrol, ..unit.clone() }))?;
        }
        for (cell, thing) in &self.things {
            level.set_thing(handle + *cell, Some(thing.clone()))?;
        }
        Ok(level.set_goal(self.goal.map(|goal| handle + goal).or(level.goal()))?)
    }

    fn transformed(
        mut self,
        place: impl Fn(Hex) -> Hex,
        face: impl Fn(Direction) -> Direction,
    ) -> Self {
        let cells = self
            .cells
            .iter_mut()
            .map(|it| &mut it.0)
            .chain(self.things.iter_mut().map(|it| &mut it.0));
        for cell in cells.chain(&mut self.goal) {
            *cell = place(*cell);
        }
        for (cell, unit) in &mut self.units {
            *cell = place(*cell);
            unit.facing = face(unit.facing);
            for stop in &mut unit.patrol {
                *stop = place(*stop);
            }
        }
        self
    }
}

/// There is one hero, so placing it again moves it.
pub(crate) fn place_unit(level: &mut Level, cell: Hex, mut unit: Unit) -> Result<(), Refusal> {
    if let Some(old) = unit.is_the_hero().then(|| level.hero()).flatten() {
        unit = Unit { facing: unit.facing, ..level.units[&old].clone() };
        level.set_unit(old, None)?;
    }
    Ok(level.set_unit(cell, Some(unit))?)
}

/// Removes a cell's unit, thing and goal.
pub(super) fn clear_pieces(level: &mut Level, cell: Hex) -> Result<(), Refusal> {
    level.set_goal(level.goal().filter(|&goal| goal != cell))?;
    level.set_thing(cell, None)?;
    Ok(level.set_unit(cell, None)?)
}

/// Returns cells to open sea, with whatever stood on them.
pub(super) fn erase(level: &mut Level, cells: &[Hex]) -> Result<(), Refusal> {
    level.paint(cells.iter().copied(), None)?;
    cells.iter().try_for_each(|&cell| clear_pieces(level, cell))
}
