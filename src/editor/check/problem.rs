//! One thing that `check` has found.

use std::fmt;

use crate::hex::Hex;
use crate::logic::{Origin, Rule};
use crate::rules::{KindId, Rules};

/// One fault in a level. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    message: String,
    pub(crate) subject: Subject,
    pub(crate) severity: Severity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    /// It may be what the designer wants, so it does not fail `check`.
    Hint,
    Fault,
    /// A name or a sentence means nothing. Such a game is not run or exported.
    Meaningless,
}

/// Where to go to mend a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Cell(Hex),
    /// By its place among the level's.
    Trigger(usize),
    /// An action at the top of the level or of the rules.
    TeamAction,
    Kind(KindId),
    Hero,
    Level,
}

impl Subject {
    pub(super) fn of(rule: &Rule) -> Self {
        match (rule.owner, rule.origin) {
            (Some(kind), _) => Self::Kind(kind),
            (None, Origin::Trigger(index)) => Self::Trigger(index),
            (None, Origin::Ability(_) | Origin::SharedAbility(_) | Origin::Attack(_)) => {
                Self::TeamAction
            }
        }
    }
}

/// What a message calls a rule, as in "trigger 3" or "the action leap of hero".
pub(super) fn title_of(rule: &Rule, rules: &Rules) -> String {
    let of_owner =
        rule.owner.map_or(String::new(), |kind| format!(" of {}", rules.data().name_of(kind)));
    match rule.origin {
        Origin::Trigger(index) if rule.owner.is_none() => format!("trigger {}", index + 1),
        Origin::Trigger(_) => format!("the trigger{of_owner}"),
        Origin::Ability(_) | Origin::SharedAbility(_) => {
            format!("the action {}{of_owner}", rule.title())
        }
        Origin::Attack(_) => format!("the attack {}{of_owner}", rule.title()),
    }
}

impl Problem {
    pub(crate) fn new(subject: Subject, message: String) -> Self {
        Self { message, subject, severity: Severity::Fault }
    }

    /// A `next`, `go to` or `travel` that leads nowhere.
    pub(crate) fn of_broken_link(cause: &impl fmt::Display) -> Self {
        Self::new(Subject::Level, format!("the level that it leads to cannot be opened: {cause}"))
    }

    pub(super) fn meaningless(subject: Subject, message: String) -> Self {
        Self { message, subject, severity: Severity::Meaningless }
    }

    pub(super) fn hint(subject: Subject, message: String) -> Self {
        Self { message, subject, severity: Severity::Hint }
    }

    /// Where it is, if it is in one place.
    pub fn cell(&self) -> Option<Hex> {
        if let Subject::Cell(cell) = self.subject { Some(cell) } else { None }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
