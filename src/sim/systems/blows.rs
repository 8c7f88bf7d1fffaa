//! Finds what every live attack touches during this tick. Nothing changes until all are found.

use glam::DVec2;
use hecs::ViewBorrow;

use crate::geom::{Contact, Pose, Sweep};
use crate::hex::Hex;
use crate::logic::TeamId;
use crate::rules::{Attack, Phase};
use crate::sim::aim::{can_be_hit, is_clear, thing_shape};
use crate::sim::event::Event;
use crate::sim::ids::UnitId;
use crate::sim::state::{Activity, Body, GameState, HitBox, Shot, Striker, Unit};

/// The cells on ring n round a cell are at least n times this far from its centre.
const RING_SPACING: f64 = 1.5;

pub(in crate::sim) struct Blow {
    pub striker: Striker,
    pub target: UnitId,
    /// The touched hit box's place in the target's kind, or `None` on a thing.
    pub hit_box: Option<usize>,
    /// Within the tick, from 0 to 1.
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
    pub source: [Pose; 2],
    /// How far from `origin` it can touch.
    pub reach: f64,
    pub struck: &'a [UnitId],
}

/// All that can be struck, borrowed once for a whole tick's attacks.
pub(super) struct Targets<'a> {
    game: &'a GameState,
    units: ViewBorrow<'a, (&'a Unit, &'a Body)>,
    hit_boxes: ViewBorrow<'a, &'a HitBox>,
}

/// Returns the blows of all swings, and the shots that are fired in this tick.
pub(in crate::sim) fn find_blows(game: &mut GameState) -> (Vec<Blow>, Vec<Shot>) {
    let mut blows = Vec::new();
    let mut shots = Vec::new();
    let mut swings = Vec::new();
    let targets = Targets::of(game);
    let activities = game.units.world.view::<&Activity>();
    for &(id, entity) in game.units.awake().iter() {
        let Some(activity) = activities.get(entity).filter(|activity| !activity.is_free()) else {
            continue;
        };
        let Some((unit, body)) = targets.units.get(entity) else { continue };
        let Some((swing, attack)) = activity.swing(game.setup.kind(unit.kind)) else { continue };
        if attack.phase(swing.tick) != Phase::Active {
            continue;
        }
        let origin = body.cell;
        let source = body.motion(origin);
        let striker = Striker {
            id,
            team: unit.team,
            kind: unit.kind,
            slot: swing.slot,
            power_percent: unit.power_percent,
            target_cell: swing.target_cell,
            is_made: swing.is_made,
        };
        if let Some(flight) = attack.shot {
            let pose = attack.pose(source[1], 0.0);
            let goes_live = swing.tick == attack.startup_ticks + 1 && !activity.is_paused;
            if goes_live
                && is_clear(
                    &game.ground.passage,
                    origin,
                    &[source[1].position, pose.position],
                    None,
                )
            {
                let distance_left = flight.range();
                shots.push(Shot {
                    striker,
                    origin,
                    motion: [pose; 2],
                    distance_left,
                    struck: Vec::new(),
                });
            }
            continue;
        }
        let sweep = attack.sweep(source, activity.swing_ticks(swing));
        swings.push(Event::Swung { unit: id, origin, sweep });
        let reach = attack.reach() + source[0].position.length().max(source[1].position.length());
        let strike =
            Strike { striker, attack, sweep, origin, source, reach, struck: &swing.struck };
        blows.extend(targets.touched_by(&strike));
    }
    drop((targets, activities));
    game.reports.events.extend(swings);
    (blows, shots)
}

impl<'a> Targets<'a> {
    pub fn of(game: &'a GameState) -> Self {
        Self { game, units: game.units.world.view(), hit_boxes: game.units.world.view() }
    }

