//! The endless islands of a level whose `outside` is `islands`.
//!
//! The sea is cut into plots, which are the level's chunks. What grows in one follows from the seed,
//! the rules and the plot's place alone, and stays inside it. So a plot can be made, dropped and made
//! again in any order.

mod chart;
mod noise;
mod site;
#[cfg(test)]
mod tests;

pub(crate) use chart::{Chart, keep, with_terrains};
pub(crate) use noise::Noise;
pub(crate) use site::{Site, plots_around};
