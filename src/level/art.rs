//! How a level looks and sounds with a designer's own files. None of it changes a game.

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::cells::{CHUNK_AREA, Cells};
use super::limits::LevelError;
use super::picture::Picture;

/// Keeps a key out of a saved file while it has its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) const MAX_TILES: usize = 9999;
pub(crate) const TOO_MANY_TILES: LevelError = LevelError::Limit("9,999 tiles in layers");
pub(crate) const MAX_LAYERS: usize = 256;
pub(crate) const MAX_DECALS: usize = 100_000;
/// Of a picture or a tile, in pixels.
pub(crate) const MAX_SIDE: u32 = 8192;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LevelArt {
    /// The box round one hexagon, in the art's pixels.
    pub tile_size: Option<[u32; 2]>,
    /// The length of the two sides that lie along that box, if not half its length.
    pub tile_side: Option<u32>,
    pub is_pixel_art: bool,
    /// Empty if there is none.
    pub music: String,
    /// A layer's cell holds a place in this list, as if it were a terrain's.
    pub tiles: Arc<Vec<Tile>>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tile {
    pub picture: Picture,
    /// In the ground layer, the key of the terrain whose picture it stands in for. So painting
    /// another terrain there needs no change to the layer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub terrain: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub name: String,
    /// Whether the terrains' own pictures are drawn as part of it, and not below every layer.
    pub is_ground: bool,
    pub is_hidden: bool,
    pub is_locked: bool,
    pub opacity: f64,
    pub tint: [u8; 3],
    /// In the art's pixels.
    pub offset: DVec2,
    pub cells: Cells,
    pub decals: Arc<Vec<Decal>>,
}

/// A picture that is not tied to a cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Decal {
    /// From 1.
    pub tile: usize,
    /// Its middle, in the art's pixels from the top left of cell 0,0's box.
    pub at: DVec2,
    pub size: DVec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub degrees: f64,
    /// Whether it marks a unit or a thing, which the window draws instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marker: bool,
}

impl Layer {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            is_ground: false,
            is_hidden: false,
            is_locked: false,
            opacity: 1.0,
            tint: [255; 3],
            offset: DVec2::ZERO,
            cells: Cells::default(),
            decals: Arc::default(),
        }
    }
}

impl LevelArt {
    /// The error comes with the key that is at fault.
    pub fn validate(&self) -> Result<(), (&'static str, LevelError)> {
        let bad = |key, cause: &str| Err((key, LevelError::BadName(cause.to_owned())));
        let decals = || self.layers.iter().flat_map(|layer| layer.decals.iter());
        let is_near = |point: DVec2| point.abs().cmplt(DVec2::splat(1e12)).all();
        let is_sound = |it: &Decal| is_near(it.at) && is_near(it.size) && it.degrees.is_finite();
        let cells: usize = self.layers.iter().map(|it| it.cells.chunk_count() * CHUNK_AREA).sum();
        if self.tile_size.into_iter().flatten().any(|side| !(2..=MAX_SIDE).contains(&side)) {
            bad("tile_size", "each side of tile_size must be from 2 to 8,192")
        } else if self.tile_side > self.tile_size.map(|[width, height]| width.max(height)) {
            bad("tile_side", "tile_side needs a tile_size that it fits in")
        } else if self.tiles.len() > MAX_TILES {
            Err(("tiles", TOO_MANY_TILES))
        } else if self.layers.len() > MAX_LAYERS || cells > 256 << 20 {
            Err(("layer", LevelError::Limit("256 layers, in 512 MiB of chunks")))
        } else if decals().count() > MAX_DECALS {
            Err(("layer", LevelError::Limit("100,000 decals")))
        } else if self.layers.iter().filter(|layer| layer.is_ground).count() > 1 {
            bad("layer", "only one layer can be the ground")
        } else if !self.layers.iter().all(|it| (0.0..=1.0).contains(&it.opacity)) {
            bad("layer", "a layer's opacity must be from 0 to 1")
        } else if !self.layers.iter().all(|it| is_near(it.offset)) || !decals().all(is_sound) {
            bad("layer", "a layer's offset, or a decal's place or size, is out of range")
        } else if decals().any(|decal| !(1..=self.tiles.len()).contains(&decal.tile)) {
            bad("layer", "a decal's tile must be the number of one in `tiles`, from 1")
        } else {
            Ok(())
        }
    }

    /// Roughly the memory that it does not share with an earlier state.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let changed = |(new, old): (&Layer, &Layer)| {
            2 * CHUNK_AREA * new.cells.changed_chunks(&old.cells).len()
                + 32 * new.cells.chunk_count()
        };
        let tiles = if Arc::ptr_eq(&self.tiles, &earlier.tiles) { 0 } else { self.tiles.len() };
        200 * (tiles + self.layers.len())
            + self.layers.iter().zip(&earlier.layers).map(changed).sum::<usize>()
    }
}
