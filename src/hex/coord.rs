use std::fmt;
use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Direction;

/// A cell, or the step from one cell to another, in axial coordinates.
///
/// ```
/// use hexisle::hex::{Direction, Hex};
///
/// let cell = Hex::new(2, -1);
/// assert_eq!(cell.s(), -1);
/// assert_eq!(cell.neighbor(Direction::S), Hex::new(2, 0));
/// assert_eq!(cell.distance(Hex::ZERO), 2);
/// assert_eq!("2,-1".parse(), Ok(cell));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    /// The column, growing eastward.
    pub q: i32,
    /// The place in the column, growing southward.
    pub r: i32,
}

impl Hex {
    /// A number that looks random, and follows from the cell and a seed alone.
    pub(crate) fn scatter(self, seed: u64) -> u32 {
        let place = u64::from(self.q as u32) << 32 | u64::from(self.r as u32);
        // SplitMix64's finisher (Steele, Lea and Flood, 2014).
        let mut bits = place ^ seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits >> 32) as u32
    }

    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);
    /// The largest size of `q` or `r` in a level. Arithmetic on such cells never overflows.
    pub const LIMIT: i32 = 1 << 24;

    /// The cell at axial `q, r`.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// The third cube coordinate: `q + r + s` is zero.
    pub const fn s(self) -> i32 {
        -self.q - self.r
    }

    /// The number of steps to `other`.
    pub const fn distance(self, other: Self) -> u32 {
        let q = self.q - other.q;
        let r = self.r - other.r;
        (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
    }

    /// The cell one step away.
    pub fn neighbor(self, direction: Direction) -> Self {
        self + direction.step()
    }

    /// The six adjacent cells, in the order of [`Direction::ALL`].
    pub fn neighbors(self) -> [Self; 6] {
        Direction::ALL.map(|direction| self.neighbor(direction))
    }

    /// Turned clockwise about the origin by `turns` times 60°.
    pub fn rotated(self, turns: i32) -> Self {
        (0..turns.rem_euclid(6)).fold(self, |hex, _| Self::new(-hex.r, -hex.s()))
    }

    /// Reflected east to west, in the column through the origin.
    pub const fn mirrored(self) -> Self {
        Self::new(-self.q, -self.s())
    }

    /// The column and row in a layout whose odd columns sit half a cell lower.
    pub const fn to_offset(self) -> (i32, i32) {
        (self.q, self.r + self.q.div_euclid(2))
    }

    /// The inverse of [`Hex::to_offset`].
    pub const fn from_offset(column: i32, row: i32) -> Self {
        Self::new(column, row - column.div_euclid(2))
    }

    pub(crate) fn in_range(self) -> bool {
        Self::checked(self.q.into(), self.r.into()).is_ok()
    }

    pub(crate) fn checked(q: i64, r: i64) -> Result<Self, ParseHexError> {
        if q.unsigned_abs().max(r.unsigned_abs()) > Self::LIMIT as u64 {
            return Err(ParseHexError(format!(
                "{q},{r} is past the coordinate limit of ±16,777,216"
            )));
        }
        Ok(Self::new(q as i32, r as i32))
    }
}

/// Why some text is not a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseHexError(String);

impl FromStr for Hex {
    type Err = ParseHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once(',').map(|(q, r)| (q.trim().parse(), r.trim().parse()));
        match numbers {
            Some((Ok(q), Ok(r))) => Self::checked(q, r),
            _ => Err(ParseHexError(format!("{:?} is not a cell such as 3,-2", text.trim()))),
        }
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.q, self.r)
    }
}

/// As `[q, r]`.
impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        [self.q, self.r][..].serialize(writer)
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        match Vec::<i64>::deserialize(reader)?[..] {
            [q, r] => Self::checked(q, r).map_err(D::Error::custom),
            ref other => {
                Err(D::Error::custom(format!("a cell is two numbers, not {}", other.len())))
            }
        }
    }
}

impl Add for Hex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.q + other.q, self.r + other.r)
    }
}

impl Sub for Hex {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.q - other.q, self.r - other.r)
    }
}

impl Mul<i32> for Hex {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.q * factor, self.r * factor)
    }
}
