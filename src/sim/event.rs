use glam::DVec2;

use super::command::Refusal;
use super::components::{Team, UnitId};
use crate::geom::Sweep;
use crate::hex::Hex;
use crate::nav::PathError;
use crate::rules::Owner;

/// The most news that one tick reports. It is only for show, so the rest can go.
const MAX_NEWS: usize = 2000;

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
pub(crate) enum News {
    Appeared(Hex),
    Vanished(Hex, Owner),
    /// A trigger healed a unit by this much or, if it is negative, hurt it.
    Mended(UnitId, Hex, i64),
    /// A shot was loosed here.
    Loosed {
        cell: Hex,
        kind: usize,
        slot: usize,
    },
    /// A shot ended against a wall or a thing, in the world.
    Splintered(DVec2),
    /// A human's unit gave up an order.
    GaveUp(Hex, Refusal),
    /// With the cell of its trigger's owner, since fog may hide that.
    Sound(String, Option<Hex>),
    /// A trigger, by its place among all, fired or was stopped by one of its conditions.
    Tried {
        trigger: usize,
        failed: Option<usize>,
    },
    TurnBegan(Team),
}

#[derive(Clone, Default)]
pub(super) struct Reports {
    /// Since the last tick ended.
    pub events: Vec<Event>,
    news: Vec<News>,
    /// That of the last tick.
    pub last_news: Vec<News>,
}

impl Reports {
    pub fn tell(&mut self, news: News) {
        if self.news.len() < MAX_NEWS {
            self.news.push(news);
        }
    }

    pub fn close_tick(&mut self) -> Vec<Event> {
        self.last_news = std::mem::take(&mut self.news);
        std::mem::take(&mut self.events)
    }
}
