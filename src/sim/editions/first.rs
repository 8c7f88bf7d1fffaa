//! How units chose their steps and blows in the first edition.

use crate::geom::angle_of;
use crate::hex::{Hex, SQRT_3};
use crate::nav::{CostField, can_see, is_clear_between};
use crate::sim::event::Event;
use crate::sim::ids::{TICKS_PER_SECOND, UnitId};
use crate::sim::state::{Actor, Body, GameState, Goal, Order, Orders, Press};
use crate::sim::systems::brains::{PATIENCE_CELLS, is_due_to_think};
use crate::sim::systems::route::{self, NextStep};
use crate::sim::systems::steering::try_press;
use crate::sim::systems::strike::{AttackStart, start_attack, ticks_to_line_up};

/// The hero's order.
pub(in crate::sim) fn obey(game: &mut GameState, me: &Actor, order: Order) {
    match order {
        Order::Go(Goal::Cell(goal)) => walk(game, me, goal),
        Order::Attack { target, .. } => attack(game, me, target),
        Order::Go(Goal::Area(_)) | Order::Stand | Order::Steer { .. } | Order::Use { .. } => {}
    }
}

fn attack(game: &mut GameState, me: &Actor, target: UnitId) {
    let Some(target) = game.units.actor(target).filter(|target| target.id != me.id) else {
        stop(game, me);
        return;
    };
    let body = &me.body;
    let apart = body.vector_to(&target.body);
    let reach = game.setup.kind(me.kind).attacks.first().map_or(0.0, |attack| attack.reach());
    let is_in_reach = apart.length() <= reach + game.setup.kind(target.kind).body_radius() / 2.0;
    if is_in_reach
        && is_clear_between(&game.ground.level, body.cell, body.offset, body.offset + apart)
    {
        if let Some(orders) = game.units.get_mut::<Orders>(me.id) {
            orders.route.clear();
        }
        try_press(game, me.id, Press::Attack(0), angle_of(apart));
    } else {
        walk(game, me, target.body.cell);
    }
}

fn stop(game: &mut GameState, me: &Actor) {
    if let Some(orders) = game.units.get_mut::<Orders>(me.id) {
        orders.give(Order::Stand);
    }
}

fn walk(game: &mut GameState, me: &Actor, goal: Hex) {
    if let NextStep::NoWay(reason) = route::next_step(game, me, goal, 0) {
        game.reports.events.push(Event::Unreachable(goal, reason));
        stop(game, me);
        return;
    }
    let Some(parts) = game.units.parts(me.id) else { return };
    let mobility = parts.body.mobility;
    let is_open = |cell: Hex| game.ground.is_open(cell, mobility);
    let next = match parts.orders.route[..] {
        [] if parts.orders.order == Order::Go(Goal::Cell(goal)) => {
            parts.orders.give(Order::Stand);
            return;
        }
        [.., _, next] if !is_open(next) => {
            side_step(&mut parts.orders.route, parts.body.cell, is_open)
        }
        _ => parts.orders.route.last().copied(),
    };
    if let (Some(next), Some(last)) = (next, parts.orders.route.last_mut()) {
        *last = next;
    }
    parts.body.next = next;
}

/// A free cell beside a unit that is in the way. If it does not touch the cell after, one more
/// side-step is put into the route.
fn side_step(route: &mut Vec<Hex>, here: Hex, is_open: impl Fn(Hex) -> bool + Copy) -> Option<Hex> {
    let [.., after, blocked] = route[..] else { return None };
    let sides_of = |cell: Hex| {
        cell.neighbors()
            .into_iter()
            .filter(move |&side| side.distance(blocked) == 1 && is_open(side))
    };
    if let Some(side) = sides_of(here).find(|side| side.distance(after) <= 1) {
        if side == after {
            route.pop();
        }
        return Some(side);
    }
    for side in sides_of(here) {
        if let Some(second) = sides_of(side).find(|second| second.distance(after) == 1) {
            route.insert(route.len() - 1, second);
            return Some(side);
        }
    }
    None
}

