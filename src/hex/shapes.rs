//! Lines, rings and filled hexagons of cells.

use super::{Direction, Hex};

impl Hex {
    /// The cells on the straight line to `end`, both ends included, each adjacent to the last.
    ///
    /// ```
    /// use hexisle::hex::Hex;
    ///
    /// assert_eq!(Hex::ZERO.line_to(Hex::new(12, -5)).count(), 13);
    /// ```
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        self.leaning_line_to(end, 1.0)
    }

    /// Where the line runs exactly between two cells, the sign of `lean` picks one.
    pub(crate) fn leaning_line_to(self, end: Self, lean: f64) -> impl Iterator<Item = Self> {
        let steps = self.distance(end);
        let span = end - self;
        (0..=steps).map(move |step| {
            let share = f64::from(step) / f64::from(steps.max(1));
            let q = f64::from(span.q) * share + lean * 1e-7;
            let r = f64::from(span.r) * share + lean * 2e-7;
            self + Self::round(q, r)
        })
    }

    /// The cells exactly `radius` steps away, clockwise from north.
    pub fn ring(self, radius: u32) -> impl Iterator<Item = Self> {
        (0..(6 * radius).max(1)).map(move |index| self.on_ring(radius, index))
    }

    /// One cell of [`Hex::ring`].
    pub(crate) fn on_ring(self, radius: u32, index: u32) -> Self {
        let corner = Direction::ALL[(index / radius.max(1)) as usize];
        let along = (index % radius.max(1)) as i32;
        self + corner.step() * radius as i32 + corner.rotated(2).step() * along
    }

    /// The cells at most `radius` steps away, nearest first.
    ///
    /// ```
    /// use hexisle::hex::Hex;
    ///
    /// assert_eq!(Hex::ZERO.within(2).count(), 19);
    /// ```
    pub fn within(self, radius: u32) -> impl Iterator<Item = Self> {
        (0..=radius).flat_map(move |ring| self.ring(ring))
    }
}
