//! From cells to points in the world, and back.

use glam::DVec2;

use super::Hex;

/// The distance between the centres of adjacent cells.
pub(crate) const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// What turns the world into the picture of a level whose `top` is pointy: 30° anticlockwise.
pub(crate) const POINTY_TURN: DVec2 = DVec2::new(SQRT_3 / 2.0, -0.5);

/// Corners about a cell's centre. Side `i` of `Direction::ALL` runs from corner `i` to the next.
pub(crate) const CORNERS: [DVec2; 6] = [
    DVec2::new(-0.5, -SQRT_3 / 2.0),
    DVec2::new(0.5, -SQRT_3 / 2.0),
    DVec2::new(1.0, 0.0),
    DVec2::new(0.5, SQRT_3 / 2.0),
    DVec2::new(-0.5, SQRT_3 / 2.0),
    DVec2::new(-1.0, 0.0),
];

impl Hex {
    /// The cell's centre in the world.
    pub fn center(self) -> DVec2 {
        let q = f64::from(self.q);
        let r = f64::from(self.r);
        DVec2::new(1.5 * q, SQRT_3 * (r + q / 2.0))
    }

    /// The cell that holds a point of the world.
    ///
    /// ```
    /// use hexisle::{DVec2, hex::Hex};
    ///
    /// let cell = Hex::new(500, -250);
    /// assert_eq!(Hex::at(cell.center() + DVec2::new(0.9, 0.0)), cell);
    /// ```
    pub fn at(point: DVec2) -> Self {
        let axial = Self::fractional(point);
        Self::round(axial.x, axial.y)
    }

    /// A point's `q` and `r`, before they are rounded to a cell.
    pub(crate) fn fractional(point: DVec2) -> DVec2 {
        let q = point.x / 1.5;
        DVec2::new(q, point.y / SQRT_3 - q / 2.0)
    }

    /// Rounds each cube coordinate, and lets the one that moved most make the sum zero again.
    pub(super) fn round(q: f64, r: f64) -> Self {
        let s = -q - r;
        let mut whole_q = q.round();
        let mut whole_r = r.round();
        let whole_s = s.round();
        let off_q = (whole_q - q).abs();
        let off_r = (whole_r - r).abs();
        let off_s = (whole_s - s).abs();
        if off_q > off_r && off_q > off_s {
            whole_q = -whole_r - whole_s;
        } else if off_r > off_s {
            whole_r = -whole_q - whole_s;
        }
        Self::new(whole_q as i32, whole_r as i32)
    }
}
