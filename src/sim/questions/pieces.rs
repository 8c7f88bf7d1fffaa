//! What can be seen of a game's units and things from outside.

use std::sync::{Arc, LazyLock};

use hecs::Entity;

use crate::geom::{Pose, Shape};
use crate::hex::Hex;
use crate::logic::TeamId;
use crate::rules::{Attack, Kind, MAX_ATTACKS, ThingKind};
use crate::sim::ids::UnitId;
use crate::sim::simulation::Sim;
use crate::sim::state::{Activity, Body, Doing, HitBox, Order, Orders, Position, Thing, Unit};

/// One unit, as of the last tick.
#[derive(Clone, Debug)]
pub struct UnitView<'a> {
    id: UnitId,
    pub(crate) data: &'a Kind,
    pub(crate) kind_index: usize,
    pub(crate) team: TeamId,
    pub(crate) name: Option<Arc<str>>,
    cell: Hex,
    health: u32,
    max_health: u32,
    /// At the start and end of the tick.
    pub(crate) positions: [Position; 2],
    /// The attack in progress, with its clock at the start and end of the tick.
    pub(crate) swing: Option<(&'a Attack, [u32; 2])>,
    pub(crate) is_stunned: bool,
    pub(crate) is_dodging: bool,
    pub(crate) cooldown_ticks: [u32; MAX_ATTACKS],
    pub(crate) dodge_cooldown_ticks: u32,
    /// Whether it has yet to finish what a human told it to do.
    pub(crate) is_busy: bool,
    /// In turns, whether its own has begun and is not over, and what is left of it.
    pub(crate) has_turn: bool,
    pub(crate) move_points: u32,
    pub(crate) acts: u32,
}

impl<'a> UnitView<'a> {
    /// Who it is.
    pub fn id(&self) -> UnitId {
        self.id
    }

    /// The name of its kind.
    pub fn kind(&self) -> &'a str {
        &self.data.name
    }

    /// What the level calls this one unit, if anything.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The cell that its centre is in.
    pub fn cell(&self) -> Hex {
        self.cell
    }

    /// Its position in the world and its facing, from 0 (a tick ago) to 1 (now).
    pub fn pose(&self, between_ticks: f64) -> Pose {
        self.positions[0].pose(Hex::ZERO).lerp(self.positions[1].pose(Hex::ZERO), between_ticks)
    }

    /// The health that it has left.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// The most health that it can have.
    pub fn max_health(&self) -> u32 {
        self.max_health
    }

    /// The name of the attack that it is making.
    pub fn attack(&self) -> Option<&'a str> {
        self.swing.map(|(attack, _)| attack.name.as_str())
    }

    /// Whether it is walking, striking or being knocked back.
    pub(crate) fn is_active(&self) -> bool {
        self.swing.is_some() || self.positions[1].offset != glam::DVec2::ZERO
    }

    fn nobody() -> Self {
        static NOBODY: LazyLock<Kind> = LazyLock::new(|| Kind::new(""));
        Self {
            id: UnitId(u32::MAX),
            data: &NOBODY,
            kind_index: 0,
            team: TeamId::PLAYER,
            name: None,
            cell: Hex::ZERO,
            health: 0,
            max_health: NOBODY.health,
            positions: [Position::on(Hex::ZERO, 0.0); 2],
            swing: None,
            is_stunned: false,
            is_dodging: false,
            cooldown_ticks: [0; MAX_ATTACKS],
            dodge_cooldown_ticks: 0,
            is_busy: false,
            has_turn: false,
            move_points: 0,
            acts: 0,
        }
    }
}

/// One thing, as of the last tick.
#[derive(Clone, Debug)]
pub struct ThingView<'a> {
    pub(crate) id: UnitId,
    pub(crate) data: &'a ThingKind,
    pub(crate) name: Option<Arc<str>>,
    /// It has none until it is given to a team.
    pub(crate) team: Option<TeamId>,
    pub(crate) cell: Hex,
}

impl<'a> ThingView<'a> {
    /// What it is known by, as the target of an attack.
    pub fn id(&self) -> UnitId {
        self.id
    }

    /// The name of its kind.
    pub fn kind(&self) -> &'a str {
        &self.data.name
    }

    /// Where it is.
    pub fn cell(&self) -> Hex {
        self.cell
    }
}

pub(crate) struct ShotView<'a> {
    pub shooter: &'a Kind,
    pub attack: &'a Attack,
    pub pose: Pose,
}

