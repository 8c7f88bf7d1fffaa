//! Names and sentences that mean nothing, and triggers that can never fire.

use std::collections::BTreeSet;

use super::possibilities::Possibilities;
use super::problem::{Problem, Subject, title_of};
use crate::level::Level;
use crate::logic::{Action, Party, Rule};
use crate::rules::{KindId, Rules};
use crate::trigger::{Role, names};

/// Nobody reads more problems than this.
const MAX_PROBLEMS: usize = 200;
/// Nor more than this many about one list.
const MAX_PER_LIST: usize = 10;

/// A warning that names the kinds which the level uses and the rules lack.
pub(crate) fn unknown_kinds(level: &Level, rules: &Rules) -> Option<String> {
    let used: BTreeSet<&str> = level.units().map(|(_, unit)| unit.kind.as_str()).collect();
    let unknown =
        used.into_iter().filter(|kind| rules.kind_index(kind).is_none()).take(MAX_PER_LIST);
    let unknown: Vec<String> = unknown.map(|kind| format!("{kind:?}")).collect();
    (!unknown.is_empty()).then(|| {
        format!("units of an unknown kind are kept, but do not play: {}", unknown.join(", "))
    })
}

pub(super) fn check(possible: &Possibilities<'_>) -> Vec<Problem> {
    let mut problems = check_teams(possible);
    problems.extend(unknown_on_islands(possible.level, possible.rules));
    for (key, fault) in &possible.book.faults {
        problems.push(Problem::meaningless(Subject::Level, format!("in {key}, {}", fault.message)));
    }
    let useful_kinds = kinds_with_a_live_trigger(possible);
    for rule in &possible.book.rules {
        if problems.len() < MAX_PROBLEMS {
            problems.extend(check_rule(possible, rule, &useful_kinds));
        }
    }
    problems
}

fn check_teams(possible: &Possibilities<'_>) -> Vec<Problem> {
    let story = possible.level.story();
    let rules = possible.rules;
    let vocabulary = &possible.book.vocabulary;
    let mut problems = Vec::new();
    for team in &story.teams {
        for objection in team
            .allies
            .iter()
            .filter_map(|ally| vocabulary.objection_to(Role::Team, ally))
            .take(MAX_PER_LIST)
        {
            problems.push(Problem::meaningless(
                Subject::Level,
                format!("in the allies of {}, {objection}", team.name),
            ));
        }
    }
    let teams_own = story.teams.iter().flat_map(|team| team.for_sale.iter().flatten());
    for name in story.for_sale.iter().chain(teams_own).collect::<BTreeSet<&String>>() {
        let Some(index) = rules.kind_index(name) else {
            let hint = names::hint(name, rules.kind_names());
            problems.push(Problem::meaningless(
                Subject::Level,
                format!("for sale: there is no kind of unit called {name:?}{hint}"),
            ));
            continue;
        };
        for counter in rules.kinds()[index].price.keys().take(MAX_PER_LIST) {
            let is_shared = vocabulary
                .counter(counter)
                .is_some_and(|id| vocabulary.shared_counter(id).is_some());
            let only_of_kinds = || {
                format!(
                    "{counter:?} is a counter that only units have, and a team cannot pay with it"
                )
            };
            if !is_shared {
                let objection =
                    vocabulary.objection_to(Role::Counter, counter).unwrap_or_else(only_of_kinds);
                let subject = Subject::Kind(KindId::Unit(index));
                problems.push(Problem::meaningless(
                    subject,
                    format!("in the price of {name}, {objection}"),
                ));
            }
        }
    }
    problems
}

/// A kind may have several triggers, of which some are for other levels.
fn kinds_with_a_live_trigger(possible: &Possibilities<'_>) -> BTreeSet<KindId> {
    let does_something =
        |rule: &&Rule| !rule.actions.iter().all(|action| matches!(action, Action::Say(_)));
    possible
        .live_rules()
        .filter(|rule| rule.is_trigger())
        .filter(does_something)
        .filter_map(|rule| rule.owner)
        .collect()
}

