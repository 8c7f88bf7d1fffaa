//! All the sentences of a level and its rules, compiled.

use std::sync::Arc;

use super::compile_phrases::{Compiler, Fault, Mentions, OwnCounters, Wording};
use super::ids::{CounterId, RuleId, TeamId};
use super::phrases::{CounterRef, Place, Text, Value, Who};
use super::rule::{Origin, Rule};
use super::sentences::Action;
use super::vocabulary::{Meaning, Vocabulary};
use crate::level::{Level, Team};
use crate::rules::{Attack, KindId, Rules};
use crate::trigger::{Ability, Arg, CounterPhrase, Role, Slot, Trigger, names};

#[derive(Default)]
pub(crate) struct Rulebook {
    pub vocabulary: Vocabulary,
    /// The triggers of the kinds, then the level's, and then all attacks and actions.
    pub rules: Vec<Rule>,
    /// The kinds of unit, and then those of thing.
    kinds: Vec<KindRules>,
    unit_kind_count: usize,
    /// In the order of their turns.
    pub teams: Vec<TeamRules>,
    /// The actions at the top of the level, and then those at the top of the rules.
    pub team_abilities: Vec<RuleId>,
    pub objective: Arc<Text>,
    pub carry: Option<Who>,
    /// The counter by which units take their turns.
    pub turn_order: Option<CounterRef>,
    /// What the level's own keys speak of.
    pub mentions: Mentions,
    /// Of the level's own keys, each with the key's name.
    pub faults: Vec<(String, Fault)>,
    /// Whether a trigger or an action of the level's own has a `win` or a `go to`.
    pub is_won_by_trigger: bool,
    /// Whether the level, or a kind that is placed in it, has a `travel`.
    pub has_doors: bool,
}

#[derive(Default)]
pub(crate) struct KindRules {
    /// The ids of its own counters, in the order that it lists them.
    pub counters: Vec<CounterId>,
    /// By their slots.
    pub attacks: Vec<RuleId>,
    pub abilities: Vec<RuleId>,
}

#[derive(Default)]
pub(crate) struct TeamRules {
    /// Kinds of unit.
    pub for_sale: Vec<usize>,
    /// `None` if it may build anywhere.
    pub builds_in: Option<Place>,
    pub wants: Option<Value>,
}

impl Rulebook {
    pub fn compile(level: &Level, rules: &Rules, wording: Wording) -> Self {
        let vocabulary = Vocabulary::of(level, rules.data());
        let mut book = Self { unit_kind_count: rules.kinds().len(), ..Self::default() };
        for kind in rules.data().kind_ids() {
            let own = rules.data().counters_of(kind).iter();
            let counters = own.filter_map(|counter| vocabulary.counter(&counter.name)).collect();
            book.kinds.push(KindRules { counters, ..KindRules::default() });
        }
        book.compile_triggers(&vocabulary, level, rules, wording);
        book.compile_abilities(&vocabulary, level, rules, wording);
        book.compile_keys(Compiler::new(&vocabulary, wording), level, rules);

        let story = level.story();
        let ability_wins = |ability: &Ability| {
            Trigger { actions: ability.actions.clone(), ..Trigger::default() }.wins()
        };
        book.is_won_by_trigger =
            story.triggers.iter().any(Trigger::wins) || story.abilities.iter().any(ability_wins);
        book.has_doors = book.rules.iter().any(|rule| is_door_in(level, rules, rule));
        book.vocabulary = vocabulary;
        book
    }

