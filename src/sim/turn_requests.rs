//! What sentences can ask of the turns: that one end, or that a unit go last.

use super::ids::UnitId;
use super::state::{Delayed, GameState, Orders, TurnPhase};
use super::{allowance, changes};

/// The turn ends once all that is going on has played out. Whoever is walking stops.
pub(super) fn end_turn_soon(game: &mut GameState) {
    let Some(turns) = game.turns.as_mut().filter(|turns| turns.phase == TurnPhase::Playing) else {
        return;
    };
    turns.must_end = true;
    turns.thinkers.clear();
    let is_walking =
        |id: &UnitId| game.units.get::<Orders>(*id).is_some_and(|it| !it.route.is_empty());
    let walkers: Vec<UnitId> =
        game.units.awake().iter().map(|&(id, _)| id).filter(is_walking).collect();
    for id in walkers {
        changes::halt(game, id);
    }
}

/// Puts a unit last in this round. One that has had its turn is not given another, unless the delay
/// was itself the action that it spent its turn on.
pub(super) fn delay(game: &mut GameState, id: UnitId, is_own_choice: bool) {
    let Some(unit) = game.units.living(id) else { return };
    let fresh_allowance = (allowance::full_move_points(game, id), game.setup.kind(unit.kind).acts);
    let goes_by_units = game.setup.book.turn_order.is_some();
    let Some((turns, orders)) = game.turns.as_mut().zip(game.units.get_mut::<Orders>(id)) else {
        return;
    };

    let left = if let Some(index) = turns.delayed.iter().position(|delayed| delayed.unit == id) {
        turns.delayed.remove(index).left
    } else if turns.includes(id, unit.team) {
        // It can be put off once. Otherwise it could wait for ever.
        if turns.is_resumed
            || turns.phase != TurnPhase::Playing
            || !(orders.has_turn || is_own_choice)
        {
            return;
        }
        let left =
            if orders.has_turn { (orders.move_points, orders.acts) } else { fresh_allowance };
        orders.end_turn();
        Some(left)
    } else if goes_by_units && turns.queued.contains(&id) {
        turns.queued.retain(|&queued| queued != id);
        None
    } else if !goes_by_units && turns.solo.is_none() && unit.team > turns.team {
        None
    } else {
        return;
    };
    turns.delayed.push(Delayed { unit: id, left });
}
