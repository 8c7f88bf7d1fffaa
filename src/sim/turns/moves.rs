//! A unit's move and attack in its turn, and taking a move back.

use super::reach::Reach;
use super::state::{Move, commit, waiting_team};
use crate::hex::Hex;
use crate::nav::PathError;
use crate::rules::Owner;
use crate::sim::aim::Mark;
use crate::sim::components::{Body, Goal, Order, Orders, UnitId};
use crate::sim::roster::Actor;
use crate::sim::systems::start_attack;
use crate::sim::{Refusal, Sim, routes, spawn};

pub(in crate::sim) fn order_move(sim: &mut Sim, me: &Actor, to: Hex) -> Result<(), Refusal> {
    let (orders, reach) = (fresh_orders(sim, me)?, sim.reach_of(me.id));
    let stop = sim.stop_for(me.id, &reach, to)?;
    let discoveries = sim.fog_of(me.team).map_or(0, |fog| fog.discoveries);
    let undo =
        Move { unit: me.id, from: me.body.place(), move_points: orders.move_points, discoveries };
    sim.turns.iter_mut().filter(|_| stop != me.body.cell).for_each(|turns| turns.moves.push(undo));
    sim.give(me.id, Order::Stand);
    set_out(sim, me, Order::Go(Goal::Cell(to)), reach.route_to(stop));
    Ok(())
}

pub(in crate::sim) fn order_attack(
    sim: &mut Sim,
    me: &Actor,
    mark: &Mark,
    slot: Option<u8>,
    from: Option<Hex>,
) -> Result<(), Refusal> {
    fresh_orders(sim, me)?;
    let (reach, from) = (sim.reach_of(me.id), from.unwrap_or(me.body.cell));
    reach.cost(from).ok_or(Refusal::OutOfPoints)?;
    sim.opening(me, from, mark, slot).ok_or(Refusal::CannotHit)?;
    commit(sim);
    set_out(sim, me, Order::Attack { target: mark.id, slot }, reach.route_to(from));
    Ok(())
}

/// The orders of a unit that has not yet ended its turn by attacking.
fn fresh_orders(sim: &Sim, me: &Actor) -> Result<Orders, Refusal> {
    let orders = sim.roster.get::<Orders>(me.id).filter(|orders| orders.may_strike);
    orders.map(|orders| (*orders).clone()).ok_or(Refusal::Spent)
}

pub(super) fn set_out(sim: &mut Sim, me: &Actor, order: Order, route: Vec<Hex>) -> Option<()> {
    let in_view = others_in_view(sim, me);
    let turns = sim.turns.as_mut()?;
    (turns.in_view, turns.quiet_ticks) = (in_view, 0);
    let orders = sim.roster.get_mut::<Orders>(me.id)?;
    orders.give(order);
    orders.route = route;
    Some(())
}

/// Empty unless the unit's team has fog.
fn others_in_view(sim: &Sim, me: &Actor) -> Vec<UnitId> {
    let teams = sim.teams.all().filter(|&team| team != me.team && sim.fog_of(me.team).is_some());
    let others = teams.flat_map(|team| sim.members(team));
    others
        .filter(|&id| sim.roster.actor(id).is_some_and(|it| sim.is_seen_by(me.team, &it)))
        .collect()
}

pub(in crate::sim) fn obey(sim: &mut Sim, me: &Actor, order: Order) -> Option<()> {
    let here = me.body.cell;
    let cost = sim.ground.level.cost(here, me.body.mover).unwrap_or(0);
    let orders = sim.roster.get_mut::<Orders>(me.id)?;
    if orders.route.pop_if(|next| *next == here).is_some() {
        orders.move_points = orders.move_points.saturating_sub(cost.into());
    }
    let is_startled = is_startled(sim, me)?;
    let is_own_cell = sim.ground.holder(here) == Some(me.id);
    let next = sim.roster.get::<Orders>(me.id)?.route.last().copied();
    if let Some(next) = next {
        if can_go_on(sim, me)? && !(is_startled && is_own_cell) {
            sim.roster.get_mut::<Body>(me.id)?.next = Some(next);
            return Some(());
        }
        commit(sim);
        let orders = sim.roster.get_mut::<Orders>(me.id)?;
        orders.give(Order::Go(Goal::Cell(here)));
    } else if me.body.is_resting() {
        sim.roster.get_mut::<Orders>(me.id)?.give(Order::Stand);
        finish(sim, me, order, is_own_cell);
    }
    Some(())
}

