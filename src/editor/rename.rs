//! Renames something wherever it is named: on pieces, in lists and in every sentence, in every level.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::refusal::Refusal;
use crate::hex::Hex;
use crate::level::{ENEMY, HERO, Level, PLAYER, Terrain, TerrainId};
use crate::logic::{Meaning, Vocabulary};
use crate::rules::{KindId, RulesData};
use crate::trigger::{Arg, Role, Slot, Worded, names};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Named {
    Kind(KindId),
    /// These are places in the level's lists.
    Team(usize),
    Area(usize),
    Counter(usize),
    Ability(usize),
    /// And these in the rules'.
    RulesCounter(usize),
    RulesAbility(usize),
    /// And these in a kind's.
    KindCounter(KindId, usize),
    KindAbility(KindId, usize),
    Attack(usize, usize),
    Terrain(TerrainId),
    Unit(Hex),
    Thing(Hex),
}

/// What sort of thing has a name.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Kind,
    Team,
    Area,
    Counter,
    Ability,
    Terrain,
    Piece,
}

impl Sort {
    fn of(meaning: Meaning) -> Self {
        match meaning {
            Meaning::Piece => Self::Piece,
            Meaning::Kind(_) => Self::Kind,
            Meaning::Team(_) => Self::Team,
            Meaning::Area(_) => Self::Area,
            Meaning::Counter(_) => Self::Counter,
            Meaning::Terrain(_) => Self::Terrain,
            Meaning::Ability => Self::Ability,
        }
    }

    fn roles(self) -> &'static [Role] {
        match self {
            Self::Kind => &[Role::Who, Role::Place, Role::Kind],
            Self::Team => &[Role::Who, Role::Place, Role::Team],
            Self::Area => &[Role::Place],
            Self::Counter => &[Role::Counter],
            Self::Ability => &[Role::Ability],
            Self::Terrain => &[Role::Terrain, Role::Place],
            Self::Piece => &[Role::Who, Role::Place, Role::Team],
        }
    }
}

impl Named {
    fn sort(self) -> Sort {
        match self {
            Self::Kind(_) => Sort::Kind,
            Self::Team(_) => Sort::Team,
            Self::Area(_) => Sort::Area,
            Self::Counter(_) | Self::RulesCounter(_) | Self::KindCounter(..) => Sort::Counter,
            Self::Ability(_) | Self::RulesAbility(_) | Self::KindAbility(..) | Self::Attack(..) => {
                Sort::Ability
            }
            Self::Terrain(_) => Sort::Terrain,
            Self::Unit(_) | Self::Thing(_) => Sort::Piece,
        }
    }

    pub fn name<'a>(self, level: &'a Level, rules: &'a RulesData) -> Option<&'a str> {
        let story = level.story();
        let has_kind = |kind: KindId| rules.kind_ids().any(|other| other == kind);
        Some(match self {
            Self::Kind(kind) => has_kind(kind).then(|| rules.name_of(kind))?,
            Self::Team(index) => &story.teams.get(index)?.name,
            Self::Area(index) => &story.areas.get(index)?.name,
            Self::Counter(index) => &story.counters.get(index)?.name,
            Self::Ability(index) => &story.abilities.get(index)?.name,
            Self::RulesCounter(index) => &rules.counters.get(index)?.name,
            Self::RulesAbility(index) => &rules.abilities.get(index)?.name,
            Self::KindCounter(kind, index) => {
                &has_kind(kind).then(|| rules.counters_of(kind))?.get(index)?.name
            }
            Self::KindAbility(kind, index) => {
                &has_kind(kind).then(|| rules.abilities_of(kind))?.get(index)?.name
            }
            Self::Attack(kind, slot) => &rules.kinds.get(kind)?.attacks.get(slot)?.name,
            Self::Terrain(id) => &level.palette.get(id)?.name,
            Self::Unit(cell) => &level.units.get(&cell)?.name,
            Self::Thing(cell) => &level.things.get(&cell)?.name,
        })
    }
}

