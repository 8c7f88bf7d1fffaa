//! In real time, a unit with no order gives itself one, as its kind's `fight` and `idle` say.

use crate::hex::{Hex, SQRT_3};
use crate::nav::Explored;
use crate::rules::{Fight, Idle};
use crate::sim::aim::range_cells;
use crate::sim::components::{Body, Brain, Goal, Order, Orders, Team, Unit, UnitId};
use crate::sim::crowd::{Crowd, NEAR_CELLS};
use crate::sim::roster::Actor;
use crate::sim::{Event, Sim};

/// A unit thinks once in this many ticks, each in its own turn.
pub(super) const THINK_EVERY_TICKS: u32 = 8;
/// A unit gives up on a foe that is this much farther away than it can see.
pub(in crate::sim) const PATIENCE_CELLS: u32 = 10;
/// With more units than this, not all may look far each time that they think.
const FAR_LOOKERS: u32 = 1500;
const WANDER_CELLS: i32 = 3;
/// How near the hero a follower is content to be.
const HEEL_CELLS: u32 = 2;

pub(super) fn is_due(sim: &Sim, id: UnitId) -> bool {
    sim.ticks.wrapping_add(id.0).is_multiple_of(THINK_EVERY_TICKS)
}

/// Where each team's units are, worked out at most once in a tick.
#[derive(Default)]
pub(super) struct Lookout(Vec<Option<Crowd>>);

impl Lookout {
    fn nearest_foe(&mut self, sim: &Sim, me: &Actor, most_cells: u32) -> Option<Actor> {
        let sight_cells = sim.rules.kinds()[me.kind].sight_cells.min(most_cells);
        let sight_cells =
            if may_look_far(sim, me.id) { sight_cells } else { sight_cells.min(NEAR_CELLS) };
        self.0.resize_with(sim.teams.all().count(), || None);
        let seen = sim.teams.foes_of(me.team).filter_map(|team| {
            let crowd = self.0[usize::from(team.0)].get_or_insert_with(|| {
                let mut units = sim.roster.world.query::<(&Unit, &Team, &Body)>();
                let members =
                    units.iter().filter(|(unit, its, _)| **its == team && unit.health > 0);
                members.map(|(unit, _, body)| (unit.id, body.standing_on())).collect()
            });
            sim.roster.actor(crowd.nearest_in_sight(
                &sim.ground.passage,
                (me.id, me.body.cell),
                sight_cells,
            )?)
        });
        seen.min_by_key(|foe| (foe.body.cell.distance(me.body.cell), foe.id))
    }
}

/// A far look is dear, so in a great battle units take turns at it. The period is odd, so that it
/// falls on a restless thought as often as on any other.
fn may_look_far(sim: &Sim, id: UnitId) -> bool {
    let period = 1 + 2 * (sim.roster.units.len() as u32 / FAR_LOOKERS);
    (sim.ticks.wrapping_add(id.0) / THINK_EVERY_TICKS).is_multiple_of(period)
}

pub(super) fn think(sim: &mut Sim, id: UnitId, lookout: &mut Lookout) -> Option<()> {
    let parts = sim.roster.parts(id).filter(|it| it.unit.health > 0)?;
    let (me, minded, has_errand) = (parts.actor(), parts.brain.foe, parts.brain.errand.is_some());
    let foe = choose_foe(sim, &me, minded, has_errand, lookout);
    let has_fog = sim.level().story().has_fog;
    let parts = sim.roster.parts(id)?;
    let (old_foe, current) =
        (std::mem::replace(&mut parts.brain.foe, foe.map(|it| it.id)), parts.orders.order);
    if has_fog && foe.is_some() {
        parts.brain.last_seen = foe.map(|foe| foe.body.cell);
    }
    if foe.is_some() && old_foe.is_none() && !sim.teams.is_human(me.team) {
        sim.reports.events.push(Event::Alerted(id));
    }
    let walk = if let Order::Go(goal) = current { Some(goal) } else { None };
    let order = foe.and_then(|foe| fight(sim, &me, &foe, walk.filter(|_| old_foe.is_some())));
    let order = order.or_else(|| pastime(sim, &me, walk).map(Order::Go)).unwrap_or(Order::Stand);
    let orders = sim.roster.get_mut::<Orders>(id)?;
    if order != current {
        orders.give(order);
    }
    orders.is_own_idea = true;
    Some(())
}

/// It keeps to a foe that it has at hand, and otherwise looks now and then for a nearer one.
fn choose_foe(
    sim: &Sim,
    me: &Actor,
    minded: Option<UnitId>,
    has_errand: bool,
    lookout: &mut Lookout,
) -> Option<Actor> {
    let kind = &sim.rules.kinds()[me.kind];
    let is_harmless = kind.attacks.is_empty() && kind.fight != Fight::Flee;
    if kind.fight == Fight::Ignore || (is_harmless && has_errand) {
        return None;
    }
    let distance = |foe: &Actor| foe.body.cell.distance(me.body.cell);
    let patience = if matches!(kind.fight, Fight::Hold | Fight::Flee) { 1 } else { PATIENCE_CELLS };
    let known = minded.and_then(|id| sim.roster.living(id)).filter(|foe| {
        sim.teams.are_foes(me.team, foe.team)
            && distance(foe) <= kind.sight_cells + patience
            && (!sim.level().story().has_fog || sim.has_in_sight(me, foe.body.standing_on()))
    });
    let is_restless = sim.ticks.wrapping_add(me.id.0).is_multiple_of(4 * THINK_EVERY_TICKS);
    match known {
        Some(foe) if distance(&foe) <= 1 || !(is_restless || kind.fight == Fight::Hold) => known,
        Some(foe) => lookout
            .nearest_foe(sim, me, if kind.fight == Fight::Hold { u32::MAX } else { distance(&foe) })
            .filter(|other| {
                // One that stays put also lets go of a foe that has got behind a wall.
                distance(other) < distance(&foe)
                    || (kind.fight == Fight::Hold && !sim.has_in_sight(me, foe.body.cell))
            })
            .or(known),
        None => lookout.nearest_foe(sim, me, u32::MAX),
    }
}

