//! Where a unit can go in a turn, before any trigger has its say.

use crate::hex::Hex;
use crate::logic::TeamId;
use crate::nav::Explored;
use crate::sim::allowance::price_of_step;
use crate::sim::routes::is_hazard;
use crate::sim::sight::{known_cost, known_holder, seems_standable};
use crate::sim::state::{Actor, GameState, LOCAL_BUDGET, Orders};

#[derive(Clone, Default)]
pub(crate) struct Reach {
    explored: Explored,
    /// The free cells that it can get to, with their costs, cheapest first. Its own is the first.
    pub stops: Vec<(u32, Hex)>,
}

impl Reach {
    /// What it costs to stop on a cell, if the unit can.
    pub fn cost(&self, cell: Hex) -> Option<u32> {
        self.explored.cost(cell).filter(|&cost| self.stops.binary_search(&(cost, cell)).is_ok())
    }

    /// The cells to enter, last first.
    pub fn route_to(&self, cell: Hex) -> Vec<Hex> {
        self.explored.route_to(cell)
    }

    /// The cheapest stop that is next to a cell.
    pub fn beside(&self, cell: Hex) -> Option<Hex> {
        self.cells().find(|stop| stop.distance(cell) == 1)
    }

    /// The stops, cheapest first.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Hex> {
        self.stops.iter().map(|&(_, cell)| cell)
    }
}

/// With the points that a unit has left, as far as its team knows.
pub(in crate::sim) fn of(game: &GameState, me: &Actor) -> Reach {
    let points = game.units.get::<Orders>(me.id).map_or(0, |orders| orders.move_points);
    as_known_to(game, me.team, me, points)
}

/// A unit passes through allies, and never through foes. One that flies passes over both.
pub(in crate::sim) fn as_known_to(
    game: &GameState,
    knower: TeamId,
    me: &Actor,
    points: u32,
) -> Reach {
    let mobility = me.body.mobility;
    let holder = |cell: Hex| known_holder(game, &Actor { team: knower, ..*me }, cell);
    let avoids_hazards = knower == me.team && !game.hazards.is_empty();
    let cost = |cell: Hex| {
        let is_barred =
            !mobility.flies && holder(cell).is_some_and(|it| game.are_foes(me.team, it.team));
        if is_barred || (avoids_hazards && is_hazard(game, me, cell)) {
            return None;
        }
        Some(price_of_step(game, known_cost(game, knower, cell, mobility)?))
    };
    let explored = Explored::within(me.body.cell, points, LOCAL_BUDGET, cost);
    let mut stops = explored.cells();
    stops.retain(|&(cost, cell)| {
        let can_land =
            !mobility.flies || cost == 0 || seems_standable(game, knower, cell, mobility);
        can_land && holder(cell).is_none()
    });
    Reach { explored, stops }
}
