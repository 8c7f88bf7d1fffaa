//! What the player has in hand: the selected units, and what a click will do with them.

use crate::hex::Hex;
use crate::level::Pace;
use crate::logic::{RuleId, TeamId};
use crate::sim::{Sim, UnitId, UnitView};

/// Of a great army, only this many are looked at to tell what sort of game it is.
const SAMPLE_UNITS: usize = 500;

/// Something that has been picked from a button, and waits for a cell.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Armed {
    /// An action or an attack: a unit's, or else the team's own.
    Ability { unit: Option<UnitId>, rule: RuleId, name: String },
    /// One of the options of an offer.
    Choice { rule: RuleId, name: String },
    /// A kind to buy.
    Building(String),
    /// Walking up to a unit that a plain click would select.
    Touch,
}

#[derive(Default)]
pub(super) struct Selection {
    pub units: Vec<UnitId>,
    pub armed: Option<Armed>,
    /// In turns, the last free cell that was pointed at: where the unit would rather strike from.
    pub stance: Option<Hex>,
}

impl Selection {
    pub fn of(units: Vec<UnitId>) -> Self {
        Self { units, ..Self::default() }
    }

    /// The one that speaks for them.
    pub fn first(&self) -> Option<UnitId> {
        self.units.first().copied()
    }

    /// Picking the same thing again puts it down.
    pub fn toggle(&mut self, armed: Armed) {
        self.armed = if self.armed.as_ref() == Some(&armed) { None } else { Some(armed) };
    }

    /// Lets go of units that are gone or done, and takes up the obvious one if that leaves none.
    pub fn keep_up(&mut self, sim: &Sim, viewer: TeamId) {
        let is_waiting = sim.waiting_for() == Some(viewer);
        self.units.retain(|&id| {
            let Some(unit) = sim.unit(id).filter(|unit| unit.health() > 0) else { return false };
            match sim.turn() {
                Some(_) => unit.team == viewer && (unit.has_turn || !is_waiting),
                None => sim.team(unit.team).is_human,
            }
        });
        let is_stale = match &self.armed {
            Some(Armed::Ability { unit: Some(id), .. }) => self.first() != Some(*id),
            Some(Armed::Choice { .. }) => !sim.is_halted(),
            Some(Armed::Touch) => self.units.is_empty(),
            Some(Armed::Ability { unit: None, .. } | Armed::Building(_)) | None => false,
        };
        if is_stale {
            self.armed = None;
        }
        if self.units.is_empty() {
            let obvious = if is_waiting { next_ready(sim, viewer, None) } else { steered(sim) };
            self.units.extend(obvious);
        }
    }
}

/// The units that a human may order, in the order of their ids.
pub(super) fn own_units(sim: &Sim, viewer: TeamId) -> impl Iterator<Item = UnitView<'_>> {
    let teams = sim.human_teams().filter(move |&team| sim.turn().is_none() || team == viewer);
    teams.flat_map(|team| sim.members(team)).filter_map(|id| sim.unit(id))
}

/// Whether there are several units to choose among that can move.
pub(super) fn has_squad(sim: &Sim, viewer: TeamId) -> bool {
    let movers = own_units(sim, viewer).take(SAMPLE_UNITS).filter(|unit| unit.data.can_move());
    movers.take(2).count() == 2
}

/// In real time, the unit that the keys steer: the hero, or the player's first unit if no other can move.
pub(super) fn steered(sim: &Sim) -> Option<UnitId> {
    let leader = sim.unit(sim.leader()?).filter(|_| sim.turn().is_none())?;
    let is_alone = leader.data.can_move() && !has_squad(sim, TeamId::PLAYER);
    (sim.has_hero() || is_alone).then_some(leader.id())
}

/// The unit that the camera stays with: the steered one, or in steps a team's only one.
pub(super) fn followed(sim: &Sim, viewer: TeamId) -> Option<UnitId> {
    if sim.pace() != Pace::Steps {
        return steered(sim);
    }
    if has_squad(sim, viewer) {
        return None;
    }
    let mut own = own_units(sim, viewer).take(SAMPLE_UNITS);
    own.find(|unit| unit.data.can_move()).map(|unit| unit.id())
}

/// In turns, whether a unit has some of its own left, and anything to do with it.
pub(super) fn is_ready(unit: &UnitView<'_>) -> bool {
    let kind = unit.data;
    unit.has_turn && (kind.can_move() || !kind.attacks.is_empty() || !kind.abilities.is_empty())
}

/// In turns, the ready unit after this one, going round. With none given, those that have not moved
/// come first.
pub(super) fn next_ready(sim: &Sim, team: TeamId, after: Option<UnitId>) -> Option<UnitId> {
    let rank = |unit: &UnitView<'_>| {
        let has_moved = after.is_none() && unit.move_points < sim.full_move_points(unit.id());
        let is_not_leader = after.is_none() && Some(unit.id()) != sim.leader();
        (has_moved, is_not_leader, Some(unit.id()) <= after, unit.id())
    };
    own_units(sim, team).filter(is_ready).min_by_key(rank).map(|unit| unit.id())
}
