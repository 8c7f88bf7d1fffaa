//! The pictures and sounds of one level and its rules, once they have been read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;
use super::clip::Clip;
use super::reel::{Frame, Reel};
use crate::level::{Cell, Level, Picture, TerrainId, TileGrid};
use crate::rules::OwnSprite;

/// The files that name a game's pictures and sounds. Each name is relative to its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Home {
    pub level: PathBuf,
    pub rules: PathBuf,
}

impl Home {
    pub fn new(level: &Path, rules: Option<PathBuf>) -> Self {
        Self { level: level.to_owned(), rules: rules.unwrap_or(level.to_owned()) }
    }
}

/// A [`Picture`] with its pixels. One that could not be read has no frames.
#[derive(Clone, Debug, Default)]
pub(crate) struct TileArt {
    pub frames: Vec<Frame>,
    pub picture: Picture,
}

impl TileArt {
    pub fn size(&self) -> Option<DVec2> {
        Some(self.frames.first()?.bitmap.size())
    }

    /// From the top left of a cell's box to that of a frame of some size.
    pub fn corner(&self, size: DVec2, grid: TileGrid) -> DVec2 {
        let room = grid.box_size() - size;
        match self.picture.offset {
            Some([x, y]) => DVec2::new(x.into(), room.y + f64::from(y)),
            None => DVec2::new(room.x / 2.0, room.y.min(room.y / 2.0)).floor(),
        }
    }
}

/// All that one level and its rules name, as far as it could be read.
#[derive(Debug, Default)]
pub(crate) struct Library {
    /// Each terrain's variants, by `TerrainId::number`.
    pub terrains: Vec<Vec<TileArt>>,
    /// In the order of the level's.
    pub tiles: Vec<TileArt>,
    /// By their files.
    pub sprites: FxHashMap<String, Vec<(OwnSprite, Arc<Reel>)>>,
    /// By their names, in the level and in the rules.
    pub sounds: [FxHashMap<String, Arc<Clip>>; 2],
    /// The pictures of counters, actions and the title screen, by their names.
    pub icons: FxHashMap<String, Arc<Bitmap>>,
    /// The bytes of the game's own font.
    pub font: Option<Arc<[u8]>>,
}

impl Library {
    pub fn reel(&self, sprite: &OwnSprite) -> Option<&Arc<Reel>> {
        self.sprites.get(&sprite.file)?.iter().find(|(own, _)| own == sprite).map(|(_, reel)| reel)
    }

    pub fn sound(&self, name: &str, is_in_rules: bool) -> Option<&Arc<Clip>> {
        self.sounds[usize::from(is_in_rules)].get(name)
    }

    pub fn has_picture(&self, terrain: Cell) -> bool {
        self.terrains.get(TerrainId::number(terrain)).is_some_and(|variants| !variants.is_empty())
    }

    pub fn all_tiles(&self) -> impl Iterator<Item = &TileArt> {
        self.terrains.iter().flatten().chain(&self.tiles)
    }

    /// The level's own, or else a regular one as wide as its first picture.
    pub fn grid(&self, level: &Level) -> TileGrid {
        level.tile_grid().unwrap_or_else(|| match self.all_tiles().find_map(TileArt::size) {
            Some(size) => TileGrid::regular(size.x as u32, level.settings.is_pointy),
            None if level.settings.is_pointy => TileGrid::new([56, 64], None, true),
            None => TileGrid::new([64, 56], None, false),
        })
    }
}
