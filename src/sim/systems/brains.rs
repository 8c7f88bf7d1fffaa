//! In real time, a unit with no order gives itself one, as its kind's `fight` and `idle` say.

use crate::hex::{Hex, SQRT_3};
use crate::nav::Explored;
use crate::rules::{Fight, Idle};
use crate::sim::aim::range_cells;
use crate::sim::crowd::{Crowd, NEAR_CELLS};
use crate::sim::event::Event;
use crate::sim::ids::UnitId;
use crate::sim::routes::{connects, is_hazard};
use crate::sim::sight::has_in_sight;
use crate::sim::state::{Actor, Body, Brain, GameState, Goal, Order, Orders, Unit};
use crate::sim::touch::touch;

/// A unit thinks once in this many ticks. Their ids stagger them.
const THINK_EVERY_TICKS: u32 = 8;
/// It looks for a nearer foe than the one that it has on every so many thinks.
const RETARGET_EVERY_THINKS: u32 = 4;
/// A unit gives up on a foe that is this much farther away than it can see.
pub(in crate::sim) const PATIENCE_CELLS: u32 = 10;
/// With more units than this, not all may look far each time that they think.
const FAR_LOOKERS: u32 = 1500;
const WANDER_CELLS: i32 = 3;
/// How near the hero a follower is content to be.
const HEEL_CELLS: u32 = 2;

pub(in crate::sim) fn is_due_to_think(game: &GameState, id: UnitId) -> bool {
    game.ticks.wrapping_add(id.0).is_multiple_of(THINK_EVERY_TICKS)
}

/// Where each team's units are, worked out at most once in a tick.
#[derive(Default)]
pub(super) struct Lookout {
    crowds: Vec<Option<Crowd>>,
}

impl Lookout {
    fn nearest_foe(&mut self, game: &GameState, me: &Actor, most_cells: u32) -> Option<Actor> {
        let mut sight_cells = game.setup.kind(me.kind).sight_cells.min(most_cells);
        if !may_look_far(game, me.id) {
            sight_cells = sight_cells.min(NEAR_CELLS);
        }
        self.crowds.resize_with(game.setup.teams.all().len(), || None);
        let mut seen = Vec::new();
        for team in game.setup.teams.foes_of(me.team) {
            let crowd = self.crowds[team.index()].get_or_insert_with(|| {
                let mut units = game.units.world.query::<(&Unit, &Body)>();
                let members = units.iter().filter(|(unit, _)| unit.team == team && unit.health > 0);
                Crowd::of(members.map(|(unit, body)| (unit.id, body.standing_on())))
            });
            let nearest =
                crowd.nearest_in_sight(&game.ground.passage, me.body.cell, sight_cells, |_| true);
            seen.extend(nearest.and_then(|id| game.units.actor(id)));
        }
        seen.into_iter().min_by_key(|foe| (foe.body.cell.distance(me.body.cell), foe.id))
    }
}

/// Searching for distant foes is slow, so in a large battle each unit does it only every `period`
/// thinks. `period` is odd so that it does not stay in step with retargeting, which is every fourth.
fn may_look_far(game: &GameState, id: UnitId) -> bool {
    let period = 1 + 2 * (game.units.all.len() as u32 / FAR_LOOKERS);
    (game.ticks.wrapping_add(id.0) / THINK_EVERY_TICKS).is_multiple_of(period)
}

pub(super) fn think(game: &mut GameState, id: UnitId, lookout: &mut Lookout) {
    let Some(parts) = game.units.parts(id).filter(|parts| parts.unit.health > 0) else { return };
    let me = parts.actor();
    let old_foe = parts.brain.foe;
    let has_errand = parts.brain.errand.is_some();
    let old_order = parts.orders.order;

    let foe = choose_foe(game, &me, old_foe, has_errand, lookout);
    if let Some(brain) = game.units.get_mut::<Brain>(id) {
        brain.foe = foe.map(|foe| foe.id);
        if let Some(foe) = foe.filter(|_| game.setup.has_fog) {
            brain.last_seen = Some(foe.body.cell);
        }
    }
    if foe.is_some() && old_foe.is_none() && !game.is_human(me.team) {
        game.reports.events.push(Event::Alerted(id));
    }

    let walk = if let Order::Go(goal) = old_order { Some(goal) } else { None };
    let retreat = walk.filter(|_| old_foe.is_some());
    let order = match foe.and_then(|foe| order_against(game, &me, &foe, retreat)) {
        Some(order) => order,
        None => idle_goal(game, &me, walk).map_or(Order::Stand, Order::Go),
    };
    if let Some(orders) = game.units.get_mut::<Orders>(id) {
        if order != old_order {
            orders.give(order);
        }
        orders.is_own_idea = true;
    }
}