fn check_rule(
    possible: &Possibilities<'_>,
    rule: &Rule,
    useful_kinds: &BTreeSet<KindId>,
) -> Vec<Problem> {
    let subject = Subject::of(rule);
    let title = || title_of(rule, possible.rules);
    // Rules serve many levels, so a kind that is not in this one may speak of what another has.
    let is_in_play = possible.is_in_play(rule);
    let mut problems = Vec::new();
    for (words, fault) in &rule.faults {
        if is_in_play || matches!(fault.unknown_role, None | Some(Role::Kind)) {
            problems.push(Problem::meaningless(
                subject,
                format!("in {}, `{words}`: {}", title(), fault.message),
            ));
        }
    }
    if rule.is_faulty() || !is_in_play {
        return problems;
    }
    let is_held_to_firing = rule.is_trigger()
        && rule.otherwise.is_empty()
        && rule.owner.is_none_or(|kind| !useful_kinds.contains(&kind));
    let never = || {
        Some(format!(
            "can never fire: {}",
            possible.obstacle_to(rule).filter(|_| is_held_to_firing)?
        ))
    };
    if let Some(fault) = stray_pronoun(rule).map(String::from).or_else(never) {
        let first_words =
            if rule.is_trigger() { format!(", `{}`,", rule.title()) } else { String::new() };
        problems.push(Problem::new(subject, format!("{}{first_words} {fault}", title())));
    }
    problems
}

/// An attack has both pronouns, and an action with no button has those of the trigger that offers it.
fn stray_pronoun(rule: &Rule) -> Option<&'static str> {
    let is_of_a_thing = matches!(rule.owner, Some(crate::rules::KindId::Thing(_)));
    let has_no_button = rule.usage.as_ref().is_some_and(|usage| usage.is_hidden || is_of_a_thing);
    if rule.attack_slot().is_some() || has_no_button {
        return None;
    }
    let when_says_it = rule.when.iter().flat_map(|when| [when.subject(), when.object()]).flatten();
    let is_circular = when_says_it.into_iter().any(|who| *who.head() == crate::logic::Who::It);
    if rule.owner.is_none() && rule.mentions.this {
        Some("says `this`, which only the trigger or action of a kind or a thing has")
    } else if rule.mentions.it && !rule.is_trigger() {
        Some(
            "says `it`, which an action has only when it is offered; `target` is what it is aimed at",
        )
    } else if rule.mentions.it && (rule.pronouns.it == Party::Nobody || is_circular) {
        Some("says `it`, but no unit sets it off")
    } else {
        None
    }
}

/// The built-in tables serve any rules, so only a designer's own are held to their names.
fn unknown_on_islands(level: &Level, rules: &Rules) -> Vec<Problem> {
    let level = crate::wilds::with_terrains(level, rules);
    let mut problems = Vec::new();
    for island in rules.data().islands.iter().filter(|_| level.settings.islands.is_some()) {
        let mut unknown: Vec<(&str, &String, String)> = Vec::new();
        for name in island
            .ground
            .iter()
            .filter(|name| level.terrain_like(name).is_none())
            .take(MAX_PER_LIST)
        {
            unknown.push((
                "terrain",
                name,
                names::hint(name, level.terrains().map(|(_, it)| it.name.as_str())),
            ));
        }
        for name in
            island.foes.keys().filter(|name| rules.kind_index(name).is_none()).take(MAX_PER_LIST)
        {
            unknown.push(("kind of unit", name, names::hint(name, rules.kind_names())));
        }
        for name in
            island.things.keys().filter(|name| rules.thing_index(name).is_none()).take(MAX_PER_LIST)
        {
            unknown.push((
                "thing",
                name,
                names::hint(name, rules.things().iter().map(|it| it.name.as_str())),
            ));
        }
        for (what, name, hint) in unknown {
            let message = format!(
                "on the island {:?}, there is no {what} called {name:?}{hint}",
                island.name
            );
            problems.push(Problem::meaningless(Subject::Level, message));
        }
    }
    problems
}
