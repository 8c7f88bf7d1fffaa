//! Gets a walker past whoever is in its way: by a side-step, by waiting, by swapping places with an
//! ally, or by a way round.

use crate::hex::Hex;
use crate::nav::Explored;
use crate::sim::Sim;
use crate::sim::components::{Goal, Order, Orders};
use crate::sim::roster::Actor;
use crate::sim::routes::{Bill, LOCAL_BUDGET};

/// How long a walker waits for one that is on the move, or is queueing too.
const POLITE_TICKS: u32 = 30;
/// The cells that a unit searches for a way round when the walk was only its own idea.
const CASUAL_BUDGET: u32 = 300;
/// Those that it searches before it would rather swap with an ally who stands in the way.
const SHORT_DETOUR: u32 = 12;

/// Returns the unit that bars the way, if nothing gets the walker past it.
pub(super) fn step_or_get_past(sim: &mut Sim, me: &Actor, next: Hex, goal: Hex) -> Option<Actor> {
    let (now, mover) = (sim.ticks, me.body.mover);
    if sim.ground.is_open(next, mover) {
        return step(sim, me, next).and(None);
    }
    let holder = sim.ground.holder(next).and_then(|id| sim.roster.parts(id));
    let holder = holder.map(|it| (it.actor(), it.orders.order, it.orders.route.last().copied()));
    let Some((other, its_order, its_next)) = holder else {
        // The ground has changed since the route was found.
        let orders = sim.roster.get_mut::<Orders>(me.id)?;
        (orders.routed, orders.wakes_at) = (None, now + 4);
        return None;
    };
    if other.id == me.id {
        let parts = sim.roster.parts(me.id)?;
        sim.ground.head_for(me.id, parts.body, next);
        return None;
    } else if side_step(sim, me).is_some() || !me.body.is_resting() {
        return None;
    }
    let parts = sim.roster.parts(me.id)?;
    let waited = now - *parts.orders.blocked_since.get_or_insert(now);
    let is_bidden = !parts.orders.is_own_idea;
    let is_pushy = is_bidden || parts.brain.errand.is_some() || parts.brain.patrol.is_some();
    let may_push = is_pushy && (is_bidden || sim.hero != Some(other.id));
    let is_head_on = its_next == Some(me.body.cell);
    // Were it always to swap, a file of walkers would push one who stands ever further back.
    let is_past_stander = may_push
        && its_order == Order::Stand
        && !sim.teams.are_foes(me.team, other.team)
        && go_round(sim, me, goal, SHORT_DETOUR).or_else(|| swap(sim, me, next)).is_some();
    if is_past_stander || (is_head_on && swap(sim, me, next).is_some()) {
        return None;
    }
    let is_ally = !sim.teams.are_foes(me.team, other.team);
    let is_passing = !other.body.is_resting() || (is_ally && its_next.is_some() && !is_head_on);
    let is_polite = is_passing && waited < POLITE_TICKS;
    if is_polite
        || sim.searches.is_spent(!is_bidden)
        || (!is_pushy && sim.searches.has_little_to_spare())
    {
        let most_ticks = if is_pushy { 12 } else { 30 };
        sim.roster.get_mut::<Orders>(me.id)?.wakes_at = now + 3 + (waited / 8).min(most_ticks);
        return None;
    }
    let is_fighting = matches!(its_order, Order::Attack { .. });
    if go_round(sim, me, goal, if is_pushy { LOCAL_BUDGET } else { CASUAL_BUDGET }).is_some()
        || (may_push && is_fighting && swap(sim, me, next).is_some())
    {
        return None;
    }
    // The longer that it has been stuck, the less often it looks again.
    sim.roster.get_mut::<Orders>(me.id)?.wakes_at =
        now + (8 + waited / 2).min(if is_pushy { 30 } else { 90 });
    Some(other)
}

fn step(sim: &mut Sim, me: &Actor, cell: Hex) -> Option<()> {
    let parts = sim.roster.parts(me.id)?;
    (parts.body.next, parts.orders.blocked_since) = (Some(cell), None);
    Some(())
}

/// A cell that leads on to the one after next just as well, and costs no more.
fn side_step(sim: &mut Sim, me: &Actor) -> Option<()> {
    let [.., after, next] = sim.roster.get_mut::<Orders>(me.id)?.route[..] else { return None };
    let cost = |cell: Hex| sim.ground.cost(cell, me.body.mover);
    let side = me.body.cell.neighbors().into_iter().find(|&side| {
        side.distance(after) == 1
            && sim.ground.is_open(side, me.body.mover)
            && cost(side) <= cost(next)
    })?;
    *sim.roster.get_mut::<Orders>(me.id)?.route.last_mut()? = side;
    step(sim, me, side)
}

/// Searches round every unit, back to the route or, if the rest of that is taken, nearer the goal.
fn go_round(sim: &mut Sim, me: &Actor, goal: Hex, most_cells: u32) -> Option<()> {
    let (here, mover) = (me.body.cell, me.body.mover);
    let is_free = |cell: Hex| sim.seems_vacant(me, cell);
    let mut route = sim.roster.get::<Orders>(me.id)?.route.clone();
    let ahead: Vec<Hex> = route.iter().rev().take(48).copied().filter(|&it| is_free(it)).collect();
    let beacon = ahead.get(3).or(ahead.last()).copied().unwrap_or(goal);
    let cost = |cell: Hex, _| is_free(cell).then(|| sim.known_cost(me.team, cell, mover))?;
    let is_goal = |cell: Hex| match ahead[..] {
        [] => cell.distance(goal) < here.distance(goal),
        _ => ahead.contains(&cell),
    };
    let least = sim.ground.passage.least_cost(mover);
    let found =
        Explored::from(here, most_cells, cost, |cell| cell.distance(beacon) * least, is_goal);
    let mut bill = Bill::default();
    bill.add_local(found.visited + 8);
    sim.searches.credit -= bill.cells;
    let end = found.goal?;
    route.truncate(route.iter().position(|&cell| cell == end).unwrap_or(0));
    route.extend(found.route_to(end));
    let next = *route.last()?;
    sim.roster.get_mut::<Orders>(me.id)?.route = route;
    step(sim, me, next)
}

/// Changes places with an ally that stands on a neighbouring cell, if both can.
pub(super) fn swap(sim: &mut Sim, me: &Actor, cell: Hex) -> Option<()> {
    let other = sim.roster.living(sim.ground.holder(cell)?)?;
    let can_go = |unit: &Actor, to: Hex| {
        sim.rules.kinds()[unit.kind].can_move()
            && unit.body.is_resting()
            && sim.ground.cost(to, unit.body.mover).is_some()
    };
    let is_able = can_go(me, cell) && can_go(&other, me.body.cell);
    if !is_able
        || sim.teams.are_foes(me.team, other.team)
        || !sim.roster.parts(other.id)?.action.is_free()
    {
        return None;
    }
    for (id, to) in [(me.id, cell), (other.id, me.body.cell)] {
        let parts = sim.roster.parts(id)?;
        // One who stood comes back, or a long file would carry it off a cell at a time.
        if parts.orders.order == Order::Stand && sim.hero != Some(id) {
            parts.brain.errand.get_or_insert(Goal::Cell(parts.body.cell));
        }
        sim.ground.hand_over(id, parts.body, to);
        (parts.orders.blocked_since, parts.orders.wakes_at) = (None, 0);
    }
    Some(())
}
