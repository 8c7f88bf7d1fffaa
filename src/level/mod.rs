//! The document that the editor changes and the game plays: terrains, cells and placed units.

mod cells;
mod equality;
mod palette;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::sync::Arc;

use glam::DVec2;

pub(crate) use cells::{CHUNK_AREA, CHUNK_SIDE, Cell, Cells, Chunk, cell_in_chunk, locate};
pub(crate) use palette::Palette;
pub use terrain::{Decoration, Mover, Terrain, TerrainId};

use crate::hex::{Direction, Hex};

pub(crate) const MAX_CELLS: usize = 1 << 24;
pub(crate) const MAX_TERRAINS: usize = 4096;
pub(crate) const MAX_UNITS: usize = 100_000;
/// The kind of unit that the player controls.
pub const HERO: &str = "hero";

/// A hex map with no edge. A cell that has not been painted is open sea.
///
/// Cloning takes constant time: clones share whatever neither has changed.
///
/// ```
/// use hexisle::hex::Hex;
/// use hexisle::level::{Level, Mover, Terrain};
///
/// let mut level = Level::new();
/// let mud = level.add_terrain(Terrain::new("mud", [110, 80, 50]).walkable(9))?;
/// level.paint(Hex::ZERO.within(2), Some(mud))?;
///
/// assert_eq!(level.cell_count(), 19);
/// assert_eq!(level.cost(Hex::ZERO, Mover::Walk), Some(9));
/// assert_eq!(level.cost(Hex::new(5, 0), Mover::Walk), None);
/// # Ok::<(), hexisle::level::LevelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub(crate) palette: Palette,
    pub(crate) cells: Cells,
    pub(crate) units: Arc<BTreeMap<Hex, Unit>>,
    pub(crate) settings: Settings,
}

/// What a level holds just one of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub sea_cost: NonZeroU8,
    pub goal: Option<Hex>,
    /// Relative to the level's own folder.
    pub rules_file: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { sea_cost: const { NonZeroU8::new(4).unwrap() }, goal: None, rules_file: None }
    }
}

/// A unit as the designer placed it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// The name of a kind in the rules, in any letter case.
    pub kind: String,
    /// The way that it looks at the start.
    pub facing: Direction,
}

impl Unit {
    /// A unit of the named kind.
    pub fn new(kind: impl Into<String>, facing: Direction) -> Self {
        Self { kind: kind.into(), facing }
    }

    pub(crate) fn is_hero(&self) -> bool {
        self.kind.eq_ignore_ascii_case(HERO)
    }
}

/// Why a level refused a change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The change would pass the limit that is named.
    #[error("past the limit of {0}")]
    Limit(&'static str),
    /// The terrain's name or key is empty, malformed or taken.
    #[error("{0}")]
    BadTerrain(String),
    /// The id is not one of this level's.
    #[error("the level has no such terrain")]
    UnknownTerrain,
}

pub(crate) const OUT_OF_RANGE: LevelError = LevelError::Limit("±16,777,216 for coordinates");
pub(crate) const TOO_MANY_CELLS: LevelError = LevelError::Limit("16,777,216 cells");
pub(crate) const TOO_MANY_UNITS: LevelError = LevelError::Limit("100,000 units");
pub(crate) const TOO_MANY_TERRAINS: LevelError = LevelError::Limit("4,096 terrains");

impl Level {
    /// Open sea, with no terrains to paint with yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Open sea, with grass, road, sand, forest, swamp, shallows and rock to paint with.
    pub fn with_standard_terrains() -> Self {
        Self { palette: Palette::standard(), ..Self::default() }
    }

    /// Adds a terrain at the end of the palette.
    pub fn add_terrain(&mut self, terrain: Terrain) -> Result<TerrainId, LevelError> {
        self.palette.add(terrain)
    }

    /// The palette, in order.
    pub fn terrains(&self) -> impl Iterator<Item = (TerrainId, &Terrain)> {
        self.palette.iter()
    }

