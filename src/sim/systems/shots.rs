//! Moves each shot on, and sweeps it along the way just as a blow is swept.

use super::blows::{Blow, Strike, Targets};
use crate::geom::{Pose, Sweep, heading};
use crate::hex::Hex;
use crate::nav::first_wall_between;
use crate::sim::event::ViewEvent;
use crate::sim::ids::TICKS_PER_SECOND;
use crate::sim::state::{GameState, Shot};
use crate::sorting::Sorting;

/// Those that have just been fired begin to fly in the next tick.
pub(in crate::sim) fn fly_shots(game: &mut GameState, fired: Vec<Shot>) -> Vec<Blow> {
    let mut blows = Vec::new();
    if !game.shots.is_empty() {
        let mut shots = std::mem::take(&mut game.shots);
        let mut splinters = Vec::new();
        let targets = Targets::of(game);
        shots.retain_mut(|shot| fly(game, &targets, shot, &mut blows, &mut splinters));
        drop(targets);
        game.shots = shots;
        for point in splinters {
            game.reports.show(ViewEvent::Splintered(point));
        }
    }
    for shot in fired {
        let (kind, slot) = (shot.striker.kind, shot.striker.slot);
        game.reports.show(ViewEvent::ShotFired { cell: shot.origin, kind, slot });
        game.shots.push(shot);
    }
    blows
}

/// Returns whether the shot flies on.
fn fly(
    game: &GameState,
    targets: &Targets<'_>,
    shot: &mut Shot,
    blows: &mut Vec<Blow>,
    splinters: &mut Vec<glam::DVec2>,
) -> bool {
    let attack = &game.setup.kind(shot.striker.kind).attacks[shot.striker.slot];
    let Some(flight) = attack.shot else { return false };
    advance(shot, (flight.speed / f64::from(TICKS_PER_SECOND)).min(shot.distance_left));

    let [from, to] = shot.motion;
    let sweep = Sweep::new(attack.geometry(), from, to);
    let mut touched = targets.touched_by(&Strike {
        striker: shot.striker,
        attack,
        sweep,
        origin: shot.origin,
        source: shot.motion,
        reach: from.position.length().max(to.position.length()) + sweep.shape.reach(),
        struck: &shot.struck,
    });
    let most_struck = flight.pierce as usize + 1;
    touched.sort_with(|a, b| a.time.total_cmp(&b.time));
    touched.truncate(most_struck - shot.struck.len());
    shot.struck.extend(touched.iter().map(|blow| blow.target));
    blows.extend(touched);
    if shot.struck.len() == most_struck {
        return false;
    }
    if let Some((_, share)) =
        first_wall_between(&game.ground.passage, shot.origin, from.position, to.position)
    {
        splinters.push(shot.origin.center() + sweep.at(share).position);
        return false;
    }
    shot.distance_left > 0.0
}

/// It is measured afresh from the cell that it starts this tick in, which keeps the numbers small.
fn advance(shot: &mut Shot, stride: f64) {
    let Pose { position, angle } = shot.motion[1];
    let shift = Hex::at(position);
    let from = position - shift.center();
    shot.origin = shot.origin + shift;
    shot.motion = [Pose::new(from, angle), Pose::new(from + heading(angle) * stride, angle)];
    shot.distance_left -= stride;
}