/// It keeps to a foe that it has at hand, and otherwise looks now and then for a nearer one.
fn choose_foe(
    game: &GameState,
    me: &Actor,
    old_foe: Option<UnitId>,
    has_errand: bool,
    lookout: &mut Lookout,
) -> Option<Actor> {
    let kind = game.setup.kind(me.kind);
    let is_harmless = kind.attacks.is_empty() && kind.fight != Fight::Flee;
    if kind.fight == Fight::Ignore || (is_harmless && has_errand) {
        return None;
    }
    let distance = |foe: &Actor| foe.body.cell.distance(me.body.cell);
    let patience = if matches!(kind.fight, Fight::Hold | Fight::Flee) { 1 } else { PATIENCE_CELLS };
    let is_still_in_mind = |foe: &Actor| {
        game.are_foes(me.team, foe.team)
            && distance(foe) <= kind.sight_cells + patience
            && (!game.setup.has_fog || has_in_sight(game, me, foe.body.standing_on()))
    };
    let Some(known) = old_foe.and_then(|id| game.units.living(id)).filter(is_still_in_mind) else {
        return lookout.nearest_foe(game, me, u32::MAX);
    };

    let holds = kind.fight == Fight::Hold;
    let is_due =
        game.ticks.wrapping_add(me.id.0).is_multiple_of(RETARGET_EVERY_THINKS * THINK_EVERY_TICKS);
    if distance(&known) <= 1 || !(is_due || holds) {
        return Some(known);
    }
    // One that stays put also lets go of a foe that has got behind a wall.
    let is_better = |other: &Actor| {
        distance(other) < distance(&known) || (holds && !has_in_sight(game, me, known.body.cell))
    };
    let most_cells = if holds { u32::MAX } else { distance(&known) };
    lookout.nearest_foe(game, me, most_cells).filter(is_better).or(Some(known))
}

/// `retreat` is the walk that it is on, if that began with this foe in mind. `None` leaves it to its
/// errand or its patrol.
fn order_against(
    game: &mut GameState,
    me: &Actor,
    foe: &Actor,
    retreat: Option<Goal>,
) -> Option<Order> {
    let kind = game.setup.kind(me.kind);
    let distance = foe.body.cell.distance(me.body.cell);
    let attack = Order::Attack { target: foe.id, slot: None };
    let brain = game.units.get_mut::<Brain>(me.id)?;
    match kind.fight {
        Fight::Flee => {
            let leads_away = |goal: &Goal| matches!(goal, Goal::Cell(cell) if cell.distance(foe.body.cell) > distance + 1);
            let goal = retreat.filter(leads_away).or_else(|| refuge(game, me, foe, u32::MAX));
            Some(goal.map_or(Order::Stand, Order::Go))
        }
        Fight::KeepDistance if brain.has_yielded => Some(retreat.map_or(attack, Order::Go)),
        Fight::KeepDistance if distance < comfort_cells(range_cells(kind)) => {
            // It backs off once between shots, so that it is never too busy running to fight.
            brain.has_yielded = true;
            Some(refuge(game, me, foe, comfort_cells(range_cells(kind))).map_or(attack, Order::Go))
        }
        Fight::Hold if brain.errand.is_some() || brain.patrol.is_some() => {
            let reach = kind.attacks.iter().map(|attack| attack.reach()).fold(0.0, f64::max);
            (f64::from(distance) * SQRT_3 <= reach + 0.5).then_some(attack)
        }
        Fight::Chase | Fight::KeepDistance | Fight::Hold | Fight::Ignore => Some(attack),
    }
}

/// How far from a foe a unit that keeps its distance likes to be.
fn comfort_cells(range_cells: u32) -> u32 {
    (range_cells * 2 / 3).max(2).min(range_cells)
}

