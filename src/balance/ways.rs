//! The ways that the bot plans, round traps and units that never move.

use crate::hex::{Hex, HexSet};
use crate::level::Mover;
use crate::nav::Explored;
use crate::sim::Sim;

const MAX_CELLS: u32 = 20_000;
/// The path cost that it would pay to keep off one trap.
const TRAP_COST: u32 = 60;

/// The cells to enter, in order, up to `goal` or to its side if it cannot be entered. `None` if there
/// is no way, or only a very long one.
pub(super) fn plan(
    sim: &Sim,
    mover: Mover,
    [from, goal]: [Hex; 2],
    traps: &HexSet,
) -> Option<Vec<Hex>> {
    let passage = sim.passage();
    let is_fixed = |cell: Hex| sim.unit_at(cell).is_some_and(|unit| !unit.data.can_move());
    let cost = |cell: Hex, _| {
        let cost = passage.cost(cell, mover).filter(|_| cell.in_range() && !is_fixed(cell))?;
        Some(u32::from(cost) + if traps.contains(&cell) { TRAP_COST } else { 0 })
    };
    let least = passage.least_cost(mover);
    let short = u32::from(cost(goal, 0).is_none());
    let estimate = |cell: Hex| cell.distance(goal).saturating_mul(least).min(1 << 30);
    let found =
        Explored::from(from, MAX_CELLS, cost, estimate, |cell| cell.distance(goal) <= short);
    Some(found.route_to(found.goal?).into_iter().rev().collect())
}