    /// It looks only at the cells that are near enough, nearest first, and asks who holds each.
    pub fn touched_by(&self, strike: &Strike<'_>) -> Vec<Blow> {
        let game = self.game;
        let layers = game.setup.rules.data().layers_hit_by(strike.attack);
        let is_new = |id: UnitId| id != strike.striker.id && !strike.struck.contains(&id);
        let heeds_things = game.setup.listeners.hear_hits
            && !game.ground.things.is_empty()
            && !strike.attack.hits_allies;
        let blow_on = |target: UnitId, hit_box: Option<usize>, contact: Contact| Blow {
            striker: strike.striker,
            target,
            hit_box,
            time: contact.time,
            point: strike.origin.center() + contact.point,
            heading: strike.attack.shot.map(|_| strike.sweep.from.angle),
        };

        let mut blows = Vec::new();
        for cell in
            strike.origin.within(((strike.reach + game.setup.hit_margin) / RING_SPACING) as u32)
        {
            let holder = game.ground.holder(cell).filter(|&id| is_new(id));
            // A unit in mid-step holds two cells, and counts at only one.
            if let Some((unit, body)) = holder.and_then(|id| self.units.get(game.units.entity(id)?))
                && body.cell == cell
                && self.may_touch(strike, unit.team)
                && let Some((index, contact)) = self.first_touched(strike, unit, layers)
            {
                blows.push(blow_on(unit.id, Some(index), contact));
            }
            if !heeds_things {
                continue;
            }
            for thing in game.ground.things.all_at(cell) {
                if is_new(thing.id) && can_be_hit(game, thing.piece()) {
                    let pose = Pose::new((cell - strike.origin).center(), 0.0);
                    let shape = Sweep::still(thing_shape(game.ground.passage.blocks(cell)), pose);
                    let contact = self.contact(strike, &shape, Some(cell));
                    blows.extend(contact.map(|(contact, _)| blow_on(thing.id, None, contact)));
                }
            }
        }
        blows
    }

    fn may_touch(&self, strike: &Strike<'_>, team: TeamId) -> bool {
        let is_foe = self.game.are_foes(strike.striker.team, team);
        if strike.attack.hits_allies { !is_foe } else { is_foe || strike.attack.friendly_fire }
    }

    /// The earliest of a unit's hit boxes to be touched, or the nearest of those touched at once.
    fn first_touched(
        &self,
        strike: &Strike<'_>,
        victim: &Unit,
        layers: u32,
    ) -> Option<(usize, Contact)> {
        let mut first: Option<(usize, Contact, f64)> = None;
        for hit_box in victim.hit_boxes.iter().filter_map(|&entity| self.hit_boxes.get(entity)) {
            if !hit_box.is_on || hit_box.layer & layers == 0 {
                continue;
            }
            let shift = (hit_box.origin - strike.origin).center();
            let [from, to] =
                hit_box.motion.map(|pose| Pose::new(pose.position + shift, pose.angle));
            let Some((contact, distance)) =
                self.contact(strike, &Sweep::new(hit_box.shape, from, to), None)
            else {
                continue;
            };
            let comes_first = first.is_none_or(|(_, best, best_distance)| {
                contact.time.total_cmp(&best.time).then(distance.total_cmp(&best_distance)).is_lt()
            });
            if comes_first {
                first = Some((hit_box.index, contact, distance));
            }
        }
        first.map(|(index, contact, _)| (index, contact))
    }

    /// With how far the target then is from the strike's source. `cell` is a thing's own.
    fn contact(
        &self,
        strike: &Strike<'_>,
        target: &Sweep,
        cell: Option<Hex>,
    ) -> Option<(Contact, f64)> {
        let contact = if strike.attack.rays_per_unit == 0.0 {
            strike.sweep.first_contact(target)
        } else {
            strike.sweep.first_ray_contact(target, strike.attack.rays_per_unit)
        }?;
        let source = strike.source[0].lerp(strike.source[1], contact.time).position;
        let distance = target.at(contact.time).transform(target.shape.center).distance(source);
        // A shot must also have got there from where it began this tick.
        let line = [strike.source[0].position, source, contact.point];
        let line = if strike.attack.shot.is_some() { &line[..] } else { &line[1..] };
        is_clear(&self.game.ground.passage, strike.origin, line, cell)
            .then_some((contact, distance))
    }
}
