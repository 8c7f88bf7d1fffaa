//! Every name that a level and its rules give their sentences to use.

use rustc_hash::FxHashMap;

use super::data::{Owner, RulesData};
use crate::level::Level;
use crate::trigger::{Counter, Role, names};

/// What a name stands for. Each number is a place in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// Of a placed unit or thing.
    Name,
    Kind(Owner),
    /// In `Story::teams_in_order`.
    Team(usize),
    Area(usize),
    /// In [`Vocabulary::counters`].
    Counter(usize),
    /// In `Level::terrains`, or past their end for what lies outside.
    Terrain(usize),
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    /// Those of the rules and then the level's, which may declare one of theirs anew.
    pub counters: Vec<Counter>,
    meanings: FxHashMap<(Role, String), Meaning>,
    spellings: Vec<(Role, String)>,
}

impl Vocabulary {
    pub fn of(level: &Level, rules: &RulesData) -> Self {
        let mut all = Self::default();
        let story = level.story();
        let units = level.units().map(|(_, unit)| &unit.name);
        for name in units.chain(level.things.values().map(|thing| &thing.name)) {
            all.add(&[Role::Who], name, Meaning::Name);
        }
        let kinds = (0..rules.kinds.len()).map(Owner::Kind);
        for owner in kinds.chain((0..rules.things.len()).map(Owner::Thing)) {
            all.add(&[Role::Who, Role::Kind], rules.name_of(owner), Meaning::Kind(owner));
        }
        for (index, team) in story.teams_in_order().iter().enumerate() {
            all.add(&[Role::Who, Role::Team], &team.name, Meaning::Team(index));
        }
        for (index, area) in story.areas.iter().enumerate() {
            all.add(&[Role::Area], &area.name, Meaning::Area(index));
        }
        for (index, (_, terrain)) in level.terrains().enumerate() {
            all.add(&[Role::Terrain], &terrain.name, Meaning::Terrain(index));
        }
        let outside = if level.settings.is_void { "void" } else { "sea" };
        all.add(&[Role::Terrain], outside, Meaning::Terrain(usize::MAX));
        for counter in rules.counters.iter().chain(&story.counters) {
            if let Some(Meaning::Counter(index)) = all.meaning(Role::Counter, &counter.name) {
                all.counters[index] = counter.clone();
            } else {
                all.add(&[Role::Counter], &counter.name, Meaning::Counter(all.counters.len()));
                all.counters.push(counter.clone());
            }
        }
        all
    }

    pub fn meaning(&self, role: Role, name: &str) -> Option<Meaning> {
        self.meanings.get(&(role, names::key(name))).copied()
    }

    /// As they were first spelt.
    pub fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        self.spellings.iter().filter(move |(its, _)| *its == role).map(|(_, name)| name.as_str())
    }

    /// Why a name cannot be used, if it cannot.
    pub fn objection_to(&self, role: Role, name: &str) -> Option<String> {
        let hint = || names::hint(name, self.names(role));
        let is_unknown = self.meaning(role, name).is_none();
        is_unknown.then(|| format!("there is no {} called {name:?}{}", role.noun(), hint()))
    }

    /// The first meaning of a name stays.
    fn add(&mut self, roles: &[Role], name: &str, meaning: Meaning) {
        for &role in roles.iter().filter(|_| !name.is_empty()) {
            self.meanings.entry((role, names::key(name))).or_insert_with(|| {
                self.spellings.push((role, names::tidy(name)));
                meaning
            });
        }
    }
}
