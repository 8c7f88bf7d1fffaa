//! In turns and steps, takes a unit along the route that it was given, and then has it touch or strike.

use super::strike::{AttackStart, start_attack};
use crate::level::Pace;
use crate::rules::KindId;
use crate::sim::editions::second_fog;
use crate::sim::event::ViewEvent;
use crate::sim::state::{Activity, Actor, Body, Doing, GameState, Goal, Order, Orders};
use crate::sim::{aim, allowance, spawn, touch, usage};

pub(super) fn obey(game: &mut GameState, me: &Actor, order: Order) {
    let here = me.body.cell;
    allowance::pay_for_entering(game, me.id, here, me.body.mobility);
    if game.edition().computer_reads_rules() && is_anyone_striking(game) {
        return;
    }
    let is_startled = notice_newcomers(game, me);
    let can_stay = game.ground.holder(here) == Some(me.id)
        && (!me.body.mobility.flies || game.ground.can_stand(here, me.body.mobility));
    let can_go_on = can_go_on(game, me) && !(is_startled && can_stay);

    let Some(parts) = game.units.parts(me.id) else { return };
    match parts.orders.route.last().copied() {
        Some(next) if can_go_on => parts.body.next = Some(next),
        Some(_) => {
            parts.orders.give(Order::Go(Goal::Cell(here)));
            game.commit_moves();
        }
        None if me.body.is_resting() => {
            parts.orders.give(Order::Stand);
            if can_stay { finish(game, me, order) } else { step_aside(game, me) }
        }
        None => {}
    }
}

/// A walker stands still meanwhile, so that a trigger can have it struck as it passes.
fn is_anyone_striking(game: &GameState) -> bool {
    for &(id, _) in game.units.awake().iter() {
        let has_queued =
            game.units.get::<Orders>(id).is_some_and(|orders| !orders.strikes.is_empty());
        let activity = game.units.get::<Activity>(id);
        if has_queued
            || activity.is_some_and(|activity| matches!(activity.doing, Doing::Attacking(_)))
        {
            return true;
        }
    }
    false
}

/// Returns whether a foe has come into view since the unit set out. Seeing anyone makes the move final.
fn notice_newcomers(game: &mut GameState, me: &Actor) -> bool {
    let newcomers = if game.edition().fog_is_bounded() {
        game.fog_of(me.team).map(|fog| fog.newly_seen.clone()).unwrap_or_default()
    } else {
        second_fog::newcomers(game, me)
    };
    if !newcomers.is_empty() {
        game.commit_moves();
    }
    let mut units = newcomers.into_iter().filter_map(|id| game.units.actor(id));
    let is_startled = units.any(|other| game.are_foes(me.team, other.team));
    if is_startled {
        game.interrupt_journey();
    }
    is_startled
}

/// Whether the route leads, through any allies, to a free cell that the unit can pay for. Fog may
/// have hidden a wall or a foe, and a trigger may have moved either.
fn can_go_on(game: &GameState, me: &Actor) -> bool {
    let Some(orders) = game.units.get::<Orders>(me.id) else { return false };
    let mobility = me.body.mobility;
    let mut points = orders.move_points;
    let mut last = me.body.cell;
    for &cell in orders.route.iter().rev() {
        let Some(cost) = game.ground.step_cost(cell, mobility) else { return false };
        let Some(left) = points.checked_sub(allowance::price_of_step(game, cost.into())) else {
            return false;
        };
        if cell.distance(last) != 1 {
            return false;
        }
        let other =
            game.ground.holder(cell).filter(|&id| id != me.id).and_then(|id| game.units.actor(id));
        match other {
            Some(other) if game.are_foes(me.team, other.team) && !mobility.flies => return false,
            None if game.ground.can_stand(cell, mobility) => return true,
            Some(_) | None => {}
        }
        points = left;
        last = cell;
    }
    false
}

/// For a unit that was stopped while it passed through another, or over a wall.
fn step_aside(game: &mut GameState, me: &Actor) {
    let Some(cell) = spawn::free_cell_near(game, KindId::Unit(me.kind), me.body.cell) else {
        return;
    };
    if let Some(body) = game.units.get_mut::<Body>(me.id) {
        game.ground.teleport(me.id, body, cell);
    }
}

fn finish(game: &mut GameState, me: &Actor, order: Order) {
    match order {
        Order::Go(Goal::Cell(goal)) if goal.distance(me.body.cell) == 1 => {
            let is_heeded = touch::touch(game, me, goal);
            if is_heeded && game.setup.pace == Pace::Steps {
                allowance::spend_act(game, me.id);
            }
        }
        Order::Attack { target, slot } => {
            // A trigger on the way may have taken its last act.
            let has_act = game.units.get::<Orders>(me.id).is_some_and(|orders| orders.acts > 0);
            if has_act
                && let Some(target) = aim::target_of_order(game, me, target)
                && let Ok(opening) = aim::opening(game, me, me.body.cell, &target, slot)
            {
                start_attack(
                    game,
                    me.id,
                    AttackStart::new(opening.slot, opening.angle, Some(target)),
                );
            }
        }
        Order::Use { rule, target } => {
            // What was possible when the unit set out may no longer be.
            if let Err(reason) = usage::use_now(game, me, rule, target) {
                game.reports.show(ViewEvent::GaveUp(me.body.cell, reason));
            }
        }
        Order::Go(_) | Order::Stand | Order::Steer { .. } => {}
    }
}
