//! What a designer puts on cells: units and things.

use super::story::PLAYER;
use crate::hex::{Direction, Hex};
use crate::trigger::names;

/// The kind of unit that the player controls.
pub const HERO: &str = "hero";

/// A unit as the designer placed it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// The name of a kind in the rules, in any letter case.
    pub kind: String,
    /// The way that it looks at the start.
    pub facing: Direction,
    /// Empty if it has none.
    pub(crate) name: String,
    /// Empty for its kind's usual one.
    pub(crate) team: String,
    /// The cells that it walks between, round and round.
    pub(crate) patrol: Vec<Hex>,
}

impl Unit {
    /// A unit of the named kind.
    pub fn new(kind: impl Into<String>, facing: Direction) -> Self {
        let name = String::new();
        let team = String::new();
        let patrol = Vec::new();
        Self { kind: kind.into(), facing, name, team, patrol }
    }

    /// Whether it is the player's, and of the kind called `hero`. A level has one such at most.
    pub(crate) fn is_the_hero(&self) -> bool {
        let is_players = self.team.is_empty() || names::same(&self.team, PLAYER);
        self.kind.eq_ignore_ascii_case(HERO) && is_players
    }

    /// The same unit on `player`, `enemy` or one of the level's own teams.
    pub fn on_team(self, team: impl Into<String>) -> Self {
        Self { team: team.into(), ..self }
    }
}

/// A key, a door, a sign: something that stays on its cell and has triggers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Thing {
    pub kind: String,
    /// Empty if it has none.
    pub name: String,
}

impl Thing {
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), name: String::new() }
    }
}
