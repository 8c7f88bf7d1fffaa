//! Where cells are in the pixels of a level's art. It divides in whole pixels, as Tiled does.

use glam::DVec2;

use crate::hex::{Hex, SQRT_3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TileGrid {
    /// The box round a hexagon.
    pub size: [u32; 2],
    pub side: u32,
    pub is_pointy: bool,
}

impl TileGrid {
    pub fn new(size: [u32; 2], side: Option<u32>, is_pointy: bool) -> Self {
        let across = size[usize::from(is_pointy)];
        Self { size, side: side.unwrap_or(across / 2).min(across), is_pointy }
    }

    pub fn regular(width: u32, is_pointy: bool) -> Self {
        let ratio = if is_pointy { 2.0 / SQRT_3 } else { SQRT_3 / 2.0 };
        let height = (f64::from(width) * ratio / 2.0).round() as u32 * 2;
        Self::new([width.max(2), height.max(2)], None, is_pointy)
    }

    pub fn box_size(self) -> DVec2 {
        DVec2::from(self.size.map(f64::from))
    }

    /// From one staggered line to the next, and from cell to cell along one.
    fn pitch(self) -> DVec2 {
        let [across, along] =
            [self.is_pointy, !self.is_pointy].map(|it| self.size[usize::from(it)]);
        DVec2::new(((across + self.side) / 2).into(), (along / 2 * 2).into())
    }

    /// Between x and y, and across and along the staggered lines.
    fn swapped(self, point: DVec2) -> DVec2 {
        if self.is_pointy { DVec2::new(point.y, point.x) } else { point }
    }

    /// The pixels in a unit of the world, across and down the picture.
    pub fn pixels_per_unit(self) -> DVec2 {
        self.swapped(self.pitch() / DVec2::new(1.5, SQRT_3))
    }

    /// The top left of a cell's box.
    pub fn corner(self, cell: Hex) -> DVec2 {
        let axial = self.swapped(DVec2::new(cell.q.into(), cell.r.into()));
        self.swapped(DVec2::new(axial.x, axial.y + axial.x / 2.0) * self.pitch())
    }

    /// The cells whose corners are in a box, in reading order.
    pub fn cells_between(self, least: DVec2, most: DVec2) -> impl Iterator<Item = Hex> {
        // In these steps a corner is on each second point of a square grid.
        let step = self.swapped(self.pitch() / DVec2::new(1.0, 2.0));
        let limit = DVec2::splat(f64::from(4 * Hex::LIMIT));
        let [first, last] = [(least / step).ceil(), (most / step).floor()];
        let [first, last] = [first, last].map(|it| it.clamp(-limit, limit).as_ivec2());
        (first.y..=last.y).flat_map(move |y| {
            (first.x + ((first.x + y) & 1)..=last.x).step_by(2).map(move |x| {
                if self.is_pointy { Hex::new((x - y) / 2, y) } else { Hex::new(x, (y - x) / 2) }
            })
        })
    }
}
