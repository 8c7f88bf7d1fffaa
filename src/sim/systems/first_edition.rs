//! How units chose their steps and blows in the first edition, kept so that its replays hold.
//! Nothing here may change. `edition.rs` says what was wrong with it.

use super::brains::{PATIENCE_CELLS, is_due};
use super::route;
use super::steering::try_move;
use super::strike::{start_attack, ticks_to_line_up};
use crate::geom::angle_of;
use crate::hex::{Hex, SQRT_3};
use crate::nav::{CostField, can_see, is_clear_between};
use crate::sim::components::{Body, Goal, Move, Order, Orders, UnitId};
use crate::sim::roster::Actor;
use crate::sim::{Event, Sim, TICKS_PER_SECOND};

pub(super) fn obey(sim: &mut Sim, me: &Actor, order: Order) -> Option<()> {
    let id = match order {
        Order::Go(Goal::Cell(goal)) => return walk(sim, me, goal),
        Order::Attack { target, .. } => target,
        _ => return None,
    };
    let Some(target) = sim.roster.actor(id).filter(|_| id != me.id) else { return stop(sim, me) };
    let (body, kinds) = (&me.body, sim.rules.kinds());
    let apart = body.vector_to(&target.body);
    let reach = kinds[me.kind].attacks.first().map_or(0.0, |attack| attack.reach());
    if apart.length() <= reach + kinds[target.kind].body_radius() / 2.0
        && is_clear_between(sim.level(), body.cell, body.offset, body.offset + apart)
    {
        sim.roster.get_mut::<Orders>(me.id)?.route.clear();
        try_move(sim, me.id, Move::Attack(0), angle_of(apart))
    } else {
        walk(sim, me, target.body.cell)
    }
}

fn stop(sim: &mut Sim, me: &Actor) -> Option<()> {
    sim.roster.get_mut::<Orders>(me.id).map(|orders| orders.give(Order::Stand))
}

fn walk(sim: &mut Sim, me: &Actor, goal: Hex) -> Option<()> {
    if let route::Step::NoWay(reason) = route::next_step(sim, me, goal, 0)? {
        sim.reports.events.push(Event::Unreachable(goal, reason));
        return stop(sim, me);
    }
    let parts = sim.roster.parts(me.id)?;
    let (body, route) = (parts.body, &mut parts.orders.route);
    let is_open = |cell: Hex| sim.ground.is_open(cell, body.mover);
    let next = match route[..] {
        [] if parts.orders.order == Order::Go(Goal::Cell(goal)) => return stop(sim, me),
        [.., _, next] if !is_open(next) => side_step(route, body.cell, is_open),
        _ => route.last().copied(),
    };
    if let (Some(next), Some(last)) = (next, route.last_mut()) {
        *last = next;
    }
    body.next = next;
    Some(())
}

/// A free cell beside a unit that is in the way. If it does not touch the cell after, one more
/// side-step is put into the route.
fn side_step(route: &mut Vec<Hex>, here: Hex, is_open: impl Fn(Hex) -> bool + Copy) -> Option<Hex> {
    let [.., after, blocked] = route[..] else { return None };
    let beside = |cell: Hex| {
        cell.neighbors()
            .into_iter()
            .filter(move |&side| side.distance(blocked) == 1 && is_open(side))
    };
    if let Some(side) = beside(here).find(|side| side.distance(after) <= 1) {
        if side == after {
            route.pop();
        }
        return Some(side);
    }
    let onward = |side: Hex| Some((side, beside(side).find(|second| second.distance(after) == 1)?));
    let (side, second) = beside(here).find_map(onward)?;
    route.insert(route.len() - 1, second);
    Some(side)
}

pub(super) fn drive_enemies(sim: &mut Sim) {
    if let Some(hero) =
        sim.hero.and_then(|id| sim.roster.actor(id)).filter(|_| sim.outcome().is_none())
    {
        for index in 1..sim.roster.units.len() {
            drive_enemy(sim, sim.roster.units[index].0, &hero);
        }
    }
}

fn drive_enemy(sim: &mut Sim, id: UnitId, hero: &Actor) -> Option<()> {
    let looks = is_due(sim, id);
    let (parts, level) = (sim.roster.parts(id)?, &sim.ground.level);
    let (body, foe, kinds) = (parts.body, &mut parts.brain.foe, sim.rules.kinds());
    let (kind, distance) = (&kinds[parts.unit.kind], body.cell.distance(hero.body.cell));
    if foe.is_none()
        && looks
        && distance <= kind.sight_cells
        && can_see(level, body.cell, hero.body.standing_on())
    {
        *foe = Some(hero.id);
        sim.reports.events.push(Event::Alerted(id));
    }
    foe.take_if(|_| distance > kind.sight_cells + PATIENCE_CELLS);
    if foe.is_none()
        || !parts.action.is_free()
        || !body.is_within(kind.speed * SQRT_3 / f64::from(TICKS_PER_SECOND))
    {
        return None;
    }
    let apart = body.vector_to(&hero.body);
    let in_reach = |slot: &usize| {
        apart.length() <= kind.attacks[*slot].reach() + kinds[hero.kind].body_radius() / 2.0
    };
    let slots: Vec<usize> = (0..kind.attacks.len()).filter(in_reach).collect();
    if body.is_resting() {
        body.aim = angle_of(apart);
    }
    if slots.is_empty() || !is_clear_between(level, body.cell, body.offset, body.offset + apart) {
        let body = *body;
        let next = downhill(sim, id, &body, hero.body.cell);
        sim.roster.get_mut::<Body>(id)?.next = next;
    } else if body.is_resting() {
        let (slot, aim) = (slots[sim.rng.u32(0..slots.len() as u32) as usize], body.aim);
        if parts.action.can_start(slot) && ticks_to_line_up(body, kind, &kind.attacks[slot]) == 0 {
            start_attack(sim, id, slot, aim, None);
        }
    }
    Some(())
}

/// The open neighbour that is nearest the hero, by a cost field that all chasers share.
fn downhill(sim: &mut Sim, id: UnitId, body: &Body, hero: Hex) -> Option<Hex> {
    let wanted = &mut sim.searches.chase[body.mover as usize];
    wanted.take_if(|(from, _)| *from != hero);
    let wanted = *wanted.get_or_insert((hero, 4096 + 8 * sim.roster.units.len() as u32));
    let (mut scratch, level) = (sim.searches.scratch(), &sim.ground.level);
    let (field, filled_for) = &mut scratch.fields[body.mover as usize];
    if !filled_for.as_ref().is_some_and(|(old, asked)| *asked == wanted && old.is_clone_of(level)) {
        field.set_budget(wanted.1);
        field.fill(level, hero, u32::MAX);
        *filled_for = Some((level.clone(), wanted));
    }
    let field: &CostField = field;
    // Outside the field, say with the hero out at sea, all that is left is to get closer.
    let remoteness = |cell: Hex| (field.cost(cell).unwrap_or(u32::MAX), cell.distance(hero));
    let here = remoteness(body.cell);
    let may_go_sideways = (sim.ticks + 7 * id.0).is_multiple_of(20) && here.0 != u32::MAX;
    let around = body.cell.neighbors().into_iter().map(|cell| (remoteness(cell), cell));
    let worthwhile =
        around.filter(|&(there, _)| there < here || (may_go_sideways && there == here));
    worthwhile.filter(|&(_, cell)| sim.ground.is_open(cell, body.mover)).min().map(|(_, cell)| cell)
}
