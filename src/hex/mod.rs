//! Coordinates on a grid of flat-top hexagons.
//!
//! A cell has axial coordinates `q, r`. In the world, y points down and a cell's corner radius is
//! 1, so its centre is at `(1.5 q, √3 (r + q / 2))`.

mod coord;
mod direction;
mod layout;
mod shapes;
#[cfg(test)]
mod tests;

pub use coord::{Hex, ParseHexError};
pub use direction::Direction;
pub(crate) use layout::{CORNERS, POINTY_TURN, SQRT_3};

/// A map keyed by cell, with a hash that is quick on small integers.
pub(crate) type HexMap<V> = rustc_hash::FxHashMap<Hex, V>;
pub(crate) type HexSet = rustc_hash::FxHashSet<Hex>;
