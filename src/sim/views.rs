//! What can be seen of a game from outside.

use std::sync::{Arc, LazyLock};

use hecs::Entity;

use super::Sim;
use super::components::{
    Action, Body, HitBox, Order, Orders, Place, Shot, State, Team, Thing, Unit, UnitId,
};
use super::event::News;
use super::roster::Tag;
use crate::geom::{Pose, Shape};
use crate::hex::Hex;
use crate::level;
use crate::rules::{Attack, Kind, ThingKind};

/// One unit, as of the last tick.
#[derive(Clone, Debug)]
pub struct UnitView<'a> {
    id: UnitId,
    pub(crate) data: &'a Kind,
    pub(crate) kind_index: usize,
    pub(crate) team: Team,
    pub(crate) name: Option<Arc<str>>,
    cell: Hex,
    health: u32,
    /// At the start and end of the tick.
    pub(crate) places: [Place; 2],
    /// The attack in progress, with its clock at the start and end of the tick.
    pub(crate) swing: Option<(&'a Attack, [u32; 2])>,
    pub(crate) stunned: bool,
    pub(crate) dodging: bool,
    pub(crate) cooldowns: [u32; 9],
    pub(crate) dodge_cooldown: u32,
    /// Whether it has yet to finish what a human told it to do.
    pub(crate) is_busy: bool,
    /// In turns, what is left of its own.
    pub(crate) move_points: u32,
    pub(crate) may_strike: bool,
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
        self.places[0].pose(Hex::ZERO).lerp(self.places[1].pose(Hex::ZERO), between_ticks)
    }

    /// The health that it has left.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// The health that it started with.
    pub fn max_health(&self) -> u32 {
        self.data.health
    }

    /// The name of the attack that it is making.
    pub fn attack(&self) -> Option<&'a str> {
        self.swing.map(|(attack, _)| attack.name.as_str())
    }

    /// Whether it is walking, striking or being knocked back.
    pub(crate) fn is_active(&self) -> bool {
        self.swing.is_some() || self.places[1].offset != glam::DVec2::ZERO
    }

    fn nobody() -> Self {
        static NOBODY: LazyLock<Kind> = LazyLock::new(|| Kind::new(""));
        Self {
            id: UnitId(u32::MAX),
            data: &NOBODY,
            kind_index: 0,
            team: Team::PLAYER,
            name: None,
            cell: Hex::ZERO,
            health: 0,
            places: [Place::on(Hex::ZERO, 0.0); 2],
            swing: None,
            stunned: false,
            dodging: false,
            cooldowns: [0; 9],
            dodge_cooldown: 0,
            is_busy: false,
            move_points: 0,
            may_strike: false,
        }
    }
}

