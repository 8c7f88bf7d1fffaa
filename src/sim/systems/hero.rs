//! Turns the player's standing order into the hero's next step or blow.

use crate::geom::{angle_of, turn_between};
use crate::hex::{Direction, Hex};
use crate::rules::Phase;
use crate::sim::components::{Action, Body, State, Unit};
use crate::sim::{Event, Outcome, Sim, UnitId};

/// How long a press waits for the hero to be free.
const BUFFER_TICKS: u32 = 12;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sim) enum Move {
    Attack(usize),
    Dodge,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Order {
    #[default]
    Stand,
    Go(Hex),
    Engage(UnitId),
    /// `held` is false for a tap that ended before the tick that would have seen it.
    Steer {
        x: i8,
        y: i8,
        held: bool,
        seen: bool,
    },
}

#[derive(Default)]
pub(in crate::sim) struct Pilot {
    order: Order,
    /// The cells yet to enter, last first.
    route: Vec<Hex>,
    /// The goal that `route` was found for, while it still holds.
    routed_to: Option<Hex>,
    /// A move, its angle, and the ticks for which it will still wait.
    buffered: Option<(Move, f64, u32)>,
}

impl Pilot {
    pub fn go(&mut self, cell: Hex) {
        self.give(Order::Go(cell));
    }

    pub fn engage(&mut self, unit: UnitId) {
        self.give(Order::Engage(unit));
    }

    pub fn steer(&mut self, x: i8, y: i8) {
        match &mut self.order {
            _ if (x, y) != (0, 0) => self.give(Order::Steer { x, y, held: true, seen: false }),
            Order::Steer { held, seen: false, .. } => *held = false,
            Order::Steer { .. } => self.give(Order::Stand),
            _ => {}
        }
    }

    pub fn buffer(&mut self, wanted: Move, aim_degrees: i16) {
        self.buffered = Some((wanted, f64::from(aim_degrees).to_radians(), BUFFER_TICKS));
    }

    pub fn reroute(&mut self) {
        self.routed_to = None;
    }

    pub fn route(&self) -> &[Hex] {
        &self.route
    }

    fn give(&mut self, order: Order) {
        (self.order, self.routed_to) = (order, None);
        self.route.clear();
    }
}

pub(in crate::sim) fn pilot_hero(sim: &mut Sim) {
    if sim.outcome == Some(Outcome::Defeat) {
        return sim.pilot.give(Order::Stand);
    }
    if let Some((wanted, aim, ticks_left)) = sim.pilot.buffered.take()
        && !try_move(sim, wanted, aim)
        && ticks_left > 0
    {
        let waited = u32::from(!parts(sim).2.paused);
        sim.pilot.buffered = Some((wanted, aim, ticks_left - waited));
    }
    let (_, body, action) = parts(sim);
    if !action.is_free() || body.shove.is_some() {
        return;
    }
    match sim.pilot.order {
        Order::Stand => {}
        Order::Go(goal) => walk(sim, goal),
        Order::Engage(unit) => engage(sim, unit),
        Order::Steer { x, y, held, .. } => {
            steer(sim, x, y);
            sim.pilot.order =
                if held { Order::Steer { x, y, held, seen: true } } else { Order::Stand };
        }
    }
}

fn parts(sim: &mut Sim) -> (&Unit, &mut Body, &mut Action) {
    parts_in(&mut sim.world, sim.hero)
}

fn parts_in(world: &mut hecs::World, hero: hecs::Entity) -> (&Unit, &mut Body, &mut Action) {
    world
        .query_one_mut::<(&Unit, &mut Body, &mut Action)>(hero)
        .expect("the hero is never despawned")
}

/// Starts an attack or a dodge if the hero can. Either ends a walk, but not steering or a fight.
fn try_move(sim: &mut Sim, wanted: Move, aim: f64) -> bool {
    let kind = sim.rules.hero();
    let (_, body, action) = parts_in(&mut sim.world, sim.hero);
    match (wanted, &kind.dodge) {
        (Move::Attack(slot), _) if slot < kind.attacks.len() && action.can_start(slot) => {
            action.start(slot, &kind.attacks[slot]);
            // The player's blow goes where it was aimed, however short its start-up.
            let in_time = kind.turn_degrees_per_tick.to_radians()
                * f64::from(kind.attacks[slot].startup_ticks);
            let turn = turn_between(body.facing, aim);
            body.facing += turn - turn.clamp(-in_time, in_time);
        }
        (Move::Dodge, Some(dodge)) if action.dodge_cooldown == 0 && !action.paused => {
            if !action.is_free()
                && !matches!(action.phase(kind), Some(Phase::Startup | Phase::Recovery))
            {
                return false;
            }
            action.state = State::Dodging { ticks_left: dodge.ticks };
            action.dodge_cooldown = dodge.ticks + dodge.cooldown_ticks;
            let ticks_per_cell = f64::from(dodge.ticks) / f64::from(dodge.cells.max(1));
            super::movement::shove(
                &mut sim.ground,
                sim.hero,
                body,
                aim,
                dodge.cells,
                ticks_per_cell,
            );
        }
        _ => return false,
    }
    body.aim = aim;
    match (sim.pilot.order, wanted) {
        (Order::Go(_), _) | (Order::Engage(_), Move::Dodge) => sim.pilot.give(Order::Stand),
        _ => {}
    }
    true
}

fn walk(sim: &mut Sim, goal: Hex) {
    let here = sim.hero_body().cell;
    sim.pilot.route.pop_if(|next| *next == here);
    // A knock-back or a side-step leaves the route behind.
    let on_route = sim.pilot.route.last().map_or(here == goal, |next| next.distance(here) == 1);
    if (sim.pilot.routed_to != Some(goal) || !on_route) && !plan(sim, goal) {
        return;
    }
    let body = sim.hero_body();
    let next = match sim.pilot.route[..] {
        [] if sim.pilot.order == Order::Go(goal) => return sim.pilot.give(Order::Stand),
        [.., after, next] if !sim.ground.is_open(next, body.mover) => {
            way_round(sim, &body, next, after)
        }
        ref route => route.last().copied(),
    };
    if let (Some(next), Some(last)) = (next, sim.pilot.route.last_mut()) {
        *last = next;
    }
    parts(sim).1.next = next;
}

/// Finds a route, and turns back in mid-step if it starts behind the hero.
fn plan(sim: &mut Sim, goal: Hex) -> bool {
    match sim.route_to(goal) {
        Ok(path) => {
            let body = parts_in(&mut sim.world, sim.hero).1;
            if path.cells[0] != body.cell {
                sim.ground.head_for(sim.hero, body, path.cells[0]);
            }
            sim.pilot.route = path.cells.into_iter().skip(1).rev().collect();
            sim.pilot.routed_to = Some(goal);
            true
        }
        Err(reason) => {
            sim.events.push(Event::Unreachable(goal, reason));
            sim.pilot.give(Order::Stand);
            false
        }
    }
}

/// A free cell beside a unit that is in the way. If it does not touch the cell after, one more
/// side-step is put into the route.
fn way_round(sim: &mut Sim, body: &Body, blocked: Hex, after: Hex) -> Option<Hex> {
    let beside = |cell: Hex| {
        let both = cell.neighbors().into_iter().filter(move |side| side.distance(blocked) == 1);
        both.filter(|&side| sim.ground.is_open(side, body.mover))
    };
    if let Some(side) = beside(body.cell).find(|side| side.distance(after) <= 1) {
        if side == after {
            sim.pilot.route.pop();
        }
        return Some(side);
    }
    let onward = |side: Hex| Some((side, beside(side).find(|second| second.distance(after) == 1)?));
    let (side, second) = beside(body.cell).find_map(onward)?;
    sim.pilot.route.insert(sim.pilot.route.len() - 1, second);
    Some(side)
}

fn engage(sim: &mut Sim, id: UnitId) {
    let target = sim.entity_of(id).filter(|&entity| entity != sim.hero);
    let Some((target, radius)) =
        target.and_then(|it| sim.body(it)).zip(sim.unit(id).map(|it| it.data.body_radius()))
    else {
        return sim.pilot.give(Order::Stand);
    };
    let body = sim.hero_body();
    let apart = body.vector_to(&target);
    let reach = sim.rules.hero().attacks.first().map_or(0.0, |attack| attack.reach());
    let is_clear =
        crate::nav::is_clear_between(sim.level(), body.cell, body.offset, body.offset + apart);
    if apart.length() <= reach + radius / 2.0 && is_clear {
        sim.pilot.route.clear();
        try_move(sim, Move::Attack(0), angle_of(apart));
    } else {
        walk(sim, target.cell);
    }
}

fn steer(sim: &mut Sim, x: i8, y: i8) {
    use Direction::{N, NE, NW, S, SE, SW};
    let body = sim.hero_body();
    // Odd columns sit lower, so a level line goes up from them and down from the even ones.
    let low = body.cell.q.rem_euclid(2) == 1;
    let choices: &[Direction] = match (x, y) {
        (0, -1) => &[N],
        (0, _) => &[S],
        (1, -1) => &[NE, N, SE],
        (1, 1) => &[SE, S, NE],
        (1, _) if low => &[NE, SE],
        (1, _) => &[SE, NE],
        (_, -1) => &[NW, N, SW],
        (_, 1) => &[SW, S, NW],
        _ if low => &[NW, SW],
        _ => &[SW, NW],
    };
    let mut cells = choices.iter().map(|&direction| body.cell.neighbor(direction));
    let next =
        cells.find(|&cell| Some(cell) == body.leaving || sim.ground.is_open(cell, body.mover));
    let hero = parts_in(&mut sim.world, sim.hero).1;
    match next {
        Some(behind) if next == body.leaving => sim.ground.head_for(sim.hero, hero, behind),
        Some(_) => hero.next = next,
        None => hero.aim = choices[0].angle(),
    }
}
