//! Keeps a unit's route good, and says which cell is next on it.

use crate::hex::Hex;
use crate::nav::{Path, PathError};
use crate::sim::components::Orders;
use crate::sim::roster::Actor;
use crate::sim::routes::{self, Bill};
use crate::sim::{Sim, voyage};

/// The most cells that a search visits all in one tick.
const NEAR_CELLS: u32 = 20_000;
/// The longest that a brain sleeps before it asks for a search again.
const QUEUE_TICKS: u32 = 32;

pub(super) enum Step {
    Into(Hex),
    End,
    /// There has been enough searching for this tick.
    Wait,
    NoWay(PathError),
}

/// A number that changes whenever a unit's route may no longer be the best that it knows.
pub(super) fn version(sim: &Sim, me: &Actor) -> u32 {
    sim.ground.version.wrapping_add(sim.fog_of(me.team).map_or(0, |fog| fog.discoveries))
}

/// A route that was found for a cell within `slack` of the goal is still good enough.
pub(super) fn next_step(sim: &mut Sim, me: &Actor, goal: Hex, slack: u32) -> Option<Step> {
    let (here, version) = (me.body.cell, version(sim, me));
    let is_beside_it = here.distance(goal) == 1 && sim.knows_solid(me.team, goal);
    let orders = sim.roster.get_mut::<Orders>(me.id)?;
    orders.route.pop_if(|next| *next == here);
    // A knock-back or a swap leaves the route behind.
    let is_on_route =
        orders.route.last().map_or(here == goal || is_beside_it, |next| next.distance(here) == 1);
    let is_fresh = orders.routed.is_some_and(|it| it.1 == version && it.0.distance(goal) <= slack);
    let (is_own_idea, can_go_on) = (orders.is_own_idea, is_on_route && orders.routed.is_some());
    let must_wait =
        sim.searches.is_spent(is_own_idea) && (is_own_idea || sim.edition.spreads_searches());
    if !(is_on_route && is_fresh) {
        match (!must_wait).then(|| search(sim, me, goal, is_own_idea)).flatten() {
            Some(Ok(path)) => adopt(sim, me, path, goal)?,
            Some(Err(reason)) => return Some(Step::NoWay(reason)),
            None if can_go_on => {}
            None => return queue(sim, me, is_own_idea && must_wait),
        }
    }
    Some(
        sim.roster
            .get_mut::<Orders>(me.id)?
            .route
            .last()
            .map_or(Step::End, |&next| Step::Into(next)),
    )
}

/// Brains that must wait sleep for different times, or a great crowd would all ask again each tick.
fn queue(sim: &mut Sim, me: &Actor, sleeps: bool) -> Option<Step> {
    if sleeps {
        let phase = sim.ticks.wrapping_add(me.id.0) % QUEUE_TICKS;
        sim.roster.get_mut::<Orders>(me.id)?.wakes_at = sim.ticks + QUEUE_TICKS - phase;
    }
    Some(Step::Wait)
}

/// `None` while the way is too long to find in this tick.
fn search(
    sim: &mut Sim,
    me: &Actor,
    goal: Hex,
    is_own_idea: bool,
) -> Option<Result<Path, PathError>> {
    let mut bill =
        Bill { cap: sim.edition.spreads_searches().then_some(NEAR_CELLS), ..Bill::default() };
    let goal = routes::waypoint(sim, me, goal);
    let shared = voyage::join(sim, me, goal, &mut bill);
    let is_long = shared.is_none() && voyage::is_under_way(sim, me, goal);
    bill.has_hit_cap = is_long;
    let path = shared.or_else(|| (!is_long).then(|| routes::best_way(sim, me, goal, &mut bill)));
    sim.searches.credit -= bill.cells;
    let path = path.filter(|path| path.is_ok() || !bill.has_hit_cap);
    if path.is_none() {
        voyage::ask(sim, me, goal, !is_own_idea);
    }
    path
}

/// Turns back in mid-step if the path starts behind the unit.
pub(super) fn adopt(sim: &mut Sim, me: &Actor, path: Path, goal: Hex) -> Option<()> {
    let version = version(sim, me);
    let parts = sim.roster.parts(me.id)?;
    if path.cells[0] != parts.body.cell {
        sim.ground.head_for(me.id, parts.body, path.cells[0]);
    }
    parts.orders.route = path.cells.into_iter().skip(1).rev().collect();
    parts.orders.routed = Some((goal, version));
    Some(())
}
