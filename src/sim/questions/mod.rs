//! All that the window, the bot and the commands ask of a [`super::Sim`]. None of it changes the game.

mod advice;
mod cards;
mod orders;
mod pieces;
mod standing;

pub(crate) use cards::{AbilityView, StatusView};
pub use pieces::{ThingView, UnitView};
