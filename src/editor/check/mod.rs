//! Faults of design that would spoil a game.

mod names;
mod outcome;
mod pieces;
mod problem;
mod prospects;

pub(crate) use names::unknown_kinds;
pub use problem::Problem;
pub(crate) use problem::Subject;

use crate::level::Level;
use crate::nav::Regions;
use crate::rules::{Owner, Rules, Vocabulary};
use prospects::Prospects;

/// Finds names that stand for nothing, pieces that cannot be where they are, triggers that can never
/// fire, and a level that cannot be won or is won at once.
pub fn check(level: &Level, rules: &Rules) -> Vec<Problem> {
    Checker::new(rules).check(level)
}

/// The kinds of unit and thing that are in a level, or could come into it.
pub(crate) fn kinds_in_play(level: &Level, rules: &Rules) -> Vec<Owner> {
    let vocabulary = Vocabulary::of(level, rules.data());
    Prospects::of(level, rules, &vocabulary, true, None).kinds.into_iter().collect()
}

/// Checks one level again and again, at the cost of what changed.
pub(crate) struct Checker {
    pub rules: Rules,
    /// Whether another level leads to this one, so that its counters could start at anything.
    pub is_sequel: bool,
    /// For the way that the player's first unit moves.
    pub regions: Regions,
}

impl Checker {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), is_sequel: false, regions: Regions::new(rules.hero_mover()) }
    }

    pub fn check(&mut self, level: &Level) -> Vec<Problem> {
        let rules = &self.rules;
        let vocabulary = Vocabulary::of(level, self.rules.data());
        let prospects =
            Prospects::of(level, rules, &vocabulary, self.is_sequel, Some(&mut self.regions));
        let mut problems = outcome::check(level, rules, &prospects);
        problems.extend(pieces::check(level, rules));
        problems.extend(names::check(level, rules, &vocabulary, &prospects));
        problems
    }
}
