//! Finds what every live attack touches during this tick. Nothing changes until all are found.

use glam::DVec2;
use hecs::ViewBorrow;

use crate::geom::{Contact, Pose, Sweep};
use crate::hex::{Hex, SQRT_3};
use crate::rules::{Attack, Phase};
use crate::sim::aim::{is_clear, thing_shape};
use crate::sim::components::{Action, Body, HitBox, Shot, Striker, Team, Unit, UnitId};
use crate::sim::effects::Effect;
use crate::sim::{Event, Sim, TICKS_PER_SECOND};

pub(in crate::sim) struct Blow {
    pub striker: Striker,
    pub target: UnitId,
    /// The touched hit box's place in the target's kind, or `None` on a thing.
    pub hit_box: Option<usize>,
    pub time: f64,
    /// In the world.
    pub point: DVec2,
    /// The way that a shot was flying. A blow pushes away from its owner.
    pub heading: Option<f64>,
}

/// One attack's motion during this tick, measured from the centre of `origin`.
pub(super) struct Strike<'a> {
    pub striker: Striker,
    pub attack: &'a Attack,
    pub sweep: Sweep,
    pub origin: Hex,
    /// What must have a clear line to the point of contact: a blow's owner, or a shot itself.
    pub hand: [Pose; 2],
    /// How far from `origin` it can touch.
    pub reach: f64,
    pub struck: &'a [UnitId],
}

/// All that can be struck, borrowed once for a whole tick's attacks.
pub(super) struct Targets<'a> {
    sim: &'a Sim,
    units: ViewBorrow<'a, (&'a Unit, &'a Team, &'a Body)>,
    hit_boxes: ViewBorrow<'a, &'a HitBox>,
    /// How far from the centre of its cell any unit's hit box can be during one tick.
    margin: f64,
}

pub(in crate::sim) fn find_blows(sim: &mut Sim) -> Vec<Blow> {
    let (mut blows, mut swings, mut shots) = (Vec::new(), Vec::new(), Vec::new());
    let (targets, actions) = (Targets::of(sim), sim.roster.world.view::<&Action>());
    for &(id, entity) in &sim.roster.units {
        let Some(action) = actions.get(entity).filter(|action| !action.is_free()) else { continue };
        let Some((unit, &team, body)) = targets.units.get(entity) else { continue };
        let Some((swing, attack)) = action.swing(&sim.rules.kinds()[unit.kind]) else { continue };
        if attack.phase(swing.tick) != Phase::Active {
            continue;
        }
        let (origin, hand) = (body.cell, body.motion(body.cell));
        let striker = Striker { id, team, kind: unit.kind, slot: swing.slot };
        if let Some(shot) = attack.shot {
            let pose = attack.pose(hand[1], 0.0);
            if swing.tick == attack.startup_ticks + 1
                && !action.paused
                && is_clear(&sim.ground.passage, origin, &[hand[1].position, pose.position], None)
            {
                let (motion, distance_left) = ([pose; 2], shot.range());
                shots.push(Effect::Loose(Shot {
                    striker,
                    origin,
                    motion,
                    distance_left,
                    struck: Vec::new(),
                }));
            }
            continue;
        }
        let sweep = attack.sweep(hand, action.swing_ticks(swing));
        swings.push(Event::Swung { unit: id, origin, sweep });
        let reach = attack.reach() + hand[0].position.length().max(hand[1].position.length());
        let strike = Strike { striker, attack, sweep, origin, hand, reach, struck: &swing.struck };
        blows.extend(targets.touched_by(&strike));
    }
    drop((targets, actions));
    sim.reports.events.extend(swings);
    sim.effects.extend(shots);
    blows
}

impl<'a> Targets<'a> {
    pub fn of(sim: &'a Sim) -> Self {
        let margins = sim.rules.kinds().iter().map(|kind| {
            let hit_boxes = kind.hit_boxes.iter();
            let reach =
                hit_boxes.map(|it| it.offset.length() + (it.length + it.width) / 2.0 + it.radius);
            let dash =
                kind.dodge.as_ref().map_or(0.0, |it| f64::from(it.cells) / f64::from(it.ticks));
            let cells_per_tick = dash.max(kind.speed / f64::from(TICKS_PER_SECOND)).max(0.5);
            reach.fold(0.0, f64::max) + SQRT_3 * (1.5 + cells_per_tick)
        });
        let world = &sim.roster.world;
        Self {
            sim,
            units: world.view(),
            hit_boxes: world.view(),
            margin: margins.fold(0.0, f64::max),
        }
    }

