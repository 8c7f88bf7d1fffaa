//! In real time, keeps a unit's route good, and says which cell is next on it.

use crate::hex::Hex;
use crate::nav::{Path, PathError};
use crate::sim::state::{Actor, GameState, Orders, SearchCost};
use crate::sim::touch::is_touched_from_beside;
use crate::sim::{routes, voyage};

/// The most cells that a search visits all in one tick.
const MAX_CELLS_AT_ONCE: u32 = 20_000;
/// The longest that a brain sleeps before it asks for a search again.
const QUEUE_TICKS: u32 = 32;

pub(in crate::sim) enum NextStep {
    Into(Hex),
    Arrived,
    /// There has been enough searching for this tick.
    Wait,
    NoWay(PathError),
}

/// A number that changes whenever a unit's route may no longer be the best that it knows.
pub(super) fn version(game: &GameState, me: &Actor) -> u32 {
    let discoveries = game.fog_of(me.team).map_or(0, |fog| fog.discoveries);
    game.ground.route_version.wrapping_add(discoveries)
}

/// A route that was found for a cell within `slack` cells of the goal is still good enough.
pub(in crate::sim) fn next_step(
    game: &mut GameState,
    me: &Actor,
    goal: Hex,
    slack: u32,
) -> NextStep {
    let here = me.body.cell;
    let version = version(game, me);
    let is_beside_it = here.distance(goal) == 1 && is_touched_from_beside(game, me, goal);
    let Some(orders) = game.units.get_mut::<Orders>(me.id) else { return NextStep::Wait };
    orders.route.pop_if(|next| *next == here);

    // A knock-back or a swap leaves the route behind.
    let is_on_route = match orders.route.last() {
        Some(next) => next.distance(here) == 1,
        None => here == goal || is_beside_it,
    };
    let is_fresh = orders
        .routed_for
        .is_some_and(|(cell, its_version)| its_version == version && cell.distance(goal) <= slack);
    let can_go_on = is_on_route && orders.routed_for.is_some();
    let is_own_idea = orders.is_own_idea;
    if !(is_on_route && is_fresh) {
        let must_wait = game.searches.is_spent(is_own_idea)
            && (is_own_idea || game.edition().spreads_searches());
        let found = if must_wait { None } else { search(game, me, goal, is_own_idea) };
        match found {
            Some(Ok(path)) => adopt(game, me, path, goal),
            Some(Err(reason)) => return NextStep::NoWay(reason),
            None if can_go_on => {}
            None => {
                if is_own_idea && must_wait {
                    sleep_in_queue(game, me);
                }
                return NextStep::Wait;
            }
        }
    }
    let next = game.units.get::<Orders>(me.id).and_then(|orders| orders.route.last().copied());
    next.map_or(NextStep::Arrived, NextStep::Into)
}

/// Brains that must wait sleep for different times, or a great crowd would all ask again each tick.
fn sleep_in_queue(game: &mut GameState, me: &Actor) {
    let phase = game.ticks.wrapping_add(me.id.0) % QUEUE_TICKS;
    if let Some(orders) = game.units.get_mut::<Orders>(me.id) {
        orders.wakes_at = game.ticks + QUEUE_TICKS - phase;
    }
}

/// `None` while the way is too long to find in this tick.
fn search(
    game: &mut GameState,
    me: &Actor,
    goal: Hex,
    is_own_idea: bool,
) -> Option<Result<Path, PathError>> {
    let cap = game.edition().spreads_searches().then_some(MAX_CELLS_AT_ONCE);
    let mut cost = SearchCost { cap, ..SearchCost::default() };
    let goal = routes::waypoint(game, me, goal);
    let mut path = voyage::join(game, me, goal, &mut cost);
    cost.has_hit_cap = path.is_none() && voyage::is_under_way(game, me, goal);
    if path.is_none() && !cost.has_hit_cap {
        path = Some(routes::best_way(game, me, goal, &mut cost));
    }
    game.searches.pay(&cost);

    let path = path.filter(|path| path.is_ok() || !cost.has_hit_cap);
    if path.is_none() {
        voyage::ask(game, me, goal, !is_own_idea);
    }
    path
}

/// Turns back in mid-step if the path starts behind the unit.
pub(super) fn adopt(game: &mut GameState, me: &Actor, path: Path, goal: Hex) {
    let version = version(game, me);
    let Some(parts) = game.units.parts(me.id) else { return };
    if path.cells[0] != parts.body.cell {
        game.ground.head_for(me.id, parts.body, path.cells[0]);
    }
    parts.orders.route = path.cells.into_iter().skip(1).rev().collect();
    parts.orders.routed_for = Some((goal, version));
}
