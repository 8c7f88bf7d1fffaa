//! In real time, carries out an order to attack: gets to where a blow would land, and strikes.

use super::blocked::{self, StepResult};
use super::route::{self, NextStep};
use super::strike::{AttackStart, start_attack, ticks_to_line_up};
use crate::geom::angle_of;
use crate::hex::Hex;
use crate::rules::{Fight, Phase};
use crate::sim::aim::{self, Opening, Target, TargetKind, range_cells};
use crate::sim::event::ViewEvent;
use crate::sim::ids::{TICKS_PER_SECOND, UnitId};
use crate::sim::refusal::Refusal;
use crate::sim::sight::seems_vacant;
use crate::sim::state::{Activity, Actor, Doing, GameState, Order, Orders, Position, SearchCost};
use crate::sim::{abilities, changes, routes};
use crate::sorting::Sorting;

/// How far from a target that cannot be walked up to a place to strike from is looked for.
const MAX_STAND_OFF_CELLS: u32 = 24;
/// A shot's aim is corrected once in this many ticks of its start-up, and in the last.
const TRACK_EVERY_TICKS: u32 = 4;
/// The longest that a unit sleeps while it turns or cools down, since its target may move.
const MAX_WAIT_TICKS: u32 = 10;

pub(super) fn attack(game: &mut GameState, me: &Actor, target_id: UnitId, slot: Option<u8>) {
    let target = aim::target_of_order(game, me, target_id);
    let kind = game.setup.kind(me.kind);
    let Some(orders) = game.units.get_mut::<Orders>(me.id) else { return };
    let Some(target) = target else {
        orders.give(Order::Stand);
        return;
    };
    let is_own_idea = orders.is_own_idea;
    let stays = !kind.can_move() || (kind.fight == Fight::Hold && is_own_idea);
    let is_at_end =
        orders.routed_for.is_some() && orders.route.iter().all(|&cell| cell == me.body.cell);
    // The hero keeps to its first attack, unless it has had to stop short.
    let usual_slot = slot.or((game.hero == Some(me.id) && !stays).then_some(0));
    if try_strike(game, me, &target, usual_slot)
        || (is_at_end && usual_slot != slot && try_strike(game, me, &target, slot))
    {
        return;
    }
    if !is_own_idea && let Some(reason) = why_none_can_be_paid(game, me, &target, slot) {
        give_up(game, me, target.position.cell, reason);
    } else if stays {
        face_and_wait(game, me, &target, 4);
    } else {
        close_in(game, me, &target, [usual_slot, slot]);
    }
}

/// `slots` is the attack that it would rather use, and then those that it may.
fn close_in(game: &mut GameState, me: &Actor, target: &Target, slots: [Option<u8>; 2]) {
    let goal = target.position.cell;
    let distance = me.body.cell.distance(goal);
    let can_walk_up =
        distance > 1 && (game.fog_of(me.team).is_some() || routes::connects(game, me, goal));
    let step = if can_walk_up {
        route::next_step(game, me, goal, distance / 4)
    } else {
        NextStep::Arrived
    };
    let next = match step {
        NextStep::Into(next) => Some(next),
        NextStep::Wait => None,
        NextStep::Arrived | NextStep::NoWay(_) => stand_off(game, me, target, slots),
    };
    // Taking up a route may have turned the body back.
    let Some((next, me)) = next.zip(game.units.actor(me.id)) else { return };
    if let StepResult::BlockedBy(other) = blocked::try_step(game, &me, next, goal)
        && let Some(foe) = aim::foe_or_thing(game, me.team, other.id)
    {
        try_strike(game, &me, &foe, slots[1]);
    }
}

/// A cool-down passes by itself, but a unit that has run out of arrows would wait for ever.
fn why_none_can_be_paid(
    game: &GameState,
    me: &Actor,
    target: &Target,
    slot: Option<u8>,
) -> Option<Refusal> {
    let mut reason = None;
    for (slot, attack) in aim::attacks_of(game, me, slot) {
        if attack.price.is_empty() {
            return None;
        }
        match abilities::check_readiness(game, &aim::attempt(game, me, slot, Some(target))) {
            Err(too_dear @ Refusal::TooDear(_)) => reason = Some(too_dear),
            Ok(()) | Err(_) => return None,
        }
    }
    reason
}

