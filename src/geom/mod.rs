//! Shapes in the plane, and the first contact between two that move and turn.
//!
//! Lengths are in world units (a cell's corner radius is 1) and angles in radians, clockwise from
//! east. Results are the same on every platform.
//!
//! ```
//! use hexisle::DVec2;
//! use hexisle::geom::{Pose, Shape, Sweep};
//!
//! // A blade swings through a small target, and is clear of it before and after.
//! let blade = Shape::capsule(2.0, 0.0).centered_at(DVec2::new(1.0, 0.0));
//! let swing = Sweep::new(blade, Pose::new(DVec2::ZERO, -1.0), Pose::new(DVec2::ZERO, 1.0));
//! let target = Sweep::still(Shape::circle(0.05), Pose::new(DVec2::new(1.5, 0.0), 0.0));
//!
//! let contact = swing.first_contact(&target).expect("a hit");
//! assert!((contact.time - 0.483).abs() < 0.001);
//! ```

mod distance;
mod shape;
mod sweep;

use std::f64::consts::{PI, TAU};

use glam::DVec2;

pub use shape::{Pose, Shape};
pub use sweep::{Contact, Sweep, TOLERANCE};

/// The unit vector at an angle.
pub(crate) fn heading(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

pub(crate) fn angle_of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

/// The shorter turn from one angle to another.
pub(crate) fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}
