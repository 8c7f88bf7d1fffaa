//! From cells to points on a screen of your own, and back.

use glam::DVec2;

use super::Hex;
use super::world::{CORNERS, POINTY_TURN};

/// Which way up a hexagon is drawn. It changes no coordinate and no distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Top {
    /// Cells stand in columns, and `r` runs straight down.
    #[default]
    Flat,
    /// Cells lie in rows, and `q` runs straight to the right.
    Pointy,
}

/// Where cells are drawn, with y pointing down.
///
/// ```
/// use hexisle::DVec2;
/// use hexisle::hex::{Hex, Layout, Top};
///
/// let layout = Layout::new(Top::Pointy, 32.0).with_origin(DVec2::new(400.0, 300.0));
/// let cell = Hex::new(0, 2);
/// assert_eq!(layout.center(cell).y.round(), 396.0);
/// for corner in layout.corners(cell) {
///     assert_eq!(layout.cell_at(corner.lerp(layout.center(cell), 0.01)), cell);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    turn: DVec2,
    scale: DVec2,
    origin: DVec2,
}

impl Layout {
    /// `radius` is from a cell's centre to its corner. Cell 0,0 is at the point 0,0.
    pub fn new(top: Top, radius: f64) -> Self {
        let turn = if top == Top::Pointy { POINTY_TURN } else { DVec2::X };
        Self { turn, scale: DVec2::splat(radius), origin: DVec2::ZERO }
    }

    /// With the centre of cell 0,0 at a point.
    pub fn with_origin(self, origin: DVec2) -> Self {
        Self { origin, ..self }
    }

    /// With widths and heights multiplied, for squashed art. A height of -1 makes y point up.
    pub fn stretched(self, factors: DVec2) -> Self {
        Self { scale: self.scale * factors, ..self }
    }

    /// Where a point of the world is drawn, such as the position of a unit.
    pub fn project(&self, point: DVec2) -> DVec2 {
        self.origin + self.turn.rotate(point) * self.scale
    }

    /// Where a cell's centre is drawn.
    pub fn center(&self, cell: Hex) -> DVec2 {
        self.project(cell.center())
    }

    /// A cell's corners, clockwise.
    pub fn corners(&self, cell: Hex) -> [DVec2; 6] {
        CORNERS.map(|corner| self.project(cell.center() + corner))
    }

    /// The cell that is drawn at a point.
    pub fn cell_at(&self, point: DVec2) -> Hex {
        let back = DVec2::new(self.turn.x, -self.turn.y);
        Hex::at(back.rotate((point - self.origin) / self.scale))
    }
}