/// Returns whether an attack would land from the unit's cell. If so it strikes, or gets ready to.
pub(super) fn try_strike(
    game: &mut GameState,
    me: &Actor,
    target: &Target,
    slot: Option<u8>,
) -> bool {
    let mobility = me.body.mobility;
    let can_stay = game.ground.holder(me.body.cell) == Some(me.id)
        && game.ground.can_stand(me.body.cell, mobility);
    if mobility.flies && !can_stay {
        return false;
    }
    let mut openings =
        openings_from(game, me, &Position::on(me.body.cell, me.body.facing), target, slot);
    if openings.is_empty() {
        return false;
    }
    if !me.body.is_resting() {
        // Only the hero swings in its stride.
        let is_hero = game.hero == Some(me.id);
        openings = if is_hero {
            openings_from(game, me, &me.body.position(), target, slot)
        } else {
            Vec::new()
        };
    }
    take_opening(game, me, target, &openings);
    true
}

fn openings_from(
    game: &GameState,
    me: &Actor,
    from: &Position,
    target: &Target,
    slot: Option<u8>,
) -> Vec<Opening> {
    let mut openings = Vec::new();
    for (slot, attack) in aim::attacks_of(game, me, slot) {
        if let Some(angle) = aim::lead_on(game, attack, from, target, attack.startup_ticks)
            && aim::check_terms(game, me, slot, from.cell, Some(target)).is_ok()
        {
            openings.push(Opening { slot, angle });
        }
    }
    openings
}

/// A brain picks at random among the attacks that are ready. A human's unit takes the first.
fn take_opening(game: &mut GameState, me: &Actor, target: &Target, openings: &[Opening]) {
    let kind = game.setup.kind(me.kind);
    let Some(parts) = game.units.parts(me.id) else { return };
    parts.orders.blocked_since = None;
    parts.orders.wakes_at = 0;
    let cooldown_of = |opening: &Opening| parts.activity.cooldown_ticks[opening.slot];
    let ready: Vec<Opening> =
        openings.iter().copied().filter(|opening| cooldown_of(opening) == 0).collect();
    let chosen = match ready.len() as u32 {
        0 => openings.iter().copied().min_by_key(cooldown_of),
        count @ 2.. if parts.orders.is_own_idea => Some(ready[game.rng.u32(0..count) as usize]),
        _ => Some(ready[0]),
    };
    let Some(opening) = chosen else { return };
    parts.body.aim = opening.angle;
    let is_hero = game.hero == Some(me.id);
    let turning_ticks =
        if is_hero { 0 } else { ticks_to_line_up(parts.body, kind, &kind.attacks[opening.slot]) };
    let wait_ticks = turning_ticks.max(cooldown_of(&opening));
    if wait_ticks > 0 {
        parts.orders.wakes_at = game.ticks + wait_ticks.min(MAX_WAIT_TICKS);
        return;
    }
    // An ally never falls to it, so once is all that an order asks for.
    if matches!(target.what, TargetKind::Ally { .. }) {
        parts.orders.give(Order::Stand);
    }
    let start = AttackStart::new(opening.slot, opening.angle, Some(*target));
    start_attack(game, me.id, AttackStart { tracks: true, ..start });
}

/// Keeps a shot aimed during its start-up, and calls it off if there is no longer a clear one.
pub(super) fn track(game: &mut GameState, me: &Actor) {
    let Some(activity) = game.units.get::<Activity>(me.id) else { return };
    let Some((swing, attack)) = activity.swing(game.setup.kind(me.kind)) else { return };
    let is_winding_up = attack.phase(swing.tick) == Phase::Startup && !activity.is_paused;
    let Some(target_id) = swing.tracking.filter(|_| is_winding_up) else { return };
    let ticks_left = attack.startup_ticks - swing.tick;
    if !ticks_left.is_multiple_of(TRACK_EVERY_TICKS) {
        return;
    }
    let slot = swing.slot;
    let target = aim::target_of_order(game, me, target_id);
    let angle = target
        .and_then(|target| aim::lead_on(game, attack, &me.body.position(), &target, ticks_left));
    drop(activity);

    let Some(parts) = game.units.parts(me.id) else { return };
    match angle {
        Some(angle) => parts.body.aim = angle,
        None if ticks_left == 0 => {
            parts.activity.cooldown_ticks[slot] = 0;
            parts.activity.doing = Doing::Nothing;
        }
        None => {}
    }
}

