//! The game: commands go in, events come out, 60 ticks make a second.
//!
//! The same level, rules, seed and commands give the same game on any machine.
//!
//! ```
//! use hexisle::hex::Hex;
//! use hexisle::level::Level;
//! use hexisle::sim::{Command, Outcome, Sim};
//!
//! let mut level = Level::with_standard_terrains();
//! level.paint(Hex::ZERO.within(4), level.terrain_named("grass"))?;
//! level.set_goal(Some(Hex::new(3, 0)))?;
//!
//! let mut sim = Sim::new(&level, &hexisle::formats::builtin_rules(), 1);
//! sim.apply(Command::Go(Hex::new(3, 0)));
//! while sim.outcome().is_none() {
//!     sim.tick();
//! }
//! assert_eq!(sim.outcome(), Some(Outcome::Victory));
//! # Ok::<(), hexisle::level::LevelError>(())
//! ```
//!
//! Any unit of a human team takes orders, and each tick says what came of them:
//!
//! ```
//! use hexisle::hex::{Direction, Hex};
//! use hexisle::level::{Level, Unit};
//! use hexisle::sim::{Command, Event, Sim};
//!
//! let mut level = Level::with_standard_terrains();
//! level.paint_named(Hex::ZERO.within(8), "grass")?;
//! level.set_unit(Hex::ZERO, Some(Unit::new("brute", Direction::S).on_team("player")))?;
//! level.set_unit(Hex::new(0, 7), Some(Unit::new("imp", Direction::N)))?;
//! level.set_thing_of_kind(Hex::new(0, 1), Some("coin"))?;
//!
//! let mut sim = Sim::new(&level, &hexisle::formats::builtin_rules(), 1);
//! let ids: Vec<_> = sim.units().map(|unit| unit.id()).collect();
//! assert_eq!(sim.team_of(ids[1]), Some("enemy"));
//! sim.try_apply(Command::Fight { units: vec![ids[0]], target: ids[1], slot: None, from: None })?;
//!
//! let events: Vec<Event> = (0..600).flat_map(|_| sim.tick()).collect();
//! assert!(events.iter().any(|it| matches!(it, Event::Defeated { kind, .. } if kind == "imp")));
//! assert_eq!((sim.counter("coins"), sim.things().count()), (Some(1), 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// From the bottom up:
// - `state` is the data, and `evaluate` works out what a WHO, a PLACE or a VALUE comes to in it.
// - `changes`, `counters` and `spawn` alter it. `triggers` does so as the sentences say.
// - `systems` move bodies and land blows, in every pace. `tick` calls them in order.
// - `turns` decides who may be given an order, and `obey` turns a command into orders.
// - `trial` makes copies of the game, on which `preview`, `computer` and `solver` try commands.
// - `simulation` wraps all that as `Sim`, and `questions` is what can be asked of it.
mod abilities;
mod aim;
mod allowance;
mod carryover;
mod changes;
mod clock;
mod command;
mod computer;
mod counters;
mod crowd;
mod dangers;
mod digest;
mod edition;
mod editions;
mod evaluate;
mod event;
mod expiry;
mod fog;
mod ids;
mod interests;
mod islands;
mod legal;
mod obey;
mod playback;
mod populate;
mod preview;
mod questions;
mod recording;
mod records;
mod referee;
mod refusal;
mod revise;
mod rooms;
mod routes;
mod shop;
mod sight;
mod simulation;
pub(crate) mod solver;
mod spawn;
mod spawn_ways;
mod state;
mod systems;
#[cfg(test)]
pub(crate) mod tests;
mod tick;
mod touch;
mod travel;
mod trial;
mod triggers;
mod turn_requests;
mod turns;
mod usage;
mod voyage;

pub(crate) use aim::range_cells;
pub(crate) use carryover::{Carryover, Entrance};
pub(crate) use clock::Clock;
pub use command::Command;
pub(crate) use edition::Edition;
pub use event::{Event, Outcome};
pub(crate) use event::{Failure, Speaker, ViewEvent};
pub use ids::{TICKS_PER_SECOND, UnitId};
pub(crate) use interests::{Interaction, Payoff, PointOfInterest};
pub use playback::{Divergence, Playback};
pub(crate) use preview::{Forecast, Preview};
pub(crate) use questions::{AbilityView, StatusView};
pub use questions::{ThingView, UnitView};
pub use recording::Recording;
pub use refusal::Refusal;
pub(crate) use rooms::layout_of;
pub use simulation::Sim;
pub(crate) use state::{CELLS_PER_FRAME, Fog, SEARCH_BUDGET, Sighting};
pub(crate) use travel::{Start, room_key};
pub(crate) use turns::reach::Reach;
pub(crate) use turns::threats::ThreatQuestion;
