//! Runs all the checks on one level.

use super::possibilities::{Arrival, Possibilities};
use super::problem::{Problem, Severity};
use super::{hints, names, outcome, pieces};
use crate::level::Level;
use crate::logic::{Rulebook, Wording};
use crate::nav::Regions;
use crate::rules::{KindId, Rules};

/// Finds names that stand for nothing, pieces that cannot be where they are, triggers that can never
/// fire, and a level that cannot be won or is won at once.
pub fn check(level: &Level, rules: &Rules) -> Vec<Problem> {
    let mut problems = Checker::new(rules).check(level);
    problems.retain(|problem| problem.severity != Severity::Hint);
    problems
}

/// The kinds of unit and thing that are in a level, or could come into it.
pub(crate) fn kinds_in_play(level: &Level, rules: &Rules) -> Vec<KindId> {
    let book = Rulebook::compile(level, rules, Wording::Format3);
    let arrival = Arrival { is_sequel: true, ..Arrival::default() };
    Possibilities::of(level, rules, &book, &arrival, None).kinds.into_iter().collect()
}

/// Checks one level again and again, at the cost of what changed.
pub(crate) struct Checker {
    pub rules: Rules,
    pub arrival: Arrival,
    /// For the way that the player's first unit moves.
    pub regions: Regions,
}

impl Checker {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            arrival: Arrival::default(),
            regions: Regions::new(rules.hero_mover()),
        }
    }

    /// The faults, and then the hints.
    pub fn check(&mut self, level: &Level) -> Vec<Problem> {
        let book = Rulebook::compile(level, &self.rules, Wording::Format3);
        let possible =
            Possibilities::of(level, &self.rules, &book, &self.arrival, Some(&mut self.regions));
        let mut problems = outcome::check(&possible);
        problems.extend(pieces::check(level, &self.rules));
        problems.extend(names::check(&possible));
        problems.extend(hints::check(&possible));
        // A name that stands for nothing is often the cause of the other faults.
        problems.sort_by_key(|problem| match problem.severity {
            Severity::Meaningless => 0,
            Severity::Fault => 1,
            Severity::Hint => 2,
        });
        problems
    }
}
