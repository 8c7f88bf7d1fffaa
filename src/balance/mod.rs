//! How hard a level is: a bot plays it many times, and the games are summed up.
//!
//! The bot gives only the commands that a person can, and no sooner than a person could. Like one who
//! has played the level before, it knows the map and what each trigger wants.

mod bot;
mod errands;
mod fighting;
mod report;
mod series;
mod shopping;
mod temper;
#[cfg(test)]
mod tests;
mod trial;
mod turns;
mod vary;
mod ways;

pub(crate) use report::Report;
pub(crate) use series::Series;
pub(crate) use trial::Trial;
pub(crate) use vary::Variation;
