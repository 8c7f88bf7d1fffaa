//! Finds what every live attack touches during this tick. Nothing changes until all are found.

use glam::DVec2;
use hecs::{Entity, ViewBorrow};

use crate::geom::{Contact, Pose, Sweep};
use crate::hex::{Hex, SQRT_3};
use crate::nav::is_clear_between;
use crate::rules::{Attack, Phase, Rules};
use crate::sim::components::{Action, Body, HitBox, Unit};
use crate::sim::{Event, Sim, TICKS_PER_SECOND};

pub(in crate::sim) struct Blow {
    pub attacker: Entity,
    pub slot: usize,
    pub target: Entity,
    /// The touched hit box's place in the target's kind.
    pub hit_box: usize,
    pub time: f64,
    /// In the world.
    pub point: DVec2,
}

/// One attack's motion during this tick, measured from its owner's cell.
struct Strike<'a> {
    attack: &'a Attack,
    sweep: Sweep,
    layers: u32,
    origin: Hex,
    owner: [Pose; 2],
}

pub(in crate::sim) fn find_blows(sim: &mut Sim) -> Vec<Blow> {
    let (mut blows, mut swings) = (Vec::new(), Vec::new());
    let margin = target_margin(&sim.rules);
    let units = sim.world.view::<(&Unit, &Body, &Action)>();
    let hit_boxes = sim.world.view::<&HitBox>();
    for &attacker in &sim.roster {
        let Some((unit, body, action)) = units.get(attacker) else { continue };
        let Some((swing, attack)) = action.swing(&sim.rules.kinds()[unit.kind]) else { continue };
        if attack.phase(swing.tick) != Phase::Active {
            continue;
        }
        let (origin, owner) = (body.cell, body.motion(body.cell));
        let sweep = attack.sweep(owner, action.swing_ticks(swing));
        let strike =
            Strike { attack, sweep, layers: sim.rules.layer_mask(&attack.hits), origin, owner };
        swings.push(Event::Swung { unit: unit.id, origin, sweep });

        let reach = attack.reach() + owner[0].position.length().max(owner[1].position.length());
        for target in units_near(sim, &units, origin, reach + margin) {
            let Some((victim, _, _)) = units.get(target) else { continue };
            if target == attacker || swing.struck.contains(&victim.id) {
                continue;
            }
            if let Some((hit_box, contact)) = first_touched(sim, &strike, victim, &hit_boxes) {
                let (slot, time, point) =
                    (swing.slot, contact.time, origin.center() + contact.point);
                blows.push(Blow { attacker, slot, target, hit_box, time, point });
            }
        }
    }
    sim.events.extend(swings);
    blows
}

/// How far from the centre of its cell any unit's hit box can be during one tick.
fn target_margin(rules: &Rules) -> f64 {
    let margin = rules.kinds().iter().map(|kind| {
        let reach = kind
            .hit_boxes
            .iter()
            .map(|it| it.offset.length() + (it.length + it.width) / 2.0 + it.radius);
        let dash = kind.dodge.as_ref().map_or(0.0, |it| f64::from(it.cells) / f64::from(it.ticks));
        let cells_per_tick = dash.max(kind.speed / f64::from(TICKS_PER_SECOND)).max(0.5);
        reach.fold(0.0, f64::max) + SQRT_3 * (1.5 + cells_per_tick)
    });
    margin.fold(0.0, f64::max)
}

/// The broad phase: whoever heads for a cell within `distance`, read off the occupancy map.
fn units_near(
    sim: &Sim,
    units: &ViewBorrow<(&Unit, &Body, &Action)>,
    origin: Hex,
    distance: f64,
) -> Vec<Entity> {
    // The cells on ring n are at least 1.5 n away.
    let holders = origin
        .within((distance / 1.5) as u32)
        .filter_map(|cell| Some((cell, sim.ground.holder(cell)?)));
    // A unit in mid-step holds two cells, and counts at only one.
    let heading_here =
        |&(cell, unit): &(Hex, Entity)| units.get(unit).is_some_and(|it| it.1.cell == cell);
    holders.filter(heading_here).map(|(_, unit)| unit).collect()
}

/// The earliest of a unit's hit boxes to be touched, or the nearest of those touched at once.
fn first_touched(
    sim: &Sim,
    strike: &Strike,
    victim: &Unit,
    hit_boxes: &ViewBorrow<&HitBox>,
) -> Option<(usize, Contact)> {
    let parts = victim.hit_boxes.iter().filter_map(|&entity| hit_boxes.get(entity));
    let touches =
        parts.filter(|part| part.enabled && part.layer & strike.layers != 0).filter_map(|part| {
            let shift = (part.origin - strike.origin).center();
            let [from, to] = part.motion.map(|pose| Pose::new(pose.position + shift, pose.angle));
            let target = Sweep::new(part.shape, from, to);
            let contact = match strike.attack.rays_per_unit {
                0.0 => strike.sweep.first_contact(&target),
                density => strike.sweep.first_ray_contact(&target, density),
            }?;
            let hand = strike.owner[0].lerp(strike.owner[1], contact.time).position;
            let nearness = target.at(contact.time).transform(part.shape.center).distance(hand);
            is_clear_between(sim.level(), strike.origin, hand, contact.point)
                .then_some((part.index, contact, nearness))
        });
    let first = touches.min_by(|a, b| a.1.time.total_cmp(&b.1.time).then(a.2.total_cmp(&b.2)));
    first.map(|(index, contact, _)| (index, contact))
}
