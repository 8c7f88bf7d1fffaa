//! Patches of one terrain, for the fill and the same-terrain selection.

use super::refusal::Refusal;
use super::selection::Selection;
use crate::hex::{Hex, HexSet};
use crate::level::{Level, MAX_CELLS, Mover, Palette, TOO_MANY_CELLS};
use crate::nav::Regions;

/// The cells joined to `start` by its own terrain, nearest first, and about `most` at the most.
pub(super) fn spread(level: &Level, start: Hex, most: usize, fence: &Selection) -> Vec<Hex> {
    let is_fenced = fence.holds(level, start);
    let terrain = level.cells.get(start);
    let mut cells = vec![start];
    let mut seen = HexSet::from_iter([start]);
    let mut next = 0;
    while next < cells.len() && cells.len() <= most {
        let around =
            cells[next].neighbors().into_iter().filter(|&it| !is_fenced || fence.holds(level, it));
        cells.extend(around.filter(|&cell| level.cells.get(cell) == terrain && seen.insert(cell)));
        next += 1;
    }
    cells
}

/// The whole patch around a cell. One that starts inside a selection stays inside it.
pub(super) fn patch(level: &Level, start: Hex, fence: &Selection) -> Result<Vec<Hex>, Refusal> {
    if !fence.holds(level, start) && level.cells.get(start).is_none() && is_open_sea(level, start) {
        return Err(Refusal::OpenSea);
    }
    let cells = spread(level, start, MAX_CELLS, fence);
    if cells.len() > MAX_CELLS { Err(TOO_MANY_CELLS.into()) } else { Ok(cells) }
}

/// Asks whether a boat that can enter no terrain at all could get away, which needs no search.
fn is_open_sea(level: &Level, cell: Hex) -> bool {
    let mut palette = Palette::default();
    for (id, terrain) in level.terrains() {
        palette.set(id, Some(terrain.clone().sailable(0)));
    }
    let mut regions = Regions::new(Mover::Sail);
    let mut level = Level { palette, ..level.clone() };
    level.settings.is_void = false;
    regions.sync(&level);
    regions.connects(cell, Hex::new(2 * Hex::LIMIT, 0))
}
