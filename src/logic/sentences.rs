//! The sentences under `when`, `if` and `do`, with every name looked up.
//! `docs/triggers.md` says what each one does.

use std::sync::Arc;

use super::phrases::{Amount, CounterRef, Duration, Place, TeamRef, Text, Value, Who};
use crate::level::Cell;
use crate::rules::KindId;
use crate::trigger::{Comparison, Selector};

/// What sets a trigger off. The first `Who` is the event's subject, and any second its object.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum When {
    Start,
    Enters(Who, Place),
    Leaves(Who, Place),
    Steps(Who),
    Touches(Who, Who),
    Bumps(Who, Place),
    Sees(Who, Who),
    BeforeHit(Who),
    IsHit(Who),
    Attacks(Who, Who),
    Dies(Who),
    Kills(Who, Who),
    TurnStarts(Who),
    TurnEnds(Who),
    After(Duration),
    Every(Duration),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Compare(Value, Comparison, Value),
    /// In percent.
    Chance(Amount),
    IsFree(Place),
    IsIn(Who, Place),
    Is(Who, Who),
    CanSee(Who, Place),
    Not(Box<Condition>),
    And(Box<Condition>, Box<Condition>),
    Or(Box<Condition>, Box<Condition>),
}

/// What is done to a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Set,
    Add,
    Take,
}

/// One sentence under `do`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Say(Text),
    Says {
        who: Who,
        text: Text,
    },
    Objective(Arc<Text>),
    PointTo {
        place: Arc<Place>,
        label: Text,
    },
    Change {
        counter: CounterRef,
        change: Change,
        value: Value,
        lasts: Option<Duration>,
    },
    Spawn {
        count: Amount,
        kind: KindId,
        place: Place,
        team: Option<TeamRef>,
    },
    Remove(Who),
    Move(Who, Place),
    /// Away from the place.
    Push(Who, Place),
    Send(Who, Place),
    Stop(Who),
    Face(Who, Place),
    Heal(Who, Value),
    Hurt(Who, Value),
    Cancel,
    Turn(Who, KindId),
    Give(Who, TeamRef),
    /// Abilities go by the key of their name, since each kind may have its own of that name.
    Make {
        who: Who,
        ability: String,
        on: Option<Place>,
    },
    Offer(Vec<String>),
    EndTurn,
    Delay(Who),
    Wait(Duration),
    Paint(Place, Cell),
    Reveal(Place),
    Warn {
        place: Arc<Place>,
        lasts: Duration,
    },
    LookAt(Place),
    Shake,
    Play(String),
    GoTo(String),
    /// The place is in the other level, so its names are looked up on arrival.
    Travel {
        place: Selector,
        file: String,
    },
    Win,
    Lose,
}

impl When {
    /// Who the event happens to, or who does it.
    pub fn subject(&self) -> Option<&Who> {
        match self {
            Self::Enters(who, _)
            | Self::Leaves(who, _)
            | Self::Steps(who)
            | Self::Touches(who, _)
            | Self::Bumps(who, _)
            | Self::Sees(who, _)
            | Self::BeforeHit(who)
            | Self::IsHit(who)
            | Self::Attacks(who, _)
            | Self::Dies(who)
            | Self::Kills(who, _)
            | Self::TurnStarts(who)
            | Self::TurnEnds(who) => Some(who),
            Self::Start | Self::After(_) | Self::Every(_) => None,
        }
    }

    /// Who the subject does it to, if the sentence says.
    pub fn object(&self) -> Option<&Who> {
        match self {
            Self::Touches(_, who)
            | Self::Sees(_, who)
            | Self::Attacks(_, who)
            | Self::Kills(_, who) => Some(who),
            Self::Enters(_, place) | Self::Leaves(_, place) | Self::Bumps(_, place) => {
                match place {
                    Place::Of(who @ Who::This) => Some(who),
                    _ => None,
                }
            }
            Self::Start
            | Self::Steps(_)
            | Self::BeforeHit(_)
            | Self::IsHit(_)
            | Self::Dies(_)
            | Self::TurnStarts(_)
            | Self::TurnEnds(_)
            | Self::After(_)
            | Self::Every(_) => None,
        }
    }
}
