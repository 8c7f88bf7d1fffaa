//! Gets a walker past whoever is in its way: by a side-step, by waiting, by swapping places with an
//! ally, or by a way round.

use crate::hex::Hex;
use crate::nav::Explored;
use crate::sim::routes::is_hazard;
use crate::sim::sight::{known_cost, seems_vacant};
use crate::sim::state::{
    Actor, CrossingCause, GameState, Goal, LOCAL_BUDGET, Order, Orders, SearchCost,
};

/// How long a walker waits for one that is on the move, or is queueing too.
const POLITE_TICKS: u32 = 30;
/// The cells that a unit searches for a way round when the walk was only its own idea.
const CASUAL_BUDGET: u32 = 300;
/// Those that it searches before it would rather swap with an ally who stands in the way.
const SHORT_DETOUR_BUDGET: u32 = 12;
/// How far along its route a walker looks for a cell to rejoin it at.
const LOOK_AHEAD_CELLS: usize = 48;

pub(super) enum StepResult {
    Moved,
    Waiting,
    /// Nothing gets it past this unit.
    BlockedBy(Actor),
}

/// How much a walker wants to get on.
#[derive(Clone, Copy, PartialEq)]
enum Urgency {
    /// The walk is its own idea.
    Casual,
    /// A trigger has sent it, or it is on patrol.
    Dutiful,
    /// A human has sent it.
    Ordered,
}

/// Whoever holds the cell that a walker wants.
struct Obstacle {
    unit: Actor,
    order: Order,
    /// The cell that it wants itself.
    next: Option<Hex>,
}

pub(super) fn try_step(game: &mut GameState, me: &Actor, next: Hex, goal: Hex) -> StepResult {
    if game.ground.may_enter(next, me.body.mobility) {
        step_into(game, me, next);
        return StepResult::Moved;
    }
    let Some(obstacle) = obstacle_on(game, next) else {
        // The ground has changed since the route was found.
        if let Some(orders) = game.units.get_mut::<Orders>(me.id) {
            orders.routed_for = None;
            orders.wakes_at = game.ticks + 4;
        }
        return StepResult::Waiting;
    };
    if obstacle.unit.id == me.id {
        // It is the cell that the walker is stepping out of, so it turns back.
        if let Some(parts) = game.units.parts(me.id) {
            game.ground.head_for(me.id, parts.body, next);
        }
        return StepResult::Moved;
    }
    if try_side_step(game, me) {
        return StepResult::Moved;
    }
    if !me.body.is_resting() {
        return StepResult::Waiting;
    }
    get_past(game, me, next, goal, &obstacle)
}

fn obstacle_on(game: &GameState, cell: Hex) -> Option<Obstacle> {
    let unit = game.units.actor(game.ground.holder(cell)?)?;
    let orders = game.units.get::<Orders>(unit.id)?;
    Some(Obstacle { unit, order: orders.order, next: orders.route.last().copied() })
}

fn get_past(
    game: &mut GameState,
    me: &Actor,
    next: Hex,
    goal: Hex,
    obstacle: &Obstacle,
) -> StepResult {
    let now = game.ticks;
    let Some(parts) = game.units.parts(me.id) else { return StepResult::Waiting };
    let waited = now - *parts.orders.blocked_since.get_or_insert(now);
    let urgency = if !parts.orders.is_own_idea {
        Urgency::Ordered
    } else if parts.brain.errand.is_some() || parts.brain.patrol.is_some() {
        Urgency::Dutiful
    } else {
        Urgency::Casual
    };
    let other = &obstacle.unit;
    let is_ally = !game.are_foes(me.team, other.team);
    let is_head_on = obstacle.next == Some(me.body.cell);
    // Only a human may have the hero pushed aside.
    let may_push =
        urgency == Urgency::Ordered || (urgency == Urgency::Dutiful && game.hero != Some(other.id));

    // Were it always to swap, a file of walkers would push one who stands ever further back.
    let is_standing_ally = obstacle.order == Order::Stand && is_ally;
    if may_push
        && is_standing_ally
        && (try_way_round(game, me, goal, SHORT_DETOUR_BUDGET) || try_swap(game, me, next))
    {
        return StepResult::Moved;
    }
    if is_head_on && try_swap(game, me, next) {
        return StepResult::Moved;
    }

    let is_passing =
        !other.body.is_resting() || (is_ally && obstacle.next.is_some() && !is_head_on);
    let is_polite = is_passing && waited < POLITE_TICKS;
    let cannot_search = game.searches.is_spent(urgency != Urgency::Ordered)
        || (urgency == Urgency::Casual && game.searches.has_little_to_spare());
    if is_polite || cannot_search {
        sleep(game, me, pause_ticks(waited, urgency));
        return StepResult::Waiting;
    }

    let budget = if urgency == Urgency::Casual { CASUAL_BUDGET } else { LOCAL_BUDGET };
    let is_fighting = matches!(obstacle.order, Order::Attack { .. });
    if try_way_round(game, me, goal, budget)
        || (may_push && is_fighting && try_swap(game, me, next))
    {
        return StepResult::Moved;
    }
    sleep(game, me, retry_delay_ticks(waited, urgency));
    StepResult::BlockedBy(*other)
}

