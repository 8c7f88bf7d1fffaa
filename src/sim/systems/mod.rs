//! The steps of a tick, as plain functions. `Sim::tick` calls them in order.

mod blows;
mod damage;
mod enemies;
mod hero;
mod hit_boxes;
mod movement;
mod timers;

pub(super) use blows::find_blows;
pub(super) use damage::{judge, land_blows};
pub(super) use enemies::{Chase, drive_enemies};
pub(super) use hero::{Move, Pilot, pilot_hero};
pub(super) use hit_boxes::follow_owners;
pub(super) use movement::move_bodies;
pub(super) use timers::count_down;
