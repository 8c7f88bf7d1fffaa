//! A box of the window.

use glam::Vec2;

/// In points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    /// Its top left.
    pub corner: Vec2,
    pub size: Vec2,
}

impl Rect {
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { corner, size }
    }

    pub fn at(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self::new(Vec2::new(left, top), Vec2::new(width, height))
    }

    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size / 2.0, size)
    }

    /// It is empty if `end` is above `corner` or to its left.
    pub fn between(corner: Vec2, end: Vec2) -> Self {
        Self::new(corner, (end - corner).max(Vec2::ZERO))
    }

    pub fn center(self) -> Vec2 {
        self.corner + self.size / 2.0
    }

    /// Its bottom right.
    pub fn end(self) -> Vec2 {
        self.corner + self.size
    }

    pub fn left(self) -> f32 {
        self.corner.x
    }

    pub fn top(self) -> f32 {
        self.corner.y
    }

    pub fn right(self) -> f32 {
        self.end().x
    }

    pub fn bottom(self) -> f32 {
        self.end().y
    }

    pub fn width(self) -> f32 {
        self.size.x
    }

    pub fn height(self) -> f32 {
        self.size.y
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.end()).all()
    }

    /// The point of it that is nearest to another.
    pub fn nearest_to(self, point: Vec2) -> Vec2 {
        point.min(self.end()).max(self.corner)
    }

    /// A margin that is too large leaves the middle.
    pub fn shrunk(self, margin: f32) -> Self {
        Self::around(self.center(), (self.size - 2.0 * margin).max(Vec2::ZERO))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::between(self.corner.max(other.corner), self.end().min(other.end()))
    }

    /// Two that only touch do not overlap.
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).size.min_element() > 0.01
    }
}
