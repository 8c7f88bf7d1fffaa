//! Walking, being shoved, and turning.

use glam::DVec2;
use hecs::Entity;

use crate::geom::{angle_of, turn_between};
use crate::hex::{Direction, SQRT_3};
use crate::rules::Kind;
use crate::sim::components::{Action, Body, Shove, Unit};
use crate::sim::ground::Ground;
use crate::sim::{Sim, TICKS_PER_SECOND};

pub(in crate::sim) fn move_bodies(sim: &mut Sim) {
    let mut units = sim.world.view_mut::<(&Unit, &mut Body, &Action)>();
    for &entity in &sim.roster {
        let Some((unit, body, action)) = units.get_mut(entity) else { continue };
        if action.paused {
            continue;
        }
        let kind = &sim.rules.kinds()[unit.kind];
        travel(&mut sim.ground, entity, body, kind);
        if action.is_free() && body.shove.is_none() && body.offset != DVec2::ZERO {
            body.aim = angle_of(-body.offset);
        }
        // Once a blow is live its direction is fixed, and the stunned do not turn at all.
        if action.is_free() || action.phase(kind) == Some(crate::rules::Phase::Startup) {
            let limit = kind.turn_degrees_per_tick.to_radians();
            body.facing += turn_between(body.facing, body.aim).clamp(-limit, limit);
        }
    }
}

/// Spends one tick on the way to the cell ahead. What is left on arrival carries into the next step.
fn travel(ground: &mut Ground, entity: Entity, body: &mut Body, kind: &Kind) {
    let mut time_left = 1.0;
    while body.offset != DVec2::ZERO || step_on(ground, entity, body, kind) {
        let speed =
            body.shove.map_or_else(|| walking_speed(ground, body, kind), |it| it.units_per_tick);
        let (distance, stride) = (body.offset.length(), speed * time_left);
        let arrives = stride >= distance;
        body.offset = if arrives { DVec2::ZERO } else { body.offset * (1.0 - stride / distance) };
        ground.cross_border(body);
        if !arrives {
            return;
        }
        time_left -= distance / speed;
    }
}

/// Starts the next step from a cell's centre, if there is one to take.
fn step_on(ground: &mut Ground, entity: Entity, body: &mut Body, kind: &Kind) -> bool {
    let wanted = match &mut body.shove {
        Some(shove) if shove.cells_left > 0 => {
            shove.cells_left -= 1;
            Some(body.cell.neighbor(shove.direction))
        }
        Some(_) => None,
        None => body.next.take().filter(|_| kind.speed > 0.0),
    };
    let open = wanted.filter(|&cell| ground.is_open(cell, body.mover));
    match open {
        Some(cell) => ground.head_for(entity, body, cell),
        None => body.shove = None,
    }
    open.is_some()
}

/// World units a tick. A step takes as long as its cell costs, so the cheapest path is the quickest.
fn walking_speed(ground: &Ground, body: &Body, kind: &Kind) -> f64 {
    let cost = ground.level.cost(body.cell, body.mover).unwrap_or(1);
    // A unit whose speed was set to 0 in mid-step still finishes that step.
    let speed = if kind.speed > 0.0 { kind.speed } else { 10.0 };
    speed / f64::from(cost) * SQRT_3 / f64::from(TICKS_PER_SECOND)
}

/// Sends a body up to `cells` cells along an angle. It stops short of walls and other units.
pub(super) fn shove(
    ground: &mut Ground,
    entity: Entity,
    body: &mut Body,
    angle: f64,
    cells: u32,
    ticks_per_cell: f64,
) {
    if cells == 0 {
        return;
    }
    let (direction, here) = (Direction::nearest(angle), body.standing_on());
    let ahead = here.neighbor(direction);
    let is_open = ahead == body.cell || ground.is_open(ahead, body.mover);
    ground.head_for(entity, body, if is_open { ahead } else { here });
    let cells_left = if is_open { cells - 1 } else { 0 };
    body.shove = Some(Shove { direction, cells_left, units_per_tick: SQRT_3 / ticks_per_cell });
}
