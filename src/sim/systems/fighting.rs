//! Carries out an order to attack: gets to where a blow would land, and strikes.

use super::blocked;
use super::route::{self, Step};
use super::strike::{start_attack, ticks_to_line_up};
use crate::geom::angle_of;
use crate::hex::Hex;
use crate::rules::{Fight, Phase};
use crate::sim::aim::{Mark, range_cells};
use crate::sim::components::{Action, Order, Orders, Place, State, UnitId};
use crate::sim::roster::Actor;
use crate::sim::routes::{self, Bill};
use crate::sim::{News, Refusal, Sim, TICKS_PER_SECOND};

/// How far from a target that cannot be walked up to a place to strike from is looked for.
const MAX_STAND_OFF_CELLS: u32 = 24;

pub(super) fn attack(sim: &mut Sim, me: &Actor, target: UnitId, slot: Option<u8>) -> Option<()> {
    let Some(mark) = sim.mark_for(me.team, target) else {
        sim.roster.get_mut::<Orders>(me.id)?.give(Order::Stand);
        return Some(());
    };
    let (kind, goal) = (&sim.rules.kinds()[me.kind], mark.place.cell);
    let orders = sim.roster.get_mut::<Orders>(me.id)?;
    let stays = !kind.can_move() || (kind.fight == Fight::Hold && orders.is_own_idea);
    // The hero keeps to its first attack, unless it has had to stop short.
    let is_at_end =
        orders.routed.is_some() && orders.route.iter().all(|&cell| cell == me.body.cell);
    let usual = slot.or((sim.hero == Some(me.id) && !stays).then_some(0));
    if try_strike(sim, me, &mark, usual)
        || (is_at_end && usual != slot && try_strike(sim, me, &mark, slot))
    {
        return Some(());
    } else if stays {
        return face_and_wait(sim, me, &mark, 4);
    }
    let distance = me.body.cell.distance(goal);
    let can_walk_up = distance > 1 && (sim.fog_of(me.team).is_some() || sim.connects(me, goal));
    let step = if can_walk_up { route::next_step(sim, me, goal, distance / 4)? } else { Step::End };
    let next = match step {
        Step::Into(next) => next,
        Step::Wait => return Some(()),
        Step::End | Step::NoWay(_) => stand_off(sim, me, &mark, [usual, slot])?,
    };
    let me = &sim.roster.parts(me.id)?.actor();
    let barring = blocked::step_or_get_past(sim, me, next, goal)?;
    let foe = sim.mark_for(me.team, barring.id)?;
    try_strike(sim, me, &foe, slot).then_some(())
}

/// Returns whether an attack would land from the unit's cell. If so it strikes, or gets ready to.
pub(super) fn try_strike(sim: &mut Sim, me: &Actor, mark: &Mark, slot: Option<u8>) -> bool {
    let openings = |from: &Place| -> Vec<(usize, f64)> {
        let aimed = |(slot, attack): (usize, &crate::rules::Attack)| {
            Some((slot, sim.lead_on(attack, from, mark, attack.startup_ticks)?))
        };
        sim.attacks_of(me, slot).filter_map(aimed).collect()
    };
    let mut found = openings(&Place::on(me.body.cell, me.body.facing));
    if found.is_empty() {
        return false;
    } else if !me.body.is_resting() {
        // Only the hero swings in its stride.
        found = if sim.hero == Some(me.id) { openings(&me.body.place()) } else { Vec::new() };
    }
    take_opening(sim, me, mark, &found);
    true
}

fn take_opening(sim: &mut Sim, me: &Actor, mark: &Mark, openings: &[(usize, f64)]) -> Option<()> {
    let (parts, kind) = (sim.roster.parts(me.id)?, &sim.rules.kinds()[me.kind]);
    (parts.orders.blocked_since, parts.orders.wakes_at) = (None, 0);
    let wait_for = |&(slot, _): &(usize, f64)| parts.action.cooldowns[slot];
    let ready: Vec<(usize, f64)> =
        openings.iter().copied().filter(|it| wait_for(it) == 0).collect();
    let (slot, aim) = match ready.len() as u32 {
        0 => openings.iter().copied().min_by_key(wait_for)?,
        count @ 2.. if parts.orders.is_own_idea => ready[sim.rng.u32(0..count) as usize],
        _ => ready[0],
    };
    parts.body.aim = aim;
    let turning = if sim.hero == Some(me.id) {
        0
    } else {
        ticks_to_line_up(parts.body, kind, &kind.attacks[slot])
    };
    match turning.max(parts.action.cooldowns[slot]) {
        0 => start_attack(sim, me.id, slot, aim, Some(mark.id))?,
        ticks => parts.orders.wakes_at = sim.ticks + ticks.min(10),
    }
    Some(())
}

