//! Recipes: well-known rules as a few lines each, which can be put into any game under its own names.

mod apply;
mod book;
mod ingredients;
#[cfg(test)]
mod tests;

pub(crate) use book::Recipe;
pub(crate) use ingredients::Ingredient;
