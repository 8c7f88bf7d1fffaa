//! Painting a level's layers of art, and keeping their tiles.

use std::sync::Arc;

use super::refusal::Refusal;
use crate::hex::Hex;
use crate::level::{Level, LevelError, TerrainId};

/// What the art brush lays down.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sprinkle {
    /// Places in the level's list of tiles. Each cell gets one of them.
    pub tiles: Vec<usize>,
    /// The share of the cells that get one. Below 100 it scatters.
    pub percent: u8,
    /// It is new for each stroke, and within one, going over a cell again changes nothing.
    pub(super) seed: u64,
}

impl Default for Sprinkle {
    fn default() -> Self {
        Self { tiles: vec![0], percent: 100, seed: 0 }
    }
}

/// With no `sprinkle`, it erases.
pub(super) fn paint(
    level: &mut Level,
    index: usize,
    cells: &[Hex],
    sprinkle: Option<&Sprinkle>,
) -> Result<(), Refusal> {
    let Some(layer) = level.art().layers.get(index) else { return Ok(()) };
    let refuse =
        |why: &str| Err(LevelError::BadName(format!("the layer {:?} {why}", layer.name)).into());
    let tiles =
        sprinkle.iter().flat_map(|it| &it.tiles).filter(|&&slot| slot < level.art().tiles.len());
    let tiles = Vec::from_iter(tiles.map(|&slot| TerrainId::from_slot(slot)));
    if layer.is_locked || layer.is_hidden {
        return refuse(if layer.is_locked { "is locked" } else { "is hidden" });
    } else if sprinkle.is_some() && (tiles.is_empty() || layer.is_ground) {
        return refuse(if layer.is_ground {
            "is painted with terrains"
        } else {
            "needs a tile: add or choose one"
        });
    }
    let mut painted = layer.cells.clone();
    painted.set_all(cells.iter().filter_map(|&cell| {
        let Some(Sprinkle { percent, seed, .. }) = sprinkle else { return Some((cell, None)) };
        let luck = cell.scatter(*seed) as usize;
        (luck % 100 < usize::from(*percent)).then(|| (cell, Some(tiles[luck / 100 % tiles.len()])))
    }))?;
    if !painted.is_clone_of(&layer.cells) {
        level.art_mut().layers[index].cells = painted;
    }
    Ok(())
}

/// Takes tiles out of the list, and out of every layer.
pub(crate) fn remove_tiles(level: &mut Level, slots: &[usize]) -> Result<(), Refusal> {
    let dress = level.art_mut();
    let mut kept = 0..;
    let new_slots = Vec::from_iter(
        (0..dress.tiles.len()).map(|slot| if slots.contains(&slot) { None } else { kept.next() }),
    );
    let tiles = dress.tiles.iter().zip(&new_slots).filter(|(_, new)| new.is_some());
    dress.tiles = Arc::new(tiles.map(|(tile, _)| tile.clone()).collect());
    for layer in &mut dress.layers {
        let old = layer.cells.clone();
        layer.cells.set_all(
            old.iter().map(|(cell, id)| (cell, new_slots[id.slot()].map(TerrainId::from_slot))),
        )?;
        let decals = layer.decals.iter().filter_map(|it| {
            Some(crate::level::Decal { tile: new_slots[it.tile - 1]? + 1, ..it.clone() })
        });
        layer.decals = Arc::new(decals.collect());
    }
    Ok(())
}