/// Keeps a shot aimed during its start-up, and calls it off if there is no longer a clear one.
pub(super) fn track(sim: &mut Sim, me: &Actor) -> Option<()> {
    let (aim, is_last_chance) = {
        let action = sim.roster.get::<Action>(me.id)?;
        let (swing, attack) = action.swing(&sim.rules.kinds()[me.kind])?;
        let target = swing
            .tracking
            .filter(|_| attack.phase(swing.tick) == Phase::Startup && !action.paused)?;
        let ticks_left = attack.startup_ticks - swing.tick;
        // Looking again every few ticks is enough, so long as the last look is just before it flies.
        let mark = ticks_left.is_multiple_of(4).then(|| sim.mark_for(me.team, target))?;
        (
            mark.and_then(|mark| sim.lead_on(attack, &me.body.place(), &mark, ticks_left)),
            ticks_left == 0,
        )
    };
    let parts = sim.roster.parts(me.id)?;
    match (aim, &parts.action.state) {
        (Some(aim), _) => parts.body.aim = aim,
        (None, State::Attacking(swing)) if is_last_chance => {
            parts.action.cooldowns[swing.slot] = 0;
            parts.action.state = State::Free;
        }
        _ => {}
    }
    Some(())
}

/// The next step toward a cell from which the target can be hit, when walking up to it is no use.
fn stand_off(sim: &mut Sim, me: &Actor, mark: &Mark, slots: [Option<u8>; 2]) -> Option<Hex> {
    let (here, goal, version) = (me.body.cell, mark.place.cell, route::version(sim, me));
    let orders = sim.roster.get_mut::<Orders>(me.id)?;
    orders.route.pop_if(|next| *next == here);
    let next =
        orders.route.last().copied().filter(|&next| next.distance(here) == 1 && next != goal);
    let is_own_idea = orders.is_own_idea;
    if next.is_some() && orders.routed == Some((goal, version)) {
        return next;
    }
    let is_passing = here.distance(goal) <= 1 && mark.place.offset != glam::DVec2::ZERO;
    if !me.body.is_resting() || is_passing || (is_own_idea && sim.searches.credit <= 0) {
        return None;
    }
    let mut bill = Bill::default();
    let spot =
        slots.into_iter().find_map(|slot| spot_to_strike_from(sim, me, mark, slot, &mut bill));
    // With nowhere to strike from, a brain still comes as near as it can.
    let shore =
        || goal.line_to(here).take(200).find(|&cell| cell != goal && sim.connects(me, cell));
    let spot = spot.or_else(|| is_own_idea.then(shore).flatten());
    let path = spot.and_then(|spot| routes::way(sim, me, here, spot, &mut bill).ok());
    sim.searches.credit -= bill.cells;
    match path {
        Some(path) if path.cells.len() > 1 => {
            let next = path.cells[1];
            route::adopt(sim, me, path, goal)?;
            return Some(next);
        }
        Some(path) if !is_own_idea => route::adopt(sim, me, path, goal)?,
        _ if is_own_idea => face_and_wait(sim, me, mark, TICKS_PER_SECOND / 3)?,
        _ => {
            sim.give(me.id, Order::Stand);
            sim.reports.tell(News::GaveUp(goal, Refusal::CannotHit));
        }
    }
    None
}

fn spot_to_strike_from(
    sim: &Sim,
    me: &Actor,
    mark: &Mark,
    slot: Option<u8>,
    bill: &mut Bill,
) -> Option<Hex> {
    let radius = (range_cells(&sim.rules.kinds()[me.kind]) + 2).min(MAX_STAND_OFF_CELLS);
    let is_usable = |&cell: &Hex| sim.seems_vacant(me, cell) && sim.connects(me, cell);
    let mut cells: Vec<Hex> = mark.place.cell.within(radius).skip(1).filter(is_usable).collect();
    bill.add_local(3 * radius * radius + cells.len() as u32);
    cells.sort_by_key(|cell| cell.distance(me.body.cell));
    cells.into_iter().find(|&cell| {
        sim.attacks_of(me, slot)
            .any(|(_, attack)| sim.aim_at(attack, &Place::on(cell, 0.0), mark).is_some())
    })
}

fn face_and_wait(sim: &mut Sim, me: &Actor, mark: &Mark, ticks: u32) -> Option<()> {
    let parts = sim.roster.parts(me.id)?;
    parts.body.aim = angle_of(me.body.place().vector_to(&mark.place));
    parts.orders.wakes_at = sim.ticks + ticks;
    Some(())
}
