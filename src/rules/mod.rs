//! Kinds of unit and of thing, with their attacks, hit boxes and triggers, as validated data.
//!
//! Rules come from a file, or from a [`crate::formats::RulesBuilder`].
//! `docs/rules.md` describes each key of the file.

mod attack;
mod color;
mod data;
mod island;
mod kind;
mod spelling;
mod sprite;
mod thing;
mod validate;
mod vocabulary;

use std::sync::Arc;

pub(crate) use attack::{Attack, AttackShape, Phase, Shot};
pub(crate) use color::Color;
pub(crate) use data::{Owner, RulesData};
pub(crate) use island::IslandKind;
pub(crate) use kind::{BoxShape, Dodge, Fight, HitBox, Idle, Kind, Look, Weapon};
pub(crate) use spelling::choose;
pub(crate) use sprite::OwnSprite;
pub(crate) use thing::ThingKind;
pub(crate) use validate::{DEGREES, Fault, OFFSET, SIZE, Step, TICKS, TICKS_OR_NONE};
pub(crate) use vocabulary::{Meaning, Vocabulary};

use crate::level::{HERO, Mover};

/// A set of unit kinds that has passed validation. Clones share their data.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    data: Arc<RulesData>,
}

impl Rules {
    /// Data that says it is in format 1, but has outgrown that, moves up to format 2.
    pub(crate) fn new(mut data: RulesData) -> Result<Self, Fault> {
        if data.feature_of_format_2().is_some() {
            data.format = 2;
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

    pub(crate) fn hero(&self) -> Option<&Kind> {
        self.kind_named(HERO)
    }

    /// How the hero gets about, or on foot if there is none.
    pub(crate) fn hero_mover(&self) -> Mover {
        self.hero().map_or(Mover::Walk, |hero| hero.moves)
    }

    /// A thing sees as far as a unit usually does.
    pub(crate) fn sight_cells_of(&self, kind: Owner) -> u32 {
        match kind {
            Owner::Kind(index) => self.kinds()[index].sight_cells,
            Owner::Thing(_) => Kind::usual_sight(),
        }
    }

    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
    }
}
