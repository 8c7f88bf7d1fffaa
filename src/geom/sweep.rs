//! First contact between moving shapes, by conservative advancement: Mirtich, "Impulse-based Dynamic
//! Simulation of Rigid Body Systems", 1996.

use glam::DVec2;

use super::distance::gap;
use super::{Pose, Shape};

/// Shapes that come this close may count as touching. Shapes that truly touch always do.
pub const TOLERANCE: f64 = 1e-3;

/// The most steps that one test takes.
const MAX_STEPS: f64 = 100_000.0;

/// A shape that moves and turns at a steady rate from one pose, at time 0, to another, at time 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// What moves.
    pub shape: Shape,
    /// The pose at time 0.
    pub from: Pose,
    /// The pose at time 1.
    pub to: Pose,
}

/// When and where two shapes first touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// From 0 to 1. It is 0 for shapes that start out touching.
    pub time: f64,
    /// A point within [`TOLERANCE`] of both shapes at that time.
    pub point: DVec2,
}

impl Sweep {
    /// A shape on its way between two poses.
    pub const fn new(shape: Shape, from: Pose, to: Pose) -> Self {
        Self { shape, from, to }
    }

    /// A shape that stays where it is.
    pub const fn still(shape: Shape, pose: Pose) -> Self {
        Self::new(shape, pose, pose)
    }

    /// The first contact with `other`, which is never later than the true one.
    ///
    /// Work is bounded at 100,000 steps and is usually under ten. To keep that bound, the tolerance
    /// grows in proportion once the shapes travel over 100 units relative to each other. A sweep
    /// with a number that is not finite touches nothing.
    pub fn first_contact(&self, other: &Self) -> Option<Contact> {
        let start = other.from.position - self.from.position;
        let end = other.to.position - self.to.position;
        let travel = start.distance(end);
        let closing_speed = travel + self.swing_speed() + other.swing_speed();
        let tolerance = TOLERANCE.max(closing_speed / MAX_STEPS);
        let in_reach = start.length() - travel <= self.shape.reach() + other.shape.reach();
        if !in_reach || !closing_speed.is_finite() {
            return None;
        }
        // No gap can shrink faster than `closing_speed`, so each step stops short of any contact.
        let mut time = 0.0;
        while time <= 1.0 {
            let (gap, point) = gap(&self.shape, self.at(time), &other.shape, other.at(time));
            if gap <= tolerance {
                return Some(Contact { time, point });
            }
            time += gap / closing_speed;
        }
        None
    }

    /// The first contact as a game that casts rays would find it, misses included.
    ///
    /// Points along the shape's length, `rays_per_unit` to a unit (1,024 at most in all) and at both
    /// ends, each cast a ray from where they start to where they end, against `other` in its last
    /// pose. A ray that starts inside hits.
    pub fn first_ray_contact(&self, other: &Self, rays_per_unit: f64) -> Option<Contact> {
        let half_length = self.shape.half.x;
        let gaps = ((2.0 * half_length * rays_per_unit).ceil() as u32).clamp(1, 1023);
        let target = Self::still(other.shape, other.to);
        let cast = |ray: u32| {
            let along = half_length * (2.0 * f64::from(ray) / f64::from(gaps) - 1.0);
            let end =
                |pose: Pose| Pose::new(pose.transform(self.shape.center + DVec2::X * along), 0.0);
            Self::new(Shape::circle(0.0), end(self.from), end(self.to)).first_contact(&target)
        };
        (0..=gaps).filter_map(cast).min_by(|a, b| a.time.total_cmp(&b.time))
    }

    pub(crate) fn at(&self, time: f64) -> Pose {
        self.from.lerp(self.to, time)
    }

    /// The most that turning moves any point of the core. The radius turns into itself.
    fn swing_speed(&self) -> f64 {
        (self.to.angle - self.from.angle).abs() * (self.shape.reach() - self.shape.radius)
    }
}
