//! A sentence as data: its form, and what fills each slot.

use super::forms::{Form, Slot};
use super::names;
use crate::hex::Hex;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sentence {
    pub form: Form,
    /// One for each of the form's slots.
    pub args: Vec<Arg>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Arg {
    Who(Who),
    Place(Place),
    Value(Value),
    /// Of a counter, kind, team or terrain.
    Name(String),
    Number(f64),
    Comparison(Comparison),
    Text(String),
    /// An optional slot that is left out.
    Absent,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Who {
    Anyone,
    It,
    This,
    /// A unit's or thing's name, a kind or a team.
    Named(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    Area(String),
    Cell(Hex),
    It,
    This,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Number(i64),
    Counter(String),
    Count(Who, Option<Place>),
    Health(Who),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub const ALL: [Self; 6] =
        [Self::Equal, Self::Unequal, Self::Less, Self::AtMost, Self::Greater, Self::AtLeast];

    pub fn sign(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }

    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

/// What a name in a sentence has to be the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Who,
    Area,
    Counter,
    Kind,
    Team,
    Terrain,
}

impl Role {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Who => "unit, thing, kind or team",
            Self::Area => "area",
            Self::Counter => "counter",
            Self::Kind => "kind",
            Self::Team => "team",
            Self::Terrain => "terrain",
        }
    }

    pub fn of(slot: Slot) -> Option<Self> {
        match slot {
            Slot::Counter => Some(Self::Counter),
            Slot::Kind => Some(Self::Kind),
            Slot::Team => Some(Self::Team),
            Slot::Terrain => Some(Self::Terrain),
            _ => None,
        }
    }
}

impl Sentence {
    /// Every name that has to exist.
    pub fn names(&self) -> Vec<(Role, String)> {
        let mut found = Vec::new();
        self.clone().visit_names(&mut |role, name| found.push((role, name.clone())));
        found
    }

    /// Also renames a counter that a text shows.
    pub fn rename(&mut self, roles: &[Role], old: &str, new: &str) {
        self.visit_names(&mut |role, name| {
            if roles.contains(&role) && names::same(name, old) {
                new.clone_into(name);
            }
        });
        if let (Form::Say | Form::Objective, [Arg::Text(text)]) = (self.form, &mut self.args[..])
            && roles.contains(&Role::Counter)
        {
            *text = fill_in(text, |name| names::same(name, old).then(|| format!("{{{new}}}")));
        }
    }

    /// Whether it speaks of `this` or `it`, as a WHO or as a PLACE.
    pub fn mentions(&self, pronoun: &Who) -> bool {
        let is_place = |place: &Place| {
            matches!((place, pronoun), (Place::This, Who::This) | (Place::It, Who::It))
        };
        self.args.iter().any(|arg| match arg {
            Arg::Who(who) | Arg::Value(Value::Health(who)) => who == pronoun,
            Arg::Place(place) => is_place(place),
            Arg::Value(Value::Count(who, place)) => {
                who == pronoun || place.as_ref().is_some_and(is_place)
            }
            _ => false,
        })
    }

    /// Puts a WHO or a PLACE wherever it says `this`.
    pub fn replace_this(&mut self, owner: &Who, here: &Place) {
        for arg in &mut self.args {
            let (who, place) = match arg {
                Arg::Who(who) | Arg::Value(Value::Health(who)) => (Some(who), None),
                Arg::Place(place) => (None, Some(place)),
                Arg::Value(Value::Count(who, place)) => (Some(who), place.as_mut()),
                _ => (None, None),
            };
            who.into_iter().filter(|it| **it == Who::This).for_each(|it| *it = owner.clone());
            place.into_iter().filter(|it| **it == Place::This).for_each(|it| *it = here.clone());
        }
    }

    /// The text, sound or file that it ends with.
    pub fn text(&self) -> Option<&str> {
        if let [Arg::Text(text)] = &self.args[..] { Some(text) } else { None }
    }

    fn visit_names(&mut self, visit: &mut dyn FnMut(Role, &mut String)) {
        for (slot, arg) in self.form.slots().zip(&mut self.args) {
            let (who, place) = match arg {
                Arg::Who(who) | Arg::Value(Value::Health(who)) => (Some(who), None),
                Arg::Place(place) => (None, Some(place)),
                Arg::Value(Value::Count(who, place)) => (Some(who), place.as_mut()),
                Arg::Value(Value::Counter(name)) | Arg::Name(name) => {
                    visit(Role::of(slot).unwrap_or(Role::Counter), name);
                    continue;
                }
                _ => continue,
            };
            if let Some(Who::Named(name)) = who {
                visit(Role::Who, name);
            }
            if let Some(Place::Area(name)) = place {
                visit(Role::Area, name);
            }
        }
    }
}

/// Replaces each `{name}` for which `value` has something. Any other braces stay as they are.
pub(crate) fn fill_in(text: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}
