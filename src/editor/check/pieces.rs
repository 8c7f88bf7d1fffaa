//! Units and things that cannot play as they are placed.

use rustc_hash::FxHashMap;

use super::problem::{Problem, Subject};
use crate::hex::Hex;
use crate::level::{Level, Unit};
use crate::rules::{Kind, Rules};
use crate::trigger::names;

pub(super) fn check(level: &Level, rules: &Rules) -> Vec<Problem> {
    let teams = level.story().teams_in_order();
    let team_names: Vec<&str> = teams.iter().map(|team| team.name.as_str()).collect();
    let kind_names: Vec<&str> = rules.kind_names().collect();
    let thing_names: Vec<&str> = rules.things().iter().map(|thing| thing.name.as_str()).collect();
    // Many pieces may share one misspelling, and finding the nearest name takes time.
    let mut hints: FxHashMap<String, String> = FxHashMap::default();
    let mut unknown = |cell: Hex, what: &str, name: &str, known: &[&str]| {
        let hint = hints
            .entry(format!("{what} {name}"))
            .or_insert_with(|| names::hint(name, known.iter().copied()));
        Problem::meaningless(
            Subject::Cell(cell),
            format!("unknown {what} {name:?} at {cell}{hint}"),
        )
    };

    let only_hero = level.hero().filter(|_| level.format() == 1);
    let mut problems = Vec::new();
    for (cell, unit) in level.units() {
        let team = rules.team_of(unit);
        if !team_names.iter().any(|name| names::same(name, team)) {
            problems.push(unknown(cell, "team", team, &team_names));
        }
        match rules.kind_named(&unit.kind) {
            None => problems.push(unknown(cell, "unit kind", &unit.kind, &kind_names)),
            Some(_) if unit.is_the_hero() && only_hero.is_some_and(|hero| hero != cell) => {
                problems
                    .push(Problem::new(Subject::Cell(cell), format!("a second hero at {cell}")));
            }
            Some(kind) => problems.extend(check_footing(level, rules, cell, unit, kind)),
        }
    }
    for (&cell, thing) in
        level.things.iter().filter(|(_, thing)| rules.thing_named(&thing.kind).is_none())
    {
        problems.push(unknown(cell, "thing", &thing.kind, &thing_names));
    }
    problems
}

fn check_footing(
    level: &Level,
    rules: &Rules,
    cell: Hex,
    unit: &Unit,
    kind: &Kind,
) -> Option<Problem> {
    let solid = level
        .things
        .get(&cell)
        .filter(|thing| rules.thing_named(&thing.kind).is_some_and(|it| it.solid));
    let fault = if let Some(thing) = solid {
        format!("is in a {}", thing.kind)
    } else if !can_stand(level, kind, cell) {
        format!("is in {}", level.terrain_at(cell).map_or(level.outside(), |terrain| &terrain.name))
    } else {
        format!("patrols to {}", unit.patrol.iter().find(|&&stop| !can_stand(level, kind, stop))?)
    };
    Some(Problem::new(
        Subject::Cell(cell),
        format!("the {} at {cell} {fault}, which it cannot enter", unit.kind),
    ))
}

fn can_stand(level: &Level, kind: &Kind, cell: Hex) -> bool {
    let outside = if level.settings.is_void { "" } else { "sea" };
    let terrain = level.terrain_at(cell).map_or(outside, |terrain| &terrain.name);
    match kind.costs.iter().find(|(name, _)| names::same(name, terrain)) {
        Some((_, &cost)) => cost > 0,
        None => level.cost(cell, kind.moves).is_some(),
    }
}
