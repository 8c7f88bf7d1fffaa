//! What the keys do: steering from cell to cell, and attacks and dodges that are aimed by hand.

use super::blocked;
use super::movement::shove;
use super::strike::start_attack;
use crate::hex::Direction;
use crate::rules::Phase;
use crate::sim::Sim;
use crate::sim::components::{Move, Order, Orders, State, UnitId};
use crate::sim::roster::Actor;

pub(super) fn try_buffered_move(sim: &mut Sim, id: UnitId) -> Option<()> {
    let (wanted, aim, ticks_left) = sim.roster.get_mut::<Orders>(id)?.buffered.take()?;
    if try_move(sim, id, wanted, aim).is_none() && ticks_left > 0 {
        let parts = sim.roster.parts(id)?;
        parts.orders.buffered = Some((wanted, aim, ticks_left - u32::from(!parts.action.paused)));
    }
    Some(())
}

/// Starts an attack or a dodge if the unit can. Either ends a walk, but not steering or a fight.
pub(super) fn try_move(sim: &mut Sim, id: UnitId, wanted: Move, aim: f64) -> Option<()> {
    let parts = sim.roster.parts(id)?;
    let (action, kind) = (parts.action, &sim.rules.kinds()[parts.unit.kind]);
    match (wanted, &kind.dodge) {
        (Move::Attack(slot), _) if slot < kind.attacks.len() && action.can_start(slot) => {
            start_attack(sim, id, slot, aim, None);
        }
        (Move::Dodge, Some(dodge)) if action.dodge_cooldown == 0 && !action.paused => {
            if !action.is_free()
                && !matches!(action.phase(kind), Some(Phase::Startup | Phase::Recovery))
            {
                return None;
            }
            action.state = State::Dodging { ticks_left: dodge.ticks };
            action.dodge_cooldown = dodge.ticks + dodge.cooldown_ticks;
            let ticks_per_cell = f64::from(dodge.ticks) / f64::from(dodge.cells.max(1));
            shove(&mut sim.ground, id, parts.body, aim, dodge.cells, ticks_per_cell);
            parts.body.aim = aim;
        }
        _ => return None,
    }
    let orders = sim.roster.get_mut::<Orders>(id)?;
    if let (Order::Go(_), _) | (Order::Attack { .. }, Move::Dodge) = (orders.order, wanted) {
        orders.give(Order::Stand);
    }
    Some(())
}

pub(super) fn steer(
    sim: &mut Sim,
    me: &Actor,
    (x, y): (i8, i8),
    held: bool,
    seen: bool,
) -> Option<()> {
    use Direction::{N, NE, NW, S, SE, SW};
    let body = &me.body;
    // Odd columns sit lower, so a level line goes up from them and down from the even ones.
    let low = body.cell.q.rem_euclid(2) == 1;
    let choices: &[Direction] = match (x, y) {
        (0, -1) => &[N],
        (0, _) => &[S],
        (1, -1) => &[NE, N, SE],
        (1, 1) => &[SE, S, NE],
        (1, _) if low => &[NE, SE],
        (1, _) => &[SE, NE],
        (_, -1) => &[NW, N, SW],
        (_, 1) => &[SW, S, NW],
        _ if low => &[NW, SW],
        _ => &[SW, NW],
    };
    let cells = || choices.iter().map(|&direction| body.cell.neighbor(direction));
    let next = cells().find(|&it| Some(it) == body.leaving || sim.ground.is_open(it, body.mover));
    // Steering into a door or a villager touches it, once for each time that the way is barred.
    let is_new_bump = sim.roster.get::<Orders>(me.id)?.blocked_since.is_none() || !seen;
    let bumps = next.is_none() && body.is_resting() && sim.edition.walks_round_units();
    if bumps && is_new_bump && !cells().any(|cell| sim.touch(me, cell)) {
        cells().any(|cell| blocked::swap(sim, me, cell).is_some());
    }
    let parts = sim.roster.parts(me.id)?;
    parts.orders.blocked_since = bumps.then_some(0);
    parts.orders.order = if held { Order::Steer { x, y, held, seen: true } } else { Order::Stand };
    match next {
        Some(behind) if next == body.leaving => sim.ground.head_for(me.id, parts.body, behind),
        Some(_) => parts.body.next = next,
        None => parts.body.aim = choices[0].angle(),
    }
    Some(())
}