/// The levels of a game besides the one that is open, which share its rules.
pub(crate) struct OtherLevels<'a> {
    pub levels: &'a mut [Level],
    /// Whether a file that one of them names, or with `None` the open one, is the open one.
    pub is_open_level: &'a dyn Fn(Option<usize>, &str) -> bool,
}

/// Renames something in a lone level and its rules.
pub(crate) fn rename(
    level: &mut Level,
    rules: &mut RulesData,
    what: Named,
    new: &str,
) -> Result<(), Refusal> {
    rename_in_game(
        level,
        OtherLevels { levels: &mut [], is_open_level: &|_, _| false },
        rules,
        what,
        new,
    )
}

/// A name that would change what a sentence means is refused. Several pieces may share one, and so may
/// the actions of different kinds.
pub(crate) fn rename_in_game(
    level: &mut Level,
    others: OtherLevels<'_>,
    rules: &mut RulesData,
    what: Named,
    new: &str,
) -> Result<(), Refusal> {
    let Some(old) = what.name(level, rules).map(str::to_owned) else { return Ok(()) };
    let renaming = Renaming { sort: what.sort(), old, new: names::tidy(new) };
    let old_rules = rules.clone();
    renaming.check(level, rules)?;
    let roles = renaming.roles_in(level, rules);
    renaming.rename_the_thing_itself(level, rules, what)?;
    // Sentences keep a name that still stands for others of its sort.
    let is_respelt = names::same(&renaming.old, &renaming.new);
    if renaming.new.is_empty() || (!is_respelt && !renaming.roles_in(level, rules).is_empty()) {
        return Ok(());
    }
    let rules_before_sentences = rules.clone();
    renaming.rename_in_story(level, &roles);
    for worded in rules.worded_mut() {
        renaming.rename_in(worded, &roles);
    }
    // What the rules speak of has to have one name in all their levels.
    let is_shared = matches!(renaming.sort, Sort::Kind | Sort::Counter | Sort::Ability)
        || *rules != rules_before_sentences;
    for (index, other) in others.levels.iter_mut().enumerate() {
        let roles = if is_shared { renaming.roles_in(other, &old_rules) } else { Vec::new() };
        if !roles.is_empty() {
            renaming.check(other, &old_rules)?;
            renaming.rename_all_of_that_name(other, &old_rules)?;
            renaming.rename_in_story(other, &roles);
        }
        renaming
            .rename_doors_of(other, &|file| is_shared || (others.is_open_level)(Some(index), file));
    }
    let is_reached = |file: &str| is_shared || (others.is_open_level)(None, file);
    renaming.rename_doors_of(level, &is_reached);
    renaming.rename_doors(rules.worded_mut(), &is_reached);
    Ok(())
}

struct Renaming {
    sort: Sort,
    old: String,
    new: String,
}

impl Renaming {
    fn replace(&self, name: &mut String) {
        if names::same(name, &self.old) {
            name.clone_from(&self.new);
        }
    }

    fn replace_keys<T>(&self, map: &mut BTreeMap<String, T>) {
        for (mut name, value) in std::mem::take(map) {
            self.replace(&mut name);
            map.insert(name, value);
        }
    }

    /// The roles in which the old name stands for something of this sort.
    fn roles_in(&self, level: &Level, rules: &RulesData) -> Vec<Role> {
        let vocabulary = Vocabulary::of(level, rules);
        let meaning = |role: Role| {
            // After `for`, a name that is no team's is a WHO.
            let as_who = || vocabulary.meaning(Role::Who, &self.old).filter(|_| role == Role::Team);
            vocabulary.meaning(role, &self.old).or_else(as_who)
        };
        Role::ALL
            .into_iter()
            .filter(|&role| meaning(role).map(Sort::of) == Some(self.sort))
            .collect()
    }

