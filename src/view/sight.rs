//! What one team is shown of a game. All drawing of a game goes through this, so fog cannot leak.

use glam::DVec2;

use super::fog::Light;
use crate::hex::Hex;
use crate::level::Level;
use crate::logic::TeamId;
use crate::rules::{Kind, ThingKind};
use crate::sim::{Fog, Sighting, Sim, ThingView, UnitId, UnitView};

#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub sim: &'a Sim,
    pub team: TeamId,
    pub fog: Option<&'a Fog>,
}

impl<'a> Sight<'a> {
    pub fn of(sim: &'a Sim, team: TeamId) -> Self {
        Self { sim, team, fog: sim.fog_of(team) }
    }

    /// The ground as the team last saw it.
    pub fn level(&self) -> &'a Level {
        self.fog.map_or(self.sim.level(), |fog| &fog.known)
    }

    pub fn light(&self, cell: Hex) -> Light {
        match self.fog {
            Some(fog) if !fog.has_seen(cell) => Light::Unseen,
            Some(fog) if !fog.shows(cell) => Light::Remembered,
            _ => Light::Visible,
        }
    }

    pub fn shows(&self, cell: Hex) -> bool {
        self.fog.is_none_or(|fog| fog.shows(cell))
    }

    pub fn shows_point(&self, point: DVec2) -> bool {
        self.shows(Hex::at(point))
    }

    pub fn units(self) -> impl Iterator<Item = UnitView<'a>> {
        self.sim.units().filter(move |unit| self.shows(unit.cell()))
    }

    pub fn unit(&self, id: UnitId) -> Option<UnitView<'a>> {
        self.sim.unit(id).filter(|unit| self.shows(unit.cell()))
    }

    pub fn things_in_sight(self) -> impl Iterator<Item = ThingView<'a>> {
        self.sim.things().filter(move |thing| self.shows(thing.cell))
    }

    /// The things that are out of sight, as they were last seen.
    pub fn remembered_things(self) -> impl Iterator<Item = (Hex, &'a ThingKind)> {
        let things = self.memories().filter(|(_, sighting)| sighting.team.is_none());
        things.filter_map(|(cell, sighting)| {
            Some((cell, self.sim.rules().thing_named(&sighting.kind)?))
        })
    }

    pub fn thing_at(&self, cell: Hex) -> Option<&'a ThingKind> {
        match self.fog.filter(|fog| !fog.shows(cell)) {
            Some(fog) => self.sim.rules().thing_named(&fog.sightings.get(&cell)?.kind),
            None => self.sim.thing_at(cell).map(|thing| thing.data),
        }
    }

    /// The units that never move and are out of sight, as they were last seen.
    pub fn remembered_units(self) -> impl Iterator<Item = (Hex, &'a Kind, TeamId)> {
        self.memories()
            .filter_map(|(cell, it)| Some((cell, self.sim.rules().kind_named(&it.kind)?, it.team?)))
    }

    pub fn goal(&self) -> Option<Hex> {
        self.sim.level().goal().filter(|&goal| self.light(goal) != Light::Unseen)
    }

    pub fn is_foe(&self, unit: &UnitView<'_>) -> bool {
        self.sim.are_foes(self.team, unit.team)
    }

    fn memories(self) -> impl Iterator<Item = (Hex, &'a Sighting)> {
        let all = self.fog.into_iter().flat_map(|fog| fog.sightings.iter());
        all.map(|(&cell, it)| (cell, it)).filter(move |(cell, _)| !self.shows(*cell))
    }
}
