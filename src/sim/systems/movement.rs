//! Walking, being shoved, and turning.

use glam::DVec2;

use crate::geom::{angle_of, turn_between};
use crate::hex::{Direction, SQRT_3};
use crate::rules::Phase;
use crate::sim::components::{Action, Body, Shove, Unit, UnitId};
use crate::sim::ground::Ground;
use crate::sim::{Sim, TICKS_PER_SECOND};

/// In turns speed decides nothing, so nobody is kept waiting for a slow walker.
const LEAST_SPEED_IN_TURNS: f64 = 26.0;

struct Gait {
    speed: f64,
    /// Whether it passes through allies. Its orders have made sure that no foe is in the way.
    takes_turns: bool,
}

pub(in crate::sim) fn move_bodies(sim: &mut Sim) {
    let mut units = sim.roster.world.view_mut::<(&Unit, &mut Body, &Action)>();
    let takes_turns = sim.turns.is_some();
    for &(id, entity) in &sim.roster.units {
        let Some((unit, body, action)) = units.get_mut(entity).filter(|it| !it.2.paused) else {
            continue;
        };
        let kind = &sim.rules.kinds()[unit.kind];
        let speed = if takes_turns { kind.speed.max(LEAST_SPEED_IN_TURNS) } else { kind.speed };
        travel(&mut sim.ground, id, body, &Gait { speed, takes_turns });
        if action.is_free() && body.shove.is_none() && body.offset != DVec2::ZERO {
            body.aim = angle_of(-body.offset);
        }
        // Once a blow is live its direction is fixed, and the stunned do not turn at all.
        if action.is_free() || action.phase(kind) == Some(Phase::Startup) {
            let limit = kind.turn_degrees_per_tick.to_radians();
            let turn = turn_between(body.facing, body.aim);
            body.facing +=
                if takes_turns && action.is_free() { turn } else { turn.clamp(-limit, limit) };
        }
        if takes_turns && !matches!(action.phase(kind), Some(Phase::Startup)) {
            body.aim = body.facing;
        }
    }
}

/// Spends one tick on the way to the cell ahead. What is left on arrival carries into the next step.
fn travel(ground: &mut Ground, id: UnitId, body: &mut Body, gait: &Gait) {
    let mut time_left = 1.0;
    while body.offset != DVec2::ZERO || step_on(ground, id, body, gait) {
        let speed =
            body.shove.map_or_else(|| walking_speed(ground, body, gait), |it| it.units_per_tick);
        let (distance, stride) = (body.offset.length(), speed * time_left);
        let arrives = stride >= distance;
        body.offset = if arrives { DVec2::ZERO } else { body.offset * (1.0 - stride / distance) };
        ground.cross_border(id, body);
        if !arrives {
            return;
        }
        time_left -= distance / speed;
    }
}

/// Starts the next step from a cell's centre, if there is one to take.
fn step_on(ground: &mut Ground, id: UnitId, body: &mut Body, gait: &Gait) -> bool {
    let wanted = match &mut body.shove {
        Some(shove) if shove.cells_left > 0 => {
            shove.cells_left -= 1;
            Some(body.cell.neighbor(shove.direction))
        }
        Some(_) => None,
        None => body.next.take().filter(|_| gait.speed > 0.0),
    };
    let passes = gait.takes_turns && body.shove.is_none();
    let open = wanted.filter(|&cell| passes || ground.is_open(cell, body.mover));
    match open {
        Some(cell) => ground.head_for(id, body, cell),
        None => body.shove = None,
    }
    open.is_some()
}

/// World units a tick. A step takes as long as its cell costs, so the cheapest path is the quickest.
fn walking_speed(ground: &Ground, body: &Body, gait: &Gait) -> f64 {
    let cost = ground.level.cost(body.cell, body.mover).unwrap_or(1);
    // A unit whose speed was set to 0 in mid-step still finishes that step.
    let speed = if gait.speed > 0.0 { gait.speed } else { 10.0 };
    speed / f64::from(cost) * SQRT_3 / f64::from(TICKS_PER_SECOND)
}

/// Sends a body up to `cells` cells along an angle. It stops short of walls and other units.
pub(super) fn shove(
    ground: &mut Ground,
    id: UnitId,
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
    ground.head_for(id, body, if is_open { ahead } else { here });
    let cells_left = if is_open { cells - 1 } else { 0 };
    body.shove = Some(Shove { direction, cells_left, units_per_tick: SQRT_3 / ticks_per_cell });
}
