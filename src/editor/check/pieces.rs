//! Units and things that cannot play as they are placed.

use rustc_hash::FxHashMap;

use super::problem::{Problem, Subject};
use crate::hex::Hex;
use crate::level::{Level, Mover};
use crate::rules::Rules;
use crate::trigger::names;

pub(super) fn check(level: &Level, rules: &Rules) -> Vec<Problem> {
    let mut problems = Vec::new();
    let hero = level.hero();
    let is_format_1 = level.format() == 1;
    let teams = level.story().teams_in_order();
    // Many pieces may share one misspelling.
    let mut hints: FxHashMap<&str, String> = FxHashMap::default();
    let mut unknown = |cell: Hex, what: &str, name, known: &mut dyn Iterator<Item = &str>| {
        let hint = hints.entry(name).or_insert_with(|| names::hint(name, known));
        Problem::unknown_name(
            Subject::Cell(cell),
            format!("unknown {what} {name:?} at {cell}{hint}"),
        )
    };
    let obstacle = |cell: Hex, mover: Mover| match level.things.get(&cell) {
        Some(thing) if rules.thing_named(&thing.kind).is_some_and(|it| it.solid) => {
            Some(format!("a {}", thing.kind))
        }
        _ => level
            .cost(cell, mover)
            .is_none()
            .then(|| level.terrain_at(cell).map_or(level.outside(), |it| &it.name).into()),
    };
    for (cell, unit) in level.units() {
        let name = &unit.kind;
        let here = |message: String| Problem::new(Subject::Cell(cell), message);
        if !teams.iter().any(|team| names::same(&team.name, unit.team())) {
            problems.push(unknown(
                cell,
                "team",
                unit.team(),
                &mut teams.iter().map(|it| it.name.as_str()),
            ));
        }
        let Some(kind) = rules.kind_named(name) else {
            problems.push(unknown(cell, "unit kind", name, &mut rules.kind_names()));
            continue;
        };
        if is_format_1 && kind.is_hero() && hero != Some(cell) {
            problems.push(here(format!("a second hero at {cell}")));
        } else if let Some(ground) = obstacle(cell, kind.moves) {
            problems
                .push(here(format!("the {name} at {cell} is in {ground}, which it cannot enter")));
        } else if let Some(stop) =
            unit.patrol.iter().find(|&&stop| level.cost(stop, kind.moves).is_none())
        {
            problems.push(here(format!(
                "the {name} at {cell} patrols to {stop}, which it cannot enter"
            )));
        }
    }
    for (&cell, thing) in
        level.things.iter().filter(|(_, it)| rules.thing_named(&it.kind).is_none())
    {
        problems.push(unknown(
            cell,
            "thing",
            &thing.kind,
            &mut rules.things().iter().map(|it| it.name.as_str()),
        ));
    }
    problems
}
