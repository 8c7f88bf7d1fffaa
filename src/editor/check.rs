//! Faults of design that would spoil a play-test.

use std::collections::BTreeSet;
use std::fmt;

use crate::hex::Hex;
use crate::level::Level;
use crate::nav::Regions;
use crate::rules::Rules;

/// One fault in a level. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    message: String,
    cell: Option<Hex>,
}

impl Problem {
    /// Where it is, if it is in one place.
    pub fn cell(&self) -> Option<Hex> {
        self.cell
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Finds a missing or second hero, units of an unknown kind or on ground that they cannot enter,
/// and a goal that the hero cannot reach.
pub fn check(level: &Level, rules: &Rules) -> Vec<Problem> {
    Checker::new(rules).check(level)
}

/// A warning that names the kinds which the level uses and the rules lack.
pub(crate) fn unknown_kinds(level: &Level, rules: &Rules) -> Option<String> {
    let used: BTreeSet<&str> = level.units().map(|(_, unit)| unit.kind.as_str()).collect();
    let unknown: Vec<&str> =
        used.into_iter().filter(|kind| rules.kind_index(kind).is_none()).take(10).collect();
    let names = format!("{unknown:?}");
    (!unknown.is_empty()).then(|| {
        format!(
            "units of an unknown kind are kept, but do not play: {}",
            &names[1..names.len() - 1]
        )
    })
}

/// Checks one level again and again, at the cost of what changed.
pub(crate) struct Checker {
    pub rules: Rules,
    /// For the hero's way of moving.
    pub regions: Regions,
}

impl Checker {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), regions: Regions::new(rules.hero().moves) }
    }

    pub fn check(&mut self, level: &Level) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut report =
            |cell: Option<Hex>, message: String| problems.push(Problem { message, cell });
        let hero = level.hero();
        if hero.is_none() {
            report(None, "no hero is placed".into());
        }
        self.regions.sync(level);
        if let Some(goal) = level.goal() {
            let start = hero.filter(|&hero| self.regions.region(hero).is_some());
            if self.regions.region(goal).is_none()
                || start.is_some_and(|hero| !self.regions.connects(hero, goal))
            {
                report(Some(goal), format!("the goal at {goal} is unreachable for the hero"));
            }
        }
        for (cell, unit) in level.units() {
            let name = &unit.kind;
            match self.rules.kind_named(name) {
                None => report(Some(cell), format!("unknown unit kind {name:?} at {cell}")),
                Some(kind) if kind.is_hero() && hero != Some(cell) => {
                    report(Some(cell), format!("a second hero at {cell}"))
                }
                Some(kind) if level.cost(cell, kind.moves).is_none() => {
                    let ground = level.terrain_at(cell).map_or("open sea", |terrain| &terrain.name);
                    report(
                        Some(cell),
                        format!("the {name} at {cell} is in {ground}, which it cannot enter"),
                    );
                }
                Some(_) => {}
            }
        }
        problems
    }
}
