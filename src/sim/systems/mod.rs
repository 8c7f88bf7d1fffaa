//! The steps of a tick, as plain functions. `Sim::tick` calls them in order.

mod blocked;
mod blows;
mod brains;
mod damage;
mod fighting;
mod first_edition;
mod hit_boxes;
mod judge;
mod movement;
mod orders;
mod route;
mod shots;
mod steering;
mod strike;
mod timers;
mod walking;

pub(super) use blows::find_blows;
pub(super) use brains::{PATIENCE_CELLS, pastime};
pub(super) use damage::land_blows;
pub(super) use hit_boxes::follow_owners;
pub(super) use judge::{Verdict, judge, take_stock};
pub(super) use movement::move_bodies;
pub(super) use orders::think_and_obey;
pub(super) use shots::fly_shots;
pub(super) use strike::start_attack;
pub(super) use timers::count_down;
