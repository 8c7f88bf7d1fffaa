//! The data on the sim's entities.
//!
//! A unit has `Unit`, `Body`, `Activity`, `Orders` and `Brain`. A hit box has `HitBox`.

use std::sync::Arc;

use glam::DVec2;
use hecs::Entity;

use crate::geom::{Pose, Shape};
use crate::hex::{Direction, Hex};
use crate::level::Mover;
use crate::logic::{RuleId, TeamId};
use crate::rules::{Attack, Kind, MAX_ATTACKS, Phase};
use crate::sim::ids::UnitId;

/// What the designer called one unit or thing.
#[derive(Clone)]
pub(in crate::sim) struct Name {
    pub text: Arc<str>,
    /// The number that all its spellings share.
    pub tag: u64,
}

#[derive(Clone)]
pub(in crate::sim) struct Unit {
    pub id: UnitId,
    /// An index into the rules' kinds.
    pub kind: usize,
    pub team: TeamId,
    pub name: Option<Name>,
    pub health: u32,
    pub max_health: u32,
    /// Of its kind's speed and move points.
    pub speed_percent: u32,
    /// Of its attacks' damage.
    pub power_percent: u32,
    /// In the order that its kind lists them.
    pub counters: Vec<i64>,
    pub hit_boxes: Vec<Entity>,
}

impl Unit {
    /// The path cost that it covers in a second.
    pub fn speed(&self, kind: &Kind) -> f64 {
        // Exactly its kind's when nothing has changed it, since recorded games hold every bit.
        match self.speed_percent {
            100 => kind.speed,
            percent => kind.speed * f64::from(percent) / 100.0,
        }
    }
}

/// A place that is exact however far from the origin it is, and a facing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Position {
    pub cell: Hex,
    pub offset: DVec2,
    pub facing: f64,
}

impl Position {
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

/// How a unit gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::sim) struct Mobility {
    pub mover: Mover,
    /// The kind whose `costs` apply, if it has any or flies.
    pub special_kind: Option<u16>,
    pub flies: bool,
}

impl Mobility {
    pub fn plain(mover: Mover) -> Self {
        Self { mover, special_kind: None, flies: false }
    }

    pub fn of(kind_index: usize, kind: &Kind) -> Self {
        let is_special = kind.flies || !kind.costs.is_empty();
        let special_kind = is_special.then_some(kind_index as u16);
        Self { mover: kind.moves, special_kind, flies: kind.flies }
    }
}

/// A body always heads straight for the centre of `cell`, so wherever it stops, it stops on a centre.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Body {
    pub cell: Hex,
    /// From that centre to the body. Small numbers make a game the same anywhere on the map.
    pub offset: DVec2,
    /// The cell that it is stepping out of, which it holds until it is over the border.
    pub leaving: Option<Hex>,
    pub mobility: Mobility,
    /// Radians. It is never wrapped, so a turn within a tick is just the difference.
    pub facing: f64,
    /// The angle that it turns toward.
    pub aim: f64,
    /// Where to step on arrival, if that is free by then.
    pub next: Option<Hex>,
    pub shove: Option<Shove>,
    /// Where it was when this tick began.
    pub was: Position,
}

/// Movement that ignores the ground's cost: a knock-back or a dodge.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Shove {
    pub direction: Direction,
    pub cells_left: u32,
    pub units_per_tick: f64,
    /// A dodge is by the unit's own will.
    pub is_knockback: bool,
}

impl Body {
    pub fn new(cell: Hex, facing: f64, mobility: Mobility) -> Self {
        Self {
            cell,
            offset: DVec2::ZERO,
            leaving: None,
            mobility,
            facing,
            aim: facing,
            next: None,
            shove: None,
            was: Position::on(cell, facing),
        }
    }

    pub fn position(&self) -> Position {
        Position { cell: self.cell, offset: self.offset, facing: self.facing }
    }

    /// Its poses at the start and end of this tick, measured from `origin`.
    pub fn motion(&self, origin: Hex) -> [Pose; 2] {
        [self.was.pose(origin), self.position().pose(origin)]
    }

    /// The cell that its centre is in.
    pub fn standing_on(&self) -> Hex {
        self.leaving.unwrap_or(self.cell)
    }

    /// The way that it faces, or is turning to face.
    pub fn direction(&self) -> Direction {
        Direction::nearest(self.aim)
    }

    pub fn is_resting(&self) -> bool {
        self.offset == DVec2::ZERO && self.shove.is_none()
    }

    /// Whether it is this near the centre that it is heading for.
    pub fn is_within(&self, distance: f64) -> bool {
        self.offset.length_squared() <= distance * distance
    }

    pub fn vector_to(&self, other: &Self) -> DVec2 {
        self.position().vector_to(&other.position())
    }
}

/// What a unit is busy with, and what it has to wait for.
#[derive(Clone, Default)]
pub(in crate::sim) struct Activity {
    pub doing: Doing,
    /// Hit-stop: ticks for which the unit neither moves nor acts.
    pub frozen_ticks: u32,
    /// Whether hit-stop holds it during this tick.
    pub is_paused: bool,
    /// Ticks until each attack may start again.
    pub cooldown_ticks: [u32; MAX_ATTACKS],
    pub dodge_cooldown_ticks: u32,
}

#[derive(Clone, Default)]
pub(in crate::sim) enum Doing {
    #[default]
    Nothing,
    Attacking(Swing),
    Dodging {
        ticks_left: u32,
    },
    Stunned {
        ticks_left: u32,
    },
}

