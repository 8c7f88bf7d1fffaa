use glam::DVec2;

use super::heading;

/// Where something is, and which way it points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The point that it turns about.
    pub position: DVec2,
    /// Radians, clockwise from east. It may run past a whole turn.
    pub angle: f64,
}

impl Pose {
    /// A pose from its parts.
    pub const fn new(position: DVec2, angle: f64) -> Self {
        Self { position, angle }
    }

    /// The pose a share of the way to `other`. Angles are not wrapped: 0 to 2π is a whole turn.
    pub fn lerp(self, other: Self, share: f64) -> Self {
        let position = self.position.lerp(other.position, share);
        Self::new(position, self.angle + (other.angle - self.angle) * share)
    }

    /// The world position of a point given as x forward and y to the right.
    pub(crate) fn transform(self, local: DVec2) -> DVec2 {
        self.position + heading(self.angle).rotate(local)
    }
}

/// A circle, capsule or box, in a frame where x is forward and y is to the right.
///
/// All three are a box grown by a radius, so one distance function serves every pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub(crate) center: DVec2,
    pub(crate) half: DVec2,
    pub(crate) radius: f64,
}

impl Shape {
    /// A circle.
    pub fn circle(radius: f64) -> Self {
        Self::capsule(0.0, radius)
    }

    /// All points within `radius` of a segment along x. With radius 0 it is a blade's edge.
    pub fn capsule(length: f64, radius: f64) -> Self {
        Self { radius: radius.abs(), ..Self::rectangle(length, 0.0) }
    }

    /// A box with `length` along x and `width` along y.
    pub fn rectangle(length: f64, width: f64) -> Self {
        Self { center: DVec2::ZERO, half: DVec2::new(length, width).abs() / 2.0, radius: 0.0 }
    }

    /// The same shape with its centre away from the point that it turns about.
    pub fn centered_at(self, center: DVec2) -> Self {
        Self { center, ..self }
    }

    /// How far the shape extends from the point that it turns about.
    pub fn reach(&self) -> f64 {
        (self.center.abs() + self.half).length() + self.radius
    }
}
