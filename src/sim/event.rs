use glam::DVec2;

use super::UnitId;
use crate::geom::Sweep;
use crate::hex::Hex;
use crate::nav::PathError;

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The hero reached the goal or, in a level with none, defeated every enemy.
    Victory,
    /// The hero fell.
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
    /// A unit ran out of health. An enemy is gone from the next tick on.
    #[non_exhaustive]
    Defeated {
        /// Who.
        unit: UnitId,
        /// The name of its kind.
        kind: String,
        /// Where, in the world.
        position: DVec2,
    },
    /// An enemy noticed the hero.
    Alerted(UnitId),
    /// The hero cannot get to this cell.
    Unreachable(Hex, PathError),
    /// The game is decided.
    Ended(Outcome),
}
