//! Hex maps, cheapest paths, exact hit detection and a deterministic game in real time or turns,
//! with the level editor that ties them together.
//!
//! ```
//! use hexisle::hex::Hex;
//! use hexisle::level::{Level, Mover};
//! use hexisle::nav::Pathfinder;
//!
//! // Paint an island with a road across it.
//! let mut level = Level::with_standard_terrains();
//! let (west, east) = (Hex::new(-6, 3), Hex::new(6, -3));
//! level.paint_named(Hex::ZERO.within(6), "grass")?;
//! level.paint_named(west.line_to(east), "road")?;
//!
//! // Twelve steps of road, at 2 each.
//! let path = Pathfinder::new(Mover::Walk).find(&level, west, east)?;
//! assert_eq!((path.cost, path.cells.len()), (24, 13));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | module | for |
//! |---|---|
//! | [`hex`] | coordinates, lines, rings, layouts and picking |
//! | [`level`] | an unbounded map of terrains and units |
//! | [`nav`] | paths, movement ranges and sight |
//! | [`geom`] | the first contact of shapes that move and turn |
//! | [`rules`], [`sim`] | the game: commands in, events out |
//! | [`editor`] | an island generator and design checks |
//! | [`formats`] | level, rules and replay files, Tiled maps, and rules built in code |
//!
//! In order, the crate aims to be correct (paths are cheapest, no hit is missed), the same on every
//! machine, fast, and small enough to read.
//!
//! The default feature, `app`, is the window and the command line. With `default-features = false`
//! there are no window dependencies. The feature `hexx` adds conversions to and from that crate's cells.

// Without the app, or without its command line in a browser, their helpers have no callers.
#![cfg_attr(any(not(feature = "app"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

#[cfg(feature = "player")]
mod app;
#[cfg(feature = "player")]
mod art;
#[cfg(feature = "app")]
mod balance;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
mod cli;
pub mod editor;
mod fingerprint;
pub mod formats;
pub mod geom;
pub mod hex;
#[cfg(feature = "player")]
mod host;
pub mod level;
mod logic;
#[cfg(feature = "frame-bench")]
#[doc(hidden)]
pub mod measures;
mod media;
pub mod nav;
#[cfg(feature = "player")]
#[allow(clippy::disallowed_methods, reason = "nothing here feeds a replay but whole degrees")]
mod player;
#[cfg(feature = "app")]
mod project;
#[cfg(any(test, feature = "app"))]
mod rehearsal;
pub mod rules;
mod schema;
#[cfg(feature = "app")]
mod ship;
pub mod sim;
mod sorting;
#[cfg(feature = "app")]
#[allow(clippy::disallowed_methods, reason = "it only draws")]
mod studio;
mod trigger;
#[cfg(feature = "player")]
#[allow(clippy::disallowed_methods, reason = "it only draws")]
mod view;
mod wilds;

#[cfg(feature = "frame-bench")]
#[doc(hidden)]
pub use app::bench::run as run_frame_bench;
#[cfg(all(feature = "player", any(not(feature = "app"), target_arch = "wasm32")))]
pub use app::run;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
pub use cli::run;
/// The vector type of world positions, from glam 0.27.
#[doc(no_inline)]
pub use glam::DVec2;
