//! The steps of a tick, as plain functions. `tick.rs` calls them in order.
//!
//! Real time and turns share all that moves a body, starts an attack and lands a blow. They differ in
//! who gives the orders, and in that a walk in turns follows a route that is paid for in move points.

mod blocked;
pub(super) mod blows;
pub(super) mod brains;
pub(super) mod damage;
mod fighting;
pub(super) mod hit_boxes;
pub(super) mod judge;
pub(super) mod movement;
pub(super) mod orders;
pub(super) mod route;
pub(super) mod shots;
pub(super) mod steering;
pub(super) mod strike;
pub(super) mod timers;
mod walking;
mod walking_in_turns;
