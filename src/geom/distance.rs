//! The distance between two shapes that stand still.

use glam::DVec2;

use super::{Pose, Shape, heading};

/// A shape's box in the world, before its radius is added.
struct Core {
    center: DVec2,
    forward: DVec2,
    half: DVec2,
}

impl Core {
    fn new(shape: &Shape, pose: Pose) -> Self {
        let forward = heading(pose.angle);
        Self { center: pose.position + forward.rotate(shape.center), forward, half: shape.half }
    }

    fn to_local(&self, point: DVec2) -> DVec2 {
        let offset = point - self.center;
        DVec2::new(offset.dot(self.forward), self.forward.perp_dot(offset))
    }

    fn to_world(&self, local: DVec2) -> DVec2 {
        self.center + self.forward.rotate(local)
    }

    fn corners(&self) -> [DVec2; 4] {
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|(x, y)| self.to_world(self.half * DVec2::new(x, y)))
    }

    fn nearest_to(&self, point: DVec2) -> DVec2 {
        self.to_world(self.to_local(point).max(-self.half).min(self.half))
    }

    /// A point of the segment that lies in this box, found by clipping it to both slabs.
    fn point_on(&self, start: DVec2, end: DVec2) -> Option<DVec2> {
        let from = self.to_local(start);
        let span = self.to_local(end) - from;
        let mut enter = 0.0_f64;
        let mut leave = 1.0_f64;
        for axis in 0..2 {
            // The margin lets a box with no width be crossed in spite of rounding.
            let half = self.half[axis] + 1e-9;
            if span[axis] != 0.0 {
                let a = (-half - from[axis]) / span[axis];
                let b = (half - from[axis]) / span[axis];
                enter = enter.max(a.min(b));
                leave = leave.min(a.max(b));
            } else if from[axis].abs() > half {
                return None;
            }
        }
        (enter <= leave).then(|| start.lerp(end, (enter + leave) / 2.0))
    }
}

/// The closest point of each core to the other: the same point if they overlap.
fn closest_points(a: &Core, b: &Core) -> (DVec2, DVec2) {
    let corners = a.corners();
    if let Some(shared) = (0..4).find_map(|i| b.point_on(corners[i], corners[(i + 1) % 4])) {
        return (shared, shared);
    }
    // No edge crosses, so the closest pair includes a corner of one box or the other.
    let from_a = corners.map(|corner| (corner, b.nearest_to(corner)));
    let from_b = b.corners().map(|corner| (a.nearest_to(corner), corner));
    let apart = |(p, q): (DVec2, DVec2)| p.distance_squared(q);
    let closer = |best, pair| if apart(pair) < apart(best) { pair } else { best };
    from_a.into_iter().chain(from_b).fold(from_a[0], closer)
}

/// The gap between two shapes (zero or less if they touch), and a point in it or in both shapes.
pub(super) fn gap(a: &Shape, a_pose: Pose, b: &Shape, b_pose: Pose) -> (f64, DVec2) {
    let (on_a, on_b) = closest_points(&Core::new(a, a_pose), &Core::new(b, b_pose));
    let radii = a.radius + b.radius;
    let share = if radii > 0.0 { a.radius / radii } else { 0.5 };
    (on_a.distance(on_b) - radii, on_a.lerp(on_b, share))
}