/// An attack in progress.
#[derive(Clone)]
pub(in crate::sim) struct Swing {
    pub slot: usize,
    /// Counts the first tick as 1.
    pub tick: u32,
    pub struck: Vec<UnitId>,
    /// Whom a shot is kept aimed at until it flies.
    pub tracking: Option<UnitId>,
    /// The cell that it was aimed at, which its sentences call `target`.
    pub target_cell: Option<Hex>,
    /// Whether a `make` started it.
    pub is_made: bool,
}

impl Activity {
    pub fn is_free(&self) -> bool {
        matches!(self.doing, Doing::Nothing) && !self.is_paused
    }

    pub fn can_start(&self, slot: usize) -> bool {
        self.is_free() && self.cooldown_ticks[slot] == 0
    }

    pub fn swing<'a>(&'a self, kind: &'a Kind) -> Option<(&'a Swing, &'a Attack)> {
        match &self.doing {
            Doing::Attacking(swing) => Some((swing, &kind.attacks[swing.slot])),
            Doing::Nothing | Doing::Dodging { .. } | Doing::Stunned { .. } => None,
        }
    }

    pub fn phase(&self, kind: &Kind) -> Option<Phase> {
        self.swing(kind).map(|(swing, attack)| attack.phase(swing.tick))
    }

    /// An attack's clock at the start and end of this tick.
    pub fn swing_ticks(&self, swing: &Swing) -> [u32; 2] {
        [swing.tick - u32::from(!self.is_paused), swing.tick]
    }
}

/// What a human, a brain or a trigger has told a unit to do.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::sim) enum Order {
    #[default]
    Stand,
    Go(Goal),
    /// With `slot`, only that attack will do.
    Attack {
        target: UnitId,
        slot: Option<u8>,
    },
    /// In turns, an action or an attack that is used at the end of the walk.
    Use {
        rule: RuleId,
        target: Option<Hex>,
    },
    /// A tap that ended before any tick saw it is not held, and still makes one step.
    Steer {
        x: i8,
        y: i8,
        is_held: bool,
        was_seen: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sim) enum Goal {
    Cell(Hex),
    /// An index into the level's areas.
    Area(usize),
}

/// What a key asks the hero to do.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sim) enum Press {
    Attack(usize),
    Dodge,
}

/// A press that waits a little for its unit to be free.
#[derive(Clone, Copy)]
pub(in crate::sim) struct BufferedPress {
    pub press: Press,
    pub angle: f64,
    pub ticks_left: u32,
}

/// What a single attack is aimed at.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sim) enum Aim {
    /// The way that the attacker faces.
    Ahead,
    Cell(Hex),
    Piece(UnitId),
}

/// One attack that is made from where the unit stands, as soon as it is free.
#[derive(Clone, Copy)]
pub(in crate::sim) struct QueuedStrike {
    pub slot: usize,
    pub aim: Aim,
    /// Whether a `make` asked for it, so that it costs no act.
    pub is_made: bool,
}

/// A foe that leaves a walker no way round, and how the fight with it goes.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Barrier {
    pub foe: UnitId,
    pub lowest_health: u32,
    /// Since its health last fell below that.
    pub fruitless_swings: u32,
}

/// A unit's order, and how far it has got with it.
#[derive(Clone, Default)]
pub(in crate::sim) struct Orders {
    pub order: Order,
    /// Whether the unit's own brain gave it, and so may change it.
    pub is_own_idea: bool,
    /// The cells yet to enter, last first.
    pub route: Vec<Hex>,
    /// The cell that `route` was found for, and the ground's version then.
    pub routed_for: Option<(Hex, u32)>,
    pub buffered: Option<BufferedPress>,
    pub strikes: Vec<QueuedStrike>,
    /// The tick at which something first stood in its way.
    pub blocked_since: Option<u32>,
    pub barrier: Option<Barrier>,
    /// It has nothing to decide before this tick.
    pub wakes_at: u32,
    /// In turns, whether its turn has begun and is not over.
    pub has_turn: bool,
    /// In turns, the path cost that it may still spend.
    pub move_points: u32,
    /// In turns, the attacks and actions that it has left.
    pub acts: u32,
}

impl Orders {
    pub fn give(&mut self, order: Order) {
        self.order = order;
        self.is_own_idea = false;
        self.route.clear();
        self.routed_for = None;
        self.blocked_since = None;
        self.barrier = None;
        self.wakes_at = 0;
    }

    pub fn end_turn(&mut self) {
        self.has_turn = false;
        self.move_points = 0;
        self.acts = 0;
    }

    /// A unit's turn ends with its last act.
    pub fn spend_act(&mut self) {
        self.acts = self.acts.saturating_sub(1);
        if self.acts == 0 {
            self.end_turn();
        }
    }
}

/// What a unit keeps in mind when it acts by itself.
#[derive(Clone, Default)]
pub(in crate::sim) struct Brain {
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
    /// In turns, how many it has spent holding back since it last struck.
    pub hesitations: u32,
}

#[derive(Clone)]
pub(in crate::sim) struct HitBox {
    /// Its place in the owner's kind.
    pub index: usize,
    pub shape: Shape,
    /// One bit.
    pub layer: u32,
    pub is_on: bool,
    /// Where it was when this tick began and where it is now, measured from `origin`.
    pub motion: [Pose; 2],
    pub origin: Hex,
}

/// Who made an attack, and which. A shot may outlive its owner.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Striker {
    pub id: UnitId,
    pub team: TeamId,
    pub kind: usize,
    pub slot: usize,
    pub power_percent: u32,
    pub target_cell: Option<Hex>,
    pub is_made: bool,
}

#[derive(Clone)]
pub(in crate::sim) struct Shot {
    pub striker: Striker,
    /// The cell whose centre `motion` is measured from.
    pub origin: Hex,
    /// Where it was when this tick began, and where it is now.
    pub motion: [Pose; 2],
    pub distance_left: f64,
    pub struck: Vec<UnitId>,
}
