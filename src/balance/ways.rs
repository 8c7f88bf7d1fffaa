//! The ways that the bot plans, round traps and units that never move.

use crate::hex::{Hex, HexSet};
use crate::nav::Explored;
use crate::sim::{Sim, UnitId};

const MAX_CELLS: u32 = 20_000;
/// The path cost that it would pay to keep off one trap.
const TRAP_COST: u32 = 60;

/// The cells for a unit to enter, in order, up to `goal` or to its side if it cannot be entered.
/// `None` if there is no way, or only a very long one.
pub(super) fn plan(sim: &Sim, id: UnitId, goal: Hex, traps: &HexSet) -> Option<Vec<Hex>> {
    let unit = sim.unit(id)?;
    let step_cost = sim.step_costs(id)?;
    let cost = |cell: Hex, _paid: u32| {
        let holds_fixed_unit = sim.unit_at(cell).is_some_and(|other| !other.data.can_move());
        if !cell.in_range() || holds_fixed_unit {
            return None;
        }
        let trap_cost = if traps.contains(&cell) { TRAP_COST } else { 0 };
        Some(u32::from(step_cost(cell)?) + trap_cost)
    };
    let least_cost = sim.passage().least_cost(unit.data.moves);
    let estimate = |cell: Hex| cell.distance(goal).saturating_mul(least_cost).min(1 << 30);
    let stops_short_by = u32::from(cost(goal, 0).is_none());
    let is_goal = |cell: Hex| cell.distance(goal) <= stops_short_by;

    let found = Explored::from(unit.cell(), MAX_CELLS, cost, estimate, is_goal);
    let mut cells = found.route_to(found.goal?);
    cells.reverse();
    Some(cells)
}
