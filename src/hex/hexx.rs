//! Conversions for those who use the `hexx` crate too. Its `x` and `y` are our `q` and `r`.

use super::Hex;

/// With the `hexx` feature.
///
/// ```
/// let ours = hexisle::hex::Hex::from(hexx::hex(2, -5));
/// assert_eq!(ours.to_string(), "2,-5");
/// assert_eq!(hexx::Hex::from(ours), hexx::hex(2, -5));
/// ```
impl From<hexx::Hex> for Hex {
    fn from(cell: hexx::Hex) -> Self {
        Self::new(cell.x, cell.y)
    }
}

/// With the `hexx` feature.
impl From<Hex> for hexx::Hex {
    fn from(cell: Hex) -> Self {
        Self::new(cell.q, cell.r)
    }
}
