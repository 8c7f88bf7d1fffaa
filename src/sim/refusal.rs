//! Why a command can be refused.

use crate::nav::PathError;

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
    /// Neither the unit nor its team has an action or attack of this name.
    #[error("there is no action called {0:?}")]
    NoSuchAction(String),
    /// One of the action's sentences names something that does not exist.
    #[error("its rule has a mistake, which the list of problems names")]
    Misworded,
    /// The action was used too lately. The text says how long is left.
    #[error("ready in {0}")]
    CoolingDown(String),
    /// One of the action's conditions, which is quoted, does not hold.
    #[error("only if {0}")]
    ConditionFails(String),
    /// The action has to be aimed at a cell.
    #[error("it needs a target")]
    NeedsTarget,
    /// The cell is not one of the action's targets.
    #[error("it cannot be used there")]
    WrongTarget,
    /// None of the action's cells will do just now.
    #[error("nothing in reach to use it on")]
    NothingInReach,
    /// The unit is stunned.
    #[error("it is stunned")]
    Stunned,
    /// An `offer` has to be answered before anything else.
    #[error("make your choice first")]
    MustChoose,
    /// No `offer` is waiting for an answer.
    #[error("there is nothing to choose")]
    NothingOffered,
    /// A `travel` leads to a place that the other level does not have. The text says which.
    #[error("{0}")]
    NoWayIn(String),
}
