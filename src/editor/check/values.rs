//! The least and the most that a value could ever come to.

use crate::trigger::{Comparison, Operator};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub least: i64,
    pub most: i64,
}

impl Bounds {
    pub const ANY: Self = Self { least: i64::MIN, most: i64::MAX };
    pub const NOT_NEGATIVE: Self = Self { least: 0, most: i64::MAX };

    pub fn exactly(number: i64) -> Self {
        Self { least: number, most: number }
    }

    pub fn with(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn after(self, operator: Operator, other: Self) -> Self {
        let ends = match operator {
            Operator::Plus => [(self.least, other.least), (self.most, other.most)],
            Operator::Minus => [(self.least, other.most), (self.most, other.least)],
            Operator::Times | Operator::DividedBy
                if self.least != self.most || other.least != other.most =>
            {
                return Self::ANY;
            }
            Operator::Times | Operator::DividedBy => [(self.least, other.least); 2],
        };
        let [least, most] = ends.map(|(left, right)| operator.apply(left, right));
        Self { least, most }
    }

    pub fn could_be(self, comparison: Comparison, other: Self) -> bool {
        match comparison {
            Comparison::Equal => self.least <= other.most && other.least <= self.most,
            Comparison::Unequal => self != other || self.least != self.most,
            Comparison::Less | Comparison::AtMost => comparison.holds(self.least, other.most),
            Comparison::Greater | Comparison::AtLeast => comparison.holds(self.most, other.least),
        }
    }
}
