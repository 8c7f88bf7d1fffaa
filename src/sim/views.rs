//! What can be seen of a game from outside.

use glam::DVec2;
use hecs::Entity;

use super::Sim;
use super::components::{Action, Body, HitBox, State, Unit};
use crate::geom::{Pose, Shape};
use crate::hex::Hex;
use crate::level::Cell;
use crate::rules::{Attack, Kind};

/// Names a unit for the whole of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(crate) u32);

/// A position that is exact however far from the origin it is, and a facing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub cell: Hex,
    pub offset: DVec2,
    pub facing: f64,
}

impl Place {
    /// Measured from `origin`'s centre.
    pub fn pose(&self, origin: Hex) -> Pose {
        Pose::new((self.cell - origin).center() + self.offset, self.facing)
    }
}

/// One unit, as of the last tick.
#[derive(Clone, Debug)]
pub struct UnitView<'a> {
    id: UnitId,
    pub(crate) data: &'a Kind,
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
}

impl Sim {
    /// The hero first, then each enemy that is still in the game.
    pub fn units(&self) -> impl Iterator<Item = UnitView<'_>> {
        self.roster.iter().filter_map(|&entity| self.view(entity))
    }

    /// The player's unit, which stays in the game even when defeated.
    pub fn hero(&self) -> UnitView<'_> {
        self.view(self.hero).expect("the hero is never despawned")
    }

    pub(crate) fn unit(&self, id: UnitId) -> Option<UnitView<'_>> {
        self.view(self.entity_of(id)?)
    }

    /// The cells that the hero has yet to enter, last first.
    pub(crate) fn route(&self) -> &[Hex] {
        self.pilot.route()
    }

    /// Each hit box in the world, with whether it is on.
    pub(crate) fn hit_boxes(&self, between_ticks: f64) -> Vec<(Shape, Pose, bool)> {
        let mut hit_boxes = self.world.query::<&HitBox>();
        let placed = hit_boxes.iter().map(|hit_box| {
            let mut pose = hit_box.motion[0].lerp(hit_box.motion[1], between_ticks);
            pose.position += hit_box.origin.center();
            (hit_box.shape, pose, hit_box.enabled)
        });
        placed.collect()
    }

    /// Whether a cell's occupant, if it has one, could stay there once it is painted so.
    pub(crate) fn may_paint(&self, cell: Hex, terrain: Cell) -> bool {
        let occupant = self.ground.holder(cell).and_then(|unit| self.body(unit));
        occupant.is_none_or(|body| self.level().cost_of(terrain, body.mover).is_some())
    }

    pub(super) fn entity_of(&self, id: UnitId) -> Option<Entity> {
        let id_of = |&entity: &Entity| self.world.get::<&Unit>(entity).ok().map(|unit| unit.id);
        self.roster.binary_search_by_key(&Some(id), id_of).ok().map(|index| self.roster[index])
    }

    fn view(&self, entity: Entity) -> Option<UnitView<'_>> {
        let mut query = self.world.query_one::<(&Unit, &Body, &Action)>(entity);
        let (unit, body, action) = query.get().ok()?;
        let data = &self.rules.kinds()[unit.kind];
        let swing = action
            .swing(data)
            .map(|(swing, _)| (&data.attacks[swing.slot], action.swing_ticks(swing)));
        Some(UnitView {
            id: unit.id,
            data,
            cell: body.standing_on(),
            health: unit.health,
            places: [body.was, body.place()],
            swing,
            stunned: matches!(action.state, State::Stunned { .. }),
            dodging: matches!(action.state, State::Dodging { .. }),
            cooldowns: action.cooldowns,
            dodge_cooldown: action.dodge_cooldown,
        })
    }
}
