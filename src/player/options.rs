//! What the player could do with what they have in hand, as far as their team can see.

use super::play::Play;
use super::selection::{Armed, Selection, own_units};
use crate::hex::{Hex, HexMap, HexSet};
use crate::sim::{AbilityView, Reach, Refusal, Sim, ThreatQuestion, UnitId, UnitView};
use crate::sorting::Sorting;
use crate::view::Sight;

/// Of a crowd, only this many of the nearest are marked as targets.
const MAX_TARGETS: usize = 60;

#[derive(Default)]
pub(super) struct Options {
    /// In turns, where the selected unit would really get to.
    pub reach: Reach,
    /// In turns, the cells of those that it could attack.
    pub targets: Vec<Hex>,
    /// The cells that what is armed can be used on, each with where the unit would stand for that.
    pub aims: HexMap<Option<Hex>>,
    /// Whether what is armed can be used anywhere, so that no cells are lit.
    pub aims_anywhere: bool,
    /// In turns, the cells in which foes could strike the selected unit.
    pub threats: HexSet,
    pub abilities: Vec<AbilityView>,
    pub team_abilities: Vec<AbilityView>,
    /// The options of an offer that is waiting.
    pub offer: Vec<AbilityView>,
    /// The player's own units that the selected one has a reason to walk up to.
    pub touchable: Vec<Hex>,
}

impl Options {
    pub fn of(play: &Play, selection: &Selection) -> Self {
        let sight = play.sight();
        let sim = sight.sim;
        let mut options = Self {
            team_abilities: sim.abilities_of_team(sight.team),
            offer: sim.offer().map(|(_, offer)| offer).unwrap_or_default(),
            ..Self::default()
        };
        let unit = selection.first().and_then(|id| sim.unit(id));
        if let Some(unit) = unit.as_ref().filter(|_| selection.units.len() == 1) {
            options.abilities = sim.abilities_of(unit.id());
            options.touchable = touchable_by(sight, unit);
        }
        if play.takes_orders() && sim.turn().is_some() {
            let victim = selection.first();
            options.threats = sim.threats(ThreatQuestion { team: sight.team, victim, foe: None });
            if let Some(unit) = unit.as_ref().filter(|unit| unit.has_turn) {
                options.reach = sim.lit_range(unit.id());
                options.targets = targets_of(sight, unit, &options.reach);
                options.allow_those_in_reach_after_a_move(sim, unit.id());
            }
        }
        if let Some(armed) = &selection.armed {
            options.find_aims(sight, armed);
        }
        options
    }

    fn allow_those_in_reach_after_a_move(&mut self, sim: &Sim, id: UnitId) {
        for ability in &mut self.abilities {
            if ability.refusal == Some(Refusal::NothingInReach)
                && !sim.targets_of(id, ability.rule, &self.reach).is_empty()
            {
                ability.refusal = None;
            }
        }
    }

    fn find_aims(&mut self, sight: Sight<'_>, armed: &Armed) {
        let sim = sight.sim;
        let cells = match *armed {
            Armed::Ability { unit: Some(id), rule, .. } => {
                let own_cell = sim.unit(id).map(|unit| unit.cell());
                for (cell, stop) in sim.targets_of(id, rule, &self.reach) {
                    self.aims.insert(cell, Some(stop).filter(|_| Some(stop) != own_cell));
                }
                return;
            }
            Armed::Ability { unit: None, rule, .. } => sim.targets_of_team_action(sight.team, rule),
            Armed::Choice { rule, .. } => sim.targets_of_option(rule),
            Armed::Touch => self.touchable.clone(),
            Armed::Building(_) => {
                let sites = sim.building_sites(sight.team);
                self.aims_anywhere = sites.is_none();
                let mut sites = sites.unwrap_or_default();
                sites.retain(|&cell| !sight.shows(cell) || sim.unit_at(cell).is_none());
                sites
            }
        };
        self.aims.extend(cells.into_iter().map(|cell| (cell, None)));
    }
}

fn targets_of(sight: Sight<'_>, unit: &UnitView<'_>, reach: &Reach) -> Vec<Hex> {
    let sim = sight.sim;
    if unit.data.attacks.is_empty() {
        return Vec::new();
    }
    let units = sight.units().map(|other| (other.id(), other.cell()));
    let things = sight.things_in_sight().map(|thing| (thing.id, thing.cell));
    let mut pieces: Vec<(UnitId, Hex)> =
        units.chain(things).filter(|&(id, _)| sim.may_target(sight.team, id)).collect();
    pieces.sort_on(|(_, cell)| cell.distance(unit.cell()));
    pieces.truncate(MAX_TARGETS);
    pieces.retain(|&(id, _)| !sim.strike_cells(unit.id(), reach, id, None).is_empty());
    pieces.into_iter().map(|(_, cell)| cell).collect()
}

fn touchable_by(sight: Sight<'_>, unit: &UnitView<'_>) -> Vec<Hex> {
    let mut cells = Vec::new();
    for other in own_units(sight.sim, sight.team).take(10 * MAX_TARGETS) {
        if other.id() != unit.id() && sight.sim.heeds_touch(unit.id(), other.id()) {
            cells.push(other.cell());
        }
    }
    cells
}
