//! Traps that designers fall into. Each could be meant, so none of these fails `check`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::outcome::sides;
use super::possibilities::Possibilities;
use super::problem::{Problem, Subject, title_of};
use crate::logic::{
    Action, Change, Condition, CounterId, CounterRef, Party, Rule, Tag, TeamRef, Value, When, Who,
};
use crate::rules::KindId;
use crate::trigger::{Comparison, Role};

/// Of the triggers that have one `when`, each is compared with this many that follow it.
const MAX_FOLLOWERS: usize = 8;
const MAX_HINTS_OF_A_KIND: usize = 10;

pub(super) fn check(possible: &Possibilities<'_>) -> Vec<Problem> {
    let mut hints = Vec::from_iter(lull_between_waves(possible));
    hints.extend(both_fire(possible).into_iter().take(MAX_HINTS_OF_A_KIND));
    hints.extend(endless_loop(possible));
    hints.extend(stray_braces(possible).into_iter().take(MAX_HINTS_OF_A_KIND));
    let story = possible.level.story();
    if !story.turn_order.is_empty() && !story.takes_turns() {
        hints.push(Problem::hint(Subject::Level, "`turn_order` does nothing in real time".into()));
    }
    hints
}

/// Foes are still to come, and the level is won as soon as there are none.
fn lull_between_waves(possible: &Possibilities<'_>) -> Option<Problem> {
    let level = possible.level;
    let teams = level.story().teams_in_order();
    let (_, foes) = sides(possible);
    let is_foes_tag = |tag: Tag| match tag {
        Tag::Team(team) => !teams[0].is_allied_with(&teams[team.index()]),
        Tag::Kind(kind) => matches!(kind, KindId::Unit(index) if foes.contains(&index)),
        Tag::Anyone | Tag::Name(_) => false,
    };
    let wins_with_no_foe = |rule: &Rule| match &rule.conditions[..] {
        [
            Condition::Compare(
                Value::Count(who),
                Comparison::Equal | Comparison::AtMost,
                Value::Number(0),
            ),
        ] => {
            let is_foes = *who == Who::Foe
                || who.tag(None).is_some_and(|tag| matches!(tag, Tag::Team(_)) && is_foes_tag(tag));
            is_foes && rule.actions.contains(&Action::Win)
        }
        _ => false,
    };
    let book = possible.book;
    let is_won_by_last_foe = level.goal().is_none()
        && level.settings.islands.is_none()
        && !book.is_won_by_trigger
        && !book.has_doors;
    if !is_won_by_last_foe && !possible.live_rules().any(wins_with_no_foe) {
        return None;
    }
    let brings_foes = |action: &Action| match action {
        Action::Spawn { kind: KindId::Unit(_), team: Some(TeamRef::Named(team)), .. } => {
            is_foes_tag(Tag::Team(*team))
        }
        Action::Spawn { kind, team: None, .. } => is_foes_tag(Tag::Kind(*kind)),
        _ => false,
    };
    let is_a_wave = |rule: &&Rule| {
        let is_timed = matches!(rule.when, Some(When::After(_) | When::Every(_)));
        let mut later = rule
            .actions
            .iter()
            .skip_while(|action| !is_timed && !matches!(action, Action::Wait(_)));
        // While a foe that spawns others lives, there is no lull.
        later.any(brings_foes) && !rule.owner.is_some_and(|owner| is_foes_tag(Tag::Kind(owner)))
    };
    let wave = possible.live_rules().find(is_a_wave)?;
    let message = format!(
        "{} brings foes later, but the level is won as soon as no foe is left. To outlast the waves, \
         count them in a counter, and `win` only after the last",
        title_of(wave, possible.rules)
    );
    Some(Problem::hint(Subject::of(wave), message))
}

/// A condition that compares one counter with a number.
fn simple_test(condition: &Condition) -> Option<(&CounterRef, Comparison, i64)> {
    match condition {
        Condition::Compare(Value::Counter(counter), comparison, Value::Number(number)) => {
            Some((counter, *comparison, *number))
        }
        _ => None,
    }
}

/// Two triggers that are meant for the two sides of one `if`, of which the first changes the answer.
fn both_fire(possible: &Possibilities<'_>) -> Vec<Problem> {
    let mut by_event: FxHashMap<(Option<KindId>, String), Vec<&Rule>> = FxHashMap::default();
    let mut hints = Vec::new();
    for second in possible
        .book
        .rules
        .iter()
        .filter(|rule| possible.is_in_play(rule) && !rule.conditions.is_empty())
    {
        let Some(when) = &second.source.when else { continue };
        let earlier = by_event.entry((second.owner, when.to_string().to_lowercase())).or_default();
        if let Some(first) =
            earlier.iter().rev().take(MAX_FOLLOWERS).find(|first| makes_true(first, second))
        {
            let message = format!(
                "{}, `{when}`, makes `{}` true, so the next such trigger fires straight after it. \
                 If only one of them should, make the second the `else` of the first",
                title_of(first, possible.rules),
                second.source.conditions[0],
            );
            hints.push(Problem::hint(Subject::of(first), message));
        }
        earlier.push(second);
    }
    hints
}

fn makes_true(first: &Rule, second: &Rule) -> bool {
    let Some((counter, _, threshold)) = second.conditions.first().and_then(simple_test) else {
        return false;
    };
    let tests_of = |rule: &'_ Rule| -> Vec<(Comparison, i64)> {
        let tests =
            rule.conditions.iter().filter_map(simple_test).filter(|(own, ..)| *own == counter);
        tests.map(|(_, comparison, number)| (comparison, number)).collect()
    };
    let [before, after] = [first, second].map(tests_of);
    let passes = |tests: &[(Comparison, i64)], value: i64| {
        tests.iter().all(|&(comparison, number)| comparison.holds(value, number))
    };
    let edges = before.iter().map(|&(_, number)| number).chain([threshold]);
    let values: Vec<i64> =
        edges.flat_map(|edge| [edge.saturating_sub(1), edge, edge.saturating_add(1)]).collect();
    let are_alternatives = !before.is_empty()
        && !values.iter().any(|&value| passes(&before, value) && passes(&after, value));
    are_alternatives
        && values.iter().any(|&value| {
            passes(&before, value) && passes(&after, value_after(first, counter, value))
        })
}

