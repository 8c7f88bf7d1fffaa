//! Columns and rows, as arrays and tile maps have them.

use super::Hex;

/// Which columns of a flat-top map sit half a cell lower, or which rows of a pointy one sit half a
/// cell to the right.
///
/// ```
/// use hexisle::hex::{Hex, Offset};
///
/// assert_eq!(Offset::OddRows.cell(1, 3), Hex::new(0, 3));
/// assert_eq!(Offset::EvenRows.column_and_row(Hex::new(0, 3)), (2, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offset {
    /// As [`Hex::to_offset`] has it. Also known as odd-q.
    OddColumns,
    /// Also known as even-q.
    EvenColumns,
    /// Also known as odd-r.
    OddRows,
    /// Also known as even-r.
    EvenRows,
}

impl Offset {
    /// The cell in a column and a row.
    pub fn cell(self, column: i32, row: i32) -> Hex {
        Hex::new(column, row) - self.shift(column, row)
    }

    /// The column and the row of a cell.
    pub fn column_and_row(self, cell: Hex) -> (i32, i32) {
        let shifted = cell + self.shift(cell.q, cell.r);
        (shifted.q, shifted.r)
    }

    /// It looks only at the coordinate that both forms share.
    fn shift(self, column: i32, row: i32) -> Hex {
        match self {
            Self::OddColumns => Hex::new(0, column.div_euclid(2)),
            Self::EvenColumns => Hex::new(0, (column + 1).div_euclid(2)),
            Self::OddRows => Hex::new(row.div_euclid(2), 0),
            Self::EvenRows => Hex::new((row + 1).div_euclid(2), 0),
        }
    }
}
