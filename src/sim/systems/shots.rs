//! Moves each shot on, and sweeps it along the way just as a blow is swept.

use super::blows::{Blow, Strike, Targets};
use crate::geom::{Pose, Sweep, heading};
use crate::hex::Hex;
use crate::nav::first_wall_between;
use crate::sim::components::Shot;
use crate::sim::effects::Effect;
use crate::sim::{News, Sim, TICKS_PER_SECOND};

pub(in crate::sim) fn fly_shots(sim: &mut Sim) -> Vec<Blow> {
    let (mut blows, mut ended, mut splinters) = (Vec::new(), Vec::new(), Vec::new());
    if sim.roster.shots.is_empty() {
        return blows;
    }
    let (targets, mut shots) = (Targets::of(sim), sim.roster.world.view::<&mut Shot>());
    for &entity in &sim.roster.shots {
        let Some(shot) = shots.get_mut(entity) else { continue };
        let attack = &sim.rules.kinds()[shot.striker.kind].attacks[shot.striker.slot];
        let Some(flight) = attack.shot else { continue };
        let stride = (flight.speed / f64::from(TICKS_PER_SECOND)).min(shot.distance_left);
        advance(shot, stride);
        let [from, to] = shot.motion;
        let sweep = Sweep::new(attack.geometry(), from, to);
        let reach = from.position.length().max(to.position.length()) + sweep.shape.reach();
        let (striker, origin, struck) = (shot.striker, shot.origin, &shot.struck[..]);
        let mut touched = targets.touched_by(&Strike {
            striker,
            attack,
            sweep,
            origin,
            hand: shot.motion,
            reach,
            struck,
        });
        touched.sort_by(|a, b| a.time.total_cmp(&b.time));
        touched.truncate(flight.pierce as usize + 1 - shot.struck.len());
        shot.struck.extend(touched.iter().map(|blow| blow.target));
        let is_spent = shot.struck.len() > flight.pierce as usize;
        let wall = first_wall_between(&sim.ground.passage, origin, from.position, to.position)
            .filter(|_| !is_spent);
        splinters.extend(wall.map(|(_, share)| origin.center() + sweep.at(share).position));
        ended.extend(
            (is_spent || wall.is_some() || shot.distance_left <= 0.0)
                .then_some(Effect::EndShot(entity)),
        );
        blows.extend(touched);
    }
    drop((targets, shots));
    sim.effects.extend(ended);
    splinters.into_iter().for_each(|point| sim.reports.tell(News::Splintered(point)));
    blows
}

/// It is measured afresh from the cell that it starts this tick in, which keeps the numbers small.
fn advance(shot: &mut Shot, stride: f64) {
    let Pose { position, angle } = shot.motion[1];
    let shift = Hex::at(position);
    let from = position - shift.center();
    shot.origin = shot.origin + shift;
    shot.motion = [from, from + heading(angle) * stride].map(|point| Pose::new(point, angle));
    shot.distance_left -= stride;
}
