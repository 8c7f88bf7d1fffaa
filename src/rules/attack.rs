use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::spelling::{is_default, pair, word_enum};
use super::sprite::OwnSprite;
use crate::geom::{Pose, Shape, Sweep, angle_of, heading};
use crate::hex::SQRT_3;

word_enum! {
    AttackShape { Blade = "blade", Circle = "circle", Box = "box" }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    pub name: String,
    pub shape: AttackShape,
    /// The layers that it can touch, if not all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hits: Option<Vec<String>>,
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
    /// Whether it touches allies too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub friendly_fire: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shot: Option<Shot>,
    /// Its shot's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprite: Option<OwnSprite>,
    /// A file or a built-in name, and empty for the usual one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sound: String,
}

/// How an attack's shape flies off as it goes live.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shot {
    /// In cell radii a second.
    pub speed: f64,
    pub range_cells: u32,
    /// How many units it passes through before the one that stops it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pierce: u32,
}

impl Shot {
    /// How far it flies, in cell radii.
    pub fn range(&self) -> f64 {
        f64::from(self.range_cells) * SQRT_3
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Startup,
    Active,
    Recovery,
}

impl Attack {
    /// A plain swing, to start a new attack from.
    pub fn example() -> Self {
        let timed =
            Self { startup_ticks: 20, active_ticks: 6, recovery_ticks: 15, ..Self::default() };
        Self {
            name: "swing".into(),
            damage: 10,
            length: 2.0,
            from_degrees: -60.0,
            to_degrees: 60.0,
            ..timed
        }
    }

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
        let travel = self.shot.map_or(self.thrust, |shot| shot.range());
        self.origin.length() + travel + self.geometry().reach()
    }

    /// How far to one side of its owner's facing it goes off, as a broadside does.
    pub fn bearing(&self) -> f64 {
        let course = self.course(Pose::default());
        let middle = course.at(0.5).transform(course.shape.center);
        if middle.length() < 0.01 { 0.0 } else { angle_of(middle) }
    }

    /// All that it covers if its owner stands still: a blow's whole swing, or a shot's whole flight.
    pub fn course(&self, owner: Pose) -> Sweep {
        let from = self.pose(owner, 0.0);
        let to = match self.shot {
            Some(shot) => Pose::new(from.transform(DVec2::X * shot.range()), from.angle),
            None => self.pose(owner, 1.0),
        };
        Sweep::new(self.geometry(), from, to)
    }
}
