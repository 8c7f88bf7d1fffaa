//! In steps, a walk to a far cell: one step in each turn, until something happens.

use super::moves;
use super::status::is_settled;
use crate::hex::Hex;
use crate::nav::{Explored, PathError};
use crate::sim::refusal::Refusal;
use crate::sim::sight::{
    has_in_sight, holders_near, is_seen_by, known_cost, known_holder, seems_standable,
};
use crate::sim::state::{
    Actor, GameState, Journey, LOCAL_BUDGET, MAX_SIGHT_CELLS, Orders, TurnPhase,
};
use crate::sim::{dangers, routes, touch};

/// Every step takes a turn, so the ground's own cost only decides between ways of the same length.
const COST_OF_A_STEP: u32 = 256;
/// How many steps it goes out of its way to keep off a cell that a trigger could hurt it on.
const DETOUR_STEPS: u32 = 12;

/// The cells to enter on the way to a goal, or to its side if it is taken, last first.
pub(in crate::sim) fn route(
    game: &GameState,
    me: &Actor,
    goal: Hex,
) -> Result<Vec<Hex>, PathError> {
    let mobility = me.body.mobility;
    let stops_short =
        touch::is_touched_from_beside(game, me, goal) || known_holder(game, me, goal).is_some();
    if !stops_short && !routes::may_get_to(game, me, goal) {
        return Err(PathError::NoPath);
    }
    let cost = |cell: Hex, _| {
        if known_holder(game, me, cell).is_some() || !seems_standable(game, me.team, cell, mobility)
        {
            return None;
        }
        let is_risky = cell != goal && dangers::seems_risky(game, me.team, cell);
        let steps = if is_risky { 1 + DETOUR_STEPS } else { 1 };
        Some(steps * COST_OF_A_STEP + known_cost(game, me.team, cell, mobility)?)
    };
    let cells_short = u32::from(stops_short);
    let estimate =
        |cell: Hex| cell.distance(goal).saturating_sub(cells_short).min(1 << 22) * COST_OF_A_STEP;
    let is_end = |cell: Hex| cell.distance(goal) <= cells_short;
    let found = Explored::from(me.body.cell, LOCAL_BUDGET, cost, estimate, is_end);
    let mut cells = found.path_from(me.body.cell, LOCAL_BUDGET)?.cells.split_off(1);
    cells.reverse();
    Ok(cells)
}

/// Takes the first step, and notes that more are to follow.
pub(in crate::sim) fn begin(game: &mut GameState, me: &Actor, goal: Hex) -> Result<(), Refusal> {
    if !game.setup.kind(me.kind).can_move() {
        return Err(Refusal::Immobile);
    }
    let route = route(game, me, goal)?;
    let next = route.last().copied().unwrap_or(goal);
    let foes_in_sight = foes_in_sight(game, me).len();
    moves::order_move(game, me, next)?;
    let ends_in_touch = route.first() != Some(&goal) && is_worth_touching(game, me, goal);
    if let Some(turns) = &mut game.turns {
        let goes_on = route.len() > 1 || (next != goal && ends_in_touch);
        turns.journey = goes_on.then_some(Journey { unit: me.id, goal, foes_in_sight });
    }
    Ok(())
}

pub(in crate::sim) fn is_worth_touching(game: &GameState, me: &Actor, cell: Hex) -> bool {
    game.pieces_on(cell).any(|piece| touch::is_heeded(game, me.id, piece.id))
}

/// Takes the next step when the unit's turn has come again, unless the player should think first.
pub(in crate::sim) fn go_on(game: &mut GameState) {
    let Some((turns, journey)) =
        game.turns.as_ref().and_then(|turns| Some((turns, turns.journey?)))
    else {
        return;
    };
    let Some(me) = game.units.living(journey.unit).filter(|_| game.verdict.outcome.is_none())
    else {
        game.interrupt_journey();
        return;
    };
    let is_humans_turn =
        turns.phase == TurnPhase::Playing && game.is_human(turns.team) && !turns.must_end;
    if !is_humans_turn || !turns.thinkers.is_empty() || !is_settled(game) {
        return;
    }
    let can_step = game.units.get::<Orders>(me.id).is_some_and(|orders| orders.has_turn);
    let foes = foes_in_sight(game, &me);
    let is_at_hand = |foe: &Actor| {
        foe.body.cell.distance(me.body.cell) == 1 && !game.setup.kind(foe.kind).attacks.is_empty()
    };
    let must_think = foes.len() > journey.foes_in_sight || foes.iter().any(is_at_hand);
    game.interrupt_journey();
    if can_step && !must_think {
        // If the way has closed, the journey just ends.
        let _ = begin(game, &me, journey.goal);
    }
}

fn foes_in_sight(game: &GameState, me: &Actor) -> Vec<Actor> {
    let radius = game.setup.kind(me.kind).sight_cells.min(MAX_SIGHT_CELLS);
    let is_seen_foe = |other: &Actor| {
        game.are_foes(me.team, other.team)
            && has_in_sight(game, me, other.body.cell)
            && is_seen_by(game, me.team, other)
    };
    holders_near(game, me.body.cell, radius).filter(is_seen_foe).collect()
}