/// What a counter comes to once a rule has run, going by its changes by plain numbers.
fn value_after(rule: &Rule, counter: &CounterRef, mut value: i64) -> i64 {
    for action in rule.actions.iter().take_while(|action| !matches!(action, Action::Wait(_))) {
        if let Action::Change { counter: changed, change, value: Value::Number(number), .. } =
            action
            && changed == counter
        {
            value = match change {
                Change::Set => *number,
                Change::Add => value.saturating_add(*number),
                Change::Take => value.saturating_sub(*number),
            };
        }
    }
    value
}

/// Something that one trigger can do, and that is sure to set another off.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cause {
    Hit(Tag),
    Birth(KindId),
    CounterIs(CounterId, i64),
}

fn cause_of(rule: &Rule) -> Option<Cause> {
    match (&rule.when, &rule.conditions[..]) {
        _ if !rule.repeats || !rule.is_trigger() => None,
        (Some(When::IsHit(who)), []) => who.tag(rule.owner).map(Cause::Hit),
        (Some(When::Start), []) => rule.owner.map(Cause::Birth),
        (None, [only]) => match simple_test(only)? {
            (CounterRef::Named { id: Some(id), .. }, Comparison::Equal, number) => {
                Some(Cause::CounterIs(*id, number))
            }
            _ => None,
        },
        _ => None,
    }
}

fn effects_of(rule: &Rule, cause: Cause) -> Vec<Cause> {
    let subject = rule.when.as_ref().and_then(When::subject);
    let mut effects = Vec::new();
    for action in rule.actions.iter().take_while(|action| !matches!(action, Action::Wait(_))) {
        effects.extend(match action {
            Action::Hurt(Who::It, _) if rule.pronouns.it == Party::Subject => {
                subject.and_then(|who| who.tag(rule.owner)).map(Cause::Hit)
            }
            Action::Hurt(who, _) => who.tag(rule.owner).map(Cause::Hit),
            Action::Spawn { kind, .. } => Some(Cause::Birth(*kind)),
            Action::Turn(_, kind) => Some(Cause::Birth(*kind)).filter(|&birth| birth != cause),
            Action::Change {
                counter: CounterRef::Named { id: Some(id), .. },
                change: Change::Set,
                value: Value::Number(number),
                ..
            } => Some(Cause::CounterIs(*id, *number)).filter(|&effect| effect != cause),
            _ => None,
        });
    }
    effects
}

/// Triggers with nothing to stop them, of which each sets off the next.
fn endless_loop(possible: &Possibilities<'_>) -> Option<Problem> {
    let mut by_cause: FxHashMap<Cause, Vec<(&Rule, Vec<Cause>)>> = FxHashMap::default();
    let mut causes = Vec::new();
    for rule in possible.live_rules() {
        if let Some(cause) = cause_of(rule) {
            by_cause.entry(cause).or_default().push((rule, effects_of(rule, cause)));
            causes.push(cause);
        }
    }
    let steps_from = |cause: Cause| -> Vec<(&Rule, Cause)> {
        let rules = by_cause.get(&cause).into_iter().flatten();
        rules.flat_map(|(rule, effects)| effects.iter().map(|&effect| (*rule, effect))).collect()
    };
    // A depth-first walk. Coming to a cause that is still on the trail closes a loop.
    let mut seen = FxHashSet::default();
    for start in causes {
        let mut on_trail = FxHashSet::from_iter([start]);
        let mut trail =
            if seen.insert(start) { vec![(start, steps_from(start))] } else { Vec::new() };
        while let Some((cause, steps)) = trail.last_mut() {
            match steps.pop() {
                Some((rule, next)) if on_trail.contains(&next) => {
                    return Some(loop_hint(possible, rule));
                }
                Some((_, next)) if seen.insert(next) => {
                    on_trail.insert(next);
                    trail.push((next, steps_from(next)));
                }
                Some(_) => {}
                None => {
                    on_trail.remove(cause);
                    trail.pop();
                }
            }
        }
    }
    None
}

fn loop_hint(possible: &Possibilities<'_>, rule: &Rule) -> Problem {
    let message = format!(
        "{}, `{}`, sets itself off again, or a trigger that does, for ever. Give one of them an `if` that ends it",
        title_of(rule, possible.rules),
        rule.title(),
    );
    Problem::hint(Subject::of(rule), message)
}

fn stray_braces(possible: &Possibilities<'_>) -> Vec<Problem> {
    let book = possible.book;
    let hint = |subject: Subject, title: &str, braced: &str| {
        let unknown = book.vocabulary.unknown(Role::Counter, braced.trim());
        Problem::hint(subject, format!("in {title}, {{{braced}}} is shown as it stands: {unknown}"))
    };
    let mut hints = Vec::new();
    for braced in &book.mentions.stray_braces {
        hints.push(hint(Subject::Level, "the objective", braced));
    }
    for rule in book.rules.iter().filter(|rule| possible.is_in_play(rule)) {
        for braced in
            rule.mentions.stray_braces.iter().take(MAX_HINTS_OF_A_KIND.saturating_sub(hints.len()))
        {
            hints.push(hint(Subject::of(rule), &title_of(rule, possible.rules), braced));
        }
    }
    hints
}
