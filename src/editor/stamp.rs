//! What the piece, area and patrol tools do to a level.

use std::sync::Arc;

use super::clip::place_unit;
use super::refusal::Refusal;
use super::shapes::Symmetry;
use super::tool::Stamp;
use crate::hex::{Direction, Hex};
use crate::level::{Area, Level, Unit};

pub(super) fn has_piece(level: &Level, cell: Hex) -> bool {
    level.units.contains_key(&cell) || level.things.contains_key(&cell)
}

/// Each image of a cell under a symmetry about a centre, with the way that its facing looks there.
pub(super) fn images(
    (symmetry, center): (Symmetry, Hex),
    cell: Hex,
    facing: Direction,
) -> impl Iterator<Item = (Hex, Direction)> {
    // The cell itself comes last, so that it is what stays where two images meet.
    (0..symmetry.count()).rev().map(move |index| {
        let step = symmetry.image(index, Hex::ZERO, facing.step());
        (
            symmetry.image(index, center, cell),
            Direction::ALL.into_iter().find(|it| it.step() == step).unwrap_or(facing),
        )
    })
}

/// There is one hero, so it has no images.
pub(super) fn place(
    level: &mut Level,
    stamp: &Stamp,
    cell: Hex,
    symmetry: (Symmetry, Hex),
) -> Result<(), Refusal> {
    match stamp {
        Stamp::Unit(unit) if unit.is_the_hero() => place_unit(level, cell, unit.clone()),
        Stamp::Unit(unit) => images(symmetry, cell, unit.facing).try_for_each(|(at, facing)| {
            Ok(level.set_unit(at, Some(Unit { facing, ..unit.clone() }))?)
        }),
        Stamp::Thing(thing) => images(symmetry, cell, Direction::S)
            .try_for_each(|(at, _)| Ok(level.set_thing(at, Some(thing.clone()))?)),
    }
}

/// Turns the unit on a cell, and its images if they are of its kind.
pub(super) fn turn(
    level: &mut Level,
    cell: Hex,
    facing: Direction,
    symmetry: (Symmetry, Hex),
) -> Result<(), Refusal> {
    let kind = level.units.get(&cell).map(|unit| unit.kind.clone());
    images(symmetry, cell, facing).try_for_each(|(at, facing)| {
        let twin = level.units.get(&at).filter(|it| Some(&it.kind) == kind.as_ref()).cloned();
        twin.map_or(Ok(()), |unit| Ok(level.set_unit(at, Some(Unit { facing, ..unit }))?))
    })
}

/// Adds a stop to the patrol of the unit at `owner`, or takes one away.
pub(super) fn toggle_stop(
    level: &mut Level,
    owner: Option<Hex>,
    cell: Hex,
    erases: bool,
) -> Result<(), Refusal> {
    let Some((at, mut unit)) = owner.and_then(|at| Some((at, level.units.get(&at)?.clone())))
    else {
        return Ok(());
    };
    if erases {
        unit.patrol.retain(|&stop| stop != cell)
    } else {
        unit.patrol.push(cell)
    }
    unit.patrol.dedup();
    Ok(level.set_unit(at, Some(unit))?)
}

pub(super) fn paint_area(
    level: &mut Level,
    index: usize,
    cells: &[Hex],
    erases: bool,
) -> Result<(), Refusal> {
    let is_new = |area: &&Area| cells.iter().any(|cell| area.cells.contains(cell) == erases);
    if level.story().areas.get(index).filter(is_new).is_some() {
        let area = Arc::make_mut(&mut level.story_mut().areas[index].cells);
        for cell in cells {
            if erases {
                area.remove(cell)
            } else {
                area.insert(*cell)
            };
        }
    }
    Ok(())
}
