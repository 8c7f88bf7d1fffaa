use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use super::Hex;

/// One of a flat-top cell's six sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up.
    N,
    /// Up and to the right.
    NE,
    /// Down and to the right.
    SE,
    /// Down.
    #[default]
    S,
    /// Down and to the left.
    SW,
    /// Up and to the left.
    NW,
}

impl Direction {
    /// All six, clockwise from north.
    pub const ALL: [Self; 6] = [Self::N, Self::NE, Self::SE, Self::S, Self::SW, Self::NW];

    /// What one step this way adds to a cell.
    pub const fn step(self) -> Hex {
        let (q, r) = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)][self as usize];
        Hex::new(q, r)
    }

    /// Turned clockwise by `turns` times 60°.
    pub fn rotated(self, turns: i32) -> Self {
        Self::ALL[(self as usize + turns.rem_euclid(6) as usize) % 6]
    }

    /// The angle in radians, clockwise from east.
    pub fn angle(self) -> f64 {
        f64::from(self as u8) * FRAC_PI_3 - FRAC_PI_2
    }

    /// The direction closest to an angle in radians, clockwise from east.
    pub fn nearest(angle: f64) -> Self {
        Self::N.rotated(((angle + FRAC_PI_2) / FRAC_PI_3).round() as i32)
    }

    /// Reflected east to west.
    pub(crate) fn mirrored(self) -> Self {
        Self::N.rotated(-(self as i32))
    }

    pub(crate) fn name(self) -> &'static str {
        ["N", "NE", "SE", "S", "SW", "NW"][self as usize]
    }
}
