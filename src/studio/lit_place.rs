//! The cells of the PLACE that the pointer is on in a sentence, so that the map can show them.

use crate::hex::HexSet;
use crate::level::Level;
use crate::rules::{KindId, Rules};
use crate::sim::{Sim, UnitId};
use crate::trigger::Selector;

#[derive(Clone, PartialEq)]
pub(crate) struct PointedPlace {
    pub place: Selector,
    /// The kind whose sentence it is in. One of that kind stands for `this`.
    pub owner: Option<KindId>,
}

#[derive(Default)]
pub(crate) struct LitPlace {
    /// The panels set it anew in each frame.
    pub pointed: Option<PointedPlace>,
    pub cells: HexSet,
    /// In Edit, the level as it is when its game starts.
    start: Option<(Level, Rules, Sim)>,
    cells_are_of: Option<PointedPlace>,
}

impl LitPlace {
    pub fn follow_level(&mut self, level: &Level, rules: &Rules) {
        let Some(pointed) = &self.pointed else {
            *self = Self::default();
            return;
        };
        let is_stale = |start: &mut (Level, Rules, Sim)| {
            !start.0.is_clone_of(level) || !start.1.is_clone_of(rules)
        };
        if self.start.take_if(is_stale).is_none() && self.cells_are_of.as_ref() == Some(pointed) {
            return;
        }
        let (.., sim) = self
            .start
            .get_or_insert_with(|| (level.clone(), rules.clone(), Sim::new(level, rules, 1)));
        self.cells = cells_of(pointed, sim, None);
        self.cells_are_of = Some(pointed.clone());
    }

    pub fn follow_game(&mut self, sim: &Sim, selected: Option<UnitId>) {
        self.cells = self
            .pointed
            .as_ref()
            .map(|pointed| cells_of(pointed, sim, selected))
            .unwrap_or_default();
        self.cells_are_of = None;
    }
}

fn cells_of(pointed: &PointedPlace, sim: &Sim, selected: Option<UnitId>) -> HexSet {
    let rules = sim.rules().data();
    let owner = pointed.owner.filter(|&owner| rules.kind_ids().any(|kind| kind == owner));
    let this = owner.and_then(|owner| {
        let name = rules.name_of(owner);
        let units = selected.and_then(|id| sim.unit(id)).into_iter().chain(sim.units());
        let unit = units.filter(|unit| unit.kind() == name).map(|unit| unit.id()).next();
        unit.or_else(|| sim.things().find(|thing| thing.kind() == name).map(|thing| thing.id()))
    });
    sim.cells_of(&pointed.place, this.or(selected).or(sim.leader())).into_iter().collect()
}
