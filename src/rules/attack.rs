use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::spelling::{is_default, pair, word_enum};
use crate::geom::{Pose, Shape, Sweep, heading};

word_enum! {
    AttackShape { Blade = "blade", Circle = "circle", Box = "box" }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    pub name: String,
    pub shape: AttackShape,
    /// The layers that it can touch.
    pub hits: Vec<String>,
    pub damage: u32,
    pub startup_ticks: u32,
    pub active_ticks: u32,
    pub recovery_ticks: u32,
    /// The wait after recovery before this attack can start again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cooldown_ticks: u32,
    /// The point that the shape starts at and turns about: forward of the owner, then to the right.
    #[serde(default, deserialize_with = "pair", skip_serializing_if = "is_default")]
    pub origin: DVec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub length: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_degrees: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_degrees: f64,
    /// How far the origin slides forward over the active ticks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thrust: f64,
    /// Above 0, a blade is tested by rays in place of the exact sweep.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rays_per_unit: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_stop_ticks: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stun_ticks: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub knockback_cells: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Startup,
    Active,
    Recovery,
}

impl Attack {
    pub fn total_ticks(&self) -> u32 {
        self.startup_ticks + self.active_ticks + self.recovery_ticks
    }

    /// The phase of an attack's `tick`, counting its first as 1.
    pub fn phase(&self, tick: u32) -> Phase {
        if tick <= self.startup_ticks {
            Phase::Startup
        } else if tick <= self.startup_ticks + self.active_ticks {
            Phase::Active
        } else {
            Phase::Recovery
        }
    }

    /// How far through its swing the shape is when `ticks` have passed, from 0 to 1.
    pub fn progress(&self, ticks: f64) -> f64 {
        ((ticks - f64::from(self.startup_ticks)) / f64::from(self.active_ticks)).clamp(0.0, 1.0)
    }

    /// The shape, in the frame that [`Attack::pose`] gives.
    pub fn geometry(&self) -> Shape {
        let middle = DVec2::X * self.length / 2.0;
        match self.shape {
            AttackShape::Blade => Shape::capsule(self.length, self.width / 2.0).centered_at(middle),
            AttackShape::Circle => Shape::circle(self.radius),
            AttackShape::Box => Shape::rectangle(self.length, self.width).centered_at(middle),
        }
    }

    pub fn pose(&self, owner: Pose, progress: f64) -> Pose {
        let degrees = self.from_degrees + (self.to_degrees - self.from_degrees) * progress;
        let origin = owner.transform(self.origin) + heading(owner.angle) * self.thrust * progress;
        Pose::new(origin, owner.angle + degrees.to_radians())
    }

    /// What is tested while the attack's clock and its owner both go from one state to the next.
    pub fn sweep(&self, owner: [Pose; 2], ticks: [u32; 2]) -> Sweep {
        let pose = |end: usize| self.pose(owner[end], self.progress(ticks[end].into()));
        Sweep::new(self.geometry(), pose(0), pose(1))
    }

    /// Whether it is a circle about its owner, and so needs no aim.
    pub fn is_all_round(&self) -> bool {
        self.shape == AttackShape::Circle && self.reach() == self.radius
    }

    /// How far from its owner's centre the attack can touch.
    pub fn reach(&self) -> f64 {
        self.origin.length() + self.thrust + self.geometry().reach()
    }
}
