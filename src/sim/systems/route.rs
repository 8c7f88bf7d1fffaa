//! Keeps a unit's route good, and says which cell is next on it.

use crate::hex::Hex;
use crate::nav::{Path, PathError};
use crate::sim::Sim;
use crate::sim::components::Orders;
use crate::sim::roster::Actor;
use crate::sim::routes::{self, Bill};

pub(super) enum Step {
    Into(Hex),
    End,
    /// Brains have searched enough for this tick.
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
    let must_wait = orders.is_own_idea && sim.searches.credit <= 0;
    if must_wait && !(is_on_route && orders.routed.is_some()) {
        return Some(Step::Wait);
    } else if !(must_wait || is_on_route && is_fresh) {
        let mut bill = Bill::default();
        let path = routes::best_way(sim, me, goal, &mut bill);
        sim.searches.credit -= bill.0;
        match path {
            Ok(path) => adopt(sim, me, path, goal)?,
            Err(reason) => return Some(Step::NoWay(reason)),
        }
    }
    Some(sim.roster.get::<Orders>(me.id)?.route.last().map_or(Step::End, |&next| Step::Into(next)))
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
