//! Lets each unit think if it has no order, and then carries its order out, whoever gave it.

use super::brains::{self, Lookout};
use super::{fighting, steering, strike, walking, walking_in_turns};
use crate::hex::SQRT_3;
use crate::rules::KindId;
use crate::sim::editions::first;
use crate::sim::event::Outcome;
use crate::sim::ids::{TICKS_PER_SECOND, UnitId};
use crate::sim::spawn;
use crate::sim::state::{Activity, Body, Doing, GameState, Goal, Order, Orders, Unit};

/// What one unit has to do in this tick.
struct Agenda {
    unit: UnitId,
    thinks: bool,
    acts: bool,
}

pub(in crate::sim) fn think_and_obey(game: &mut GameState) {
    if !game.edition().brains_give_orders() {
        if let Some(hero) = game.hero {
            obey(game, hero);
        }
        first::drive_enemies(game);
        return;
    }
    if game.setup.has_fliers && game.turns.is_none() {
        land_fliers(game);
    }
    let mut lookout = Lookout::default();
    for agenda in agendas(game) {
        if agenda.thinks {
            brains::think(game, agenda.unit, &mut lookout);
        }
        if agenda.acts {
            obey(game, agenda.unit);
        }
    }
}

/// For those who have something to think about or to do. In a great battle most have neither.
fn agendas(game: &GameState) -> Vec<Agenda> {
    let view = game.units.world.view::<(&Unit, &Body, &Activity, &Orders)>();
    let may_think = game.turns.is_none() && game.verdict.outcome.is_none() && !game.is_trial();
    let mut agendas = Vec::new();
    for &(id, entity) in game.units.awake().iter() {
        let Some((unit, body, activity, orders)) = view.get(entity) else { continue };
        let has_order = orders.order != Order::Stand;
        let thinks = may_think
            && (orders.is_own_idea || !has_order)
            && game.hero != Some(id)
            && brains::is_due_to_think(game, id);
        let is_ready = match &activity.doing {
            Doing::Attacking(swing) => swing.tracking.is_some(),
            _ if !orders.is_own_idea => has_order,
            _ => {
                let is_awake = thinks || (has_order && orders.wakes_at <= game.ticks);
                // Until it could reach its cell in this tick, it has nothing to decide.
                let stride =
                    unit.speed(game.setup.kind(unit.kind)) * SQRT_3 / f64::from(TICKS_PER_SECOND);
                is_awake && activity.is_free() && body.is_within(stride)
            }
        };
        let acts = is_ready || orders.buffered.is_some() || !orders.strikes.is_empty();
        if thinks || acts {
            agendas.push(Agenda { unit: id, thinks, acts });
        }
    }
    agendas
}

fn obey(game: &mut GameState, id: UnitId) {
    let outcome = game.verdict.outcome;
    let Some(orders) = game.units.get_mut::<Orders>(id) else { return };
    // After a victory only a human's units go on.
    if outcome == Some(Outcome::Defeat) || (outcome.is_some() && orders.is_own_idea) {
        orders.give(Order::Stand);
        orders.strikes.clear();
        return;
    }
    if orders.buffered.is_some() {
        steering::try_buffered_press(game, id);
    }
    let Some(mut parts) = game.units.parts(id) else { return };
    let me = parts.actor();
    if matches!(parts.activity.doing, Doing::Attacking(_)) {
        fighting::track(game, &me);
        let Some(tracked) = game.units.parts(id) else { return };
        parts = tracked;
    }
    if !parts.activity.is_free() || parts.body.shove.is_some() {
        return;
    }
    if !parts.orders.strikes.is_empty() {
        strike::start_next_queued(game, &me);
        return;
    }
    if parts.orders.wakes_at > game.ticks {
        return;
    }
    match parts.orders.order {
        Order::Stand => {}
        order if game.turns.is_some() => walking_in_turns::obey(game, &me, order),
        Order::Steer { x, y, is_held, was_seen } => {
            steering::steer(game, &me, (x, y), is_held, was_seen)
        }
        order if !game.setup.edition.walks_round_units() => first::obey(game, &me, order),
        Order::Go(goal) => walking::go(game, &me, goal),
        Order::Attack { target, slot } => fighting::attack(game, &me, target, slot),
        Order::Use { .. } => parts.orders.give(Order::Stand),
    }
}

/// A unit that flies, and has come to rest over a wall or another unit, goes on to the nearest free cell.
fn land_fliers(game: &mut GameState) {
    let mut hovering = Vec::new();
    let view = game.units.world.view::<(&Unit, &Body, &Orders)>();
    for &(id, entity) in &game.units.all {
        let Some((unit, body, orders)) =
            view.get(entity).filter(|(_, body, _)| body.mobility.flies)
        else {
            continue;
        };
        // Whoever was under it may have left.
        game.ground.hold(body.cell, id);
        let can_stay = game.ground.holder(body.cell) == Some(id)
            && game.ground.can_stand(body.cell, body.mobility);
        if !can_stay && body.is_resting() && orders.order == Order::Stand && unit.health > 0 {
            hovering.push((id, unit.kind, body.cell));
        }
    }
    drop(view);
    for (id, kind, cell) in hovering {
        if let Some(free) = spawn::free_cell_near(game, KindId::Unit(kind), cell)
            && let Some(orders) = game.units.get_mut::<Orders>(id)
        {
            orders.give(Order::Go(Goal::Cell(free)));
        }
    }
}