/// Whether a foe has come into view since the unit set out. Seeing anyone makes the move final.
fn is_startled(sim: &mut Sim, me: &Actor) -> Option<bool> {
    let known = &sim.turns.as_ref()?.in_view;
    let new: Vec<UnitId> =
        others_in_view(sim, me).into_iter().filter(|id| !known.contains(id)).collect();
    if !new.is_empty() {
        commit(sim);
    }
    Some(
        new.into_iter()
            .filter_map(|id| sim.roster.actor(id))
            .any(|it| sim.teams.are_foes(me.team, it.team)),
    )
}

/// Whether the route leads, through any allies, to a free cell that the unit can pay for. Fog may
/// have hidden a wall or a foe, and a trigger may have moved either.
fn can_go_on(sim: &Sim, me: &Actor) -> Option<bool> {
    let orders = sim.roster.get::<Orders>(me.id)?;
    let (mut points, mut last) = (orders.move_points, me.body.cell);
    for &cell in orders.route.iter().rev() {
        let left =
            sim.ground.cost(cell, me.body.mover).and_then(|cost| points.checked_sub(cost.into()));
        let Some(left) = left.filter(|_| cell.distance(last) == 1) else { break };
        match sim.ground.holder(cell).and_then(|id| sim.roster.actor(id)) {
            Some(other) if sim.teams.are_foes(me.team, other.team) => break,
            Some(other) if other.id != me.id => (points, last) = (left, cell),
            _ => return Some(true),
        }
    }
    Some(false)
}

fn finish(sim: &mut Sim, me: &Actor, order: Order, is_own_cell: bool) -> Option<()> {
    if !is_own_cell {
        let cell = *spawn::free_cells(sim, Owner::Kind(me.kind), &[me.body.cell], 1).first()?;
        sim.ground.teleport(me.id, sim.roster.get_mut::<Body>(me.id)?, cell);
        return Some(());
    }
    match order {
        Order::Go(Goal::Cell(goal)) if goal.distance(me.body.cell) == 1 => {
            sim.touch(me, goal);
        }
        Order::Attack { target, slot } => {
            let (slot, aim) =
                sim.opening(me, me.body.cell, &sim.mark_for(me.team, target)?, slot)?;
            let orders = sim.roster.get_mut::<Orders>(me.id)?;
            (orders.move_points, orders.may_strike) = (0, false);
            start_attack(sim, me.id, slot, aim, None);
        }
        _ => {}
    }
    Some(())
}

pub(in crate::sim) fn take_back(sim: &mut Sim) -> Result<(), Refusal> {
    waiting_team(sim)?;
    let undo = sim.last_move().ok_or(Refusal::NothingToTakeBack)?;
    sim.turns.iter_mut().for_each(|turns| turns.moves.truncate(turns.moves.len() - 1));
    sim.recount(undo.unit, false);
    if let Some(parts) = sim.roster.parts(undo.unit) {
        parts.body.facing = undo.from.facing;
        parts.orders.move_points = undo.move_points;
        sim.ground.teleport(undo.unit, parts.body, undo.from.cell);
        // It has not walked back: it never left.
        sim.ground.steps.clear();
    }
    sim.recount(undo.unit, true);
    Ok(())
}

impl Sim {
    /// Where a unit that is sent to a cell would stop. One with a solid thing, or with a unit who has
    /// something to say, is walked up to and touched.
    pub(crate) fn stop_for(&self, id: UnitId, reach: &Reach, to: Hex) -> Result<Hex, Refusal> {
        let me = &self.roster.actor(id).ok_or(Refusal::NotYours)?;
        let holder = self.known_holder(me, to);
        let is_touch =
            self.knows_solid(me.team, to) || holder.is_some_and(|it| self.heeds_touch(it.id));
        let stop = if is_touch { reach.beside(to) } else { reach.cost(to).map(|_| to) };
        stop.ok_or_else(|| match holder {
            Some(_) if !is_touch => Refusal::NoRoom,
            _ if !self.rules.kinds()[me.kind].can_move() => Refusal::Immobile,
            _ if routes::may_get_to(self, me, to) => Refusal::OutOfPoints,
            _ => PathError::NoPath.into(),
        })
    }

    /// Whose move would be taken back.
    pub(crate) fn last_mover(&self) -> Option<UnitId> {
        self.last_move().map(|undo| undo.unit)
    }

    pub(crate) fn can_take_back(&self) -> bool {
        self.waiting_for().is_some() && self.last_move().is_some()
    }

    fn last_move(&self) -> Option<Move> {
        let turns = self.turns.as_ref()?;
        let discoveries = self.fog_of(turns.team).map_or(0, |fog| fog.discoveries);
        let is_free = |it: &Move| {
            let unit = self.roster.living(it.unit);
            unit.is_some_and(|unit| self.ground.is_open(it.from.cell, unit.body.mover))
        };
        turns.moves.last().copied().filter(|it| it.discoveries == discoveries && is_free(it))
    }
}
