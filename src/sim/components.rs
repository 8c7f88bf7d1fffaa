//! The data on the sim's entities.
//!
//! A unit has `Unit`, `Team`, `Body`, `Action`, `Orders` and `Brain`. A hit box, a thing and a shot
//! each have the one component of their name.

use std::sync::Arc;

use glam::DVec2;
use hecs::Entity;

use crate::geom::{Pose, Shape};
use crate::hex::{Direction, Hex};
use crate::level::Mover;
use crate::rules::{Attack, Kind, Phase};

/// Names a unit or a thing for the whole of one level. No id is ever used twice there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(crate) u32);

#[derive(Clone)]
pub(super) struct Unit {
    pub id: UnitId,
    /// An index into the rules' kinds.
    pub kind: usize,
    pub health: u32,
    pub name: Name,
    pub hit_boxes: Vec<Entity>,
}

/// What the designer called one unit or thing, with a number that all its spellings share.
pub(super) type Name = Option<(Arc<str>, u64)>;

/// A place in the order of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Team(pub u8);

impl Team {
    pub const PLAYER: Self = Self(0);
}

#[derive(Clone)]
pub(super) struct Thing {
    pub id: UnitId,
    /// An index into the rules' things.
    pub kind: usize,
    pub cell: Hex,
    pub name: Name,
}

#[derive(Clone)]
pub(super) struct Shot {
    pub striker: Striker,
    /// The cell whose centre `motion` is measured from.
    pub origin: Hex,
    /// Where it was when this tick began, and where it is now.
    pub motion: [Pose; 2],
    pub distance_left: f64,
    pub struck: Vec<UnitId>,
}

/// Who made an attack, and which. A shot may outlive its owner.
#[derive(Clone, Copy)]
pub(super) struct Striker {
    pub id: UnitId,
    pub team: Team,
    pub kind: usize,
    pub slot: usize,
}

/// A position that is exact however far from the origin it is, and a facing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub cell: Hex,
    pub offset: DVec2,
    pub facing: f64,
}

impl Place {
    pub fn on(cell: Hex, facing: f64) -> Self {
        Self { cell, offset: DVec2::ZERO, facing }
    }

    /// Measured from `origin`'s centre.
    pub fn pose(&self, origin: Hex) -> Pose {
        Pose::new((self.cell - origin).center() + self.offset, self.facing)
    }

    pub fn vector_to(&self, other: &Self) -> DVec2 {
        other.pose(self.cell).position - self.offset
    }
}

/// A body always heads straight for the centre of `cell`, so wherever it stops, it stops on a centre.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub cell: Hex,
    /// From that centre to the body. Small numbers make a game the same anywhere on the map.
    pub offset: DVec2,
    /// The cell that it is stepping out of, which it holds until it is over the border.
    pub leaving: Option<Hex>,
    pub mover: Mover,
    /// Radians. It is never wrapped, so a turn within a tick is just the difference.
    pub facing: f64,
    /// The angle that it turns toward.
    pub aim: f64,
    /// Where to step on arrival, if that is free by then.
    pub next: Option<Hex>,
    pub shove: Option<Shove>,
    /// Where it was when this tick began.
    pub was: Place,
}

/// Movement that ignores the ground's cost: a knock-back or a dodge.
#[derive(Clone, Copy)]
pub(super) struct Shove {
    pub direction: Direction,
    pub cells_left: u32,
    pub units_per_tick: f64,
}

impl Body {
    pub fn new(cell: Hex, facing: f64, mover: Mover) -> Self {
        Self {
            cell,
            offset: DVec2::ZERO,
            leaving: None,
            mover,
            facing,
            aim: facing,
            next: None,
            shove: None,
            was: Place::on(cell, facing),
        }
    }

    pub fn place(&self) -> Place {
        Place { cell: self.cell, offset: self.offset, facing: self.facing }
    }

    /// Its poses at the start and end of this tick, measured from `origin`.
    pub fn motion(&self, origin: Hex) -> [Pose; 2] {
        [self.was.pose(origin), self.place().pose(origin)]
    }

    /// The cell that its centre is in.
    pub fn standing_on(&self) -> Hex {
        self.leaving.unwrap_or(self.cell)
    }

    pub fn is_resting(&self) -> bool {
        self.offset == DVec2::ZERO && self.shove.is_none()
    }

    pub fn is_within(&self, distance: f64) -> bool {
        self.offset.length_squared() <= distance * distance
    }

    pub fn vector_to(&self, other: &Self) -> DVec2 {
        self.place().vector_to(&other.place())
    }
}