/// One thing, as of the last tick.
#[derive(Clone, Debug)]
pub struct ThingView<'a> {
    pub(crate) id: UnitId,
    pub(crate) data: &'a ThingKind,
    pub(crate) name: Option<Arc<str>>,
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
        self.roster.units.iter().filter_map(|&(_, entity)| self.view(entity))
    }

    /// The player's unit, which stays in the game even when defeated. In a game with no hero it is
    /// the player's first unit or, if there is none, a stand-in with no name and no health.
    pub fn hero(&self) -> UnitView<'_> {
        self.lead().and_then(|id| self.unit(id)).unwrap_or_else(UnitView::nobody)
    }

    pub(crate) fn has_hero(&self) -> bool {
        self.hero.is_some()
    }

    /// Whom a command that names no unit goes to.
    pub(crate) fn lead(&self) -> Option<UnitId> {
        self.hero.or_else(|| self.members(Team::PLAYER).next())
    }

    /// The living, in the order of their ids.
    pub(crate) fn members(&self, team: Team) -> impl ExactSizeIterator<Item = UnitId> {
        self.roster.tagged(Tag::Team(team)).iter().copied()
    }

    /// A unit, if it is still in the game.
    pub fn unit(&self, id: UnitId) -> Option<UnitView<'_>> {
        self.view(self.roster.entity(id)?)
    }

    /// The living unit that is on a cell, or stepping into it.
    pub fn unit_at(&self, cell: Hex) -> Option<UnitView<'_>> {
        self.unit(self.ground.holder(cell)?).filter(|unit| unit.health > 0)
    }

    /// Each thing, in the order of their cells.
    pub fn things(&self) -> impl Iterator<Item = ThingView<'_>> {
        self.ground.things.keys().filter_map(|&cell| self.thing_at(cell))
    }

    pub(crate) fn thing_at(&self, cell: Hex) -> Option<ThingView<'_>> {
        let thing = self.roster.get::<Thing>(self.ground.thing_at(cell)?.id)?;
        let name = thing.name.as_ref().map(|(text, _)| text.clone());
        Some(ThingView { id: thing.id, data: &self.rules.things()[thing.kind], name, cell })
    }

    pub(crate) fn shots(&self, between_ticks: f64) -> impl Iterator<Item = ShotView<'_>> {
        self.roster.shots.iter().filter_map(move |&entity| {
            let shot = self.roster.world.get::<&Shot>(entity).ok()?;
            let mut pose = shot.motion[0].lerp(shot.motion[1], between_ticks);
            pose.position += shot.origin.center();
            let shooter = &self.rules.kinds()[shot.striker.kind];
            Some(ShotView { shooter, attack: &shooter.attacks[shot.striker.slot], pose })
        })
    }

    pub(crate) fn has_shots(&self) -> bool {
        !self.roster.shots.is_empty()
    }

    pub(crate) fn team(&self, team: Team) -> &level::Team {
        self.teams.get(team)
    }

    /// The name of a unit's team.
    pub fn team_of(&self, unit: UnitId) -> Option<&str> {
        self.roster.actor(unit).map(|it| self.team(it.team).name.as_str())
    }

    /// The value of a counter.
    pub fn counter(&self, name: &str) -> Option<i64> {
        self.story.counter(name)
    }

    /// In turns, the round, from 1.
    pub fn round(&self) -> Option<u32> {
        self.turn().map(|(round, _)| round)
    }

    /// In turns, the name of the human team that must give an order for anything to happen.
    pub fn awaited_team(&self) -> Option<&str> {
        self.waiting_for().map(|team| self.team(team).name.as_str())
    }

    pub(crate) fn human_teams(&self) -> impl Iterator<Item = Team> {
        self.teams.all().filter(|&team| self.teams.is_human(team))
    }

    pub(crate) fn are_foes(&self, a: Team, b: Team) -> bool {
        self.teams.are_foes(a, b)
    }

    /// Whether a team may order an attack on a unit or a thing.
    pub(crate) fn may_target(&self, team: Team, id: UnitId) -> bool {
        self.mark_for(team, id).is_some()
    }

    /// Whether a way leads from a unit to a cell, whatever fog hides.
    pub(crate) fn can_get_to(&self, id: UnitId, cell: Hex) -> bool {
        self.roster.actor(id).is_some_and(|me| self.connects(&me, cell))
    }

    /// Whether walking up to a unit or a thing could set off a trigger.
    pub(crate) fn heeds_touch(&self, id: UnitId) -> bool {
        self.roster.piece(id).is_some_and(|piece| self.story.heeds_touches_on(piece))
    }

    /// How many of the player's foes are alive.
    pub(crate) fn foes_left(&self) -> usize {
        self.teams.foes_of(Team::PLAYER).map(|team| self.members(team).len()).sum()
    }

    /// The cells that a unit has yet to enter, last first.
    pub(crate) fn route(&self, id: UnitId) -> Vec<Hex> {
        let orders = self.roster.get::<Orders>(id).filter(|orders| !orders.is_own_idea);
        orders.map(|orders| orders.route.clone()).unwrap_or_default()
    }

    /// The lesser events of the last tick.
    pub(crate) fn last_news(&self) -> &[News] {
        &self.reports.last_news
    }

    pub(crate) fn entity_count(&self) -> u32 {
        self.roster.world.len()
    }

    /// Each hit box in the world, with whether it is on.
    pub(crate) fn hit_boxes(&self, between_ticks: f64) -> Vec<(Shape, Pose, bool)> {
        let mut hit_boxes = self.roster.world.query::<&HitBox>();
        let placed = hit_boxes.iter().map(|hit_box| {
            let mut pose = hit_box.motion[0].lerp(hit_box.motion[1], between_ticks);
            pose.position += hit_box.origin.center();
            (hit_box.shape, pose, hit_box.enabled)
        });
        placed.collect()
    }

    fn view(&self, entity: Entity) -> Option<UnitView<'_>> {
        let mut query =
            self.roster.world.query_one::<(&Unit, &Team, &Body, &Action, &Orders)>(entity);
        let (unit, &team, body, action, orders) = query.get().ok()?;
        let data = &self.rules.kinds()[unit.kind];
        let swing = action
            .swing(data)
            .map(|(swing, _)| (&data.attacks[swing.slot], action.swing_ticks(swing)));
        Some(UnitView {
            id: unit.id,
            data,
            kind_index: unit.kind,
            team,
            name: unit.name.as_ref().map(|(text, _)| text.clone()),
            cell: body.standing_on(),
            health: unit.health,
            places: [body.was, body.place()],
            swing,
            stunned: matches!(action.state, State::Stunned { .. }),
            dodging: matches!(action.state, State::Dodging { .. }),
            cooldowns: action.cooldowns,
            dodge_cooldown: action.dodge_cooldown,
            is_busy: orders.order != Order::Stand && !orders.is_own_idea,
            move_points: orders.move_points,
            may_strike: orders.may_strike,
        })
    }
}
