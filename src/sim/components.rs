//! The data on the sim's entities. A unit has `Unit`, `Body` and `Action`; a hit box has `HitBox`.

use glam::DVec2;
use hecs::Entity;

use super::{Place, UnitId};
use crate::geom::{Pose, Shape};
use crate::hex::{Direction, Hex};
use crate::level::Mover;
use crate::rules::{Attack, Kind, Phase};

pub(super) struct Unit {
    pub id: UnitId,
    /// An index into the rules' kinds.
    pub kind: usize,
    pub health: u32,
    /// Whether an enemy is after the hero.
    pub alert: bool,
    pub hit_boxes: Vec<Entity>,
}

/// A body always heads straight for the centre of `cell`, so wherever it stops, it stops on a centre.
#[derive(Clone)]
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
        let was = Place { cell, offset: DVec2::ZERO, facing };
        Self {
            cell,
            offset: DVec2::ZERO,
            leaving: None,
            mover,
            facing,
            aim: facing,
            next: None,
            shove: None,
            was,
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

    pub fn vector_to(&self, other: &Self) -> DVec2 {
        other.place().pose(self.cell).position - self.offset
    }
}

#[derive(Default)]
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

#[derive(Default)]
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

pub(super) struct Swing {
    pub slot: usize,
    /// Counts the first tick as 1.
    pub tick: u32,
    pub struck: Vec<UnitId>,
}

impl Action {
    pub fn is_free(&self) -> bool {
        matches!(self.state, State::Free) && !self.paused
    }

    pub fn can_start(&self, slot: usize) -> bool {
        self.is_free() && self.cooldowns[slot] == 0
    }

    pub fn start(&mut self, slot: usize, attack: &Attack) {
        self.state = State::Attacking(Swing { slot, tick: 1, struck: Vec::new() });
        self.cooldowns[slot] = attack.total_ticks() + attack.cooldown_ticks;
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
