//! All that a game in progress consists of. These files hold data, and keep it consistent. What
//! happens to it is decided elsewhere.

mod components;
mod fog;
mod game;
mod ground;
mod islands;
mod piece;
mod schedule;
mod searches;
mod setup;
mod signals;
mod story;
mod teams;
mod things;
mod turns;
mod units;

pub(crate) use components::Position;
pub(super) use components::{
    Activity, Aim, Barrier, Body, Brain, BufferedPress, Doing, Goal, HitBox, Mobility, Name, Order,
    Orders, Press, QueuedStrike, Shot, Shove, Striker, Swing, Unit,
};
pub(super) use fog::{Eye, MAX_SIGHT_CELLS};
pub(crate) use fog::{Fog, Sighting};
pub(super) use game::{Door, GameState, Mode, Snapshot};
pub(super) use ground::{Bump, Crossing, CrossingCause, Ground};
pub(super) use islands::{GrownPlot, Islands};
pub(super) use piece::{Actor, Piece, name_from};
pub(super) use schedule::{
    Address, Deadline, Edge, Holder, Quantity, Schedule, Status, StatusKind, TurnOwner, Warning,
};
pub(crate) use searches::{CELLS_PER_FRAME, SEARCH_BUDGET};
pub(super) use searches::{FoundVoyage, LOCAL_BUDGET, SearchCost, Voyage, VoyageQuestion};
pub(super) use setup::Setup;
pub(super) use signals::{Signal, Spot, Watch};
pub(super) use story::{
    Context, Firing, Happening, LandingBlow, MAX_WAITING, Offer, Pointer, Progress, Stage, Timer,
    UnfinishedAttack,
};
pub(super) use things::Thing;
pub(super) use turns::{Delayed, Journey, MadeMove, Thinker, TurnPhase, Turns};
pub(super) use units::UnitRow;
