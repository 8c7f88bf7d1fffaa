//! One trigger, action or attack, compiled.

use super::compile_phrases::{Compiler, Fault, Mentions};
use super::compile_sentences::{Compiled, compile};
use super::ids::TeamId;
use super::phrases::{CounterRef, Duration, Place, Text};
use super::pronouns::Pronouns;
use super::sentences::{Action, Condition, When};
use crate::rules::KindId;
use crate::trigger::{Ability, Arg, CounterPhrase, Form, Price, Slot, Trigger, Worded, names};

/// Where a rule was written. Each number is a place in its owner's list, or else in the level's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Trigger(usize),
    Ability(usize),
    /// An action at the top of the rules.
    SharedAbility(usize),
    Attack(usize),
}

/// Triggers, actions and attacks are all run in the same way: conditions, and then a list of actions.
/// A rule with a fault has neither, and never fires.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub origin: Origin,
    /// The kind whose units or things each have it, or `None` for the level's or a team's own.
    pub owner: Option<KindId>,
    /// Its sentences as they were written.
    pub source: Trigger,
    pub when: Option<When>,
    pub pronouns: Pronouns,
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
    pub otherwise: Vec<Action>,
    pub repeats: bool,
    /// `None` for a trigger. It is boxed because it is large, and most rules are triggers.
    pub usage: Option<Box<Usage>>,
    pub mentions: Mentions,
    /// Each with the words that it is in.
    pub faults: Vec<(String, Fault)>,
}

/// The terms on which an action or an attack can be used.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    pub name: String,
    /// The spelling that all ways of writing its name share.
    pub key: String,
    pub text: Text,
    pub icon: String,
    pub target: Option<Place>,
    pub price: Vec<Cost>,
    pub cooldown: Option<Duration>,
    pub is_free: bool,
    pub is_on_click: bool,
    pub is_hidden: bool,
    /// For an action that belongs to teams.
    pub teams: Vec<TeamId>,
}

/// One part of a price.
#[derive(Clone, Debug)]
pub(crate) struct Cost {
    pub name: String,
    pub counter: CounterRef,
    pub amount: i64,
}

impl Rule {
    pub(super) fn from_trigger(
        mut compiler: Compiler<'_>,
        origin: Origin,
        owner: Option<KindId>,
        trigger: &Trigger,
    ) -> Self {
        let when_form = trigger.when.as_ref().map(|when| when.form);
        compiler.has_target |= when_form == Some(Form::Bumps);
        compiler.is_before_hit = when_form == Some(Form::BeforeHit);

        let mut rule = Self {
            origin,
            owner,
            source: trigger.clone(),
            when: None,
            pronouns: Pronouns::of(None, owner.is_some()),
            conditions: Vec::with_capacity(trigger.conditions.len()),
            actions: Vec::with_capacity(trigger.actions.len()),
            otherwise: Vec::new(),
            repeats: false,
            usage: None,
            mentions: Mentions::default(),
            faults: Vec::new(),
        };
        for sentence in trigger.sentences() {
            match compile(&mut compiler, sentence) {
                Ok(Compiled::When(when)) => rule.when = Some(when),
                Ok(Compiled::If(condition)) => rule.conditions.push(condition),
                Ok(Compiled::Do(action)) if rule.actions.len() < trigger.actions.len() => {
                    rule.actions.push(action);
                }
                Ok(Compiled::Do(action)) => rule.otherwise.push(action),
                Err(fault) => rule.faults.push((sentence.to_string(), fault)),
            }
        }
        rule.pronouns = Pronouns::of(rule.when.as_ref(), owner.is_some());
        rule.repeats =
            trigger.repeat || owner.is_some() || matches!(rule.when, Some(When::Every(_)));
        rule.mentions = compiler.mentions;
        rule.clear_if_faulty();
        rule
    }

    /// An attack is compiled as the ability that has the same keys.
    pub(super) fn from_ability(
        mut compiler: Compiler<'_>,
        origin: Origin,
        owner: Option<KindId>,
        ability: &Ability,
    ) -> Self {
        let mut faults = Vec::new();
        let mut usage = Usage {
            name: names::tidy(&ability.name),
            key: names::key(&ability.name),
            text: compiler.text(&ability.text),
            icon: ability.icon.clone(),
            price: compile_price(&mut compiler, &ability.price, &mut faults),
            is_free: ability.is_free || owner.is_none(),
            is_on_click: ability.is_on_click,
            is_hidden: ability.is_hidden,
            ..Usage::default()
        };
        if let Some(target) = &ability.target {
            match compiler.alone(Slot::Place, Arg::Selector(target.clone()), Compiler::place_arg) {
                Ok(place) => usage.target = Some(place),
                Err(fault) => faults.push((target.to_string(), fault)),
            }
        }
        if let Some(cooldown) = &ability.cooldown {
            match compiler.alone(Slot::Time, Arg::Time(cooldown.clone()), Compiler::time_arg) {
                Ok(duration) => usage.cooldown = Some(duration),
                Err(fault) => faults.push((cooldown.to_string(), fault)),
            }
        }
        // A hidden action may be given its cell by the sentence that uses it.
        compiler.has_target =
            ability.target.is_some() || ability.is_hidden || matches!(origin, Origin::Attack(_));
        let sentences = Trigger {
            conditions: ability.conditions.clone(),
            actions: ability.actions.clone(),
            repeat: true,
            ..Trigger::default()
        };
        let mut rule = Self::from_trigger(compiler, origin, owner, &sentences);
        rule.usage = Some(Box::new(usage));
        rule.faults.extend(faults);
        rule.clear_if_faulty();
        rule
    }

    fn clear_if_faulty(&mut self) {
        if self.is_faulty() {
            self.when = None;
            self.conditions.clear();
            self.actions.clear();
            self.otherwise.clear();
        }
    }

    pub fn is_faulty(&self) -> bool {
        !self.faults.is_empty()
    }

    pub fn is_trigger(&self) -> bool {
        self.usage.is_none()
    }

    /// Whether it is an action or an attack that a player can pick, and not only be offered.
    pub fn can_be_chosen(&self) -> bool {
        self.usage.as_ref().is_some_and(|usage| !usage.is_hidden) && !self.is_faulty()
    }

    /// For an attack, its place among its kind's.
    pub fn attack_slot(&self) -> Option<usize> {
        if let Origin::Attack(slot) = self.origin { Some(slot) } else { None }
    }

    /// Those under `do` and under `else`.
    pub fn all_actions(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().chain(&self.otherwise)
    }

    /// What the play-test log and `check` call it: an action's name, or a trigger's first sentence.
    pub fn title(&self) -> String {
        self.usage.as_ref().map_or_else(|| self.source.title(), |usage| usage.name.clone())
    }
}

pub(super) fn compile_price(
    compiler: &mut Compiler<'_>,
    price: &Price,
    faults: &mut Vec<(String, Fault)>,
) -> Vec<Cost> {
    let mut costs = Vec::new();
    for (name, &amount) in price {
        match compiler.counter_to_read(&CounterPhrase::named(name)) {
            Ok(counter) => costs.push(Cost { name: name.clone(), counter, amount: amount.into() }),
            Err(fault) => faults.push(("price".into(), fault)),
        }
    }
    costs
}
