//! In real time, carries out an order to go somewhere.

use super::blocked::{self, StepResult};
use super::fighting;
use super::route::{self, NextStep};
use crate::hex::Hex;
use crate::nav::PathError;
use crate::sim::event::Event;
use crate::sim::ids::TICKS_PER_SECOND;
use crate::sim::sight::known_holder;
use crate::sim::state::{
    Activity, Actor, Barrier, Brain, GameState, Goal, Order, Orders, SearchCost,
};
use crate::sim::{aim, changes, routes, touch};

/// How long a human's unit stands barred before it says that there is no way.
const GIVE_UP_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// How often it strikes a foe in its way to no effect before it says the same.
const GIVE_UP_SWINGS: u32 = 5;

/// Who wants the walk.
#[derive(Clone, Copy, PartialEq)]
enum Sender {
    Itself,
    Trigger,
    Human,
}

pub(super) fn go(game: &mut GameState, me: &Actor, goal: Goal) {
    let Some(end) = end_of_walk(game, me, goal) else {
        fail(game, me, me.body.cell, PathError::NoPath);
        return;
    };
    match route::next_step(game, me, end, 0) {
        NextStep::NoWay(reason) => fail(game, me, end, reason),
        NextStep::Arrived if me.body.is_resting() => arrive(game, me, goal, end),
        NextStep::Arrived | NextStep::Wait => {}
        NextStep::Into(next) => {
            // Taking up the route may have turned the body back.
            if let Some(me) = game.units.actor(me.id) {
                step_toward(game, &me, goal, end, next);
            }
        }
    }
}

fn step_toward(game: &mut GameState, me: &Actor, goal: Goal, end: Hex, next: Hex) {
    let sender = sender_of(game, me, goal);
    let occupant =
        known_holder(game, me, next).filter(|other| next == end && other.body.is_resting());
    if let Some(other) = occupant.filter(|_| me.body.is_resting()) {
        if sender != Sender::Itself
            && goal == Goal::Cell(end)
            && touch::is_heeded(game, me.id, other.id)
        {
            arrive(game, me, goal, end);
            return;
        }
        let is_leaving = is_walking(game, &other);
        let must_be_fought = sender != Sender::Itself && game.are_foes(me.team, other.team);
        if !is_leaving && !must_be_fought {
            if !(sender == Sender::Human && blocked::try_swap(game, me, next)) {
                arrive(game, me, goal, me.body.cell);
            }
            return;
        }
    }
    if let StepResult::BlockedBy(other) = blocked::try_step(game, me, next, end) {
        deal_with_barrier(game, me, &other, end, sender);
    }
}

fn sender_of(game: &GameState, me: &Actor, goal: Goal) -> Sender {
    if game.units.get::<Brain>(me.id).is_some_and(|brain| brain.errand == Some(goal)) {
        Sender::Trigger
    } else if game.units.get::<Orders>(me.id).is_some_and(|orders| !orders.is_own_idea) {
        Sender::Human
    } else {
        Sender::Itself
    }
}

fn is_walking(game: &GameState, unit: &Actor) -> bool {
    game.units.get::<Orders>(unit.id).is_some_and(|orders| matches!(orders.order, Order::Go(_)))
}

/// Fights a foe that leaves no way round, or waits for an ally, and in the end gives up.
fn deal_with_barrier(game: &mut GameState, me: &Actor, other: &Actor, end: Hex, sender: Sender) {
    if let Some(foe) =
        aim::foe_or_thing(game, me.team, other.id).filter(|_| sender != Sender::Itself)
    {
        if sender == Sender::Human && is_fight_hopeless(game, me, other) {
            fail(game, me, end, PathError::NoPath);
            return;
        }
        if fighting::try_strike(game, me, &foe, None) {
            count_swing(game, me);
            return;
        }
    }
    let is_queueing = !game.are_foes(me.team, other.team) && is_walking(game, other);
    let now = game.ticks;
    let Some(since) = game.units.get_mut::<Orders>(me.id).and_then(|it| it.blocked_since.as_mut())
    else {
        return;
    };
    if is_queueing && sender != Sender::Itself {
        // A large group takes a while to file through a gap, so a queue never uses patience up.
        *since = now - (now - *since).min(GIVE_UP_TICKS / 2);
    }
    if now - *since > GIVE_UP_TICKS && sender != Sender::Trigger {
        fail(game, me, end, PathError::NoPath);
    }
}

/// Whether the last few blows at a foe have brought its health no lower.
fn is_fight_hopeless(game: &mut GameState, me: &Actor, foe: &Actor) -> bool {
    let gives_up = game.edition().gives_up_on_unhurt_foes();
    let Some(orders) = game.units.get_mut::<Orders>(me.id).filter(|_| gives_up) else {
        return false;
    };
    match orders.barrier {
        Some(barrier) if barrier.foe == foe.id && foe.health >= barrier.lowest_health => {
            barrier.fruitless_swings >= GIVE_UP_SWINGS
        }
        _ => {
            orders.barrier =
                Some(Barrier { foe: foe.id, lowest_health: foe.health, fruitless_swings: 0 });
            false
        }
    }
}

fn count_swing(game: &mut GameState, me: &Actor) {
    let has_swung = game.units.get::<Activity>(me.id).is_some_and(|activity| !activity.is_free());
    let barrier = game.units.get_mut::<Orders>(me.id).and_then(|orders| orders.barrier.as_mut());
    if let Some(barrier) = barrier.filter(|_| has_swung) {
        barrier.fruitless_swings += 1;
    }
}

/// The cell to walk to. One in an area is chosen again when it turns out to be taken.
fn end_of_walk(game: &mut GameState, me: &Actor, goal: Goal) -> Option<Hex> {
    if let Goal::Area(index) = goal {
        if game.setup.level.story().areas[index].cells.contains(&me.body.cell) {
            return Some(me.body.cell);
        }
        let orders = game.units.get::<Orders>(me.id)?;
        if let Some((cell, version)) = orders.routed_for
            && version == route::version(game, me)
            && (orders.route.len() > 2 || known_holder(game, me, cell).is_none())
        {
            return Some(cell);
        }
    }
    let mut cost = SearchCost::default();
    let cell = routes::destination(game, me, goal, &mut cost);
    game.searches.pay(&cost);
    cell
}

fn arrive(game: &mut GameState, me: &Actor, goal: Goal, end: Hex) {
    if end != me.body.cell {
        touch::touch(game, me, end);
    }
    let Some(parts) = game.units.parts(me.id) else { return };
    if !parts.orders.is_own_idea || parts.brain.errand == Some(goal) {
        parts.brain.home = me.body.cell;
        parts.brain.errand = None;
    }
    parts.orders.give(Order::Stand);
}

/// A human is told. A brain tries again in a while, since a door may have opened by then.
fn fail(game: &mut GameState, me: &Actor, end: Hex, reason: PathError) {
    let Some(orders) = game.units.get_mut::<Orders>(me.id) else { return };
    if orders.is_own_idea {
        orders.wakes_at = game.ticks + TICKS_PER_SECOND / 2;
        orders.blocked_since = None;
    } else {
        changes::give_order(game, me.id, Order::Stand);
        game.reports.events.push(Event::Unreachable(end, reason));
    }
}
