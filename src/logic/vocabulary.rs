//! Every name that a level and its rules give their sentences to use.

use rustc_hash::FxHashMap;

use super::ids::{CounterId, TeamId};
use super::phrases::Stat;
use crate::level::{Cell, Level};
use crate::rules::{KindId, RulesData};
use crate::trigger::{Counter, Role, names};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// The own name of one or more placed units or things.
    Piece,
    Kind(KindId),
    Team(TeamId),
    /// By its place among the level's.
    Area(usize),
    Counter(CounterId),
    /// `None` is what lies outside: the sea or the void.
    Terrain(Cell),
    /// An action or an attack, of any kind or team.
    Ability,
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    /// The counters of the game and of its teams, by their ids. Those of the rules come first, and
    /// the level may declare one of them anew.
    pub shared_counters: Vec<Counter>,
    /// How many counters' names there are, with those that only kinds have.
    pub counter_count: usize,
    meanings: FxHashMap<(Role, String), Meaning>,
    /// As they were first spelt, in the order that they were met.
    spellings: Vec<(Role, String)>,
}

impl Vocabulary {
    /// Where two things share a name in one role, the one that is added first here wins.
    pub fn of(level: &Level, rules: &RulesData) -> Self {
        let mut all = Self::default();
        let story = level.story();
        for (index, area) in story.areas.iter().enumerate() {
            all.add(&[Role::Place], &area.name, Meaning::Area(index));
        }
        let unit_names = level.units().map(|(_, unit)| &unit.name);
        for name in unit_names.chain(level.things.values().map(|thing| &thing.name)) {
            all.add(&[Role::Who, Role::Place], name, Meaning::Piece);
        }
        for kind in rules.kind_ids() {
            all.add(
                &[Role::Who, Role::Place, Role::Kind],
                rules.name_of(kind),
                Meaning::Kind(kind),
            );
        }
        for (index, team) in story.teams_in_order().iter().enumerate() {
            let meaning = Meaning::Team(TeamId(index as u8));
            all.add(&[Role::Who, Role::Place, Role::Team], &team.name, meaning);
        }
        for (id, terrain) in level.terrains() {
            all.add(&[Role::Terrain, Role::Place], &terrain.name, Meaning::Terrain(Some(id)));
        }
        let outside = if level.settings.is_void { "void" } else { "sea" };
        all.add(&[Role::Terrain, Role::Place], outside, Meaning::Terrain(None));
        all.add_counters(level, rules);
        all.add_abilities(level, rules);
        all
    }

    fn add_counters(&mut self, level: &Level, rules: &RulesData) {
        for counter in rules.counters.iter().chain(&level.story().counters) {
            match self.counter(&counter.name) {
                Some(id) => self.shared_counters[id.0] = counter.clone(),
                None => {
                    self.add_counter_name(&counter.name);
                    self.shared_counters.push(counter.clone());
                }
            }
        }
        for kind in rules.kind_ids() {
            for counter in rules.counters_of(kind) {
                if self.counter(&counter.name).is_none() {
                    self.add_counter_name(&counter.name);
                }
            }
        }
    }

    fn add_counter_name(&mut self, name: &str) {
        self.add(&[Role::Counter], name, Meaning::Counter(CounterId(self.counter_count)));
        self.counter_count += 1;
    }

    fn add_abilities(&mut self, level: &Level, rules: &RulesData) {
        for kind in rules.kind_ids() {
            for ability in rules.abilities_of(kind) {
                self.add(&[Role::Ability], &ability.name, Meaning::Ability);
            }
            for attack in rules.attacks_of(kind) {
                self.add(&[Role::Ability], &attack.name, Meaning::Ability);
            }
        }
        for ability in rules.abilities.iter().chain(&level.story().abilities) {
            self.add(&[Role::Ability], &ability.name, Meaning::Ability);
        }
    }

    fn add(&mut self, roles: &[Role], name: &str, meaning: Meaning) {
        if name.is_empty() {
            return;
        }
        for &role in roles {
            let key = (role, names::key(name));
            if let std::collections::hash_map::Entry::Vacant(entry) = self.meanings.entry(key) {
                entry.insert(meaning);
                self.spellings.push((role, names::tidy(name)));
            }
        }
    }

    /// What the designer has given this name to, in a role.
    pub fn meaning(&self, role: Role, name: &str) -> Option<Meaning> {
        self.meanings.get(&(role, names::key(name))).copied()
    }

    pub fn counter(&self, name: &str) -> Option<CounterId> {
        match self.meaning(Role::Counter, name) {
            Some(Meaning::Counter(id)) => Some(id),
            _ => None,
        }
    }

    /// The counter of the game or of its teams that has this id, if it is not only some kinds'.
    pub fn shared_counter(&self, id: CounterId) -> Option<&Counter> {
        self.shared_counters.get(id.0)
    }

    /// The designer's names in a role, as they were first spelt.
    pub fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        let in_role = self.spellings.iter().filter(move |(its_role, _)| *its_role == role);
        in_role.map(|(_, name)| name.as_str())
    }

    /// The words that mean something in a role unless the designer has used them as names.
    pub fn built_in_words(role: Role) -> Vec<&'static str> {
        match role {
            Role::Who => vec!["leader", "foe", "ally", "target"],
            Role::Place => vec!["leader", "foe", "ally", "target", "anywhere"],
            Role::Counter => {
                Stat::ALL.map(Stat::name).into_iter().chain(["round", "damage"]).collect()
            }
            Role::Kind | Role::Team | Role::Terrain | Role::Ability => Vec::new(),
        }
    }

    /// Whether the designer has given this name to anything at all.
    pub fn has_name(&self, name: &str) -> bool {
        Role::ALL.into_iter().any(|role| self.meaning(role, name).is_some())
    }

    /// Says that a name stands for nothing, and which one may have been meant.
    pub fn unknown(&self, role: Role, name: &str) -> String {
        let candidates = self.names(role).chain(Self::built_in_words(role));
        format!("there is no {} called {name:?}{}", role.noun(), names::hint(name, candidates))
    }

    /// Why a name cannot be used, if it cannot.
    pub fn objection_to(&self, role: Role, name: &str) -> Option<String> {
        self.meaning(role, name).is_none().then(|| self.unknown(role, name))
    }
}