impl Sim {
    /// The hero first, then each other unit that is still in the game.
    pub fn units(&self) -> impl Iterator<Item = UnitView<'_>> {
        let hero = self.game.hero;
        let others = self.game.units.all.iter().filter(move |&&(id, _)| Some(id) != hero);
        hero.and_then(|id| self.unit(id))
            .into_iter()
            .chain(others.filter_map(|&(_, entity)| self.view(entity)))
    }

    /// The player's unit, which stays in the game even when defeated. In a game with no hero it is
    /// the player's first unit or, if there is none, a stand-in with no name and no health.
    pub fn hero(&self) -> UnitView<'_> {
        self.game.leader().and_then(|id| self.unit(id)).unwrap_or_else(UnitView::nobody)
    }

    /// A unit, if it is still in the game.
    pub fn unit(&self, id: UnitId) -> Option<UnitView<'_>> {
        self.view(self.game.units.entity(id)?)
    }

    /// The living unit that is on a cell, or stepping into it.
    pub fn unit_at(&self, cell: Hex) -> Option<UnitView<'_>> {
        self.unit(self.game.ground.holder(cell)?).filter(|unit| unit.health > 0)
    }

    /// Each thing, in the order of their cells.
    pub fn things(&self) -> impl Iterator<Item = ThingView<'_>> {
        self.game.ground.things.iter().map(|thing| self.thing_view(thing))
    }

    /// Of several on a cell, the solid one.
    pub(crate) fn thing_at(&self, cell: Hex) -> Option<ThingView<'_>> {
        Some(self.thing_view(self.game.ground.things.at(cell)?))
    }

    pub(crate) fn things_at(&self, cell: Hex) -> impl Iterator<Item = ThingView<'_>> {
        self.game.ground.things.all_at(cell).map(|thing| self.thing_view(thing))
    }

    pub(crate) fn thing(&self, id: UnitId) -> Option<ThingView<'_>> {
        Some(self.thing_view(self.game.ground.things.get(id)?))
    }

    fn thing_view(&self, thing: &Thing) -> ThingView<'_> {
        ThingView {
            id: thing.id,
            data: &self.game.setup.rules.things()[thing.kind],
            name: thing.name.as_ref().map(|name| name.text.clone()),
            team: thing.team,
            cell: thing.cell,
        }
    }

    pub(crate) fn shots(&self, between_ticks: f64) -> impl Iterator<Item = ShotView<'_>> {
        self.game.shots.iter().map(move |shot| {
            let mut pose = shot.motion[0].lerp(shot.motion[1], between_ticks);
            pose.position += shot.origin.center();
            let shooter = self.game.setup.kind(shot.striker.kind);
            ShotView { shooter, attack: &shooter.attacks[shot.striker.slot], pose }
        })
    }

    /// Each hit box in the world, with whether it is on.
    pub(crate) fn hit_boxes(&self, between_ticks: f64) -> Vec<(Shape, Pose, bool)> {
        let mut placed = Vec::new();
        for hit_box in &mut self.game.units.world.query::<&HitBox>() {
            let mut pose = hit_box.motion[0].lerp(hit_box.motion[1], between_ticks);
            pose.position += hit_box.origin.center();
            placed.push((hit_box.shape, pose, hit_box.is_on));
        }
        placed
    }

    pub(crate) fn entity_count(&self) -> u32 {
        self.game.units.world.len() + (self.game.shots.len() + self.game.ground.things.len()) as u32
    }

    fn view(&self, entity: Entity) -> Option<UnitView<'_>> {
        let mut query =
            self.game.units.world.query_one::<(&Unit, &Body, &Activity, &Orders)>(entity);
        let (unit, body, activity, orders) = query.get().ok()?;
        let data = self.game.setup.kind(unit.kind);
        let swing = activity
            .swing(data)
            .map(|(swing, _)| (&data.attacks[swing.slot], activity.swing_ticks(swing)));
        Some(UnitView {
            id: unit.id,
            data,
            kind_index: unit.kind,
            team: unit.team,
            name: unit.name.as_ref().map(|name| name.text.clone()),
            cell: body.standing_on(),
            health: unit.health,
            max_health: unit.max_health,
            positions: [body.was, body.position()],
            swing,
            is_stunned: matches!(activity.doing, Doing::Stunned { .. }),
            is_dodging: matches!(activity.doing, Doing::Dodging { .. }),
            cooldown_ticks: activity.cooldown_ticks,
            dodge_cooldown_ticks: activity.dodge_cooldown_ticks,
            is_busy: (orders.order != Order::Stand && !orders.is_own_idea)
                || !orders.strikes.is_empty(),
            has_turn: orders.has_turn,
            move_points: orders.move_points,
            acts: orders.acts,
        })
    }
}
