//! Whether an attack would land, judged by its real shape, and which way to aim it.

use glam::DVec2;

use super::components::{Order, Orders, Place, Team, UnitId};
use super::roster::Actor;
use super::{Sim, TICKS_PER_SECOND};
use crate::geom::{Pose, Shape, Sweep, angle_of, heading};
use crate::hex::{Hex, SQRT_3};
use crate::level::Level;
use crate::nav::first_wall_between;
use crate::rules::{Attack, Kind};

/// The longest that a shot's target is followed into the future.
const FORESIGHT_TICKS: f64 = 180.0;

/// What an attack is aimed at.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub id: UnitId,
    pub place: Place,
    /// `None` for a thing.
    pub kind: Option<usize>,
}

/// Things have no hit boxes. One that stops blows is struck on its cell's rim.
pub(super) fn thing_shape(blocks: bool) -> Shape {
    Shape::circle(if blocks { 1.0 } else { 0.5 })
}

/// Whether a line through some points stays out of walls, but for the one that it is meant to strike.
pub(super) fn is_clear(level: &Level, origin: Hex, points: &[DVec2], target: Option<Hex>) -> bool {
    let wall =
        points.windows(2).find_map(|ends| first_wall_between(level, origin, ends[0], ends[1]));
    wall.is_none_or(|(cell, _)| Some(cell) == target)
}

/// How many cells away a kind's longest attack can touch a unit of the usual size.
pub(crate) fn range_cells(kind: &Kind) -> u32 {
    kind.attacks.iter().map(|it| ((it.reach() + 0.5) / SQRT_3) as u32).max().unwrap_or(0).max(1)
}

impl Sim {
    /// A foe that a team can see, or a thing there that some trigger wants hit.
    pub(super) fn mark_for(&self, team: Team, id: UnitId) -> Option<Mark> {
        let (mark, cell) = match self.roster.actor(id) {
            Some(foe) if foe.health > 0 && self.teams.are_foes(team, foe.team) => {
                (Mark { id, place: foe.body.place(), kind: Some(foe.kind) }, foe.body.standing_on())
            }
            Some(_) => return None,
            None => {
                let thing = self.roster.piece(id).filter(|&it| self.story.heeds_hits_on(it))?;
                (Mark { id, place: Place::on(thing.cell, 0.0), kind: None }, thing.cell)
            }
        };
        self.fog_of(team).is_none_or(|fog| fog.shows(cell)).then_some(mark)
    }

    /// Whether a unit has an attack that could touch a target's layers, from anywhere at all.
    pub(super) fn is_armed_against(&self, me: &Actor, mark: &Mark, slot: Option<u8>) -> bool {
        self.attacks_of(me, slot).any(|(_, attack)| self.exposed(attack, mark).next().is_some())
    }

