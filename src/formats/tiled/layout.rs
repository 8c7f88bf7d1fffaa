//! Tiled's four staggered layouts, in cells and in pixels.

use glam::DVec2;

use super::model::Map;
use crate::hex::{Hex, ParseHexError};

pub(super) struct Layout {
    /// Whether rows are staggered (pointy-top), and not columns.
    pub pointy: bool,
    /// The cell in column 0 and row 0.
    pub origin: Hex,
    /// 1 if the even lines are the shifted ones, else 0.
    even: i64,
    /// In pixels, with x across the staggered lines and y along them.
    pitch: DVec2,
    first_center: DVec2,
}

impl Layout {
    pub fn of(map: &Map) -> Result<Self, String> {
        let pointy = match map.staggeraxis.trim().to_lowercase().as_str() {
            "x" => false,
            "y" | "" => true,
            other => return Err(format!("staggeraxis is {other:?}, not x or y")),
        };
        let even = match map.staggerindex.trim().to_lowercase().as_str() {
            "even" => 1,
            "odd" | "" => 0,
            other => return Err(format!("staggerindex is {other:?}, not odd or even")),
        };
        let width = i64::from(map.tilewidth);
        let height = i64::from(map.tileheight);
        let side = i64::from(map.hexsidelength);
        let (across, along) = if pointy { (height, width) } else { (width, height) };
        // Tiled divides in whole pixels here.
        let slant = (across - side) / 2;
        let half = along / 2;
        let pitch = DVec2::new((slant + side) as f64, (2 * half) as f64).max(DVec2::ONE);
        Ok(Self {
            pointy,
            origin: map
                .properties
                .get("origin")
                .map_or(Ok(Hex::ZERO), |it| it.parse())
                .map_err(|it| format!("origin: {it}"))?,
            even,
            pitch,
            first_center: DVec2::new(((2 * slant + side) / 2) as f64, half as f64),
        })
    }

    pub fn cell(&self, column: i64, row: i64) -> Result<Hex, ParseHexError> {
        let (q, r) = if self.pointy {
            (column - (row + self.even).div_euclid(2), row)
        } else {
            (column, row - (column + self.even).div_euclid(2))
        };
        Hex::checked(q + i64::from(self.origin.q), r + i64::from(self.origin.r))
    }

    /// The inverse of [`Layout::cell`].
    pub fn column_and_row(&self, cell: Hex) -> [i64; 2] {
        let [q, r] = [cell.q - self.origin.q, cell.r - self.origin.r].map(i64::from);
        if self.pointy {
            [q + (r + self.even).div_euclid(2), r]
        } else {
            [q, r + (q + self.even).div_euclid(2)]
        }
    }

    /// In pixels.
    pub fn center_of(&self, cell: Hex) -> DVec2 {
        let [column, row] = self.column_and_row(cell);
        let center = if self.pointy { self.center(row, column) } else { self.center(column, row) };
        if self.pointy { DVec2::new(center.y, center.x) } else { center }
    }

    /// The pixel that a level measures its decals from: the top left of cell 0,0's box.
    pub fn art_origin(&self) -> DVec2 {
        let half = self.first_center;
        self.center_of(Hex::ZERO) - if self.pointy { DVec2::new(half.y, half.x) } else { half }
    }

    /// The pixel centre of the cell at `place` on staggered line number `line`.
    fn center(&self, line: i64, place: i64) -> DVec2 {
        let shift = (line + self.even).rem_euclid(2) as f64 / 2.0;
        self.first_center + self.pitch * DVec2::new(line as f64, place as f64 + shift)
    }

    /// The cell with the nearest centre in pixels. Tiles are seldom regular, so rounding will not do.
    pub fn cell_at(&self, pixel: DVec2) -> Option<Hex> {
        let pixel = if self.pointy { DVec2::new(pixel.y, pixel.x) } else { pixel };
        let guess = ((pixel - self.first_center) / self.pitch).round();
        if !guess.is_finite() || guess.abs().max_element() > 1e9 {
            return None;
        }
        let around =
            (0..9).map(|index| (guess.x as i64 + index % 3 - 1, guess.y as i64 + index / 3 - 1));
        let gap = |&(line, place): &(i64, i64)| self.center(line, place).distance_squared(pixel);
        let (line, place) = around.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        if self.pointy { self.cell(place, line).ok() } else { self.cell(line, place).ok() }
    }
}
