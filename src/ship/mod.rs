//! A game as a whole: every level that can be reached, checked together and packed into one file.

mod export;
mod media;
mod page;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod program;
#[cfg(test)]
mod tests;
mod whole_game;

pub(crate) use export::{Exported, Form, export};
pub(crate) use whole_game::WholeGame;
