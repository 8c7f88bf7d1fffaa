//! The level and who stands where: every change of cell goes through here.

use hecs::Entity;

use super::components::Body;
use super::hash::Fingerprint;
use crate::hex::{Hex, HexMap};
use crate::level::{Cell, Level, Mover};

pub(super) struct Ground {
    pub level: Level,
    /// A unit holds the cell that it is on or heading for, and the one that it is leaving.
    holders: HexMap<Entity>,
    /// Stands in for the painted cells in the game's hash.
    pub strokes: Fingerprint,
}

impl Ground {
    pub fn new(level: &Level) -> Self {
        Self { level: level.clone(), holders: HexMap::default(), strokes: Fingerprint::default() }
    }

    pub fn holder(&self, cell: Hex) -> Option<Entity> {
        self.holders.get(&cell).copied()
    }

    pub fn is_open(&self, cell: Hex, mover: Mover) -> bool {
        self.holder(cell).is_none() && cell.in_range() && self.level.cost(cell, mover).is_some()
    }

    pub fn hold(&mut self, cell: Hex, unit: Entity) {
        self.holders.insert(cell, unit);
    }

    pub fn release(&mut self, body: &Body) {
        self.holders.remove(&body.cell);
        self.holders.remove(&body.standing_on());
    }

    /// Heads a body for its own cell or an open neighbour, from wherever in its cell it is. That line
    /// stays within the two cells, since a hexagon's sides point at its neighbours' centres.
    pub fn head_for(&mut self, unit: Entity, body: &mut Body, cell: Hex) {
        let here = body.standing_on();
        self.release(body);
        self.hold(here, unit);
        self.hold(cell, unit);
        body.offset += (body.cell - cell).center();
        (body.cell, body.leaving) = (cell, (cell != here).then_some(here));
    }

    /// Lets go of the cell behind a body once its centre is over the border.
    pub fn cross_border(&mut self, body: &mut Body) {
        let Some(behind) = body.leaving else { return };
        if body.offset.length_squared()
            <= body.offset.distance_squared((behind - body.cell).center())
        {
            self.holders.remove(&behind);
            body.leaving = None;
        }
    }

    pub fn paint(&mut self, cells: &[Hex], terrain: Cell) {
        // At the level's size limit the stroke just ends early, as it does in the editor.
        let _ = self.level.paint(cells.iter().copied(), terrain);
        let cost = self.level.cost_of(terrain, Mover::Both).unwrap_or_default();
        for cell in cells {
            self.strokes.add(&[cell.q as u64, cell.r as u64, cost.into()]);
        }
    }
}
