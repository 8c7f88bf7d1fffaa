//! What a unit may do in its turn: its move points and its acts.

use super::ids::UnitId;
use super::state::{Address, GameState, Holder, Mobility, Orders, Quantity, StatusKind, Unit};
use crate::hex::Hex;
use crate::level::Pace;
use crate::logic::Stat;

/// The most that a sentence can raise `moves` or `acts` to.
pub(super) const MAX_ALLOWANCE: i64 = 1_000_000;

/// Lets a unit act in this turn, if the turn is its own. Every attack is ready in each turn.
pub(super) fn admit(game: &mut GameState, id: UnitId) {
    let Some(unit) = game.units.actor(id) else { return };
    if !game.turns.as_ref().is_some_and(|turns| turns.includes(id, unit.team)) {
        return;
    }
    let move_points = full_move_points(game, id);
    let acts = full_acts(game, id, unit.kind);
    if let Some(orders) = game.units.get_mut::<Orders>(id) {
        orders.has_turn = true;
        orders.move_points = move_points;
        orders.acts = acts;
    }
}

/// What a unit has at the start of a turn. In steps each step costs one, whatever the ground.
pub(super) fn full_move_points(game: &GameState, id: UnitId) -> u32 {
    let Some(unit) = game.units.get::<Unit>(id) else { return 0 };
    let kind = game.setup.kind(unit.kind);
    if !kind.can_move() {
        return 0;
    }
    let points = match game.setup.pace {
        Pace::Steps if unit.speed_percent == 0 => 0,
        Pace::Steps => kind.acts.max(1),
        Pace::Turns | Pace::RealTime => kind.move_points * unit.speed_percent / 100,
    };
    under_statuses(game, id, Stat::Moves, points)
}

pub(super) fn full_acts(game: &GameState, id: UnitId, kind: usize) -> u32 {
    under_statuses(game, id, Stat::Acts, game.setup.kind(kind).acts)
}

/// A timed change to `moves` or `acts` applies to each turn's fresh allowance.
fn under_statuses(game: &GameState, id: UnitId, stat: Stat, allowance: u32) -> u32 {
    let address = Address { holder: Holder::Piece(id), quantity: Quantity::Stat(stat) };
    let mut value = i64::from(allowance);
    for status in game.schedule.statuses.get(&address).into_iter().flatten() {
        value = match status.kind {
            StatusKind::Set { value, .. } => value,
            StatusKind::Add { amount } => value.saturating_add(amount),
        };
    }
    value.clamp(0, MAX_ALLOWANCE) as u32
}

/// Gives a unit more move points in the middle of its turn, or fewer, as its full share has changed.
pub(super) fn follow_change(game: &mut GameState, id: UnitId, full_before: u32) {
    let full_now = full_move_points(game, id);
    if let Some(orders) = game.units.get_mut::<Orders>(id).filter(|orders| orders.has_turn) {
        orders.move_points = (orders.move_points + full_now).saturating_sub(full_before);
    }
}

/// The move points that a step takes, given what the ground costs.
pub(super) fn price_of_step(game: &GameState, ground_cost: u32) -> u32 {
    if game.setup.pace == Pace::Steps { 1 } else { ground_cost }
}

/// Takes the cell that a unit is heading into off its route, and its cost off the unit's points.
pub(super) fn pay_for_entering(game: &mut GameState, id: UnitId, cell: Hex, mobility: Mobility) {
    let ground_cost = game.ground.cost_of_step_in_progress(cell, mobility).unwrap_or(0);
    let price = price_of_step(game, ground_cost.into());
    let is_in_steps = game.setup.pace == Pace::Steps;
    let Some(orders) = game.units.get_mut::<Orders>(id) else { return };
    if orders.route.pop_if(|next| *next == cell).is_none() {
        return;
    }
    orders.move_points = orders.move_points.saturating_sub(price);
    if is_in_steps {
        spend_act(game, id);
    }
}

/// In steps, a human's turn ends as soon as one unit has had its own.
pub(super) fn spend_act(game: &mut GameState, id: UnitId) {
    let Some(turns) = &mut game.turns else { return };
    let Some(parts) = game.units.parts(id) else { return };
    parts.orders.spend_act();
    let is_humans = !turns.is_left_to_computer(parts.unit.team, &game.setup.teams);
    if game.setup.pace == Pace::Steps && is_humans && !parts.orders.has_turn {
        turns.must_end = true;
    }
}
