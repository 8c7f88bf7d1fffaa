//! Changes to a level by name, for programs that build one.

use super::{Level, LevelError, Terrain, TerrainId, Thing};
use crate::hex::Hex;
use crate::trigger::names;

impl Level {
    /// Like [`Level::paint`], but a name that the level lacks is an error, and erases nothing.
    ///
    /// ```
    /// use hexisle::{hex::Hex, level::Level};
    ///
    /// let mut level = Level::with_standard_terrains();
    /// level.paint_named(Hex::ZERO.within(1), "Grass")?;
    /// let typo = level.paint_named([Hex::ZERO], "gras").unwrap_err();
    /// assert_eq!(typo.to_string(), r#"there is no terrain "gras"; the nearest is "grass""#);
    /// assert_eq!(level.cell_count(), 7);
    /// # Ok::<(), hexisle::level::LevelError>(())
    /// ```
    pub fn paint_named(
        &mut self,
        cells: impl IntoIterator<Item = Hex>,
        name: &str,
    ) -> Result<(), LevelError> {
        let terrain = self.terrain_or_error(name)?;
        self.paint(cells, Some(terrain))
    }

    /// Changes a terrain, and so every cell that is painted with it. On an error nothing changes.
    ///
    /// ```
    /// use hexisle::hex::Hex;
    /// use hexisle::level::{Level, Mover};
    ///
    /// let mut level = Level::with_standard_terrains();
    /// level.paint_named([Hex::ZERO], "forest")?;
    /// level.edit_terrain("forest", |forest| forest.walkable(20))?;
    /// assert_eq!(level.cost(Hex::ZERO, Mover::Walk), Some(20));
    /// # Ok::<(), hexisle::level::LevelError>(())
    /// ```
    pub fn edit_terrain(
        &mut self,
        name: &str,
        edit: impl FnOnce(Terrain) -> Terrain,
    ) -> Result<(), LevelError> {
        let id = self.terrain_or_error(name)?;
        let terrain = self.palette.get(id).ok_or(LevelError::UnknownTerrain)?.clone();
        self.palette.replace(id, edit(terrain))
    }

    /// Takes a terrain out of the palette, and erases its cells.
    ///
    /// ```
    /// use hexisle::{hex::Hex, level::Level};
    ///
    /// let mut level = Level::with_standard_terrains();
    /// level.paint_named([Hex::ZERO], "swamp")?;
    /// level.remove_terrain("swamp")?;
    /// assert_eq!((level.cell_count(), level.terrain_named("swamp")), (0, None));
    /// # Ok::<(), hexisle::level::LevelError>(())
    /// ```
    pub fn remove_terrain(&mut self, name: &str) -> Result<(), LevelError> {
        let id = self.terrain_or_error(name)?;
        let cells = Vec::from_iter(self.cells.iter().filter(|it| it.1 == id).map(|it| it.0));
        self.paint(cells, None)?;
        self.palette.set(id, None);
        Ok(())
    }

    /// Puts a thing of a kind in the rules on a cell, or takes one away.
    pub fn set_thing_of_kind(&mut self, cell: Hex, kind: Option<&str>) -> Result<(), LevelError> {
        self.set_thing(cell, kind.map(Thing::new))
    }

    fn terrain_or_error(&self, name: &str) -> Result<TerrainId, LevelError> {
        self.terrain_named(name).or_else(|| self.terrain_like(name)).ok_or_else(|| {
            let hint = names::hint(name, self.terrains().map(|(_, it)| it.name.as_str()));
            LevelError::BadTerrain(format!("there is no terrain {name:?}{hint}"))
        })
    }
}
