//! Names in sentences and lists that stand for nothing, and triggers that can never fire.

use std::collections::BTreeSet;

use super::problem::{Problem, Subject};
use super::prospects::Prospects;
use crate::level::Level;
use crate::rules::{Owner, Rules, Vocabulary};
use crate::trigger::{Form, Role, Trigger, Who, names};

/// Finding the nearest name takes time, and nobody reads more problems than this.
const MAX_PROBLEMS: usize = 200;

/// A warning that names the kinds which the level uses and the rules lack.
pub(crate) fn unknown_kinds(level: &Level, rules: &Rules) -> Option<String> {
    let used: BTreeSet<&str> = level.units().map(|(_, unit)| unit.kind.as_str()).collect();
    let unknown = used.into_iter().filter(|kind| rules.kind_index(kind).is_none()).take(10);
    let unknown: Vec<String> = unknown.map(|kind| format!("{kind:?}")).collect();
    (!unknown.is_empty()).then(|| {
        format!("units of an unknown kind are kept, but do not play: {}", unknown.join(", "))
    })
}

pub(super) fn check(
    level: &Level,
    rules: &Rules,
    vocabulary: &Vocabulary,
    prospects: &Prospects<'_>,
) -> Vec<Problem> {
    let story = level.story();
    let mut problems = Vec::new();
    for team in &story.teams {
        let objections = team
            .allies
            .iter()
            .filter_map(|ally| vocabulary.objection_to(Role::Team, ally))
            .take(10);
        problems.extend(objections.map(|it| {
            Problem::unknown_name(Subject::Level, format!("in the allies of {}, {it}", team.name))
        }));
    }
    for name in &story.for_sale {
        let Some(index) = rules.kind_index(name) else {
            let message = format!(
                "for sale: there is no kind of unit called {name:?}{}",
                names::hint(name, rules.kind_names())
            );
            problems.push(Problem::unknown_name(Subject::Level, message));
            continue;
        };
        let objections = rules.kinds()[index]
            .price
            .keys()
            .filter_map(|it| vocabulary.objection_to(Role::Counter, it))
            .take(10);
        problems.extend(objections.map(|it| {
            Problem::unknown_name(
                Subject::Kind(Owner::Kind(index)),
                format!("in the price of {name}, {it}"),
            )
        }));
    }
    problems.extend(unknown_on_islands(level, rules));
    let first_of_level = rules.data().triggers().count();
    for (index, &(owner, trigger)) in prospects.triggers.iter().enumerate() {
        let (subject, title) = match owner {
            Some(owner) => {
                (Subject::Kind(owner), format!("the trigger of {}", rules.data().name_of(owner)))
            }
            None => (
                Subject::Trigger(index - first_of_level),
                format!("trigger {}", index - first_of_level + 1),
            ),
        };
        // Rules serve many levels, so a kind that is not in this one may speak of what another has.
        let is_in_play = owner.is_none_or(|owner| prospects.kinds.contains(&owner));
        let before = problems.len();
        for sentence in trigger.sentences().take_while(|_| before < MAX_PROBLEMS) {
            let names =
                sentence.names().into_iter().filter(|(role, _)| is_in_play || *role == Role::Kind);
            let objections = names.filter_map(|(role, name)| vocabulary.objection_to(role, &name));
            problems.extend(objections.map(|it| {
                Problem::unknown_name(subject, format!("in {title}, `{sentence}`: {it}"))
            }));
        }
        if is_in_play && problems.len() == before && before < MAX_PROBLEMS {
            let title = format!("{title}, `{}`,", trigger.title());
            let never = prospects
                .obstacle_to(owner, trigger)
                .filter(|_| owner.is_none_or(|it| prospects.is_dead_weight(it)));
            let fault =
                stray_pronoun(owner, trigger).or(never.map(|why| format!("can never fire: {why}")));
            problems.extend(fault.map(|fault| Problem::new(subject, format!("{title} {fault}"))));
        }
    }
    problems
}

/// The built-in tables serve any rules, so only a designer's own are held to their names.
fn unknown_on_islands(level: &Level, rules: &Rules) -> Vec<Problem> {
    let level = crate::wilds::with_terrains(level, rules);
    let mut problems = Vec::new();
    for island in rules.data().islands.iter().filter(|_| level.settings.islands.is_some()) {
        let terrains = island.ground.iter().filter(|it| level.terrain_like(it).is_none());
        let terrains = terrains.map(|it| {
            ("terrain", it, names::hint(it, level.terrains().map(|(_, it)| it.name.as_str())))
        });
        let foes = island
            .foes
            .keys()
            .filter(|it| rules.kind_index(it).is_none())
            .map(|it| ("kind of unit", it, names::hint(it, rules.kind_names())));
        let things = island.things.keys().filter(|it| rules.thing_index(it).is_none());
        let things = things.map(|it| {
            ("thing", it, names::hint(it, rules.things().iter().map(|it| it.name.as_str())))
        });
        problems.extend(terrains.chain(foes).chain(things).take(10).map(|(what, name, hint)| {
            Problem::unknown_name(
                Subject::Level,
                format!(
                    "on the island {:?}, there is no {what} called {name:?}{hint}",
                    island.name
                ),
            )
        }));
    }
    problems
}

fn stray_pronoun(owner: Option<Owner>, trigger: &Trigger) -> Option<String> {
    let mentions = |pronoun: Who| trigger.sentences().any(|sentence| sentence.mentions(&pronoun));
    let has_it = trigger.when.as_ref().is_some_and(|when| {
        use Form::{Dies, Enters, IsHit, Leaves, Sees, Touches};
        matches!(when.form, Enters | Leaves | Touches | Sees | IsHit | Dies)
            && !when.mentions(&Who::It)
    });
    if owner.is_none() && mentions(Who::This) {
        Some("says `this`, which only the trigger of a kind or a thing has".into())
    } else {
        (!has_it && mentions(Who::It)).then(|| "says `it`, but no unit sets it off".into())
    }
}
