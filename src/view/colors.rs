//! A cell's colour, as both renderers hand it to `shaders/shade.glsl`.

use std::sync::LazyLock;

use crate::art;
use crate::hex::Hex;
use crate::level::{Cell, Level, TerrainId};

/// Red, green and blue, then 0 for open sea, 180 for painted water and 255 for land.
pub(super) type CellColor = [u8; 4];
pub(super) const LAND: u8 = 255;
/// Its colour shows only from far off, as the glow of a coast.
pub(super) const OPEN_SEA: CellColor = [77, 184, 204, 0];

/// A little light or shade for each cell, so that a plain of one terrain still shows its hexes.
static MOTTLING: LazyLock<[[i8; 64]; 64]> = LazyLock::new(|| {
    let shade = |q: usize, r: usize| (art::scatter(Hex::new(q as i32, r as i32)) >> 24) % 7;
    std::array::from_fn(|r| std::array::from_fn(|q| shade(q, r) as i8 - 3))
});

pub(super) struct Colors(Vec<CellColor>);

impl Colors {
    /// With `has_scenery`, each is blended with what stands on it.
    pub fn of(level: &Level, has_scenery: bool) -> Self {
        Self(level.palette.table(|cell| {
            let Some(terrain) = cell.and_then(|id| level.palette.get(id)) else { return OPEN_SEA };
            let [red, green, blue] =
                if has_scenery { art::color_from_afar(terrain) } else { terrain.color };
            [red, green, blue, if terrain.sail.is_some() { 180 } else { LAND }]
        }))
    }

    pub fn get(&self, cell: Hex, terrain: Cell) -> CellColor {
        let color @ [red, green, blue, surface] = self.0[TerrainId::number(terrain)];
        let shade = MOTTLING[cell.r.rem_euclid(64) as usize][cell.q.rem_euclid(64) as usize];
        let [red, green, blue] = [red, green, blue].map(|it| it.saturating_add_signed(shade));
        if terrain.is_some() { [red, green, blue, surface] } else { color }
    }
}
