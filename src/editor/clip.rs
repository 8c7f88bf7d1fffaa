//! A piece of a level, held in axial coordinates so that its shape survives any move.

use rustc_hash::FxHashMap;

use super::Refusal;
use crate::hex::{Direction, Hex, HexSet};
use crate::level::{Level, Palette, Terrain, TerrainId, Unit};

#[derive(Clone)]
pub(crate) struct Clip {
    /// All relative to the cell that the clip is held by.
    cells: Vec<(Hex, TerrainId)>,
    units: Vec<(Hex, Unit)>,
    goal: Option<Hex>,
    /// What the ids meant where they were copied, which may be another level.
    palette: Palette,
}

impl Clip {
    pub fn copy(level: &Level, selection: &HexSet, handle: Hex) -> Self {
        let cells =
            selection.iter().filter_map(|&cell| Some((cell - handle, level.cells.get(cell)?)));
        let mut cells: Vec<(Hex, TerrainId)> = cells.collect();
        cells.sort_unstable();
        let units = level.units().filter(|(cell, _)| selection.contains(cell));
        Self {
            cells,
            units: units.map(|(cell, unit)| (cell - handle, unit.clone())).collect(),
            goal: level.goal().filter(|goal| selection.contains(goal)).map(|goal| goal - handle),
            palette: level.palette.clone(),
        }
    }

    pub fn rotate(&mut self, turns: i32) {
        self.transform(|cell| cell.rotated(turns), |facing| facing.rotated(turns));
    }

    pub fn mirror(&mut self) {
        self.transform(Hex::mirrored, Direction::mirrored);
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

    /// Terrains are matched by name, and added if missing. Returns the cells that it now covers.
    pub fn paste(&self, level: &mut Level, handle: Hex) -> Result<HexSet, Refusal> {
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
        for (cell, unit) in self.units_at(handle) {
            place_unit(level, cell, unit.clone())?;
        }
        level.set_goal(self.goal.map(|goal| handle + goal).or(level.goal()))?;
        let covered = self
            .cells
            .iter()
            .map(|it| it.0)
            .chain(self.units.iter().map(|it| it.0))
            .chain(self.goal);
        Ok(covered.map(|cell| handle + cell).collect())
    }

    fn transform(&mut self, place: impl Fn(Hex) -> Hex, face: impl Fn(Direction) -> Direction) {
        self.cells.iter_mut().for_each(|(cell, _)| *cell = place(*cell));
        self.units
            .iter_mut()
            .for_each(|(cell, unit)| (*cell, unit.facing) = (place(*cell), face(unit.facing)));
        self.goal = self.goal.map(place);
    }
}

/// There is one hero, so placing it again moves it.
pub(crate) fn place_unit(level: &mut Level, cell: Hex, unit: Unit) -> Result<(), Refusal> {
    if let Some(old) = unit.is_hero().then(|| level.hero()).flatten() {
        level.set_unit(old, None)?;
    }
    Ok(level.set_unit(cell, Some(unit))?)
}

/// Removes a cell's unit and goal.
pub(super) fn clear_pieces(level: &mut Level, cell: Hex) -> Result<(), Refusal> {
    level.set_goal(level.goal().filter(|&goal| goal != cell))?;
    Ok(level.set_unit(cell, None)?)
}

/// Returns cells to open sea, with whatever stood on them.
pub(super) fn erase(level: &mut Level, cells: &[Hex]) -> Result<(), Refusal> {
    level.paint(cells.iter().copied(), None)?;
    cells.iter().try_for_each(|&cell| clear_pieces(level, cell))
}