    /// The terrain that has this name.
    pub fn terrain_named(&self, name: &str) -> Option<TerrainId> {
        self.terrains().find(|(_, terrain)| terrain.name == name).map(|(id, _)| id)
    }

    /// What a cell is painted with, or `None` for open sea.
    pub fn terrain_at(&self, cell: Hex) -> Option<&Terrain> {
        self.palette.get(self.cells.get(cell)?)
    }

    /// Paints cells, or erases them to sea. On an error the cells before it stay painted.
    pub fn paint(
        &mut self,
        cells: impl IntoIterator<Item = Hex>,
        terrain: Option<TerrainId>,
    ) -> Result<(), LevelError> {
        if terrain.is_some_and(|id| self.palette.get(id).is_none()) {
            return Err(LevelError::UnknownTerrain);
        }
        self.cells.set_all(cells.into_iter().map(|cell| (cell, terrain)))
    }

    /// Every painted cell, in an order that depends only on which cells those are.
    pub fn cells(&self) -> impl Iterator<Item = (Hex, &Terrain)> {
        self.cells.iter().filter_map(|(cell, id)| Some((cell, self.palette.get(id)?)))
    }

    /// The number of painted cells.
    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// What it costs to enter a cell, or `None` if this mover cannot.
    pub fn cost(&self, cell: Hex, mover: Mover) -> Option<u8> {
        self.cost_of(self.cells.get(cell), mover)
    }

    pub(crate) fn cost_of(&self, cell: Cell, mover: Mover) -> Option<u8> {
        match cell {
            Some(id) => self.palette.get(id)?.cost(mover),
            None => (mover != Mover::Walk).then_some(self.settings.sea_cost.get()),
        }
    }

    /// Whether a cell stops sight and blows.
    pub fn blocks(&self, cell: Hex) -> bool {
        self.terrain_at(cell).is_some_and(|terrain| terrain.blocks)
    }

    /// The placed units, ordered by cell.
    pub fn units(&self) -> impl Iterator<Item = (Hex, &Unit)> {
        self.units.iter().map(|(&cell, unit)| (cell, unit))
    }

    /// Puts a unit on a cell in place of any that is there, or clears the cell.
    pub fn set_unit(&mut self, cell: Hex, unit: Option<Unit>) -> Result<(), LevelError> {
        if self.units.get(&cell) == unit.as_ref() {
            return Ok(());
        }
        match unit {
            None => Arc::make_mut(&mut self.units).remove(&cell),
            Some(_) if !cell.in_range() => return Err(OUT_OF_RANGE),
            Some(_) if self.units.len() >= MAX_UNITS && !self.units.contains_key(&cell) => {
                return Err(TOO_MANY_UNITS);
            }
            Some(unit) => Arc::make_mut(&mut self.units).insert(cell, unit),
        };
        Ok(())
    }

    /// Where the first hero stands.
    pub fn hero(&self) -> Option<Hex> {
        self.units().find(|(_, unit)| unit.is_hero()).map(|(cell, _)| cell)
    }

    /// The cell that the hero wins by reaching.
    pub fn goal(&self) -> Option<Hex> {
        self.settings.goal
    }

    /// Moves or removes the goal.
    pub fn set_goal(&mut self, goal: Option<Hex>) -> Result<(), LevelError> {
        if goal.is_some_and(|cell| !cell.in_range()) {
            return Err(OUT_OF_RANGE);
        }
        self.settings.goal = goal;
        Ok(())
    }

    /// The box in the world around the centres of the painted cells, the units and the goal.
    pub(crate) fn bounds(&self) -> (DVec2, DVec2) {
        let pieces = self.units().map(|(cell, _)| cell).chain(self.goal()).map(Hex::center);
        let corners = self.cells.bounds().into_iter().flat_map(<[DVec2; 2]>::from);
        cells::enclose(corners.chain(pieces)).unwrap_or_default()
    }

    /// Whether the two are clones that neither has changed since. Takes constant time.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        self.cells.is_clone_of(&other.cells)
            && self.palette.is_clone_of(&other.palette)
            && Arc::ptr_eq(&self.units, &other.units)
            && self.settings == other.settings
    }
}
