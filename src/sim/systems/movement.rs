//! Walking, being shoved, and turning.

use glam::DVec2;

use crate::geom::{angle_of, turn_between};
use crate::hex::{Direction, SQRT_3};
use crate::level::Pace;
use crate::rules::{Kind, Phase};
use crate::sim::allowance;
use crate::sim::event::ViewEvent;
use crate::sim::ids::{TICKS_PER_SECOND, UnitId};
use crate::sim::state::{Activity, Body, Bump, CrossingCause, GameState, Ground, Shove, Unit};

/// In turns speed decides nothing, so nobody is kept waiting for a slow walker.
const LEAST_SPEED_IN_TURNS: f64 = 26.0;
/// A unit whose speed was set to 0 in mid-step still finishes that step, at this speed.
const FINISHING_SPEED: f64 = 10.0;

/// How one body moves in this tick.
struct Gait {
    /// In path cost a second.
    speed: f64,
    pace: Pace,
    /// Whether it stops at the next centre once it has crossed a border, so that triggers can halt it.
    waits_for_triggers: bool,
}

pub(in crate::sim) fn move_bodies(game: &mut GameState) {
    let pace = game.setup.pace;
    let hears_each_step = game.edition().triggers_hear_each_step();
    let waits_for_triggers = hears_each_step && game.setup.listeners.hear_crossings;
    let first_new_crossing = game.ground.crossings.len();

    let mut view = game.units.world.view::<(&Unit, &mut Body, &Activity)>();
    for &(id, entity) in game.units.awake().iter() {
        let Some((unit, body, activity)) = view.get_mut(entity) else { continue };
        if activity.is_paused {
            continue;
        }
        let kind = game.setup.kind(unit.kind);
        let speed = match pace {
            Pace::RealTime => unit.speed(kind),
            Pace::Turns | Pace::Steps => unit.speed(kind).max(LEAST_SPEED_IN_TURNS),
        };
        travel(&mut game.ground, id, body, &Gait { speed, pace, waits_for_triggers });
        turn(body, activity, kind, pace);
    }
    drop(view);

    if pace != Pace::RealTime && hears_each_step {
        for index in first_new_crossing..game.ground.crossings.len() {
            let crossing = game.ground.crossings[index];
            let Some(walker) = game.units.actor(crossing.piece) else { continue };
            if crossing.cause == CrossingCause::OwnWill {
                allowance::pay_for_entering(game, walker.id, crossing.to, walker.body.mobility);
                if game.is_trial() {
                    game.reports.show(ViewEvent::Stepped { unit: walker.id, cell: crossing.to });
                } else if pace == Pace::Steps {
                    let (from, to) = (crossing.from, crossing.to);
                    game.reports.show(ViewEvent::Jumped { piece: walker.id, from, to });
                }
            }
        }
    }
}

fn turn(body: &mut Body, activity: &Activity, kind: &Kind, pace: Pace) {
    let takes_turns = pace != Pace::RealTime;
    let is_winding_up = activity.phase(kind) == Some(Phase::Startup);
    if activity.is_free() && body.shove.is_none() && body.offset != DVec2::ZERO {
        body.aim = angle_of(-body.offset);
    }
    // Once a blow is live its direction is fixed, and the stunned do not turn at all.
    if activity.is_free() || is_winding_up {
        let limit = kind.turn_degrees_per_tick.to_radians();
        let turn = turn_between(body.facing, body.aim);
        body.facing +=
            if takes_turns && activity.is_free() { turn } else { turn.clamp(-limit, limit) };
    }
    if takes_turns && !is_winding_up {
        body.aim = body.facing;
    }
}

/// Spends one tick on the way to the cell ahead. What is left on arrival carries into the next step.
fn travel(ground: &mut Ground, id: UnitId, body: &mut Body, gait: &Gait) {
    let mut time_left = 1.0;
    while body.offset != DVec2::ZERO || step_on(ground, id, body, gait) {
        if gait.pace == Pace::Steps && body.shove.is_none() {
            arrive_at_once(ground, id, body);
            return;
        }
        let speed = match body.shove {
            Some(shove) => shove.units_per_tick,
            None => walking_speed(ground, body, gait),
        };
        let distance = body.offset.length();
        let stride = speed * time_left;
        let arrives = stride >= distance;
        body.offset = if arrives { DVec2::ZERO } else { body.offset * (1.0 - stride / distance) };
        let has_crossed = ground.cross_border(id, body);
        if !arrives || (has_crossed && gait.waits_for_triggers && body.shove.is_none()) {
            return;
        }
        time_left -= distance / speed;
    }
}

/// In steps nobody waits for a walk. The window slides the figure after its unit.
fn arrive_at_once(ground: &mut Ground, id: UnitId, body: &mut Body) {
    let facing = Direction::nearest(angle_of(-body.offset)).angle();
    body.offset = DVec2::ZERO;
    ground.cross_border(id, body);
    *body = Body::new(body.cell, facing, body.mobility);
}

/// Starts the next step from a cell's centre. Returns whether there was one to take.
fn step_on(ground: &mut Ground, id: UnitId, body: &mut Body, gait: &Gait) -> bool {
    let next = match &mut body.shove {
        Some(shove) if shove.cells_left > 0 => {
            shove.cells_left -= 1;
            let cell = body.cell.neighbor(shove.direction);
            let is_open = ground.is_open(cell, body.mobility);
            if !is_open && shove.is_knockback {
                ground.bumps.push(Bump { piece: id, cell });
            }
            is_open.then_some(cell)
        }
        Some(_) => None,
        // In turns a walker passes through allies, and its orders have made sure of the rest.
        None => body.next.take().filter(|&cell| {
            gait.speed > 0.0
                && (gait.pace != Pace::RealTime || ground.may_enter(cell, body.mobility))
        }),
    };
    match next {
        Some(cell) => ground.head_for(id, body, cell),
        None => body.shove = None,
    }
    next.is_some()
}

/// World units a tick. A step takes as long as its cell costs, so the cheapest path is the quickest.
fn walking_speed(ground: &Ground, body: &Body, gait: &Gait) -> f64 {
    let cost = ground.cost_of_step_in_progress(body.cell, body.mobility).unwrap_or(1);
    let speed = if gait.speed > 0.0 { gait.speed } else { FINISHING_SPEED };
    speed / f64::from(cost) * SQRT_3 / f64::from(TICKS_PER_SECOND)
}

/// A knock-back or a dodge that is about to begin.
pub(super) struct Thrust {
    pub angle: f64,
    pub cells: u32,
    pub ticks_per_cell: f64,
    pub is_knockback: bool,
}

/// Sends a body some cells along an angle. It stops short of walls and other units.
pub(super) fn shove(ground: &mut Ground, id: UnitId, body: &mut Body, thrust: &Thrust) {
    if thrust.cells == 0 {
        return;
    }
    let direction = Direction::nearest(thrust.angle);
    let here = body.standing_on();
    let ahead = here.neighbor(direction);
    let is_open = ahead == body.cell || ground.is_open(ahead, body.mobility);
    if !is_open && thrust.is_knockback {
        ground.bumps.push(Bump { piece: id, cell: ahead });
    }
    ground.head_for(id, body, if is_open { ahead } else { here });
    body.shove = Some(Shove {
        direction,
        cells_left: if is_open { thrust.cells - 1 } else { 0 },
        units_per_tick: SQRT_3 / thrust.ticks_per_cell,
        is_knockback: thrust.is_knockback,
    });
}
