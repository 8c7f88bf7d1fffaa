//! The phrases that fill a sentence's slots: who, where, how much and for how long.

use crate::hex::Hex;

/// The largest N in `within N of PLACE`.
pub(crate) const MAX_WITHIN_CELLS: i64 = 1000;

/// A WHO or a PLACE. They share their words, since any WHO also stands for the cells that it is on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Selector {
    Anyone,
    It,
    This,
    /// A name of the designer's or, failing that, a built-in word such as `foe` or `target`.
    Named(String),
    Cell(Hex),
    /// `foe in forest`, and also `foe beside this`, where the `in` is left out.
    In(Box<Self>, Box<Self>),
    JoinedTo(Box<Self>, Box<Self>),
    Nearest(Box<Self>),
    Random(Box<Self>),
    Within(Box<ValuePhrase>, Box<Self>),
    Beside(Box<Self>),
    AheadOf(Box<Self>),
    Behind(Box<Self>),
    /// `beyond A from B`.
    Beyond(Box<Self>, Box<Self>),
    InLineWith(Box<Self>),
    /// `line from A to B`.
    Line(Box<Self>, Box<Self>),
}

/// `gold`, or `gold of it`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CounterPhrase {
    pub name: String,
    pub of: Option<Selector>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ValuePhrase {
    Number(i64),
    Counter(CounterPhrase),
    Count(Selector),
    SizeOf(Selector),
    Distance(Selector, Selector),
    Random(Box<Self>, Box<Self>),
    Negated(Box<Self>),
    Arithmetic(Box<Self>, Operator, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
    DividedBy,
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

/// An `N` in a form.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amount {
    /// A plain number, which may have a fraction.
    Fixed(f64),
    /// Any VALUE but a plain number.
    Computed(ValuePhrase),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeUnit {
    Seconds,
    Turns,
}

/// `2 turns` or `0.5 seconds`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Time {
    pub amount: Amount,
    pub unit: TimeUnit,
}

/// What a name in a sentence has to be the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Who,
    Place,
    Counter,
    Kind,
    Team,
    Terrain,
    Ability,
}

/// It is told each name with its role, and may change the name.
pub(crate) type VisitName<'a> = &'a mut dyn FnMut(Role, &mut String);

impl Role {
    pub const ALL: [Self; 7] = [
        Self::Who,
        Self::Place,
        Self::Counter,
        Self::Kind,
        Self::Team,
        Self::Terrain,
        Self::Ability,
    ];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Who => "unit, thing, kind or team",
            Self::Place => "area, terrain, unit or thing",
            Self::Counter => "counter",
            Self::Kind => "kind",
            Self::Team => "team",
            Self::Terrain => "terrain",
            Self::Ability => "action or attack",
        }
    }
}

impl Selector {
    pub fn named(name: &str) -> Self {
        Self::Named(name.to_owned())
    }

    /// Whether it is one word, as all that format 2 can say are.
    pub fn is_one_word(&self) -> bool {
        matches!(self, Self::Anyone | Self::It | Self::This | Self::Named(_) | Self::Cell(_))
    }

    /// Whether it can stand for units or things, and not only for cells.
    pub fn can_be_who(&self) -> bool {
        match self {
            Self::Anyone | Self::It | Self::This | Self::Named(_) => true,
            Self::In(who, _) | Self::JoinedTo(who, _) | Self::Nearest(who) | Self::Random(who) => {
                who.can_be_who()
            }
            Self::Cell(_)
            | Self::Within(..)
            | Self::Beside(_)
            | Self::AheadOf(_)
            | Self::Behind(_)
            | Self::Beyond(..)
            | Self::InLineWith(_)
            | Self::Line(..) => false,
        }
    }

    /// Whether the `in` before it is left out, as in `foe beside this`.
    pub fn needs_no_in(&self) -> bool {
        use Selector::{AheadOf, Behind, Beside, Beyond, InLineWith, Within};
        matches!(self, Within(..) | Beside(_) | AheadOf(_) | Behind(_) | Beyond(..) | InLineWith(_))
    }

    /// Visits itself and then each selector inside it. `role` is that of the whole phrase.
    pub fn visit(&mut self, role: Role, visitor: &mut PhraseVisitor<'_>) {
        (visitor.selector)(role, self);
        // Only a bare name can be that of a team which has no units.
        let inner_role = if role == Role::Team { Role::Who } else { role };
        match self {
            Self::Anyone | Self::It | Self::This | Self::Cell(_) => {}
            Self::Named(name) => (visitor.name)(role, name),
            Self::In(first, place) | Self::JoinedTo(first, place) => {
                first.visit(inner_role, visitor);
                place.visit(Role::Place, visitor);
            }
            Self::Nearest(inner) | Self::Random(inner) => inner.visit(inner_role, visitor),
            Self::Within(cells, place) => {
                cells.visit(visitor);
                place.visit(Role::Place, visitor);
            }
            Self::Beside(place) | Self::InLineWith(place) => place.visit(Role::Place, visitor),
            Self::AheadOf(who) | Self::Behind(who) => who.visit(Role::Who, visitor),
            Self::Beyond(first, second) | Self::Line(first, second) => {
                first.visit(Role::Place, visitor);
                second.visit(Role::Place, visitor);
            }
        }
    }