    /// A compiler for the sentences of one of a kind's rules.
    fn compiler_for<'a>(
        &'a self,
        kind: KindId,
        vocabulary: &'a Vocabulary,
        wording: Wording,
    ) -> Compiler<'a> {
        let mut compiler = Compiler::new(vocabulary, wording);
        let is_unit = matches!(kind, KindId::Unit(_));
        compiler.own_counters = OwnCounters::Of { counters: &self.kind(kind).counters, is_unit };
        compiler
    }

    fn compile_triggers(
        &mut self,
        vocabulary: &Vocabulary,
        level: &Level,
        rules: &Rules,
        wording: Wording,
    ) {
        for kind in rules.data().kind_ids() {
            for (index, trigger) in rules.data().triggers_of(kind).iter().enumerate() {
                let compiler = self.compiler_for(kind, vocabulary, wording);
                let rule =
                    Rule::from_trigger(compiler, Origin::Trigger(index), Some(kind), trigger);
                self.rules.push(rule);
            }
        }
        for (index, trigger) in level.story().triggers.iter().enumerate() {
            let compiler = Compiler::new(vocabulary, wording);
            self.rules.push(Rule::from_trigger(compiler, Origin::Trigger(index), None, trigger));
        }
    }

    fn compile_abilities(
        &mut self,
        vocabulary: &Vocabulary,
        level: &Level,
        rules: &Rules,
        wording: Wording,
    ) {
        for (position, kind) in rules.data().kind_ids().enumerate() {
            for (slot, attack) in rules.data().attacks_of(kind).iter().enumerate() {
                let compiler = self.compiler_for(kind, vocabulary, wording);
                let ability = attack_as_ability(attack);
                let rule = Rule::from_ability(compiler, Origin::Attack(slot), Some(kind), &ability);
                self.kinds[position].attacks.push(self.rules.len());
                self.rules.push(rule);
            }
            for (index, ability) in rules.data().abilities_of(kind).iter().enumerate() {
                let mut compiler = self.compiler_for(kind, vocabulary, wording);
                // An offer keeps its own `this`, which may be of another kind.
                if ability.is_hidden {
                    compiler.own_counters = OwnCounters::Anyone;
                }
                let rule =
                    Rule::from_ability(compiler, Origin::Ability(index), Some(kind), ability);
                self.kinds[position].abilities.push(self.rules.len());
                self.rules.push(rule);
            }
        }
        let teams = level.story().teams_in_order();
        for (index, ability) in level.story().abilities.iter().enumerate() {
            self.add_team_ability(vocabulary, &teams, Origin::Ability(index), ability);
        }
        for (index, ability) in rules.data().abilities.iter().enumerate() {
            // The level's own action of that name takes its place.
            let mut levels_own = level.story().abilities.iter();
            if !levels_own.any(|own| names::same(&own.name, &ability.name)) {
                self.add_team_ability(vocabulary, &teams, Origin::SharedAbility(index), ability);
            }
        }
    }

    fn add_team_ability(
        &mut self,
        vocabulary: &Vocabulary,
        teams: &[Team],
        origin: Origin,
        ability: &Ability,
    ) {
        let mut compiler = Compiler::new(vocabulary, Wording::Format3);
        if ability.is_hidden {
            compiler.own_counters = OwnCounters::Anyone;
        }
        let mut owners = Vec::new();
        for (index, team) in teams.iter().enumerate() {
            let is_listed = ability.teams.iter().any(|name| names::same(name, &team.name));
            if is_listed || (ability.teams.is_empty() && team.is_human) {
                owners.push(TeamId(index as u8));
            }
        }
        // The rules serve many levels, so they may name a team that this one lacks.
        for name in ability.teams.iter().filter(|_| matches!(origin, Origin::Ability(_))) {
            if vocabulary.meaning(Role::Team, name).is_none() {
                let place = format!("the teams of {}", ability.name);
                self.faults.push((place, compiler.unknown(Role::Team, name)));
            }
        }
        let mut rule = Rule::from_ability(compiler, origin, None, ability);
        if let Some(usage) = &mut rule.usage {
            usage.teams = owners;
        }
        self.team_abilities.push(self.rules.len());
        self.rules.push(rule);
    }

    /// Compiles the phrases that are values of the level's and its teams' keys.
    fn compile_keys(&mut self, mut compiler: Compiler<'_>, level: &Level, rules: &Rules) {
        let story = level.story();
        self.objective = Arc::new(compiler.text(&story.objective));
        if let Some(carry) = &story.carry {
            let who = compiler.alone(Slot::Who, Arg::Selector(carry.clone()), Compiler::who_arg);
            self.carry = self.noting_fault("carry", who);
        }
        for team in story.teams_in_order() {
            let for_sale =
                story.for_sale_to(&team).iter().filter_map(|name| rules.kind_index(name));
            let mut compiled = TeamRules { for_sale: for_sale.collect(), ..TeamRules::default() };
            if let Some(place) = &team.builds_in {
                let place = Arg::Selector(place.clone());
                let place = compiler.alone(Slot::Place, place, Compiler::place_arg);
                compiled.builds_in = self.noting_fault("builds_in", place);
            } else if let Some(Meaning::Area(index)) =
                compiler.vocabulary.meaning(Role::Place, crate::level::BUILD_AREA)
            {
                compiled.builds_in = Some(Place::Area(index));
            }
            if let Some(value) = &team.wants {
                let value = Arg::Value(value.clone());
                let value = compiler.alone(Slot::Value, value, Compiler::value_arg);
                compiled.wants = self.noting_fault("wants", value);
            }
            self.teams.push(compiled);
        }
        if !story.turn_order.is_empty() {
            compiler.own_counters = OwnCounters::Anyone;
            let counter = compiler.counter_to_read(&CounterPhrase::named(&story.turn_order));
            self.turn_order = self.noting_fault("turn_order", counter);
        }
        self.mentions = compiler.mentions;
    }

    fn noting_fault<T>(&mut self, key: &str, result: Result<T, Fault>) -> Option<T> {
        match result {
            Ok(compiled) => Some(compiled),
            Err(fault) => {
                self.faults.push((key.to_owned(), fault));
                None
            }
        }
    }

    pub fn kind(&self, kind: KindId) -> &KindRules {
        match kind {
            KindId::Unit(index) => &self.kinds[index],
            KindId::Thing(index) => &self.kinds[self.unit_kind_count + index],
        }
    }

    /// The rule of one of a kind of unit's attacks.
    pub fn attack(&self, kind: usize, slot: usize) -> RuleId {
        self.kinds[kind].attacks[slot]
    }

    /// The attack or action of a kind whose name has this key.
    pub fn ability_of(&self, kind: KindId, key: &str) -> Option<RuleId> {
        let own = self.kind(kind);
        own.attacks.iter().chain(&own.abilities).copied().find(|&id| self.is_called(id, key))
    }

    /// The action at the top of the level or the rules whose name has this key.
    pub fn team_ability(&self, key: &str) -> Option<RuleId> {
        self.team_abilities.iter().copied().find(|&id| self.is_called(id, key))
    }

    /// The actions that belong to a team.
    pub fn abilities_of_team(&self, team: TeamId) -> impl Iterator<Item = RuleId> {
        let belongs = move |id: &RuleId| {
            self.rules[*id].usage.as_ref().is_some_and(|usage| usage.teams.contains(&team))
        };
        self.team_abilities.iter().copied().filter(belongs)
    }

    fn is_called(&self, id: RuleId, key: &str) -> bool {
        self.rules[id].usage.as_ref().is_some_and(|usage| usage.key == key)
    }
}

fn is_door_in(level: &Level, rules: &Rules, rule: &Rule) -> bool {
    if !rule.all_actions().any(|action| matches!(action, Action::Travel { .. })) {
        return false;
    }
    let Some(owner) = rule.owner else { return true };
    let unit_kinds = level.units().map(|(_, unit)| &unit.kind);
    let mut placed = unit_kinds.chain(level.things.values().map(|thing| &thing.kind));
    placed.any(|kind| names::same(kind, rules.data().name_of(owner)))
}

fn attack_as_ability(attack: &Attack) -> Ability {
    Ability {
        name: attack.name.clone(),
        text: attack.text.clone(),
        icon: attack.icon.clone(),
        conditions: attack.conditions.clone(),
        price: attack.price.clone(),
        cooldown: attack.cooldown.clone(),
        actions: attack.actions.clone(),
        ..Ability::default()
    }
}
