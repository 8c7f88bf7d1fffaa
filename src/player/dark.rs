//! A click in the dark. The game's own search hopes for the best of unseen cells, and may set off the
//! other way. So the unit is sent only as far as the player can see that it gets nearer, leg by leg.

use crate::hex::Hex;
use crate::nav::Explored;
use crate::sim::UnitId;
use crate::view::{Light, Sight};

const MAX_CELLS: u32 = 2000;

/// The known cell that brings a unit nearest to a goal, by a way that never leads away from it.
/// `None` if it can get no nearer.
pub(super) fn next_leg(sight: Sight<'_>, id: UnitId, goal: Hex) -> Option<Hex> {
    let sim = sight.sim;
    let unit = sim.unit(id)?;
    let step_cost = sim.step_costs(id)?;
    let start = unit.cell();
    let gap = |cell: Hex| cell.center().distance(goal.center());
    let cost = |cell: Hex, _paid: u32| {
        if cell.distance(goal) > start.distance(goal) {
            return None;
        }
        let cost = match sight.light(cell) {
            Light::Unseen => None,
            Light::Visible => step_cost(cell).filter(|_| sim.unit_at(cell).is_none()),
            Light::Remembered if sight.thing_at(cell).is_some_and(|thing| thing.solid) => None,
            Light::Remembered => sight.level().cost(cell, unit.data.moves),
        };
        cost.map(u32::from)
    };
    let found = Explored::from(start, MAX_CELLS, cost, |_| 0, |_| false);
    let cells = found.cells().into_iter().map(|(_, cell)| cell);
    let nearest = cells.min_by(|a, b| gap(*a).total_cmp(&gap(*b)))?;
    (nearest != start).then_some(nearest)
}
