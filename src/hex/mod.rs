//! Coordinates on a grid of hexagons.
//!
//! A cell has axial coordinates `q, r`. In the world, y points down and a cell's corner radius is
//! 1, so its centre is at `(1.5 q, √3 (r + q / 2))`. That is with flat tops; a [`Layout`]
//! takes the world to a screen with either top.
//!
//! The methods are those of Amit Patel's <https://www.redblobgames.com/grids/hexagons/>.

mod coord;
mod direction;
#[cfg(feature = "hexx")]
mod hexx;
mod layout;
mod offset;
mod shapes;
#[cfg(test)]
mod tests;
mod world;

pub use coord::{Hex, ParseHexError};
pub use direction::Direction;
pub use layout::{Layout, Top};
pub use offset::Offset;
pub(crate) use world::{CORNERS, POINTY_TURN, SQRT_3};

/// A map keyed by cell, with a hash that is quick on small integers.
pub(crate) type HexMap<V> = rustc_hash::FxHashMap<Hex, V>;
pub(crate) type HexSet = rustc_hash::FxHashSet<Hex>;
