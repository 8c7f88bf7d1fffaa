//! What the player has in hand: the selected units, and what a click will do with them.

use crate::hex::Hex;
use crate::sim::{Sim, Team, UnitId};

#[derive(Default)]
pub(super) struct Hand {
    pub selected: Vec<UnitId>,
    /// In turns, the attack to use, or `None` for the first that can hit.
    pub slot: Option<u8>,
    /// The kind that a click will build.
    pub building: Option<String>,
    /// In turns, the last cell pointed at that the unit can get to: where it would rather strike from.
    pub stance: Option<Hex>,
}

/// The units that a human may order, in the order of their ids.
pub(super) fn own_units(sim: &Sim, viewer: Team) -> impl Iterator<Item = UnitId> {
    sim.human_teams()
        .filter(move |&team| sim.turn().is_none() || team == viewer)
        .flat_map(|team| sim.members(team))
}

/// In real time, the unit that the keys steer and the camera follows: the hero, or the player's
/// first unit if no other can move.
pub(super) fn steered(sim: &Sim) -> Option<UnitId> {
    let lead = sim.lead().filter(|_| sim.turn().is_none())?;
    (sim.has_hero() || (sim.unit(lead)?.data.can_move() && !has_squad(sim))).then_some(lead)
}

/// Whether there are several units to choose among.
pub(super) fn has_squad(sim: &Sim) -> bool {
    let movers = own_units(sim, Team::PLAYER)
        .take(500)
        .filter(|&id| sim.unit(id).is_some_and(|it| it.data.can_move()));
    movers.take(2).count() == 2
}

impl Hand {
    pub fn select(&mut self, units: Vec<UnitId>) {
        *self = Self { selected: units, ..Self::default() };
    }

    /// Lets go of units that are gone or done, and takes up the obvious one if that leaves none.
    pub fn keep_up(&mut self, sim: &Sim, viewer: Team) {
        let is_waiting = sim.waiting_for() == Some(viewer);
        self.selected.retain(|&id| {
            let unit =
                sim.unit(id).filter(|unit| unit.health() > 0 && sim.team(unit.team).is_human);
            unit.is_some_and(|it| {
                sim.turn().is_none() || (it.team == viewer && (it.may_strike || !is_waiting))
            })
        });
        if self.selected.is_empty() && self.building.is_none() {
            self.select(Vec::from_iter(if is_waiting {
                next_ready(sim, viewer, None)
            } else {
                steered(sim)
            }));
        }
    }
}

/// In turns, the unit after this one that has yet to attack, going round. Those that have not moved
/// either come first.
pub(super) fn next_ready(sim: &Sim, team: Team, after: Option<UnitId>) -> Option<UnitId> {
    let ready = sim.members(team).filter_map(|id| sim.unit(id)).filter(|unit| unit.may_strike);
    let has_moved = |unit: &crate::sim::UnitView<'_>| {
        after.is_none() && unit.move_points < unit.data.move_points
    };
    ready
        .min_by_key(|unit| (has_moved(unit), Some(unit.id()) <= after, unit.id()))
        .map(|unit| unit.id())
}
