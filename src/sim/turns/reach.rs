//! Where a unit can go in a turn, and what it threatens from there.

use glam::DVec2;

use crate::geom::{Pose, Shape, Sweep, angle_of};
use crate::hex::{Hex, HexSet};
use crate::nav::{Explored, is_clear_between};
use crate::rules::{Fight, Kind};
use crate::sim::Sim;
use crate::sim::aim::{Mark, range_cells};
use crate::sim::components::{Orders, Place, Team, UnitId};
use crate::sim::roster::Actor;
use crate::sim::routes::LOCAL_BUDGET;

/// The most sight lines that one map of threats is worked out from.
const MAX_THREAT_LINES: usize = 400_000;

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
        self.stops.iter().map(|&(_, stop)| stop).find(|stop| stop.distance(cell) == 1)
    }
}

impl Sim {
    /// With the points that it has left, as far as its team knows.
    pub(crate) fn reach_of(&self, id: UnitId) -> Reach {
        let points = self.roster.get::<Orders>(id).map_or(0, |orders| orders.move_points);
        self.roster
            .actor(id)
            .map_or_else(Reach::default, |me| self.reach_as_known_to(me.team, &me, points))
    }

    /// It passes through allies, and never through foes.
    fn reach_as_known_to(&self, knower: Team, me: &Actor, points: u32) -> Reach {
        let holder = |cell: Hex| self.known_holder(&Actor { team: knower, ..*me }, cell);
        let cost = |cell: Hex| {
            let is_barred = holder(cell).is_some_and(|it| self.teams.are_foes(me.team, it.team));
            self.known_cost(knower, cell, me.body.mover).filter(|_| !is_barred)
        };
        let explored = Explored::within(me.body.cell, points, LOCAL_BUDGET, cost);
        let stops =
            explored.cells().into_iter().filter(|&(_, cell)| holder(cell).is_none()).collect();
        Reach { explored, stops }
    }

    /// The stops from which a unit could hit a target, cheapest first.
    pub(crate) fn strike_cells(
        &self,
        id: UnitId,
        reach: &Reach,
        target: UnitId,
        slot: Option<u8>,
    ) -> Vec<Hex> {
        let Some(me) = self.roster.actor(id) else { return Vec::new() };
        let Some(mark) = self.mark_for(me.team, target) else { return Vec::new() };
        let cells = reach.stops.iter().map(|&(_, cell)| cell);
        cells.filter(|&cell| self.opening(&me, cell, &mark, slot).is_some()).take(64).collect()
    }

    /// The first attack that would land from a cell, and its aim.
    pub(super) fn opening(
        &self,
        me: &Actor,
        from: Hex,
        mark: &Mark,
        slot: Option<u8>,
    ) -> Option<(usize, f64)> {
        let from = Place::on(from, me.body.facing);
        self.attacks_of(me, slot)
            .find_map(|(slot, attack)| Some((slot, self.aim_at(attack, &from, mark)?)))
    }

    /// The cells that the foes in a team's sight could strike in their next turn.
    pub(crate) fn threats_to(&self, team: Team, only: Option<UnitId>) -> HexSet {
        let walls = self.fog_of(team).map_or(&self.ground.passage, |fog| &fog.passage);
        let foes = self.teams.foes_of(team).flat_map(|foes| self.members(foes));
        let foes = foes
            .filter(|&id| only.is_none_or(|it| it == id))
            .filter_map(|id| self.roster.actor(id));
        let (mut threatened, mut lines) = (HexSet::default(), 0);
        for foe in foes.filter(|foe| self.is_seen_by(team, foe)) {
            let (kind, is_human) = (&self.rules.kinds()[foe.kind], self.teams.is_human(foe.team));
            if lines > MAX_THREAT_LINES
                || (matches!(kind.fight, Fight::Flee | Fight::Ignore) && !is_human)
            {
                continue;
            }
            let moves = kind.can_move() && (kind.fight != Fight::Hold || is_human);
            let (reach, steps) = (
                self.reach_as_known_to(team, &foe, if moves { kind.move_points } else { 0 }),
                struck_steps(kind),
            );
            for (from, &step) in reach
                .stops
                .iter()
                .flat_map(|it| steps.iter().map(|step| (it.1, step)))
                .take(MAX_THREAT_LINES)
            {
                let is_new = !threatened.contains(&(from + step)) && !walls.blocks(from + step);
                lines += 1;
                let side = step.center().perp().normalize() * 0.01;
                if is_new
                    && [side, -side]
                        .iter()
                        .any(|&it| is_clear_between(walls, from, it, step.center() + it))
                {
                    threatened.insert(from + step);
                }
            }
        }
        threatened
    }
}

/// The steps to the cells in which a kind could hit a body of the usual size, on open ground.
fn struck_steps(kind: &Kind) -> Vec<Hex> {
    let can_hit = |step: &Hex| {
        let body = Sweep::still(Shape::circle(0.5), Pose::new(step.center(), 0.0));
        kind.attacks.iter().any(|attack| {
            let aim = angle_of(step.center()) - attack.bearing();
            attack.course(Pose::new(DVec2::ZERO, aim)).first_contact(&body).is_some()
        })
    };
    Hex::ZERO.within((range_cells(kind) * 5 / 4 + 1).min(40)).skip(1).filter(can_hit).collect()
}