pub(in crate::sim) fn drive_enemies(game: &mut GameState) {
    let Some(hero) = game.hero.and_then(|id| game.units.actor(id)) else { return };
    if game.verdict.outcome.is_none() {
        for id in game.units.ids().skip(1).collect::<Vec<UnitId>>() {
            drive_enemy(game, id, &hero);
        }
    }
}

fn drive_enemy(game: &mut GameState, id: UnitId, hero: &Actor) {
    let looks = is_due_to_think(game, id);
    let Some(parts) = game.units.parts(id) else { return };
    let level = &game.ground.level;
    let body = parts.body;
    let kind = game.setup.kind(parts.unit.kind);
    let distance = body.cell.distance(hero.body.cell);
    let is_in_sight =
        distance <= kind.sight_cells && can_see(level, body.cell, hero.body.standing_on());
    if parts.brain.foe.is_none() && looks && is_in_sight {
        parts.brain.foe = Some(hero.id);
        game.reports.events.push(Event::Alerted(id));
    }
    if distance > kind.sight_cells + PATIENCE_CELLS {
        parts.brain.foe = None;
    }
    let arrives_soon = body.is_within(kind.speed * SQRT_3 / f64::from(TICKS_PER_SECOND));
    if parts.brain.foe.is_none() || !parts.activity.is_free() || !arrives_soon {
        return;
    }

    let apart = body.vector_to(&hero.body);
    let hero_radius = game.setup.kind(hero.kind).body_radius();
    let is_in_reach =
        |slot: &usize| apart.length() <= kind.attacks[*slot].reach() + hero_radius / 2.0;
    let slots: Vec<usize> = (0..kind.attacks.len()).filter(is_in_reach).collect();
    if body.is_resting() {
        body.aim = angle_of(apart);
    }
    if slots.is_empty() || !is_clear_between(level, body.cell, body.offset, body.offset + apart) {
        let body = *body;
        let next = downhill(game, id, &body, hero.body.cell);
        if let Some(body) = game.units.get_mut::<Body>(id) {
            body.next = next;
        }
    } else if body.is_resting() {
        let slot = slots[game.rng.u32(0..slots.len() as u32) as usize];
        if parts.activity.can_start(slot) && ticks_to_line_up(body, kind, &kind.attacks[slot]) == 0
        {
            let start = AttackStart::new(slot, body.aim, None);
            start_attack(game, id, start);
        }
    }
}

/// The open neighbour that is nearest the hero, by a cost field that all chasers share.
fn downhill(game: &mut GameState, id: UnitId, body: &Body, hero: Hex) -> Option<Hex> {
    let mover = body.mobility.mover;
    let asked = &mut game.searches.chase[mover as usize];
    asked.take_if(|(from, _)| *from != hero);
    let wanted = *asked.get_or_insert((hero, 4096 + 8 * game.units.all.len() as u32));

    let level = &*game.ground.level;
    let mut scratch = game.searches.scratch();
    let known = scratch.chase_fields.remove(&mover);
    let is_current =
        known.as_ref().is_some_and(|(_, old, asked)| *asked == wanted && old.is_clone_of(level));
    let mut field = known.map_or_else(|| CostField::new(mover), |(field, _, _)| field);
    if !is_current {
        field.set_budget(wanted.1);
        field.fill(level, hero, u32::MAX);
    }

    // Outside the field, say with the hero out at sea, all that is left is to get closer.
    let remoteness = |cell: Hex| (field.cost(cell).unwrap_or(u32::MAX), cell.distance(hero));
    let here = remoteness(body.cell);
    let may_go_sideways = (game.ticks + 7 * id.0).is_multiple_of(20) && here.0 != u32::MAX;
    let is_worthwhile = |cell: &Hex| {
        let there = remoteness(*cell);
        (there < here || (may_go_sideways && there == here))
            && game.ground.is_open(*cell, body.mobility)
    };
    let neighbors = body.cell.neighbors().into_iter().filter(is_worthwhile);
    let next = neighbors.min_by_key(|&cell| (remoteness(cell), cell));
    scratch.chase_fields.insert(mover, (field, level.clone(), wanted));
    next
}
