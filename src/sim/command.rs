use super::components::UnitId;
use crate::hex::Hex;
use crate::level::Level;
use crate::nav::PathError;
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
    /// Steer from cell to cell until the next order. Only the signs count, and two zeros let go.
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
    /// In turns, undo the last move.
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
}

/// Why a command changed nothing. It prints as words for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game is decided.
    #[error("the game is over")]
    GameOver,
    /// The unit is gone, or not one that a human may order now.
    #[error("not a unit of yours")]
    NotYours,
    /// In turns, something is still playing out, or it is a computer's turn.
    #[error("wait for your turn")]
    NotNow,
    /// The command is for the other pace.
    #[error("not at this pace")]
    WrongPace,
    /// No way leads there, or none that the search could afford.
    #[error(transparent)]
    Path(#[from] PathError),
    /// The unit's speed is 0.
    #[error("it cannot move")]
    Immobile,
    /// In turns, the way costs more than the unit has left.
    #[error("too far for this turn")]
    OutOfPoints,
    /// In turns, the unit has attacked already.
    #[error("it has had its turn")]
    Spent,
    /// There is no such foe in sight.
    #[error("no foe there")]
    NoTarget,
    /// No attack would touch the target.
    #[error("cannot hit it")]
    CannotHit,
    /// The unit has no such attack, or no dodge.
    #[error("it has no such move")]
    NoSuchMove,
    /// The level has no terrain of that name.
    #[error("no such terrain")]
    UnknownTerrain,
    /// The kind is not for sale.
    #[error("not for sale")]
    NotForSale,
    /// The counter that is named is below the price.
    #[error("not enough {0}")]
    TooDear(String),
    /// The cell is taken, or the unit cannot be on it.
    #[error("no room there")]
    NoRoom,
    /// The cell is outside the area called `build`, or out of sight.
    #[error("cannot build there")]
    OutsideBuildArea,
    /// The unit would cut off a way that units are sent along.
    #[error("that would seal the way")]
    WouldSeal,
    /// There is no move to take back, or it has revealed something, fired a trigger or struck.
    #[error("nothing to take back")]
    NothingToTakeBack,
}