    /// The broad phase reads the map of who holds which cell, nearest first.
    pub fn touched_by(&self, strike: &Strike<'_>) -> Vec<Blow> {
        let (sim, striker, mut blows) = (self.sim, strike.striker, Vec::new());
        let layers = sim.rules.data().layers_hit_by(strike.attack);
        let mut note = |target: UnitId, hit_box: Option<usize>, contact: Contact| {
            let (time, point) = (contact.time, strike.origin.center() + contact.point);
            let heading = strike.attack.shot.map(|_| strike.sweep.from.angle);
            blows.push(Blow { striker, target, hit_box, time, point, heading });
        };
        let is_new = |id: &UnitId| *id != striker.id && !strike.struck.contains(id);
        let heeds_things = sim.story.heeds_hits() && !sim.ground.things.is_empty();
        // The cells on ring n are at least 1.5 n away.
        for cell in strike.origin.within(((strike.reach + self.margin) / 1.5) as u32) {
            let holder = sim.ground.holder(cell).filter(is_new);
            // A unit in mid-step holds two cells, and counts at only one.
            if let Some((unit, &team, body)) =
                holder.and_then(|id| self.units.get(sim.roster.entity(id)?))
                && body.cell == cell
                && (strike.attack.friendly_fire || sim.teams.are_foes(striker.team, team))
                && let Some((index, contact)) = self.first_touched(strike, unit, layers)
            {
                note(unit.id, Some(index), contact);
            }
            if let Some(thing) = heeds_things.then(|| sim.ground.thing_at(cell)).flatten()
                && is_new(&thing.id)
                && sim.roster.piece(thing.id).is_some_and(|it| sim.story.heeds_hits_on(it))
            {
                let pose = Pose::new((cell - strike.origin).center(), 0.0);
                let shape = thing_shape(sim.ground.passage.blocks(cell));
                let contact = self.contact(strike, &Sweep::still(shape, pose), Some(cell));
                contact.into_iter().for_each(|(contact, _)| note(thing.id, None, contact));
            }
        }
        blows
    }

    /// The earliest of a unit's hit boxes to be touched, or the nearest of those touched at once.
    fn first_touched(
        &self,
        strike: &Strike<'_>,
        victim: &Unit,
        layers: u32,
    ) -> Option<(usize, Contact)> {
        let parts = victim.hit_boxes.iter().filter_map(|&entity| self.hit_boxes.get(entity));
        let touches =
            parts.filter(|part| part.enabled && part.layer & layers != 0).filter_map(|part| {
                let shift = (part.origin - strike.origin).center();
                let [from, to] =
                    part.motion.map(|pose| Pose::new(pose.position + shift, pose.angle));
                let (contact, nearness) =
                    self.contact(strike, &Sweep::new(part.shape, from, to), None)?;
                Some((part.index, contact, nearness))
            });
        let first = touches.min_by(|a, b| a.1.time.total_cmp(&b.1.time).then(a.2.total_cmp(&b.2)));
        first.map(|(index, contact, _)| (index, contact))
    }

    /// With how far the target then is from the hand.
    fn contact(
        &self,
        strike: &Strike<'_>,
        target: &Sweep,
        cell: Option<Hex>,
    ) -> Option<(Contact, f64)> {
        let contact = match strike.attack.rays_per_unit {
            0.0 => strike.sweep.first_contact(target),
            density => strike.sweep.first_ray_contact(target, density),
        }?;
        let hand = strike.hand[0].lerp(strike.hand[1], contact.time).position;
        let nearness = target.at(contact.time).transform(target.shape.center).distance(hand);
        let line = [strike.hand[0].position, hand, contact.point];
        let line = if strike.attack.shot.is_some() { &line[..] } else { &line[1..] };
        is_clear(&self.sim.ground.passage, strike.origin, line, cell).then_some((contact, nearness))
    }
}
