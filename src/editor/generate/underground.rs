//! Caves and rooms, for a level with the void outside. All of the floor is joined.

use super::recipe::{Island, Shape};
use crate::hex::{Hex, HexSet};
use crate::level::{Decoration, Level, LevelError, Terrain};
use crate::wilds::Noise;

pub(super) fn dig(recipe: &Island, rng: &mut fastrand::Rng) -> Result<Level, LevelError> {
    let mut level = Level::new();
    let is_cave = recipe.shape == Shape::Caves;
    level.settings.is_void = true;
    let (floor, wall) = if is_cave {
        (
            [0x8a, 0x7a, 0x68],
            Terrain { decoration: Decoration::Stones, ..Terrain::new("rock", [0x5c, 0x57, 0x63]) },
        )
    } else {
        (
            [0x9a, 0x8f, 0x80],
            Terrain { decoration: Decoration::Bricks, ..Terrain::new("wall", [0x6c, 0x65, 0x70]) },
        )
    };
    let decoration = if is_cave { Decoration::Dunes } else { Decoration::Cobbles };
    let floor =
        level.add_terrain(Terrain { decoration, ..Terrain::new("floor", floor).walkable(3) }).ok();
    let wall = level.add_terrain(Terrain { blocks: true, ..wall }).ok();

    // One chamber to each point of a coarse grid, shaken a little, and joined to one that came before.
    let pitch = if is_cave { 9 } else { 10 };
    let bumps = Noise { seed: rng.u64(..), wavelength: 6.0 };
    let rings = recipe.radius.saturating_sub(4).div_ceil(pitch + 2).max(1);
    let mut centers = crate::hex::HexMap::default();
    for point in Hex::ZERO.within(rings) {
        let center = point * pitch as i32 + Hex::new(rng.i32(-1..=1), rng.i32(-1..=1));
        let mut earlier =
            Vec::from_iter(point.neighbors().iter().filter_map(|near| centers.get(near).copied()));
        let is_left_out =
            point.distance(Hex::ZERO) == rings && centers.len() > 2 && rng.u32(0..3) == 0;
        if is_left_out || (earlier.is_empty() && !centers.is_empty()) {
            continue;
        }
        let size = rng.u32(2..=3) + u32::from(is_cave);
        let is_open = |cell: &Hex| {
            !is_cave
                || (*cell - center).center().length()
                    < 1.3 * f64::from(size) + 3.0 * bumps.at(cell.center())
        };
        level.paint(
            joined_to(center, center.within(size + u32::from(is_cave)).filter(is_open).collect()),
            floor,
        )?;
        for _ in 0..(1 + usize::from(rng.u32(0..4) == 0)).min(earlier.len()) {
            let other: Hex = earlier.swap_remove(rng.u32(0..earlier.len() as u32) as usize);
            let bend = Hex::at((center + other).center() / 2.0)
                + Hex::new(rng.i32(-2..=2), rng.i32(-2..=2)) * i32::from(is_cave);
            let way = center.line_to(bend).chain(bend.line_to(other));
            level.paint(
                way.flat_map(|cell| {
                    cell.within(u32::from(is_cave && bumps.at(cell.center()) > 0.25))
                }),
                floor,
            )?;
        }
        centers.insert(point, center);
    }
    let around = level.cells.iter().flat_map(|(cell, _)| cell.neighbors());
    level.paint(Vec::from_iter(around.filter(|&cell| level.cells.get(cell).is_none())), wall)?;
    Ok(level)
}

fn joined_to(start: Hex, mut cells: HexSet) -> Vec<Hex> {
    let mut joined = vec![start];
    let mut next = 0;
    while let Some(cell) = joined.get(next) {
        joined.extend(cell.neighbors().into_iter().filter(|near| cells.remove(near)));
        next += 1;
    }
    joined
}