#[derive(Clone, Default)]
pub(super) struct Action {
    pub state: State,
    /// Hit-stop: ticks for which the unit neither moves nor acts.
    pub frozen_ticks: u32,
    /// Whether hit-stop holds it during this tick.
    pub paused: bool,
    /// Ticks until each attack may start again.
    pub cooldowns: [u32; 9],
    pub dodge_cooldown: u32,
}

#[derive(Clone, Default)]
pub(super) enum State {
    #[default]
    Free,
    Attacking(Swing),
    Dodging {
        ticks_left: u32,
    },
    Stunned {
        ticks_left: u32,
    },
}

#[derive(Clone)]
pub(super) struct Swing {
    pub slot: usize,
    /// Counts the first tick as 1.
    pub tick: u32,
    pub struck: Vec<UnitId>,
    /// Whom a shot is kept aimed at until it flies.
    pub tracking: Option<UnitId>,
}

impl Action {
    pub fn is_free(&self) -> bool {
        matches!(self.state, State::Free) && !self.paused
    }

    pub fn can_start(&self, slot: usize) -> bool {
        self.is_free() && self.cooldowns[slot] == 0
    }

    pub fn swing<'a>(&'a self, kind: &'a Kind) -> Option<(&'a Swing, &'a Attack)> {
        match &self.state {
            State::Attacking(swing) => Some((swing, &kind.attacks[swing.slot])),
            _ => None,
        }
    }

    pub fn phase(&self, kind: &Kind) -> Option<Phase> {
        self.swing(kind).map(|(swing, attack)| attack.phase(swing.tick))
    }

    /// An attack's clock at the start and end of this tick.
    pub fn swing_ticks(&self, swing: &Swing) -> [u32; 2] {
        [swing.tick - u32::from(!self.paused), swing.tick]
    }
}

/// What a human, a brain or a trigger has told a unit to do.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Order {
    #[default]
    Stand,
    Go(Goal),
    /// With `slot`, only that attack will do.
    Attack {
        target: UnitId,
        slot: Option<u8>,
    },
    /// `held` is false for a tap that ended before the tick that would have seen it.
    Steer {
        x: i8,
        y: i8,
        held: bool,
        seen: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Cell(Hex),
    /// An index into the level's areas.
    Area(usize),
}

/// A key press that acts at once, or as soon as the unit is free.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Move {
    Attack(usize),
    Dodge,
}

/// A unit's order, and how far it has got with it.
#[derive(Clone, Default)]
pub(super) struct Orders {
    pub order: Order,
    /// Whether the unit's own brain gave it, and so may change it.
    pub is_own_idea: bool,
    /// The cells yet to enter, last first.
    pub route: Vec<Hex>,
    /// The cell that `route` was found for, and the ground's version then.
    pub routed: Option<(Hex, u32)>,
    /// A move, its angle, and the ticks for which it will still wait.
    pub buffered: Option<(Move, f64, u32)>,
    /// When something first stood in its way.
    pub blocked_since: Option<u32>,
    /// It has nothing to decide before this tick.
    pub wakes_at: u32,
    /// In turns, the path cost that it may still spend.
    pub move_points: u32,
    /// In turns, whether it may still attack.
    pub may_strike: bool,
}

impl Orders {
    pub fn give(&mut self, order: Order) {
        (self.order, self.is_own_idea) = (order, false);
        (self.routed, self.blocked_since, self.wakes_at) = (None, None, 0);
        self.route.clear();
    }
}

/// What a unit keeps in mind when it acts by itself.
#[derive(Clone, Default)]
pub(super) struct Brain {
    pub foe: Option<UnitId>,
    /// Where it last knew a foe to be, which is worth a look if fog hides that foe.
    pub last_seen: Option<Hex>,
    /// Where a trigger has sent it. It goes on there after any fight.
    pub errand: Option<Goal>,
    pub patrol: Option<Arc<[Hex]>>,
    pub next_stop: usize,
    /// What it wanders about.
    pub home: Hex,
    /// Whether it has backed off or held back since it last struck.
    pub has_yielded: bool,
}

#[derive(Clone)]
pub(super) struct HitBox {
    pub owner: Entity,
    /// Its place in the owner's kind.
    pub index: usize,
    pub shape: Shape,
    /// One bit.
    pub layer: u32,
    pub enabled: bool,
    /// Where it was when this tick began and where it is now, measured from `origin`.
    pub motion: [Pose; 2],
    pub origin: Hex,
}
