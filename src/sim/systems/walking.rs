//! Carries out an order to go somewhere.

use super::route::{self, Step};
use super::{blocked, fighting};
use crate::hex::Hex;
use crate::nav::PathError;
use crate::sim::components::{Brain, Goal, Order, Orders};
use crate::sim::roster::Actor;
use crate::sim::routes::{self, Bill};
use crate::sim::{Event, Sim, TICKS_PER_SECOND};

/// How long a human's unit stands barred before it says that there is no way.
const GIVE_UP_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub(super) fn go(sim: &mut Sim, me: &Actor, goal: Goal) -> Option<()> {
    let Some(target) = target_of(sim, me, goal) else {
        return fail(sim, me, me.body.cell, PathError::NoPath);
    };
    let next = match route::next_step(sim, me, target, 0)? {
        Step::NoWay(reason) => return fail(sim, me, target, reason),
        Step::Wait => return Some(()),
        Step::End if me.body.is_resting() => return arrive(sim, me, goal, target),
        Step::End => return Some(()),
        Step::Into(next) => next,
    };
    let me = &sim.roster.parts(me.id)?.actor();
    let is_sent = sim.roster.get::<Brain>(me.id)?.errand == Some(goal);
    let is_bidden = is_sent || !sim.roster.get::<Orders>(me.id)?.is_own_idea;
    let on_target = sim.known_holder(me, next).filter(|it| next == target && it.body.is_resting());
    if let Some(other) = on_target.filter(|_| me.body.is_resting()) {
        let is_leaving = matches!(sim.roster.get::<Orders>(other.id)?.order, Order::Go(_));
        if sim.heeds_touch(other.id) && is_bidden && goal == Goal::Cell(target) {
            return arrive(sim, me, goal, target);
        } else if !(is_leaving || (is_bidden && sim.teams.are_foes(me.team, other.team))) {
            let has_swapped = is_bidden && !is_sent && blocked::swap(sim, me, next).is_some();
            return if has_swapped { Some(()) } else { arrive(sim, me, goal, me.body.cell) };
        }
    }
    let barring = blocked::step_or_get_past(sim, me, next, target)?;
    let foe = sim.mark_for(me.team, barring.id).filter(|_| is_bidden);
    if foe.is_some_and(|foe| fighting::try_strike(sim, me, &foe, None)) {
        return Some(());
    }
    let is_queueing = !sim.teams.are_foes(me.team, barring.team)
        && matches!(sim.roster.get::<Orders>(barring.id)?.order, Order::Go(_));
    let now = sim.ticks;
    let since = sim.roster.get_mut::<Orders>(me.id)?.blocked_since.as_mut()?;
    if is_queueing && is_bidden {
        // A large group takes a while to file through a gap, so a queue never uses patience up.
        *since = now - (now - *since).min(GIVE_UP_TICKS / 2);
    }
    (now - *since > GIVE_UP_TICKS && !is_sent).then(|| fail(sim, me, target, PathError::NoPath))?
}

/// A cell in an area is chosen again when it turns out to be taken.
fn target_of(sim: &mut Sim, me: &Actor, goal: Goal) -> Option<Hex> {
    let chosen = {
        let orders = sim.roster.get::<Orders>(me.id)?;
        let is_good = |cell: Hex| orders.route.len() > 2 || sim.known_holder(me, cell).is_none();
        orders.routed.filter(|&(cell, version)| version == route::version(sim, me) && is_good(cell))
    };
    match (goal, chosen) {
        (Goal::Area(index), _)
            if sim.level().story().areas[index].cells.contains(&me.body.cell) =>
        {
            Some(me.body.cell)
        }
        (Goal::Area(_), Some((cell, _))) => Some(cell),
        _ => {
            let mut bill = Bill::default();
            let cell = routes::destination(sim, me, goal, &mut bill);
            sim.searches.credit -= bill.cells;
            cell
        }
    }
}

fn arrive(sim: &mut Sim, me: &Actor, goal: Goal, target: Hex) -> Option<()> {
    if target != me.body.cell {
        sim.touch(me, target);
    }
    let parts = sim.roster.parts(me.id)?;
    if !parts.orders.is_own_idea || parts.brain.errand == Some(goal) {
        (parts.brain.home, parts.brain.errand) = (me.body.cell, None);
    }
    parts.orders.give(Order::Stand);
    Some(())
}

/// A human is told. A brain tries again in a while, since a door may have opened by then.
fn fail(sim: &mut Sim, me: &Actor, target: Hex, reason: PathError) -> Option<()> {
    let orders = sim.roster.get_mut::<Orders>(me.id)?;
    if orders.is_own_idea {
        (orders.wakes_at, orders.blocked_since) = (sim.ticks + TICKS_PER_SECOND / 2, None);
    } else {
        sim.give(me.id, Order::Stand);
        sim.reports.events.push(Event::Unreachable(target, reason));
    }
    Some(())
}