    /// All of a unit's attacks, or just the one in `slot`.
    pub(super) fn attacks_of(
        &self,
        me: &Actor,
        slot: Option<u8>,
    ) -> impl Iterator<Item = (usize, &Attack)> + use<'_> {
        let attacks = self.rules.kinds()[me.kind].attacks.iter().enumerate();
        attacks.filter(move |&(index, _)| slot.is_none_or(|slot| usize::from(slot) == index))
    }

    /// The angle at which an attack from a place would land on a target that stays put, if any does.
    pub(super) fn aim_at(&self, attack: &Attack, from: &Place, mark: &Mark) -> Option<f64> {
        let apart = from.vector_to(&mark.place);
        let size = self.exposed(attack, mark).map(|(shape, _)| shape.reach()).reduce(f64::max)?;
        if apart.length() > attack.reach() + size + 0.01 {
            return None;
        }
        let (straight, bearing) = (angle_of(apart), attack.bearing());
        // A shot along the very edge of a wall is aimed a little to one side.
        let nudge = attack.shot.map(|_| 0.25 / apart.length().max(1.0));
        let nudged =
            nudge.into_iter().flat_map(|it| [straight - bearing + it, straight - bearing - it]);
        let aside = (bearing.abs() > 1e-9).then_some(straight);
        let mut aims = [straight - bearing].into_iter().chain(aside).chain(nudged);
        aims.find(|&aim| self.would_hit(attack, from, aim, mark))
    }

    /// Like [`Sim::aim_at`], but a shot goes for where its target will be when it gets there.
    pub(super) fn lead_on(
        &self,
        attack: &Attack,
        from: &Place,
        mark: &Mark,
        wait_ticks: u32,
    ) -> Option<f64> {
        let aimed = attack.shot.and_then(|shot| Some((shot, self.roster.actor(mark.id)?)));
        let Some((shot, target)) = aimed else {
            return self.aim_at(attack, from, mark);
        };
        let mut place = mark.place;
        if !target.body.is_resting() && from.vector_to(&place).length() < attack.reach() * 1.5 + 2.0
        {
            for _ in 0..3 {
                let flight =
                    from.vector_to(&place).length() / shot.speed * f64::from(TICKS_PER_SECOND);
                place =
                    self.foresee(&target, (flight + f64::from(wait_ticks)).min(FORESIGHT_TICKS));
            }
        }
        self.aim_at(attack, from, &Mark { place, ..*mark })
    }

    /// Where a walker will be: along its route, or straight on if it is being steered.
    fn foresee(&self, walker: &Actor, ticks: f64) -> Place {
        let (body, orders) = (&walker.body, self.roster.get::<Orders>(walker.id));
        let route = orders.as_ref().map_or(&[][..], |orders| &orders.route);
        if orders.as_ref().is_some_and(|it| matches!(it.order, Order::Steer { .. })) {
            let velocity = body.was.vector_to(&body.place());
            return Place { offset: body.offset + velocity * ticks, ..body.place() };
        }
        let cost_per_tick = self.rules.kinds()[walker.kind].speed / f64::from(TICKS_PER_SECOND);
        let (mut place, mut cost_left) = (body.place(), cost_per_tick * ticks);
        for &cell in std::iter::once(&body.cell).chain(route.iter().rev()) {
            let step = place.vector_to(&Place::on(cell, 0.0));
            let cost =
                f64::from(self.ground.cost(cell, body.mover).unwrap_or(1)) * step.length() / SQRT_3;
            if cost > cost_left {
                return Place { offset: place.offset + step * cost_left / cost, ..place };
            }
            (place, cost_left) = (Place::on(cell, place.facing), cost_left - cost);
        }
        place
    }

    fn would_hit(&self, attack: &Attack, from: &Place, aim: f64, mark: &Mark) -> bool {
        let (course, level) = (attack.course(Pose::new(from.offset, aim)), &self.ground.passage);
        let struck_cell = mark.kind.is_none().then_some(mark.place.cell);
        let target = mark.place.pose(from.cell);
        self.exposed(attack, mark).any(|(shape, turn)| {
            let part = Sweep::still(shape, Pose::new(target.position, target.angle + turn));
            let Some(contact) = course.first_contact(&part) else { return false };
            if attack.shot.is_none() {
                return is_clear(level, from.cell, &[from.offset, contact.point], struck_cell);
            }
            // A flight is tested a tick at a time, so one that only just clears a wall is no good.
            let flight = [
                from.offset,
                course.from.position,
                course.at(contact.time).position,
                contact.point,
            ];
            [0.01, -0.01].into_iter().all(|margin| {
                let shift = heading(course.from.angle).perp() * margin;
                is_clear(level, from.cell, &flight.map(|point| point + shift), struck_cell)
            })
        })
    }

    /// The target's shapes that an attack can touch, each with its angle on the target.
    fn exposed(
        &self,
        attack: &Attack,
        mark: &Mark,
    ) -> impl Iterator<Item = (Shape, f64)> + use<'_> {
        let (rules, layers) = (self.rules.data(), self.rules.data().layers_hit_by(attack));
        let hit_boxes = mark.kind.into_iter().flat_map(|kind| &rules.kinds[kind].hit_boxes);
        let hit_boxes =
            hit_boxes.filter(move |it| layers == u32::MAX || rules.layer_of(it) & layers != 0);
        let thing = mark
            .kind
            .is_none()
            .then(|| (thing_shape(self.ground.passage.blocks(mark.place.cell)), 0.0));
        hit_boxes.map(|it| (it.geometry(), it.angle_degrees.to_radians())).chain(thing)
    }
}
