//! All that can be told to a game.

use super::ids::UnitId;
use crate::hex::Hex;
use crate::level::Level;

use crate::rules::Rules;

/// All that can change a game from outside. Aims are in whole degrees, clockwise from east.
///
/// Those that name no unit go to the hero or, in a game with none, to the player's first unit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Send the hero along the cheapest path to a cell.
    Go(Hex),
    /// Close in on an enemy and attack it until it falls.
    Engage(UnitId),
    /// Steer from cell to cell until the next order. Only the signs count, and two zeros let go. In
    /// steps, two zeros end a long walk.
    Steer {
        /// East if positive.
        x: i8,
        /// South if positive.
        y: i8,
    },
    /// Start one of the hero's attacks, now or as soon as the hero is free in the next 12 ticks.
    Attack {
        /// Its place in the hero's list of attacks, from 0.
        slot: u8,
        /// Which way.
        aim_degrees: i16,
    },
    /// Dash with the hit boxes off. It may cut short an attack that is not live.
    Dodge {
        /// Which way.
        aim_degrees: i16,
    },
    /// Paint cells, but for any whose occupant could not stay there.
    Paint {
        /// Where.
        cells: Vec<Hex>,
        /// The name of one of the level's terrains, or `None` for sea.
        terrain: Option<String>,
    },
    /// Go on under other rules. Attacks in progress stop, and units whose kind is gone vanish.
    SetRules(Rules),
    /// Send units of a human team to a cell. A group spreads over the cells around it.
    Send {
        /// Who. In turns, only the first goes.
        units: Vec<UnitId>,
        /// Where.
        to: Hex,
    },
    /// Have units of a human team attack: in real time until the target falls, and in turns once.
    Fight {
        /// Who. In turns, only the first attacks.
        units: Vec<UnitId>,
        /// A foe.
        target: UnitId,
        /// Which attack, from 0, or `None` for the first that can hit.
        slot: Option<u8>,
        /// In turns, a cell to walk to first.
        from: Option<Hex>,
    },
    /// Buy a unit of a kind that is for sale.
    Build {
        /// The name of its kind.
        kind: String,
        /// Where to put it.
        at: Hex,
    },
    /// In turns, let the next team move.
    EndTurn,
    /// In turns, let the units that have yet to act do so by themselves, and then end the turn.
    Delegate,
    /// In turns, undo the last move. In a level with `undo`, take back the last order of any sort.
    TakeBack,
    /// Go on with another level's triggers, areas, counters and teams. Its cells and pieces are ignored.
    Revise(Box<Level>),
    /// Start another level in the same recording. Counters of the same name carry over.
    Enter {
        /// What its file is called.
        name: String,
        /// The level.
        level: Box<Level>,
        /// Its rules.
        rules: Rules,
    },
    /// Use an action, or make an attack once.
    Use {
        /// Whose. With `None`, or if the unit has none of that name, it is the team's own action.
        unit: Option<UnitId>,
        /// The action's or the attack's name.
        name: String,
        /// The cell that it is aimed at, if it needs one.
        target: Option<Hex>,
        /// In turns, a cell to walk to first.
        from: Option<Hex>,
    },
    /// Answer an `offer`.
    Choose {
        /// The name of one of the actions that are offered.
        name: String,
        /// The cell that it is aimed at, if it needs one.
        target: Option<Hex>,
    },
    /// Go on in a newer edition of the game's logic, as a continued game does.
    Upgrade {
        /// Its number. One that is not newer than the game's changes nothing.
        edition: u32,
    },
}
