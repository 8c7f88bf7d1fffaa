//! Rivers, which run downhill from a spring to the sea.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::hex::{Hex, HexMap};
use crate::level::{Level, LevelError, Mover, Palette};
use crate::nav::Pathfinder;

/// Returns each from its spring to its mouth. In a hollow, water rises until it spills over the
/// lowest part of the rim, so that is the way that a river takes, also out of a lake.
pub(super) fn run(
    level: &mut Level,
    count: u32,
    offshore: Hex,
    height: impl Fn(Hex) -> f32,
    rng: &mut fastrand::Rng,
) -> Result<Vec<Vec<Hex>>, LevelError> {
    let is_dry =
        |level: &Level, cell: Hex| level.terrain_at(cell).is_some_and(|it| it.sail.is_none());
    let dry = Vec::from_iter(
        level.cells.iter().map(|(cell, _)| cell).filter(|&cell| count > 0 && is_dry(level, cell)),
    );
    let Some(water) = Palette::full()
        .iter()
        .map(|(_, it)| it.clone())
        .find(|it| it.name == "river")
        .filter(|_| !dry.is_empty())
    else {
        return Ok(Vec::new());
    };
    let water = level.add_terrain(water)?;
    let mut rivers = Vec::<Vec<Hex>>::new();
    let mut boat = Pathfinder::new(Mover::Sail);
    for _ in 0..count {
        let spots = (0..12).map(|_| dry[rng.u32(0..dry.len() as u32) as usize]);
        let springs = spots.filter(|cell| cell.within(2).all(|near| is_dry(level, near)));
        let Some(spring) = springs.max_by(|&a, &b| height(a).total_cmp(&height(b))) else {
            continue;
        };
        let mut before = HexMap::from_iter([(spring, spring)]);
        let mut rim = BinaryHeap::from([(Reverse(0), spring)]);
        while let Some((_, cell)) = rim.pop() {
            if !is_dry(level, cell) && boat.connects(level, cell, offshore) {
                let back = std::iter::successors(Some(before[&cell]), |it| {
                    Some(before[it]).filter(|_| *it != spring)
                });
                rivers.push(straightened(Vec::from_iter(back).into_iter().rev()));
                break;
            }
            for next in cell.neighbors() {
                before.entry(next).or_insert_with(|| {
                    // Heights are never negative, so their bits sort as they do.
                    rim.push((
                        Reverse(if is_dry(level, next) { height(next).to_bits() } else { 0 }),
                        next,
                    ));
                    cell
                });
            }
        }
        let bed = rivers.last().into_iter().flatten().copied().filter(|&cell| is_dry(level, cell));
        level.paint(Vec::from_iter(bed), Some(water))?;
    }
    Ok(rivers)
}

/// With no cell that could be cut out, so that it is one cell wide.
fn straightened(cells: impl Iterator<Item = Hex>) -> Vec<Hex> {
    cells.fold(Vec::new(), |mut line: Vec<Hex>, cell| {
        let recent = line.len().saturating_sub(12);
        let touched = line[recent..].iter().position(|it| it.distance(cell) == 1);
        line.truncate(touched.map_or(line.len(), |index| recent + index + 1));
        line.push(cell);
        line
    })
}
