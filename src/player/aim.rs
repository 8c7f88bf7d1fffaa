//! What the pointer is on, and so what sort of thing a click would do. It knows only what the team sees.

use glam::DVec2;

use super::selection::{Armed, Selection, has_squad};
use crate::hex::Hex;
use crate::sim::{UnitId, UnitView};
use crate::view::{Instant, Sight};

/// A figure that is walking can be picked this far outside its body.
const PICKING_MARGIN: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    Select(UnitId, Hex),
    /// The selected units cannot move, so a click on the ground lets go of them.
    Deselect(Hex),
    /// Walk there, touch what is there, or use an action that has no button.
    Go(Hex),
    Attack(UnitId, Hex),
    /// Use whatever is armed.
    Armed(Hex),
    /// Nothing can be done here, but there may be something to read about it.
    Look(Hex),
}

impl Aim {
    pub fn cell(self) -> Hex {
        match self {
            Self::Select(_, cell) | Self::Attack(_, cell) => cell,
            Self::Deselect(cell) | Self::Go(cell) | Self::Armed(cell) | Self::Look(cell) => cell,
        }
    }

    pub fn at(point: DVec2, instant: Instant<'_>, selection: &Selection) -> Self {
        let sight = instant.sight;
        let sim = sight.sim;
        let unit = unit_at(point, instant);
        let cell = unit.as_ref().map_or(Hex::at(point), UnitView::cell);
        // Nothing can be placed on a unit, so a click on one's own means that the buying is over.
        if matches!(selection.armed, Some(Armed::Building(_)))
            && let Some(unit) = unit.as_ref().filter(|unit| is_selectable(sight, unit, false))
        {
            return Self::Select(unit.id(), cell);
        }
        if selection.armed.is_some() {
            return Self::Armed(cell);
        }
        let actor = selection.first().and_then(|id| sim.unit(id));
        let is_actor = unit.as_ref().map(UnitView::id) == selection.first();
        let has_click_action = selection.units.len() == 1
            && !is_actor
            && matches!(sim.click_action(selection.units[0], cell), Some(Ok(_)));
        if let Some(unit) = unit.as_ref().filter(|unit| is_selectable(sight, unit, actor.is_some()))
            && !has_click_action
        {
            return Self::Select(unit.id(), cell);
        }
        let Some(actor) = actor else { return Self::Look(cell) };
        if has_click_action {
            return Self::Go(cell);
        }
        if let Some(target) = target_at(sight, &actor, unit.as_ref(), cell) {
            return Self::Attack(target, cell);
        }
        let mut selected = selection.units.iter().filter_map(|&id| sim.unit(id));
        if sim.turn().is_none() && selected.all(|unit| !unit.data.can_move()) {
            return Self::Deselect(cell);
        }
        Self::Go(cell)
    }
}

/// The unit at a point: on its figure, or else in its cell.
pub(super) fn unit_at(point: DVec2, instant: Instant<'_>) -> Option<UnitView<'_>> {
    let sight = instant.sight;
    let mut nearest: Option<(f64, UnitView<'_>)> = None;
    for cell in Hex::at(point).within(2) {
        let Some(unit) = sight.sim.unit_at(cell).filter(|unit| sight.shows(unit.cell())) else {
            continue;
        };
        let position = unit.pose(instant.between_ticks).position;
        let gap = position.distance(point) - unit.data.body_radius();
        let is_touched = gap < PICKING_MARGIN || unit.cell() == Hex::at(point);
        if is_touched && nearest.as_ref().is_none_or(|(least, _)| gap < *least) {
            nearest = Some((gap, unit));
        }
    }
    nearest.map(|(_, unit)| unit)
}

fn is_selectable(sight: Sight<'_>, unit: &UnitView<'_>, has_selection: bool) -> bool {
    let sim = sight.sim;
    if sim.turn().is_some() {
        return unit.team == sight.team && unit.has_turn;
    }
    // A lone hero is not let go of for a unit that has nothing on its card.
    let is_worth_it = !has_selection
        || !sim.has_hero()
        || has_squad(sim, sight.team)
        || !unit.data.abilities.is_empty()
        || sim.leader() == Some(unit.id());
    sim.team(unit.team).is_human && is_worth_it
}

/// A thing that can be both touched and struck is touched.
fn target_at(
    sight: Sight<'_>,
    actor: &UnitView<'_>,
    unit: Option<&UnitView<'_>>,
    cell: Hex,
) -> Option<UnitId> {
    let sim = sight.sim;
    if actor.data.attacks.is_empty() || !sight.shows(cell) {
        return None;
    }
    let things = sim.things_at(cell).map(|thing| thing.id);
    let untouchable_things = things.filter(|&id| !sim.heeds_touch(actor.id(), id));
    let mut pieces = unit.map(UnitView::id).into_iter().chain(untouchable_things);
    pieces.find(|&id| sim.may_target(actor.team, id))
}
