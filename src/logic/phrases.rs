//! Who, where and how much, with every name looked up.

use super::ids::{CounterId, Tag, TeamId};
use crate::hex::Hex;
use crate::level::Cell;
use crate::rules::KindId;
use crate::trigger::{Operator, TimeUnit};

/// Some units or things.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Who {
    Tagged(Tag),
    It,
    This,
    Leader,
    Foe,
    Ally,
    Target,
    In(Box<Who>, Box<Place>),
    Nearest(Box<Who>),
    Random(Box<Who>),
}

/// Some cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// By its place among the level's.
    Area(usize),
    Cell(Hex),
    /// The cells that some units or things are on.
    Of(Who),
    Terrain(Cell),
    Anywhere,
    Target,
    Within(Box<Value>, Box<Place>),
    Beside(Box<Place>),
    AheadOf(Who),
    Behind(Who),
    /// The next cell past the first, going straight away from the second.
    Beyond(Box<Place>, Box<Place>),
    /// The six straight lines that lead from it.
    InLineWith(Box<Place>),
    /// From just after the first, up to the second.
    Line(Box<Place>, Box<Place>),
    Both(Box<Place>, Box<Place>),
    /// The cells of the first that can be reached from the second, stepping only on the first.
    JoinedTo(Box<Place>, Box<Place>),
    Nearest(Box<Place>),
    Random(Box<Place>),
}

/// A whole number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Number(i64),
    Counter(CounterRef),
    Round,
    Count(Who),
    SizeOf(Place),
    Distance(Place, Place),
    Random(Box<Value>, Box<Value>),
    Arithmetic(Box<Value>, Operator, Box<Value>),
}

/// A number that can be both read and set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CounterRef {
    /// The same name may be a designer's counter and a [`Stat`]. Which one is meant depends on what
    /// its owner has, and so is decided in play.
    Named { id: Option<CounterId>, stat: Option<Stat>, of: Option<Who> },
    /// Of the blow that is landing.
    Damage,
}

/// A number that every unit has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stat {
    Health,
    MaxHealth,
    Moves,
    Acts,
    Speed,
    Power,
}

/// The `N` of a form.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amount {
    Fixed(f64),
    Computed(Value),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Duration {
    pub amount: Amount,
    pub unit: TimeUnit,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TeamRef {
    Named(TeamId),
    /// The team of the first of some units.
    Of(Who),
}

/// A text with values in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Text {
    /// As it was written.
    pub source: String,
    pub pieces: Vec<TextPiece>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TextPiece {
    Plain(String),
    Value(Value),
}

impl Stat {
    pub const ALL: [Self; 6] =
        [Self::Health, Self::MaxHealth, Self::Moves, Self::Acts, Self::Speed, Self::Power];

    pub fn name(self) -> &'static str {
        match self {
            Self::Health => "health",
            Self::MaxHealth => "max_health",
            Self::Moves => "moves",
            Self::Acts => "acts",
            Self::Speed => "speed",
            Self::Power => "power",
        }
    }
}

impl Who {
    /// What it narrows down: `foe` in `nearest foe beside this`.
    pub fn head(&self) -> &Self {
        match self {
            Self::In(who, _) | Self::Nearest(who) | Self::Random(who) => who.head(),
            Self::Tagged(_)
            | Self::It
            | Self::This
            | Self::Leader
            | Self::Foe
            | Self::Ally
            | Self::Target => self,
        }
    }

    /// A tag that all whom it can stand for have, in a `when` of this owner's. `it` and `target`
    /// stand for nobody there.
    pub fn tag(&self, owner: Option<KindId>) -> Option<Tag> {
        match self {
            Self::Tagged(tag) => Some(*tag),
            Self::This => owner.map(Tag::Kind),
            Self::Leader | Self::Foe | Self::Ally => Some(Tag::Anyone),
            Self::It | Self::Target => None,
            Self::In(who, _) | Self::Nearest(who) | Self::Random(who) => who.tag(owner),
        }
    }

    /// Whether it stands for the same, whichever trigger asks and whatever the dice say.
    pub fn is_absolute(&self) -> bool {
        match self {
            Self::Tagged(_) | Self::Leader => true,
            Self::In(who, place) => who.is_absolute() && place.is_absolute(),
            Self::It
            | Self::This
            | Self::Foe
            | Self::Ally
            | Self::Target
            | Self::Nearest(_)
            | Self::Random(_) => false,
        }
    }

    /// How far from `this` any of them can be, if the words set a limit.
    pub fn radius_round_this(&self) -> Option<u32> {
        match self {
            Self::This => Some(0),
            Self::In(who, place) => least_of(who.radius_round_this(), place.radius_round_this()),
            Self::Nearest(who) | Self::Random(who) => who.radius_round_this(),
            Self::Tagged(_) | Self::It | Self::Leader | Self::Foe | Self::Ally | Self::Target => {
                None
            }
        }
    }
}

impl Place {
    /// Whether it stands for the same, whichever trigger asks and whatever the dice say.
    pub fn is_absolute(&self) -> bool {
        match self {
            Self::Area(_) | Self::Cell(_) | Self::Terrain(_) | Self::Anywhere => true,
            Self::Of(who) => who.is_absolute(),
            Self::Within(cells, place) => {
                matches!(**cells, Value::Number(_)) && place.is_absolute()
            }
            Self::Beside(place) | Self::InLineWith(place) => place.is_absolute(),
            Self::Beyond(a, b) | Self::Line(a, b) | Self::Both(a, b) | Self::JoinedTo(a, b) => {
                a.is_absolute() && b.is_absolute()
            }
            Self::Target
            | Self::AheadOf(_)
            | Self::Behind(_)
            | Self::Nearest(_)
            | Self::Random(_) => false,
        }
    }

    /// How far from `this` any of its cells can be, if the words set a limit.
    pub fn radius_round_this(&self) -> Option<u32> {
        match self {
            Self::Of(who) => who.radius_round_this(),
            Self::Within(cells, place) => match **cells {
                Value::Number(cells) => Some(place.radius_round_this()? + cells.max(0) as u32),
                _ => None,
            },
            Self::Beside(place) | Self::Beyond(place, _) => Some(place.radius_round_this()? + 1),
            Self::AheadOf(who) | Self::Behind(who) => Some(who.radius_round_this()? + 1),
            Self::Both(a, b) => least_of(a.radius_round_this(), b.radius_round_this()),
            Self::JoinedTo(place, _) | Self::Nearest(place) | Self::Random(place) => {
                place.radius_round_this()
            }
            Self::Area(_)
            | Self::Cell(_)
            | Self::Terrain(_)
            | Self::Anywhere
            | Self::Target
            | Self::InLineWith(_)
            | Self::Line(..) => None,
        }
    }
}

/// The tighter of two limits, either of which may be missing.
fn least_of(a: Option<u32>, b: Option<u32>) -> Option<u32> {
    [a, b].into_iter().flatten().min()
}
