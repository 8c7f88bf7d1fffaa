//! How hard a game is: a bot plays it many times, and the games are summed up.
//!
//! The bot gives only the commands that a person can, and no sooner than a person could. Like one who
//! has played the level before, it knows the map and what each trigger wants.

mod bot;
mod bot_game;
mod errands;
mod fighting;
mod personality;
mod report;
mod series;
#[cfg(test)]
mod tests;
mod turns;
mod vary;
mod ways;

pub(crate) use bot_game::{BotGame, Course};
pub(crate) use report::Report;
pub(crate) use series::Series;
pub(crate) use vary::Variation;