/// The next step toward a cell from which the target can be hit, when walking up to it is no use.
fn stand_off(
    game: &mut GameState,
    me: &Actor,
    target: &Target,
    slots: [Option<u8>; 2],
) -> Option<Hex> {
    let here = me.body.cell;
    let goal = target.position.cell;
    let version = route::version(game, me);
    let orders = game.units.get_mut::<Orders>(me.id)?;
    orders.route.pop_if(|next| *next == here);
    let next =
        orders.route.last().copied().filter(|&next| next.distance(here) == 1 && next != goal);
    if next.is_some() && orders.routed_for == Some((goal, version)) {
        return next;
    }
    let is_own_idea = orders.is_own_idea;
    let is_passing = here.distance(goal) <= 1 && target.position.offset != glam::DVec2::ZERO;
    if !me.body.is_resting() || is_passing || (is_own_idea && game.searches.credit <= 0) {
        return None;
    }

    let mut cost = SearchCost::default();
    let mut spot =
        slots.into_iter().find_map(|slot| spot_to_strike_from(game, me, target, slot, &mut cost));
    if spot.is_none() && is_own_idea {
        // With nowhere to strike from, a brain still comes as near as it can.
        let mut way_back = goal.line_to(here).take(200);
        spot = way_back.find(|&cell| cell != goal && routes::connects(game, me, cell));
    }
    let path = spot.and_then(|spot| routes::way(game, me, here, spot, &mut cost).ok());
    game.searches.pay(&cost);
    match path {
        Some(path) if path.cells.len() > 1 => {
            let next = path.cells[1];
            route::adopt(game, me, path, goal);
            return Some(next);
        }
        _ if is_own_idea => face_and_wait(game, me, target, TICKS_PER_SECOND / 3),
        Some(path) => route::adopt(game, me, path, goal),
        None => give_up(game, me, goal, Refusal::CannotHit),
    }
    None
}

fn give_up(game: &mut GameState, me: &Actor, cell: Hex, reason: Refusal) {
    changes::give_order(game, me.id, Order::Stand);
    game.reports.show(ViewEvent::GaveUp(cell, reason));
}

fn spot_to_strike_from(
    game: &GameState,
    me: &Actor,
    target: &Target,
    slot: Option<u8>,
    cost: &mut SearchCost,
) -> Option<Hex> {
    let radius = (range_cells(game.setup.kind(me.kind)) + 2).min(MAX_STAND_OFF_CELLS);
    let is_usable = |&cell: &Hex| {
        seems_vacant(game, me, cell)
            && routes::connects(game, me, cell)
            && !routes::is_hazard(game, me, cell)
    };
    let mut cells: Vec<Hex> =
        target.position.cell.within(radius).skip(1).filter(is_usable).collect();
    cost.add_local(3 * radius * radius + cells.len() as u32);
    cells.sort_on(|cell| cell.distance(me.body.cell));
    // An attack that is only cooling down is worth taking up a place for.
    let would_do = |&cell: &Hex| {
        matches!(aim::opening(game, me, cell, target, slot), Ok(_) | Err(Refusal::CoolingDown(_)))
    };
    cells.into_iter().find(would_do)
}

fn face_and_wait(game: &mut GameState, me: &Actor, target: &Target, ticks: u32) {
    if let Some(parts) = game.units.parts(me.id) {
        parts.body.aim = angle_of(me.body.position().vector_to(&target.position));
        parts.orders.wakes_at = game.ticks + ticks;
    }
}
