//! A game as a whole: every level that can be reached, checked together and packed into one page.

mod game;
mod media;
mod page;
#[cfg(test)]
mod tests;
mod zip;

pub(crate) use game::Game;
pub(crate) use page::{Packed, is_game_file, pack};
