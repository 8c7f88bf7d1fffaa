//! Lets each unit think if it has no order, and then carries its order out, whoever gave it.

use super::brains::{self, Lookout};
use super::{fighting, first_edition, steering, walking};
use crate::rules::Kind;
use crate::sim::components::{Action, Body, Order, Orders, State, Unit, UnitId};
use crate::sim::{Outcome, Sim, TICKS_PER_SECOND, turns};

pub(in crate::sim) fn think_and_obey(sim: &mut Sim) {
    if !sim.edition.brains_give_orders() {
        sim.hero.and_then(|hero| obey(sim, hero));
        return first_edition::drive_enemies(sim);
    }
    let mut lookout = Lookout::default();
    for (id, thinks, acts) in awake(sim) {
        if thinks {
            brains::think(sim, id, &mut lookout);
        }
        if acts {
            obey(sim, id);
        }
    }
}

/// Those who have something to think about or to do. In a great battle most have neither.
fn awake(sim: &Sim) -> Vec<(UnitId, bool, bool)> {
    let units = sim.roster.world.view::<(&Unit, &Body, &Action, &Orders)>();
    let may_think = sim.turns.is_none() && sim.outcome().is_none();
    let woken = sim.roster.units.iter().filter_map(|&(id, entity)| {
        let (unit, body, action, orders) = units.get(entity)?;
        let is_free_to_think = orders.is_own_idea || orders.order == Order::Stand;
        let thinks =
            may_think && is_free_to_think && sim.hero != Some(id) && brains::is_due(sim, id);
        let is_ready = match &action.state {
            State::Attacking(swing) => swing.tracking.is_some(),
            _ if !orders.is_own_idea => orders.order != Order::Stand,
            _ => {
                (thinks || (orders.order != Order::Stand && orders.wakes_at <= sim.ticks))
                    && action.is_free()
                    && arrives_soon(body, &sim.rules.kinds()[unit.kind])
            }
        };
        let acts = is_ready || orders.buffered.is_some();
        (thinks || acts).then_some((id, thinks, acts))
    });
    woken.collect()
}

/// Whether a body could reach its cell in this tick. Until then it has nothing to decide.
fn arrives_soon(body: &Body, kind: &Kind) -> bool {
    body.is_within(kind.speed * crate::hex::SQRT_3 / f64::from(TICKS_PER_SECOND))
}

fn obey(sim: &mut Sim, id: UnitId) -> Option<()> {
    let outcome = sim.outcome();
    let mut parts = sim.roster.parts(id)?;
    if outcome.is_some_and(|outcome| outcome == Outcome::Defeat || parts.orders.is_own_idea) {
        parts.orders.give(Order::Stand);
        return Some(());
    }
    if parts.orders.buffered.is_some() {
        steering::try_buffered_move(sim, id);
        parts = sim.roster.parts(id)?;
    }
    let me = parts.actor();
    if matches!(parts.action.state, State::Attacking(_)) {
        fighting::track(sim, &me);
        parts = sim.roster.parts(id)?;
    }
    if !parts.action.is_free() || parts.body.shove.is_some() || parts.orders.wakes_at > sim.ticks {
        return Some(());
    }
    match parts.orders.order {
        Order::Stand => Some(()),
        order if sim.turns.is_some() => turns::obey(sim, &me, order),
        Order::Steer { x, y, held, seen } => steering::steer(sim, &me, (x, y), held, seen),
        order @ Order::Go(_) if !sim.edition.walks_round_units() => {
            first_edition::obey(sim, &me, order)
        }
        Order::Go(goal) => walking::go(sim, &me, goal),
        order if !sim.edition.strikes_by_shape() => first_edition::obey(sim, &me, order),
        Order::Attack { target, slot } => fighting::attack(sim, &me, target, slot),
    }
}
