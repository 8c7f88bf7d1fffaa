//! Works out what a sentence's WHO, PLACE and VALUE come to, and whether its conditions hold.
//!
//! Each of those has one evaluator, in a file of its own. They call each other, so they are all
//! methods of one [`Evaluator`]. Nothing here changes the game.

mod condition;
mod evaluator;
mod place;
mod sets;
mod value;
mod who;

pub(super) use evaluator::{Evaluator, evaluate};
pub(super) use place::warned_cells;
pub(super) use value::Span;
