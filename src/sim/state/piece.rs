//! Small copies of a unit or a thing, which can be held while the game changes.

use std::sync::Arc;

use super::components::{Body, Name, Unit};
use crate::hex::Hex;
use crate::logic::{Tag, TeamId, name_tag};
use crate::rules::KindId;
use crate::sim::ids::UnitId;

pub(in crate::sim) fn name_from(text: &str) -> Option<Name> {
    (!text.is_empty()).then(|| Name { text: Arc::from(text), tag: name_tag(text) })
}

/// What is most often asked about a unit.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Actor {
    pub id: UnitId,
    pub kind: usize,
    pub team: TeamId,
    pub health: u32,
    pub body: Body,
}

impl Actor {
    pub fn of(unit: &Unit, body: &Body) -> Self {
        Self { id: unit.id, kind: unit.kind, team: unit.team, health: unit.health, body: *body }
    }
}

/// A unit or a thing, as sentences see it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sim) struct Piece {
    pub id: UnitId,
    pub kind: KindId,
    /// A thing has none until it is given to a team.
    pub team: Option<TeamId>,
    pub name: Option<u64>,
    pub cell: Hex,
}

impl Piece {
    pub fn of_unit(unit: &Unit, body: &Body) -> Self {
        Self {
            id: unit.id,
            kind: KindId::Unit(unit.kind),
            team: Some(unit.team),
            name: unit.name.as_ref().map(|name| name.tag),
            cell: body.standing_on(),
        }
    }

    pub fn is_unit(self) -> bool {
        matches!(self.kind, KindId::Unit(_))
    }

    /// `anyone` and a team's name speak of units alone.
    pub fn has(self, tag: Tag) -> bool {
        match tag {
            Tag::Anyone => self.is_unit(),
            Tag::Name(name) => self.name == Some(name),
            Tag::Kind(kind) => self.kind == kind,
            Tag::Team(team) => self.is_unit() && self.team == Some(team),
        }
    }

    pub fn tags(self) -> impl Iterator<Item = Tag> {
        let all = [
            Some(Tag::Anyone),
            Some(Tag::Kind(self.kind)),
            self.name.map(Tag::Name),
            self.team.map(Tag::Team),
        ];
        all.into_iter().flatten().filter(move |&tag| self.has(tag))
    }
}
