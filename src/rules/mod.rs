//! Kinds of unit and of thing, with their attacks, hit boxes and triggers, as validated data.
//!
//! Rules come from a file, or from a [`crate::formats::RulesBuilder`].
//! `docs/rules.md` describes each key of the file.

mod attack;
mod data;
mod game;
mod island;
mod kind;
#[cfg(test)]
mod manual;
mod sprite;
mod thing;
mod validate;

use std::sync::Arc;

#[cfg(test)]
pub(crate) use attack::Shot;
pub(crate) use attack::{Attack, AttackShape, MAX_ATTACKS, Phase};
pub(crate) use data::{KindId, RulesData};
pub(crate) use game::GameInfo;
pub(crate) use island::IslandKind;
pub(crate) use kind::{
    BoxShape, Fight, HitBox, Idle, Kind, Look, USUAL_BODY_RADIUS, USUAL_SIGHT_CELLS, Weapon,
};
pub(crate) use sprite::OwnSprite;
pub(crate) use thing::ThingKind;
pub(crate) use validate::{Fault, PathStep};

use crate::hex::Hex;
use crate::level::{ENEMY, HERO, Level, Mover, PLAYER, Unit};
use crate::trigger::names;

/// A set of unit kinds that has passed validation. Clones share their data.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    data: Arc<RulesData>,
}

impl Rules {
    /// Data that has outgrown the format that it names moves up to the one that it needs.
    pub(crate) fn new(mut data: RulesData) -> Result<Self, Fault> {
        if data.too_new_for(data.format).is_some() {
            data.format = data.needed_format();
        }
        validate::check(&data)?;
        Ok(Self { data: Arc::new(data) })
    }

    /// The name of each kind, in the order of the file.
    pub fn kind_names(&self) -> impl Iterator<Item = &str> {
        self.kinds().iter().map(|kind| kind.name.as_str())
    }

    pub(crate) fn data(&self) -> &RulesData {
        &self.data
    }

    pub(crate) fn kinds(&self) -> &[Kind] {
        &self.data.kinds
    }

    pub(crate) fn things(&self) -> &[ThingKind] {
        &self.data.things
    }

    /// Its own, or else the built-in ones.
    pub(crate) fn islands(&self) -> &[IslandKind] {
        if self.data.islands.is_empty() { IslandKind::usual() } else { &self.data.islands }
    }

    pub(crate) fn kind_index(&self, name: &str) -> Option<usize> {
        data::position(self.kind_names(), name)
    }

    pub(crate) fn kind_named(&self, name: &str) -> Option<&Kind> {
        self.kind_index(name).map(|index| &self.kinds()[index])
    }

    pub(crate) fn thing_index(&self, name: &str) -> Option<usize> {
        data::position(self.things().iter().map(|thing| thing.name.as_str()), name)
    }

    pub(crate) fn thing_named(&self, name: &str) -> Option<&ThingKind> {
        self.thing_index(name).map(|index| &self.things()[index])
    }

    /// The kind of unit or thing that has this name.
    pub(crate) fn kind_id(&self, name: &str) -> Option<KindId> {
        let unit = self.kind_index(name).map(KindId::Unit);
        unit.or_else(|| self.thing_index(name).map(KindId::Thing))
    }

    /// The kind called `hero`, or else the first with `hero = true`.
    pub(crate) fn hero_index(&self) -> Option<usize> {
        self.kind_index(HERO).or_else(|| self.kinds().iter().position(Kind::is_hero))
    }

    pub(crate) fn hero(&self) -> Option<&Kind> {
        self.hero_index().map(|index| &self.kinds()[index])
    }

    /// How the hero gets about, or on foot if there is none.
    pub(crate) fn hero_mover(&self) -> Mover {
        self.hero().map_or(Mover::Walk, |hero| hero.moves)
    }

    fn is_hero_kind(&self, name: &str) -> bool {
        let mut steered = self.kinds().iter().filter(|kind| kind.is_steered);
        name.eq_ignore_ascii_case(HERO) || steered.any(|kind| names::same(&kind.name, name))
    }

    /// The team of a unit that names none.
    pub(crate) fn usual_team(&self, kind: &str) -> &'static str {
        if self.is_hero_kind(kind) { PLAYER } else { ENEMY }
    }

    pub(crate) fn team_of<'a>(&self, unit: &'a Unit) -> &'a str {
        if unit.team.is_empty() { self.usual_team(&unit.kind) } else { &unit.team }
    }

    pub(crate) fn is_players(&self, unit: &Unit) -> bool {
        names::same(self.team_of(unit), PLAYER)
    }

    /// Whether the player could steer this placed unit.
    pub(crate) fn is_hero(&self, unit: &Unit) -> bool {
        self.is_hero_kind(&unit.kind) && self.is_players(unit)
    }

    /// Where a level's first hero stands.
    pub(crate) fn hero_in(&self, level: &Level) -> Option<Hex> {
        level.units().find(|(_, unit)| self.is_hero(unit)).map(|(cell, _)| cell)
    }

    pub(crate) fn sight_cells_of(&self, kind: KindId) -> u32 {
        match kind {
            KindId::Unit(index) => self.kinds()[index].sight_cells,
            KindId::Thing(_) => USUAL_SIGHT_CELLS,
        }
    }

    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
    }
}
