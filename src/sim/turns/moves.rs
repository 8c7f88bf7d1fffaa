//! The orders that a unit can be given in its turn, and taking a move back.

use super::reach::{self, Reach};
use crate::hex::Hex;
use crate::level::Pace;
use crate::logic::RuleId;
use crate::nav::PathError;
use crate::sim::aim::{self, Target};
use crate::sim::editions::second_fog;
use crate::sim::refusal::Refusal;
use crate::sim::sight::known_holder;
use crate::sim::state::{Actor, GameState, Goal, MadeMove, Order, Orders};
use crate::sim::{changes, routes, spawn, touch, usage};

/// The move points and the acts of a unit whose turn is not over.
fn allowance_of(game: &GameState, me: &Actor) -> Result<(u32, u32), Refusal> {
    let orders = game.units.get::<Orders>(me.id).filter(|orders| orders.has_turn);
    orders.map(|orders| (orders.move_points, orders.acts)).ok_or(Refusal::Spent)
}

pub(in crate::sim) fn order_move(game: &mut GameState, me: &Actor, to: Hex) -> Result<(), Refusal> {
    let (move_points, acts) = allowance_of(game, me)?;
    let reach = reach::of(game, me);
    let stop = stop_for(game, me, &reach, to)?;
    let discoveries = game.fog_of(me.team).map_or(0, |fog| fog.discoveries);
    if let Some(turns) = game.turns.as_mut().filter(|_| stop != me.body.cell) {
        turns.moves.push(MadeMove {
            unit: me.id,
            from: me.body.position(),
            move_points,
            acts,
            discoveries,
        });
    }
    changes::give_order(game, me.id, Order::Stand);
    set_out(game, me, Order::Go(Goal::Cell(to)), reach.route_to(stop));
    Ok(())
}

/// Where a unit that is sent to a cell would stop. A solid thing, or a unit who has something to say,
/// is walked up to and touched.
pub(in crate::sim) fn stop_for(
    game: &GameState,
    me: &Actor,
    reach: &Reach,
    to: Hex,
) -> Result<Hex, Refusal> {
    let holder = known_holder(game, me, to);
    let is_touch = touch::is_touched_from_beside(game, me, to)
        || holder.is_some_and(|other| touch::is_heeded(game, me.id, other.id));
    let stop = if is_touch { reach.beside(to) } else { reach.cost(to).map(|_| to) };
    stop.ok_or_else(|| match holder {
        Some(_) if !is_touch => Refusal::NoRoom,
        _ if !game.setup.kind(me.kind).can_move() => Refusal::Immobile,
        _ if routes::may_get_to(game, me, to) => Refusal::OutOfPoints,
        _ => PathError::NoPath.into(),
    })
}

/// The stops that leave a unit an act, cheapest first. In steps, each step takes one.
pub(in crate::sim) fn stops_to_act_from<'a>(
    game: &GameState,
    me: &Actor,
    reach: &'a Reach,
) -> impl Iterator<Item = Hex> + use<'a> {
    let acts = allowance_of(game, me).map_or(0, |(_, acts)| acts);
    let most_cost = if game.setup.pace == Pace::Steps { acts.saturating_sub(1) } else { u32::MAX };
    reach.stops.iter().take_while(move |&&(cost, _)| cost <= most_cost).map(|&(_, cell)| cell)
}

/// The way to a cell from which a unit is to act.
fn route_before_act(game: &GameState, me: &Actor, from: Hex) -> Result<Vec<Hex>, Refusal> {
    if from == me.body.cell {
        return Ok(Vec::new());
    }
    let reach = reach::of(game, me);
    let can_act_there = stops_to_act_from(game, me, &reach).any(|stop| stop == from);
    if can_act_there { Ok(reach.route_to(from)) } else { Err(Refusal::OutOfPoints) }
}

pub(in crate::sim) fn order_attack(
    game: &mut GameState,
    me: &Actor,
    target: &Target,
    slot: Option<u8>,
    from: Hex,
) -> Result<(), Refusal> {
    let (_, acts) = allowance_of(game, me)?;
    if acts == 0 {
        return Err(Refusal::Spent);
    }
    let route = route_before_act(game, me, from)?;
    aim::opening(game, me, from, target, slot)?;
    let target = target.id().ok_or(Refusal::NoTarget)?;
    game.commit_moves();
    set_out(game, me, Order::Attack { target, slot }, route);
    Ok(())
}

pub(in crate::sim) fn order_use(
    game: &mut GameState,
    me: &Actor,
    rule: RuleId,
    target: Option<Hex>,
    from: Hex,
) -> Result<(), Refusal> {
    let route = route_before_act(game, me, from)?;
    if route.is_empty() {
        return usage::use_now(game, me, rule, target);
    }
    usage::check(game, me, rule, from, target)?;
    game.commit_moves();
    set_out(game, me, Order::Use { rule, target }, route);
    Ok(())
}

/// `route` is the cells to enter, last first.
pub(in crate::sim) fn set_out(game: &mut GameState, me: &Actor, order: Order, route: Vec<Hex>) {
    let is_bounded = game.edition().fog_is_bounded();
    let in_view = if is_bounded { Vec::new() } else { second_fog::others_in_view(game, me) };
    for fog in &mut game.fogs {
        fog.newly_seen.clear();
        fog.newly_hidden.clear();
    }
    if let Some(turns) = &mut game.turns {
        turns.in_view = in_view;
        turns.stir();
    }
    if let Some(orders) = game.units.get_mut::<Orders>(me.id) {
        orders.give(order);
        orders.route = route;
    }
}

/// The last move, unless it has revealed something or its cell has been taken since.
pub(in crate::sim) fn move_to_take_back(game: &GameState) -> Option<MadeMove> {
    let turns = game.turns.as_ref()?;
    let made = *turns.moves.last()?;
    let discoveries = game.fog_of(turns.team).map_or(0, |fog| fog.discoveries);
    let unit = game.units.living(made.unit)?;
    (made.discoveries == discoveries && game.ground.is_open(made.from.cell, unit.body.mobility))
        .then_some(made)
}

pub(in crate::sim) fn take_back(game: &mut GameState) -> Result<(), Refusal> {
    let made = move_to_take_back(game).ok_or(Refusal::NothingToTakeBack)?;
    let piece = game.units.piece(made.unit).ok_or(Refusal::NothingToTakeBack)?;
    if let Some(turns) = &mut game.turns {
        turns.moves.pop();
    }
    spawn::note_recount(game, piece);
    if let Some(parts) = game.units.parts(made.unit) {
        parts.body.facing = made.from.facing;
        parts.orders.has_turn = true;
        parts.orders.move_points = made.move_points;
        parts.orders.acts = made.acts;
        game.ground.teleport(made.unit, parts.body, made.from.cell);
        // It has not walked back: it never left.
        game.ground.crossings.clear();
    }
    spawn::note_recount(game, piece);
    Ok(())
}
