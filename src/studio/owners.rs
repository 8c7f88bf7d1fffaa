//! Finds the lists of triggers, actions and counters that a form or a dropped file changes.

use super::dialog::Owner;
use crate::level::Level;
use crate::rules::{KindId, RulesData};
use crate::trigger::{Ability, Counter, Trigger};

impl Owner {
    pub fn kind(self) -> Option<KindId> {
        match self {
            Self::Kind(kind) => Some(kind),
            Self::Level | Self::Rules => None,
        }
    }

    /// The rules have none of their own, so for them it gives the level's.
    pub fn triggers<'a>(self, level: &'a Level, rules: &'a RulesData) -> &'a [Trigger] {
        self.kind().map_or(&level.story().triggers, |kind| rules.triggers_of(kind))
    }

    pub fn triggers_mut<'a>(
        self,
        level: &'a mut Level,
        rules: &'a mut RulesData,
    ) -> &'a mut Vec<Trigger> {
        match self {
            Self::Level | Self::Rules => &mut level.story_mut().triggers,
            Self::Kind(KindId::Unit(index)) => &mut rules.kinds[index].triggers,
            Self::Kind(KindId::Thing(index)) => &mut rules.things[index].triggers,
        }
    }

    pub fn abilities<'a>(self, level: &'a Level, rules: &'a RulesData) -> &'a [Ability] {
        match self {
            Self::Level => &level.story().abilities,
            Self::Rules => &rules.abilities,
            Self::Kind(kind) => rules.abilities_of(kind),
        }
    }

    pub fn abilities_mut<'a>(
        self,
        level: &'a mut Level,
        rules: &'a mut RulesData,
    ) -> &'a mut Vec<Ability> {
        match self {
            Self::Level => &mut level.story_mut().abilities,
            Self::Rules => &mut rules.abilities,
            Self::Kind(KindId::Unit(index)) => &mut rules.kinds[index].abilities,
            Self::Kind(KindId::Thing(index)) => &mut rules.things[index].abilities,
        }
    }

    pub fn counters<'a>(self, level: &'a Level, rules: &'a RulesData) -> &'a [Counter] {
        match self {
            Self::Level => &level.story().counters,
            Self::Rules => &rules.counters,
            Self::Kind(kind) => rules.counters_of(kind),
        }
    }

    pub fn counters_mut<'a>(
        self,
        level: &'a mut Level,
        rules: &'a mut RulesData,
    ) -> &'a mut Vec<Counter> {
        match self {
            Self::Level => &mut level.story_mut().counters,
            Self::Rules => &mut rules.counters,
            Self::Kind(KindId::Unit(index)) => &mut rules.kinds[index].counters,
            Self::Kind(KindId::Thing(index)) => &mut rules.things[index].counters,
        }
    }

    /// A kind may have been removed since a dialog was opened for it.
    pub fn exists_in(self, rules: &RulesData) -> bool {
        self.kind().is_none_or(|kind| rules.kind_ids().any(|other| other == kind))
    }
}
