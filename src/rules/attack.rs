//! An attack: its shape, its timing and what it does to whoever it touches.

use glam::DVec2;

use super::sprite::OwnSprite;
use crate::geom::{Pose, Shape, Sweep, angle_of, heading};
use crate::hex::SQRT_3;
use crate::schema::{Pair, key, table, word_enum};
use crate::trigger::{Ability, DoList, IfList, Price, Sentence, Time, VisitName, Worded};

/// Of one kind. They are on the keys 1 to 9.
pub(crate) const MAX_ATTACKS: usize = 9;

word_enum! {
    AttackShape { Blade = "blade", Circle = "circle", Box = "box" }
}

table! {
    /// One of a kind's attacks.
    Attack {
        /// What its button says, and what scripts and sentences call it.
        name: String = "swing".into(), key("name").required();
        /// What it does, in a player's words. It is the tip of its button.
        text: String = String::new(), key("text").since(3);
        /// The picture or the look on its button.
        icon: String = String::new(), key("icon").since(3);
        /// A `blade` needs a length and may have a width, a `circle` needs a radius, and a `box` a
        /// length and a width.
        shape: AttackShape = AttackShape::Blade, key("shape").required();
        /// The layers that it can touch. With none, it touches all.
        hits: Option<Vec<String>> = None, key("hits");
        /// The health that it takes.
        damage: u32 = 10, key("damage").required().range(0.0, 1e6);
        /// The wind-up, during which it can be seen coming.
        startup_ticks: u32 = 20, key("startup_ticks").required().range(1.0, 3600.0);
        /// For how long it can hit.
        active_ticks: u32 = 6, key("active_ticks").required().range(1.0, 3600.0);
        /// For how long its owner is busy afterwards.
        recovery_ticks: u32 = 15, key("recovery_ticks").required().range(1.0, 3600.0);
        /// In real time, the wait after recovery before it can start again.
        cooldown_ticks: u32 = 0, key("cooldown_ticks").range(0.0, 3600.0);
        /// Where the shape starts, and what it turns about: forward of its owner, then to the right.
        origin: Pair = Pair::default(), key("origin").range(-16.0, 16.0);
        /// Of a blade or a box.
        length: f64 = 0.0, key("length").range(0.01, 16.0);
        /// Of a box, or of a blade that is more than an edge.
        width: f64 = 0.0, key("width").range(0.01, 16.0);
        /// Of a circle.
        radius: f64 = 0.0, key("radius").range(0.01, 16.0);
        /// Where the swing starts, clockwise from where its owner faces.
        from_degrees: f64 = 0.0, key("from_degrees").range(-720.0, 720.0);
        /// Where the swing ends.
        to_degrees: f64 = 0.0, key("to_degrees").range(-720.0, 720.0);
        /// How far the shape slides forward while it is active.
        thrust: f64 = 0.0, key("thrust").range(0.0, 16.0);
        /// Above 0, a blade casts rays in place of the exact sweep.
        rays_per_unit: f64 = 0.0, key("rays_per_unit").range(0.0, 64.0);
        /// For how long both units freeze when it lands.
        hit_stop_ticks: u32 = 0, key("hit_stop_ticks").range(0.0, 60.0);
        /// In real time, for how long its target cannot act.
        stun_ticks: u32 = 0, key("stun_ticks").range(0.0, 3600.0);
        /// How far it throws its target, which stops at walls and other units.
        knockback_cells: u32 = 0, key("knockback_cells").range(0.0, 16.0);
        /// Whether it touches allies as well as foes.
        friendly_fire: bool = false, key("friendly_fire");
        /// It is aimed at allies, and touches only them.
        hits_allies: bool = false, key("hits_allies").since(3);
        /// Makes its shape fly off as it goes live.
        shot: Option<Shot> = None, key("shot").since(2);
        /// Your own picture for its shot.
        sprite: Option<OwnSprite> = None, key("sprite").since(2);
        /// A sound file or a built-in name, in place of the usual sound.
        sound: String = String::new(), key("sound").since(2);
        /// Conditions, which must all hold for it to be made. `it` is whom it is aimed at.
        conditions: IfList = IfList::default(), key("if").since(3);
        /// Counters and amounts, as in `{ arrows = 1 }`.
        price: Price = Price::new(), key("price").since(3);
        /// How long until it can be used again, in any pace, as in `"2 turns"`.
        cooldown: Option<Time> = None, key("cooldown").since(3);
        /// What it does to each unit that it strikes. `this` has struck `it`.
        actions: DoList = DoList::default(), key("do").since(3);
    }
}

impl Worded for Attack {
    fn sentences(&self) -> Vec<&Sentence> {
        self.conditions.iter().chain(self.actions.iter()).collect()
    }

    fn sentences_mut(&mut self) -> Vec<&mut Sentence> {
        self.conditions.iter_mut().chain(self.actions.iter_mut()).collect()
    }

    fn visit_other_names(&mut self, visit: VisitName<'_>) {
        Ability::visit_terms(&mut self.price, &mut self.cooldown, &mut self.text, visit);
    }
}

table! {
    /// How an attack's shape flies off as it goes live.
    #[derive(Copy)]
    Shot {
        /// In cell radii a second.
        speed: f64 = 30.0, key("speed").required().range(0.1, 10_000.0);
        /// How far it flies.
        range_cells: u32 = 5, key("range_cells").required().range(1.0, 256.0);
        /// How many units it passes through before the one that stops it.
        pierce: u32 = 0, key("pierce").range(0.0, 1000.0);
    }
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
        Self { length: 2.0, from_degrees: -60.0, to_degrees: 60.0, ..Self::default() }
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
        let origin = owner.transform(self.origin.0) + heading(owner.angle) * self.thrust * progress;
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
        self.origin.0.length() + travel + self.geometry().reach()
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