/// `retreat` is the walk that it is on, if that began with this foe in mind.
fn fight(sim: &mut Sim, me: &Actor, foe: &Actor, retreat: Option<Goal>) -> Option<Order> {
    let (kind, distance) = (&sim.rules.kinds()[me.kind], foe.body.cell.distance(me.body.cell));
    let attack = Order::Attack { target: foe.id, slot: None };
    let brain = sim.roster.get_mut::<Brain>(me.id)?;
    match kind.fight {
        Fight::Flee => {
            let is_away = |goal: &Goal| matches!(goal, Goal::Cell(it) if it.distance(foe.body.cell) > distance + 1);
            Some(
                retreat
                    .filter(is_away)
                    .or_else(|| refuge(sim, me, foe, u32::MAX))
                    .map_or(Order::Stand, Order::Go),
            )
        }
        Fight::KeepDistance if brain.has_yielded => Some(retreat.map_or(attack, Order::Go)),
        Fight::KeepDistance if distance < comfort_cells(range_cells(kind)) => {
            // It backs off once between shots, so that it is never too busy running to fight.
            brain.has_yielded = true;
            Some(refuge(sim, me, foe, comfort_cells(range_cells(kind))).map_or(attack, Order::Go))
        }
        Fight::Hold if brain.errand.is_some() || brain.patrol.is_some() => {
            let reach = kind.attacks.iter().map(|it| it.reach()).fold(0.0, f64::max);
            (f64::from(distance) * SQRT_3 <= reach + 0.5).then_some(attack)
        }
        _ => Some(attack),
    }
}

fn comfort_cells(range_cells: u32) -> u32 {
    (range_cells * 2 / 3).max(2).min(range_cells)
}

/// A cell within a few steps that is farther from a foe, up to `enough` cells from it.
fn refuge(sim: &Sim, me: &Actor, foe: &Actor, enough: u32) -> Option<Goal> {
    let (here, mover) = (me.body.cell, me.body.mover);
    let step = |cell: Hex| sim.ground.is_open(cell, mover).then_some(1);
    let safety = |cell: Hex| cell.distance(foe.body.cell).min(enough);
    let cells = Explored::within(here, 3, 64, step).cells().into_iter().rev();
    let (_, best) = cells.max_by_key(|&(_, cell)| safety(cell))?;
    (safety(best) > safety(here) && sim.rules.kinds()[me.kind].can_move())
        .then_some(Goal::Cell(best))
}

/// Where a unit with no foe to deal with wants to go. `walk` is where it is going now.
pub(in crate::sim) fn pastime(sim: &mut Sim, me: &Actor, walk: Option<Goal>) -> Option<Goal> {
    let (kind, here) = (&sim.rules.kinds()[me.kind], me.body.cell);
    let (idle, looks_for_foes) =
        (kind.idle, matches!(kind.fight, Fight::Chase | Fight::KeepDistance));
    let mut brain = (*sim.roster.get::<Brain>(me.id).filter(|_| kind.can_move())?).clone();
    let is_done_with = |cell: Hex| {
        cell == here
            || !sim.connects(me, cell)
            || (cell.distance(here) == 1 && sim.ground.holder(cell).is_some())
    };
    brain.last_seen.take_if(|cell| !looks_for_foes || is_done_with(*cell));
    let stop = brain.patrol.clone().map(|stops| {
        brain.next_stop =
            (brain.next_stop + usize::from(is_done_with(stops[brain.next_stop]))) % stops.len();
        Goal::Cell(stops[brain.next_stop])
    });
    let (duty, home) = (brain.last_seen.map(Goal::Cell).or(brain.errand).or(stop), brain.home);
    *sim.roster.get_mut::<Brain>(me.id)? = brain;
    duty.or_else(|| match idle {
        Idle::Stand => None,
        Idle::Wander
            if walk.is_some() && sim.roster.get::<Orders>(me.id)?.blocked_since.is_none() =>
        {
            walk
        }
        Idle::Wander if sim.turns.is_none() && sim.rng.u32(0..8) > 0 => None,
        Idle::Wander => {
            let cell = home
                + Hex::new(
                    sim.rng.i32(-WANDER_CELLS..=WANDER_CELLS),
                    sim.rng.i32(-WANDER_CELLS..=WANDER_CELLS),
                );
            let is_good = cell.distance(home) <= WANDER_CELLS as u32 && sim.connects(me, cell);
            is_good.then_some(Goal::Cell(cell))
        }
        Idle::Follow => {
            let leader = sim.roster.living(sim.lead()?)?;
            let is_behind = leader.body.cell.distance(here) > HEEL_CELLS;
            let is_known = sim.has_in_sight(me, leader.body.cell)
                || !sim.teams.are_foes(me.team, leader.team)
                || !sim.level().story().has_fog;
            (is_behind && is_known).then_some(Goal::Cell(leader.body.cell))
        }
    })
}
