//! What the keys do in real time: steering from cell to cell, and attacks and dodges aimed by hand.

use super::blocked;
use super::movement::{Thrust, shove};
use super::strike::{AttackStart, start_attack};
use crate::geom::heading;
use crate::hex::{Direction, Hex, SQRT_3};
use crate::rules::Phase;
use crate::sim::aim::{self, Target, range_cells};
use crate::sim::ids::UnitId;
use crate::sim::state::{Actor, BufferedPress, Doing, GameState, Order, Orders, Press};
use crate::sim::{abilities, touch};

/// After steering into an action, a key that is still held does nothing for this long.
const ACTION_PAUSE_TICKS: u32 = 12;

pub(super) fn try_buffered_press(game: &mut GameState, id: UnitId) {
    let Some(buffered) = game.units.get_mut::<Orders>(id).and_then(|orders| orders.buffered.take())
    else {
        return;
    };
    if try_press(game, id, buffered.press, buffered.angle) || buffered.ticks_left == 0 {
        return;
    }
    if let Some(parts) = game.units.parts(id) {
        let ticks_left = buffered.ticks_left - u32::from(!parts.activity.is_paused);
        parts.orders.buffered = Some(BufferedPress { ticks_left, ..buffered });
    }
}

/// Starts an attack or a dodge, and returns whether the unit could. Either ends a walk, but not
/// steering, and only a dodge ends a fight.
pub(in crate::sim) fn try_press(
    game: &mut GameState,
    id: UnitId,
    press: Press,
    angle: f64,
) -> bool {
    let has_started = match press {
        Press::Attack(slot) => try_attack(game, id, slot, angle),
        Press::Dodge => try_dodge(game, id, angle),
    };
    if has_started
        && let Some(orders) = game.units.get_mut::<Orders>(id)
        && matches!((orders.order, press), (Order::Go(_), _) | (Order::Attack { .. }, Press::Dodge))
    {
        orders.give(Order::Stand);
    }
    has_started
}

fn try_attack(game: &mut GameState, id: UnitId, slot: usize, angle: f64) -> bool {
    let Some(parts) = game.units.parts(id) else { return false };
    let me = parts.actor();
    let Some(attack) = game.setup.kind(me.kind).attacks.get(slot) else { return false };
    if !parts.activity.can_start(slot) {
        return false;
    }
    let target = target_along(game, &me, slot, angle);
    if aim::check_terms(game, &me, slot, me.body.cell, Some(&target)).is_err() {
        return false;
    }
    let facing = if game.edition().keys_aim_the_blow() { angle - attack.bearing() } else { angle };
    start_attack(game, id, AttackStart::new(slot, facing, Some(target)));
    true
}

/// What an attack's sentences take it to be aimed at: the first unit that way, or else the next cell.
pub(in crate::sim) fn target_along(
    game: &GameState,
    me: &Actor,
    slot: usize,
    angle: f64,
) -> Target {
    let cell_at = |steps: u32| me.body.cell + Hex::at(heading(angle) * SQRT_3 * f64::from(steps));
    let cells = (1..=range_cells(game.setup.kind(me.kind))).map(cell_at);
    let mut targets = cells.map(|cell| aim::target_on(game, me, slot, cell));
    targets.find(|target| target.id().is_some()).unwrap_or(Target::empty_cell(cell_at(1)))
}

/// A dodge may cut short an attack that is not live.
fn try_dodge(game: &mut GameState, id: UnitId, angle: f64) -> bool {
    let Some(parts) = game.units.parts(id) else { return false };
    let kind = game.setup.kind(parts.unit.kind);
    let activity = parts.activity;
    let Some(dodge) = &kind.dodge else { return false };
    let can_break_off = activity.is_free()
        || matches!(activity.phase(kind), Some(Phase::Startup | Phase::Recovery));
    if activity.dodge_cooldown_ticks > 0 || activity.is_paused || !can_break_off {
        return false;
    }
    activity.doing = Doing::Dodging { ticks_left: dodge.ticks };
    activity.dodge_cooldown_ticks = dodge.ticks + dodge.cooldown_ticks;
    let ticks_per_cell = f64::from(dodge.ticks) / f64::from(dodge.cells.max(1));
    let thrust = Thrust { angle, cells: dodge.cells, ticks_per_cell, is_knockback: false };
    shove(&mut game.ground, id, parts.body, &thrust);
    parts.body.aim = angle;
    true
}

/// The ways that some keys mean, best first. No side of a flat-top hexagon faces east or west.
pub(in crate::sim) fn directions_for(x: i8, y: i8, cell: Hex) -> &'static [Direction] {
    use Direction::{N, NE, NW, S, SE, SW};
    // Odd columns sit lower, so a level line goes up from them and down from the even ones.
    let is_low = cell.q.rem_euclid(2) == 1;
    match (x, y) {
        (0, -1) => &[N],
        (0, _) => &[S],
        (1, -1) => &[NE, N, SE],
        (1, 1) => &[SE, S, NE],
        (1, _) if is_low => &[NE, SE],
        (1, _) => &[SE, NE],
        (_, -1) => &[NW, N, SW],
        (_, 1) => &[SW, S, NW],
        _ if is_low => &[NW, SW],
        _ => &[SW, NW],
    }
}

pub(super) fn steer(
    game: &mut GameState,
    me: &Actor,
    (x, y): (i8, i8),
    is_held: bool,
    was_seen: bool,
) {
    let body = &me.body;
    let directions = directions_for(x, y, body.cell);
    let cells: Vec<Hex> =
        directions.iter().map(|&direction| body.cell.neighbor(direction)).collect();
    let can_enter =
        |&cell: &Hex| Some(cell) == body.leaving || game.ground.may_enter(cell, body.mobility);
    let mut next = cells.iter().copied().find(can_enter);

    // An action that is used by steering into a cell comes before any worse way.
    let as_good_count = next
        .and_then(|next| cells.iter().position(|&it| it == next))
        .map_or(cells.len(), |it| it + 1);
    let action = cells[..as_good_count]
        .iter()
        .find_map(|&cell| abilities::on_click(game, me.id, cell)?.ok());
    let mut has_acted = false;
    if let Some(attempt) = action {
        next = None;
        has_acted = body.is_resting() && abilities::use_action(game, &attempt).is_ok();
    }

    // Steering into a door or a villager touches it, once for each time that the way is barred.
    let bumps = next.is_none()
        && action.is_none()
        && body.is_resting()
        && game.edition().walks_round_units();
    let is_new_bump =
        !was_seen || game.units.get::<Orders>(me.id).is_some_and(|it| it.blocked_since.is_none());
    if bumps && is_new_bump && !cells.iter().any(|&cell| touch::touch(game, me, cell)) {
        for &cell in &cells {
            if blocked::try_swap(game, me, cell) {
                break;
            }
        }
    }

    let Some(parts) = game.units.parts(me.id) else { return };
    parts.orders.blocked_since = bumps.then_some(0);
    parts.orders.order =
        if is_held { Order::Steer { x, y, is_held, was_seen: true } } else { Order::Stand };
    if has_acted {
        parts.orders.wakes_at = game.ticks + ACTION_PAUSE_TICKS;
    }
    match next {
        Some(behind) if next == body.leaving => game.ground.head_for(me.id, parts.body, behind),
        Some(_) => parts.body.next = next,
        None if has_acted => {}
        None => parts.body.aim = directions[0].angle(),
    }
}