    fn check(&self, level: &Level, rules: &RulesData) -> Result<(), Refusal> {
        let Self { sort, old, new } = self;
        if new.is_empty() && *sort != Sort::Piece {
            return Err(Refusal::Other("it needs a name".into()));
        }
        if *sort == Sort::Team && [PLAYER, ENEMY].iter().any(|always| names::same(always, old)) {
            return Err(Refusal::Other(format!("there is always a team called {old:?}")));
        }
        if names::same(old, new) {
            return Ok(());
        }
        let vocabulary = Vocabulary::of(level, rules);
        let may_share = matches!(sort, Sort::Piece | Sort::Ability);
        for &role in sort.roles() {
            let is_taken = match vocabulary.meaning(role, new) {
                // A sentence tells a terrain from an area or a kind only where it needs one or the other.
                Some(meaning) if role == Role::Place && Sort::of(meaning) != *sort => {
                    self.is_new_name_said(level, rules, role)
                }
                Some(meaning) => !(may_share && Sort::of(meaning) == *sort),
                None => {
                    Vocabulary::built_in_words(role).contains(&&*names::key(new))
                        && self.is_new_name_said(level, rules, role)
                }
            };
            if is_taken {
                return Err(Refusal::Other(format!("the name {new:?} is in use")));
            }
        }
        Ok(())
    }

    fn is_new_name_said(&self, level: &Level, rules: &RulesData, role: Role) -> bool {
        let mut is_said = false;
        let mut look = |its_role: Role, name: &mut String| {
            is_said |= its_role == role && names::same(name, &self.new)
        };
        level.story().clone().visit_names(&mut look);
        for worded in rules.clone().worded_mut() {
            worded.visit_names(&mut look);
        }
        is_said
    }

    fn rename_in(&self, worded: &mut dyn Worded, roles: &[Role]) {
        worded.visit_names(&mut |role, name| {
            if roles.contains(&role) {
                self.replace(name);
            }
        });
    }

    fn rename_in_story(&self, level: &mut Level, roles: &[Role]) {
        let mut story = level.story().clone();
        story.visit_names(&mut |role, name| {
            if roles.contains(&role) {
                self.replace(name);
            }
        });
        if story != *level.story() {
            *level.story_mut() = story;
        }
    }

    fn rename_doors_of(&self, level: &mut Level, is_reached: &dyn Fn(&str) -> bool) {
        let mut story = level.story().clone();
        self.rename_doors(story.worded_mut(), is_reached);
        if story != *level.story() {
            *level.story_mut() = story;
        }
    }

    /// The place of a `travel` is named in the words of the level that it leads to.
    fn rename_doors(&self, all: Vec<&mut dyn Worded>, is_reached: &dyn Fn(&str) -> bool) {
        for sentence in all.into_iter().flat_map(|worded| worded.sentences_mut()) {
            let is_door_there = sentence.text_in(Slot::File).is_some_and(is_reached);
            if let Some(Arg::Selector(place)) =
                sentence.args_mut().first_mut().filter(|_| is_door_there)
            {
                place.visit_names(Role::Place, &mut |role, name| {
                    if self.sort.roles().contains(&role) {
                        self.replace(name);
                    }
                });
            }
        }
    }

    fn rename_the_thing_itself(
        &self,
        level: &mut Level,
        rules: &mut RulesData,
        what: Named,
    ) -> Result<(), Refusal> {
        let old_rules = rules.clone();
        let own_name = match what {
            Named::Unit(cell) => {
                Arc::make_mut(&mut level.units).get_mut(&cell).map(|unit| &mut unit.name)
            }
            Named::Thing(cell) => {
                Arc::make_mut(&mut level.things).get_mut(&cell).map(|thing| &mut thing.name)
            }
            Named::Ability(index) => Some(&mut level.story_mut().abilities[index].name),
            Named::RulesAbility(index) => Some(&mut rules.abilities[index].name),
            Named::KindAbility(KindId::Unit(kind), index) => {
                Some(&mut rules.kinds[kind].abilities[index].name)
            }
            Named::KindAbility(KindId::Thing(kind), index) => {
                Some(&mut rules.things[kind].abilities[index].name)
            }
            Named::Attack(kind, slot) => Some(&mut rules.kinds[kind].attacks[slot].name),
            _ => None,
        };
        if let Some(name) = own_name {
            name.clone_from(&self.new);
            return Ok(());
        }
        self.rename_in_rules(rules, level.settings.islands.is_some());
        self.rename_all_of_that_name(level, &old_rules)
    }

