//! The document that the editor changes and the game plays: terrains, cells, pieces and triggers.

mod art;
mod by_name;
mod cells;
mod equality;
mod limits;
mod palette;
mod picture;
mod pieces;
mod story;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod tile_grid;
mod validate;

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::sync::Arc;

use glam::DVec2;

pub(crate) use art::*;
pub(crate) use cells::{CHUNK_AREA, CHUNK_SIDE, Cell, Cells, Chunk, cell_in_chunk, locate};
pub use limits::LevelError;
pub(crate) use limits::*;
pub(crate) use palette::Palette;
pub(crate) use picture::{Picture, one_or_more};
pub(crate) use pieces::Thing;
pub use pieces::{HERO, Unit};
pub(crate) use story::{Area, BUILD_AREA, ENEMY, PLAYER, Pace, START_AREA, Skill, Story, Team};
pub use terrain::{Decoration, Mover, Terrain, TerrainId};
pub(crate) use tile_grid::TileGrid;

use crate::hex::Hex;

pub(crate) const SEA_COLOR: [u8; 3] = [0x2b, 0x7b, 0xb0];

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
    pub(crate) things: Arc<BTreeMap<Hex, Thing>>,
    pub(crate) settings: Settings,
}

/// What a level holds just one of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub sea_cost: NonZeroU8,
    /// Whether an unpainted cell is a void that nothing enters, and not open sea.
    pub is_void: bool,
    /// The seed of the endless islands in its sea, if it has them.
    pub islands: Option<u64>,
    /// Whether the picture is turned by 30°.
    pub is_pointy: bool,
    pub goal: Option<Hex>,
    /// Relative to the level's own folder.
    pub rules_file: Option<String>,
    /// The format that its file named, even if an older one could hold it.
    pub declared_format: u32,
    pub story: Arc<Story>,
    pub art: Arc<LevelArt>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sea_cost: const { NonZeroU8::new(4).unwrap() },
            is_void: false,
            islands: None,
            is_pointy: false,
            goal: None,
            rules_file: None,
            declared_format: 1,
            story: Arc::default(),
            art: Arc::default(),
        }
    }
}

impl Level {
    /// Open sea, with no terrains to paint with yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Open sea, with grass, road, sand, forest, swamp, shallows and rock to paint with.
    pub fn with_standard_terrains() -> Self {
        Self { palette: Palette::standard(), ..Self::default() }
    }

    /// What the window starts a new level with: those terrains, and river and wall.
    pub(crate) fn blank() -> Self {
        Self { palette: Palette::full(), ..Self::default() }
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

    /// The same, in any letter case and spacing.
    pub(crate) fn terrain_like(&self, name: &str) -> Option<TerrainId> {
        self.terrains()
            .find(|(_, terrain)| crate::trigger::names::same(&terrain.name, name))
            .map(|(id, _)| id)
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
            None if self.settings.is_void || mover == Mover::Walk => None,
            None => Some(self.settings.sea_cost.get()),
        }
    }

    /// The least that any step costs a mover.
    pub(crate) fn least_cost(&self, mover: Mover) -> u32 {
        let costs = self.terrains().filter_map(|(_, terrain)| terrain.cost(mover));
        costs.chain(self.cost_of(None, mover)).min().unwrap_or(1).into()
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
        put(&mut self.units, cell, unit, (MAX_UNITS, TOO_MANY_UNITS))
    }

    pub(crate) fn set_thing(&mut self, cell: Hex, thing: Option<Thing>) -> Result<(), LevelError> {
        put(&mut self.things, cell, thing, (MAX_THINGS, TOO_MANY_THINGS))
    }

    /// The cells of the units, the things and the goal.
    pub(crate) fn piece_cells(&self) -> impl Iterator<Item = Hex> {
        self.units.keys().chain(self.things.keys()).copied().chain(self.goal())
    }

    pub(crate) fn story(&self) -> &Story {
        &self.settings.story
    }

    pub(crate) fn story_mut(&mut self) -> &mut Story {
        Arc::make_mut(&mut self.settings.story)
    }

    pub(crate) fn art(&self) -> &LevelArt {
        &self.settings.art
    }

    pub(crate) fn art_mut(&mut self) -> &mut LevelArt {
        Arc::make_mut(&mut self.settings.art)
    }

    /// `None` if it gives no `tile_size`.
    pub(crate) fn tile_grid(&self) -> Option<TileGrid> {
        Some(TileGrid::new(self.art().tile_size?, self.art().tile_side, self.settings.is_pointy))
    }

    /// What an unpainted cell is called.
    pub(crate) fn outside(&self) -> &'static str {
        if self.settings.is_void { "the void" } else { "open sea" }
    }

    /// Where the player's first unit of the kind called `hero` stands.
    pub fn hero(&self) -> Option<Hex> {
        self.units().find(|(_, unit)| unit.is_the_hero()).map(|(cell, _)| cell)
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

    /// What turns the world into this level's picture, by `DVec2::rotate`.
    pub(crate) fn turn(&self) -> DVec2 {
        if self.settings.is_pointy { crate::hex::POINTY_TURN } else { DVec2::X }
    }

    /// The box in the picture around the centres of the painted cells and the pieces.
    pub(crate) fn bounds(&self) -> (DVec2, DVec2) {
        let pieces = self.piece_cells().map(|cell| self.turn().rotate(cell.center()));
        let corners = self.cells.bounds(self.turn()).into_iter().flat_map(<[DVec2; 2]>::from);
        cells::enclose(corners.chain(pieces)).unwrap_or_default()
    }

    /// Whether the two are clones that neither has changed since. Takes constant time.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        self.cells.is_clone_of(&other.cells)
            && self.palette.is_clone_of(&other.palette)
            && Arc::ptr_eq(&self.units, &other.units)
            && Arc::ptr_eq(&self.things, &other.things)
            && self.settings.is_clone_of(&other.settings)
    }
}

impl Settings {
    fn is_clone_of(&self, other: &Self) -> bool {
        let plain = |it: &Self| {
            (it.sea_cost, it.is_void, it.islands, it.is_pointy, it.goal, it.declared_format)
        };
        Arc::ptr_eq(&self.story, &other.story)
            && Arc::ptr_eq(&self.art, &other.art)
            && plain(self) == plain(other)
            && self.rules_file == other.rules_file
    }
}

/// Writes or clears one cell of a layer of pieces. No change copies nothing.
fn put<T: Clone + PartialEq>(
    pieces: &mut Arc<BTreeMap<Hex, T>>,
    cell: Hex,
    piece: Option<T>,
    (most, too_many): (usize, LevelError),
) -> Result<(), LevelError> {
    if pieces.get(&cell) == piece.as_ref() {
        return Ok(());
    }
    match piece {
        None => Arc::make_mut(pieces).remove(&cell),
        Some(_) if !cell.in_range() => return Err(OUT_OF_RANGE),
        Some(_) if pieces.len() >= most && !pieces.contains_key(&cell) => return Err(too_many),
        Some(piece) => Arc::make_mut(pieces).insert(cell, piece),
    };
    Ok(())
}
