//! What a tick reports to whoever draws or scores the game.

use glam::DVec2;

use super::ids::UnitId;
use super::refusal::Refusal;
use crate::geom::Sweep;
use crate::hex::Hex;
use crate::logic::{RuleId, TeamId};
use crate::nav::PathError;
use crate::rules::KindId;

/// The most view events that one tick reports. They are only for show, so the rest can go.
const MAX_VIEW_EVENTS: usize = 2000;

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The player reached the goal, defeated the last foe, or won by a trigger.
    Victory,
    /// The hero or the player's last unit fell, or a trigger lost the game.
    Defeat,
}

/// Something that happened, for whoever draws or scores the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An attack was live during this tick.
    #[non_exhaustive]
    Swung {
        /// The attacker.
        unit: UnitId,
        /// The cell whose centre `sweep` is measured from.
        origin: Hex,
        /// The very shape and motion that were tested.
        sweep: Sweep,
    },
    /// An attack touched a hit box.
    #[non_exhaustive]
    Hit {
        /// Who struck.
        attacker: UnitId,
        /// Who was struck.
        target: UnitId,
        /// The health lost.
        damage: u32,
        /// Whether the hit box was a shield.
        blocked: bool,
        /// The first point of contact, in the world.
        point: DVec2,
    },
    /// A unit ran out of health. Any but the hero is gone from the next tick on.
    #[non_exhaustive]
    Defeated {
        /// Who.
        unit: UnitId,
        /// The name of its kind.
        kind: String,
        /// Where, in the world.
        position: DVec2,
    },
    /// A computer's unit noticed a foe.
    Alerted(UnitId),
    /// A unit that a human sent cannot get to this cell.
    Unreachable(Hex, PathError),
    /// A trigger said something.
    Said(String),
    /// The game is decided.
    Ended(Outcome),
}

/// The lesser events, which only the window shows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ViewEvent {
    Appeared(Hex),
    Vanished(Hex, KindId),
    /// A unit or a thing has changed cells at once. The window slides it there.
    Jumped {
        piece: UnitId,
        from: Hex,
        to: Hex,
    },
    /// In a trial, a unit has walked into a cell.
    Stepped {
        unit: UnitId,
        cell: Hex,
    },
    /// A trigger healed a unit by this much or, if it is negative, hurt it.
    HealthChanged {
        unit: UnitId,
        cell: Hex,
        change: i64,
    },
    /// One of a unit's or a thing's shown counters has changed.
    CounterChanged {
        cell: Hex,
        name: String,
        change: i64,
    },
    ShotFired {
        cell: Hex,
        kind: usize,
        slot: usize,
    },
    /// A shot ended against a wall or a thing, in the world.
    Splintered(DVec2),
    /// A trigger cancelled a blow here.
    Missed(DVec2),
    /// A unit used an action.
    Used {
        cell: Hex,
        rule: RuleId,
        target: Option<Hex>,
    },
    /// A human's unit gave up an order.
    GaveUp(Hex, Refusal),
    /// With the cell of its trigger's owner, since fog may hide that.
    Sound(String, Option<Hex>),
    /// A `say` has no speaker. The game waits for a `says` to be read.
    Spoke {
        speaker: Option<Speaker>,
        text: String,
    },
    LookAt(Hex),
    Shake,
    /// A trigger fired, or was stopped by one of its conditions.
    Tried {
        rule: RuleId,
        failure: Option<Failure>,
    },
    TurnBegan(TeamId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Speaker {
    pub name: String,
    /// `None` if nobody of that name is here.
    pub kind: Option<KindId>,
    pub cell: Option<Hex>,
}

/// Why a trigger did not fire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Failure {
    /// Its place among the trigger's.
    pub condition: usize,
    /// The two sides of the last comparison that was made in it.
    pub numbers: Option<(i64, i64)>,
}

#[derive(Clone, Default)]
pub(super) struct Reports {
    /// Since the last tick ended.
    pub events: Vec<Event>,
    pub view_events: Vec<ViewEvent>,
}

impl Reports {
    pub fn show(&mut self, event: ViewEvent) {
        let must_be_read = matches!(event, ViewEvent::Spoke { .. });
        if must_be_read || self.view_events.len() < MAX_VIEW_EVENTS {
            self.view_events.push(event);
        }
    }
}
