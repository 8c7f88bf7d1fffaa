//! Searches a level in steps or in turns for a victory, by playing every order on copies of the real game.

mod relevance;
mod search;

pub(crate) use search::{Answer, DEFAULT_MAX_STATES, Limits, Search, Solution};