    /// Everywhere in the rules but in sentences.
    fn rename_in_rules(&self, rules: &mut RulesData, has_islands: bool) {
        match self.sort {
            Sort::Kind => self.rename_kind(rules),
            Sort::Counter => {
                let of_things = rules.things.iter_mut().flat_map(|thing| &mut thing.counters);
                for counter in rules.counters.iter_mut().chain(of_things) {
                    self.replace(&mut counter.name);
                }
                for kind in &mut rules.kinds {
                    for counter in &mut kind.counters {
                        self.replace(&mut counter.name);
                    }
                    self.replace_keys(&mut kind.price);
                }
            }
            Sort::Terrain => {
                for name in rules
                    .islands
                    .iter_mut()
                    .flat_map(|island| &mut island.ground)
                    .filter(|_| has_islands)
                {
                    self.replace(name);
                }
                for kind in &mut rules.kinds {
                    self.replace_keys(&mut kind.costs);
                }
            }
            Sort::Team | Sort::Area | Sort::Ability | Sort::Piece => {}
        }
    }

    fn rename_kind(&self, rules: &mut RulesData) {
        for kind in rules.kinds.iter_mut().filter(|kind| names::same(&kind.name, &self.old)) {
            // A hero is still steered under any other name.
            kind.is_steered = kind.is_hero() && !self.new.eq_ignore_ascii_case(HERO);
            self.replace(&mut kind.name);
        }
        for thing in rules.things.iter_mut().filter(|thing| names::same(&thing.name, &self.old)) {
            // Its look may have come from its name.
            let look = thing.look();
            self.replace(&mut thing.name);
            if look != thing.look() {
                thing.look = Some(look);
            }
        }
        for island in &mut rules.islands {
            self.replace_keys(&mut island.foes);
            self.replace_keys(&mut island.things);
        }
    }

    /// Everywhere in a level but in sentences. A list that has no such name stays shared with its clones.
    fn rename_all_of_that_name(
        &self,
        level: &mut Level,
        old_rules: &RulesData,
    ) -> Result<(), Refusal> {
        let mut story = level.story().clone();
        let mut units = (*level.units).clone();
        let mut things = (*level.things).clone();
        let mut all_names: Vec<&mut String> = Vec::new();
        match self.sort {
            Sort::Kind => {
                let was_hero = old_rules
                    .kinds
                    .iter()
                    .any(|kind| kind.is_hero() && names::same(&kind.name, &self.old));
                for unit in units.values_mut().filter(|unit| names::same(&unit.kind, &self.old)) {
                    // It stays on its side, even if it is now called `hero`.
                    if unit.team.is_empty() && !was_hero && self.new.eq_ignore_ascii_case(HERO) {
                        unit.team = ENEMY.into();
                    }
                    all_names.push(&mut unit.kind);
                }
                all_names.extend(things.values_mut().map(|thing| &mut thing.kind));
            }
            Sort::Team => {
                all_names.extend(story.teams.iter_mut().map(|team| &mut team.name));
                all_names.extend(units.values_mut().map(|unit| &mut unit.team));
            }
            Sort::Area => all_names.extend(story.areas.iter_mut().map(|area| &mut area.name)),
            Sort::Counter => {
                all_names.extend(story.counters.iter_mut().map(|counter| &mut counter.name))
            }
            Sort::Ability => {
                all_names.extend(story.abilities.iter_mut().map(|ability| &mut ability.name))
            }
            Sort::Piece => {
                all_names.extend(units.values_mut().map(|unit| &mut unit.name));
                all_names.extend(things.values_mut().map(|thing| &mut thing.name));
            }
            Sort::Terrain => {
                let found = level
                    .terrain_like(&self.old)
                    .and_then(|id| Some((id, level.palette.get(id)?.clone())));
                if let Some((id, terrain)) = found {
                    level.palette.replace(id, Terrain { name: self.new.clone(), ..terrain })?;
                }
            }
        }
        for name in all_names {
            self.replace(name);
        }
        if story != *level.story() {
            *level.story_mut() = story;
        }
        if units != *level.units {
            level.units = Arc::new(units);
        }
        if things != *level.things {
            level.things = Arc::new(things);
        }
        Ok(())
    }
}