/// How long a walker waits for the other to move on.
fn pause_ticks(waited: u32, urgency: Urgency) -> u32 {
    let longest = if urgency == Urgency::Casual { 30 } else { 12 };
    3 + (waited / 8).min(longest)
}

/// The longer that a walker has been stuck, the less often it looks for a way again.
fn retry_delay_ticks(waited: u32, urgency: Urgency) -> u32 {
    let longest = if urgency == Urgency::Casual { 90 } else { 30 };
    (8 + waited / 2).min(longest)
}

fn sleep(game: &mut GameState, me: &Actor, ticks: u32) {
    if let Some(orders) = game.units.get_mut::<Orders>(me.id) {
        orders.wakes_at = game.ticks + ticks;
    }
}

fn step_into(game: &mut GameState, me: &Actor, cell: Hex) {
    if let Some(parts) = game.units.parts(me.id) {
        parts.body.next = Some(cell);
        parts.orders.blocked_since = None;
    }
}

/// Steps into a cell that leads on to the one after next just as well, and costs no more.
fn try_side_step(game: &mut GameState, me: &Actor) -> bool {
    let Some(orders) = game.units.get::<Orders>(me.id) else { return false };
    let [.., after, next] = orders.route[..] else { return false };
    drop(orders);
    let mobility = me.body.mobility;
    let is_as_good = |&side: &Hex| {
        side.distance(after) == 1
            && game.ground.is_open(side, mobility)
            && game.ground.step_cost(side, mobility) <= game.ground.step_cost(next, mobility)
            && !is_hazard(game, me, side)
    };
    let Some(side) = me.body.cell.neighbors().into_iter().find(is_as_good) else { return false };
    if let Some(last) =
        game.units.get_mut::<Orders>(me.id).and_then(|orders| orders.route.last_mut())
    {
        *last = side;
    }
    step_into(game, me, side);
    true
}

/// Searches round every unit, back to the route or, if the rest of that is taken, nearer the goal.
fn try_way_round(game: &mut GameState, me: &Actor, goal: Hex, most_cells: u32) -> bool {
    let Some(mut route) = game.units.get::<Orders>(me.id).map(|orders| orders.route.clone()) else {
        return false;
    };
    let here = me.body.cell;
    let is_free = |cell: Hex| seems_vacant(game, me, cell) && !is_hazard(game, me, cell);
    let ahead: Vec<Hex> =
        route.iter().rev().take(LOOK_AHEAD_CELLS).copied().filter(|&it| is_free(it)).collect();
    let beacon = ahead.get(3).or(ahead.last()).copied().unwrap_or(goal);
    let least_cost = game.ground.least_cost(me.body.mobility);

    let step_cost = |cell: Hex, _| {
        if is_free(cell) { known_cost(game, me.team, cell, me.body.mobility) } else { None }
    };
    let estimate = |cell: Hex| cell.distance(beacon) * least_cost;
    let is_end = |cell: Hex| {
        if ahead.is_empty() {
            cell.distance(goal) < here.distance(goal)
        } else {
            ahead.contains(&cell)
        }
    };
    let found = Explored::from(here, most_cells, step_cost, estimate, is_end);
    let mut cost = SearchCost::default();
    cost.add_local(found.visited + 8);
    game.searches.pay(&cost);

    let Some(end) = found.goal else { return false };
    route.truncate(route.iter().position(|&cell| cell == end).unwrap_or(0));
    route.extend(found.route_to(end));
    let Some(&next) = route.last() else { return false };
    if let Some(orders) = game.units.get_mut::<Orders>(me.id) {
        orders.route = route;
    }
    step_into(game, me, next);
    true
}

/// Changes places with an ally that stands on a neighbouring cell, if both can.
pub(super) fn try_swap(game: &mut GameState, me: &Actor, cell: Hex) -> bool {
    let Some(other) = game.ground.holder(cell).and_then(|id| game.units.living(id)) else {
        return false;
    };
    let can_go = |unit: &Actor, to: Hex| {
        game.setup.kind(unit.kind).can_move()
            && unit.body.is_resting()
            && game.ground.can_stand(to, unit.body.mobility)
    };
    if !can_go(me, cell) || !can_go(&other, me.body.cell) || game.are_foes(me.team, other.team) {
        return false;
    }
    if !game.units.parts(other.id).is_some_and(|parts| parts.activity.is_free()) {
        return false;
    }
    for (id, to) in [(me.id, cell), (other.id, me.body.cell)] {
        let Some(parts) = game.units.parts(id) else { continue };
        // One who stood comes back, or a long file would carry it off a cell at a time.
        if parts.orders.order == Order::Stand && game.hero != Some(id) {
            parts.brain.errand.get_or_insert(Goal::Cell(parts.body.cell));
        }
        game.ground.hand_over(id, parts.body, to, CrossingCause::OwnWill);
        parts.orders.blocked_since = None;
        parts.orders.wakes_at = 0;
    }
    true
}