    pub fn visit_names(&mut self, role: Role, visit: VisitName<'_>) {
        self.visit(role, &mut PhraseVisitor { name: visit, selector: &mut |_, _| {} });
    }
}

/// What is called for each name and each selector in a phrase. Both may change what they are given.
pub(crate) struct PhraseVisitor<'a> {
    pub name: VisitName<'a>,
    pub selector: &'a mut dyn FnMut(Role, &mut Selector),
}

impl CounterPhrase {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), of: None }
    }

    pub fn visit(&mut self, visitor: &mut PhraseVisitor<'_>) {
        (visitor.name)(Role::Counter, &mut self.name);
        if let Some(owner) = &mut self.of {
            owner.visit(Role::Who, visitor);
        }
    }
}

impl ValuePhrase {
    pub fn is_in_format_2(&self) -> bool {
        match self {
            Self::Number(_) | Self::Counter(CounterPhrase { of: None, .. }) => true,
            Self::Counter(CounterPhrase { name, of: Some(who) }) => {
                name.eq_ignore_ascii_case("health") && who.is_one_word()
            }
            Self::Count(Selector::In(who, place)) => who.is_one_word() && place.is_one_word(),
            Self::Count(who) => who.is_one_word(),
            Self::SizeOf(_)
            | Self::Distance(..)
            | Self::Random(..)
            | Self::Negated(_)
            | Self::Arithmetic(..) => false,
        }
    }

    pub fn visit(&mut self, visitor: &mut PhraseVisitor<'_>) {
        match self {
            Self::Number(_) => {}
            Self::Counter(counter) => counter.visit(visitor),
            Self::Count(who) => who.visit(Role::Who, visitor),
            Self::SizeOf(place) => place.visit(Role::Place, visitor),
            Self::Distance(from, to) => {
                from.visit(Role::Place, visitor);
                to.visit(Role::Place, visitor);
            }
            Self::Negated(value) => value.visit(visitor),
            Self::Random(left, right) | Self::Arithmetic(left, _, right) => {
                left.visit(visitor);
                right.visit(visitor);
            }
        }
    }

    pub fn visit_names(&mut self, visit: VisitName<'_>) {
        self.visit(&mut PhraseVisitor { name: visit, selector: &mut |_, _| {} });
    }
}

impl Amount {
    pub fn visit(&mut self, visitor: &mut PhraseVisitor<'_>) {
        if let Self::Computed(value) = self {
            value.visit(visitor);
        }
    }
}

impl Time {
    /// Why a plain number cannot be a length of time in this unit, if it cannot.
    pub fn objection(&self) -> Option<&'static str> {
        let Amount::Fixed(number) = self.amount else { return None };
        let is_in_range = (0.0..=1e6).contains(&number);
        match self.unit {
            TimeUnit::Seconds if !is_in_range => Some("seconds are from 0 to 1,000,000"),
            TimeUnit::Turns if !is_in_range || number.fract() != 0.0 => {
                Some("turns are a whole number from 0 to 1,000,000")
            }
            TimeUnit::Seconds | TimeUnit::Turns => None,
        }
    }
}

impl TimeUnit {
    pub const ALL: [Self; 2] = [Self::Seconds, Self::Turns];

    pub fn plural(self) -> &'static str {
        match self {
            Self::Seconds => "seconds",
            Self::Turns => "turns",
        }
    }
}

impl Operator {
    pub const ALL: [Self; 4] = [Self::Plus, Self::Minus, Self::Times, Self::DividedBy];

    pub fn sign(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Times => "*",
            Self::DividedBy => "/",
        }
    }

    /// Whether it is worked out before `+` and `-`.
    pub fn binds_tightly(self) -> bool {
        matches!(self, Self::Times | Self::DividedBy)
    }

    /// A result that is too large stops at the end of a 64-bit number. Dividing by 0 gives 0.
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Plus => left.saturating_add(right),
            Self::Minus => left.saturating_sub(right),
            Self::Times => left.saturating_mul(right),
            Self::DividedBy if right == 0 => 0,
            Self::DividedBy => left.saturating_div(right),
        }
    }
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
