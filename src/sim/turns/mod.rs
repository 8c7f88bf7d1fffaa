//! Turns decide who may be given an order. Walking and striking are the same as in real time.

mod flow;
mod forecast;
mod moves;
mod reach;
mod state;
mod tactics;

pub(super) use flow::{advance, delegate, end};
pub(crate) use forecast::Forecast;
pub(super) use moves::{obey, order_attack, order_move, take_back};
pub(crate) use reach::Reach;
pub(super) use state::{Turns, admit, commit, refresh, rename_teams, waiting_team};