/// A cell within a few steps that is farther from a foe, up to `enough` cells from it.
fn refuge(game: &GameState, me: &Actor, foe: &Actor, enough: u32) -> Option<Goal> {
    let here = me.body.cell;
    let step = |cell: Hex| {
        (game.ground.is_open(cell, me.body.mobility) && !is_hazard(game, me, cell)).then_some(1)
    };
    let safety = |cell: Hex| cell.distance(foe.body.cell).min(enough);
    // `max_by_key` takes the last of equals, and the nearest is wanted.
    let farthest_first = Explored::within(here, 3, 64, step).cells().into_iter().rev();
    let (_, best) = farthest_first.max_by_key(|&(_, cell)| safety(cell))?;
    (safety(best) > safety(here) && game.setup.kind(me.kind).can_move()).then_some(Goal::Cell(best))
}

/// Where a unit with no foe to deal with wants to go, in any pace. `walk` is where it is going now.
pub(in crate::sim) fn idle_goal(
    game: &mut GameState,
    me: &Actor,
    walk: Option<Goal>,
) -> Option<Goal> {
    let kind = game.setup.kind(me.kind);
    if !kind.can_move() {
        return None;
    }
    let idle = kind.idle;
    duty(game, me).or_else(|| match idle {
        Idle::Stand => None,
        Idle::Wander => wander(game, me, walk),
        Idle::Follow => follow(game, me),
    })
}

/// Where it last saw a foe, or else where it has been sent, or else the next stop of its patrol.
fn duty(game: &mut GameState, me: &Actor) -> Option<Goal> {
    let here = me.body.cell;
    let looks_for_foes =
        matches!(game.setup.kind(me.kind).fight, Fight::Chase | Fight::KeepDistance);
    let is_done_with = |cell: Hex| {
        let is_beside_its_holder = cell.distance(here) == 1 && game.ground.holder(cell).is_some();
        cell == here || !connects(game, me, cell) || is_beside_its_holder
    };
    let mut brain = Brain::clone(&*game.units.get::<Brain>(me.id)?);
    brain.last_seen.take_if(|cell| !looks_for_foes || is_done_with(*cell));
    let mut next_stop = None;
    if let Some(stops) = &brain.patrol {
        if is_done_with(stops[brain.next_stop]) {
            brain.next_stop = (brain.next_stop + 1) % stops.len();
        }
        next_stop = Some(Goal::Cell(stops[brain.next_stop]));
    }
    let duty = brain.last_seen.map(Goal::Cell).or(brain.errand).or(next_stop);
    *game.units.get_mut::<Brain>(me.id)? = brain;
    duty
}

fn wander(game: &mut GameState, me: &Actor, walk: Option<Goal>) -> Option<Goal> {
    if walk.is_some() && game.units.get::<Orders>(me.id)?.blocked_since.is_none() {
        return walk;
    }
    // In real time it sets off on one think in eight.
    if game.turns.is_none() && game.rng.u32(0..8) > 0 {
        return None;
    }
    let home = game.units.get::<Brain>(me.id)?.home;
    let q = game.rng.i32(-WANDER_CELLS..=WANDER_CELLS);
    let r = game.rng.i32(-WANDER_CELLS..=WANDER_CELLS);
    let cell = home + Hex::new(q, r);
    let is_good = cell.distance(home) <= WANDER_CELLS as u32 && connects(game, me, cell);
    is_good.then_some(Goal::Cell(cell))
}

fn follow(game: &GameState, me: &Actor) -> Option<Goal> {
    let leader = game.units.living(game.leader()?)?;
    let is_behind = leader.body.cell.distance(me.body.cell) > HEEL_CELLS;
    let is_known = !game.setup.has_fog
        || !game.are_foes(me.team, leader.team)
        || has_in_sight(game, me, leader.body.cell);
    (is_behind && is_known).then_some(Goal::Cell(leader.body.cell))
}

/// In turns, lets a unit be done with its errand if the stop that it is about to walk to is the end of it.
pub(in crate::sim) fn end_errand(game: &mut GameState, me: &Actor, goal: Goal, stop: Hex) {
    let has_arrived = match goal {
        Goal::Cell(cell)
            if stop.distance(cell) == 1 && !game.ground.is_open(cell, me.body.mobility) =>
        {
            stop == me.body.cell && (touch(game, me, cell) || game.ground.holder(cell).is_none())
        }
        Goal::Cell(cell) => cell == stop,
        Goal::Area(index) => game.setup.level.story().areas[index].cells.contains(&stop),
    };
    if let Some(brain) = game.units.get_mut::<Brain>(me.id) {
        brain.errand.take_if(|errand| has_arrived && *errand == goal);
    }
}
