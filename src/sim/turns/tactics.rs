//! How a unit plays its turn by itself. It ranks its possible attacks by a rough guess, plays the
//! best few on clones, and makes the one that turned out best. It knows only what its team sees.

use super::forecast::Forecast;
use super::moves::set_out;
use super::reach::Reach;
use crate::hex::Hex;
use crate::rules::{Fight, Kind};
use crate::sim::aim::range_cells;
use crate::sim::components::{Brain, Goal, Order, Orders, Place, UnitId};
use crate::sim::roster::Actor;
use crate::sim::routes::{self, Bill};
use crate::sim::systems::{PATIENCE_CELLS, pastime};
use crate::sim::{Event, Sim};

/// The nearest foes that a unit takes account of.
const MAX_FOES: usize = 12;
const MAX_STOPS: usize = 400;
/// Attacks that are checked for whether they would land, and those of them that are played out.
const MAX_GUESSES: usize = 300;
const MAX_TRIALS: usize = 12;
const MAX_TRIALS_PER_FOE: usize = 5;

/// Gives the unit an order, or returns `None` if it has nothing to do.
pub(super) fn act(sim: &mut Sim, id: UnitId) -> Option<()> {
    let me =
        sim.roster.living(id).filter(|me| sim.turn().is_some_and(|(_, team)| team == me.team))?;
    sim.roster.get::<Orders>(id).filter(|orders| orders.may_strike)?;
    let is_free = sim.turns.as_ref()?.is_delegated || !sim.teams.is_human(me.team);
    let foes = if is_free { known_foes(sim, &me) } else { Vec::new() };
    let (has_fog, is_human) = (sim.level().story().has_fog, sim.teams.is_human(me.team));
    let brain = sim.roster.get_mut::<Brain>(id)?;
    let (was_calm, has_yielded) = (brain.foe.is_none(), brain.has_yielded);
    brain.foe = foes.first().map(|foe| foe.id);
    brain.last_seen = foes.first().filter(|_| has_fog).map(|foe| foe.body.cell).or(brain.last_seen);
    let has_duty = brain.errand.is_some() || brain.patrol.is_some();
    sim.reports
        .events
        .extend((was_calm && !foes.is_empty() && !is_human).then_some(Event::Alerted(id)));

    let (rules, mut reach) = (sim.rules.clone(), sim.reach_of(id));
    let (kind, whole_reach) = (&rules.kinds()[me.kind], reach.clone());
    reach.stops.truncate(if kind.fight == Fight::Hold { 1 } else { MAX_STOPS });
    let mind = Mind { sim, me: &me, kind, foes: &foes, reach: &reach };
    if let Some((from, order)) = mind.best_attack() {
        return set_out(sim, &me, order, reach.route_to(from));
    }
    let stop = if foes.is_empty() || (kind.fight == Fight::Hold && has_duty) {
        let goal = pastime(sim, &me, None)?;
        let stop = Mind { sim, me: &me, kind, foes: &foes, reach: &whole_reach }.toward(goal);
        end_errand(sim, &me, goal, stop.unwrap_or(me.body.cell));
        stop?
    } else if kind.fight == Fight::Flee {
        mind.best_stop(|cell| 10 * i64::from(mind.distance_to_foes(cell)))?
    } else {
        let bold = foes.iter().take(3).find_map(|foe| mind.toward(Goal::Cell(foe.body.cell)))?;
        // Whoever steps into range first is struck first, so it holds back, but only the once.
        let wary =
            (!has_yielded && mind.danger(bold) > 0).then(|| mind.safe_stop_toward(bold)).flatten();
        sim.roster.get_mut::<Brain>(id)?.has_yielded |= wary.is_some();
        wary.unwrap_or(bold)
    };
    (stop != me.body.cell)
        .then(|| set_out(sim, &me, Order::Go(Goal::Cell(stop)), whole_reach.route_to(stop)))?
}

fn end_errand(sim: &mut Sim, me: &Actor, goal: Goal, stop: Hex) -> Option<()> {
    let has_arrived = match goal {
        Goal::Cell(cell)
            if stop.distance(cell) == 1 && !sim.ground.is_open(cell, me.body.mover) =>
        {
            stop == me.body.cell && (sim.touch(me, cell) || sim.ground.holder(cell).is_none())
        }
        Goal::Cell(cell) => cell == stop,
        Goal::Area(index) => sim.level().story().areas[index].cells.contains(&stop),
    };
    sim.roster.get_mut::<Brain>(me.id)?.errand.take_if(|errand| has_arrived && *errand == goal);
    Some(())
}

/// Nearest first. A unit is roused by a foe that it sees, that struck it, or that an ally sees nearby.
fn known_foes(sim: &Sim, me: &Actor) -> Vec<Actor> {
    let Some(brain) = sim.roster.get::<Brain>(me.id) else { return Vec::new() };
    let (kind, is_human) = (&sim.rules.kinds()[me.kind], sim.teams.is_human(me.team));
    if kind.fight == Fight::Ignore || (kind.attacks.is_empty() && brain.errand.is_some()) {
        return Vec::new();
    }
    let distance = |foe: &Actor| foe.body.cell.distance(me.body.cell);
    let foes = sim.teams.foes_of(me.team).flat_map(|team| sim.members(team));
    let mut foes: Vec<Actor> = foes.filter_map(|id| sim.roster.actor(id)).collect();
    foes.retain(|foe| is_human || distance(foe) <= kind.sight_cells + PATIENCE_CELLS);
    foes.sort_by_key(|foe| (distance(foe), foe.id));
    let foes: Vec<Actor> =
        foes.into_iter().filter(|foe| sim.is_seen_by(me.team, foe)).take(MAX_FOES).collect();
    let rouses = |foe: &Actor| {
        (brain.foe == Some(foe.id) && kind.fight != Fight::Flee)
            || (distance(foe) <= 2 * kind.sight_cells && sim.is_watched_by(me.team, foe.body.cell))
    };
    if is_human || foes.iter().any(rouses) { foes } else { Vec::new() }
}

/// Scores are whole numbers, in hundredths of a point of damage.
struct Mind<'a> {
    sim: &'a Sim,
    me: &'a Actor,
    kind: &'a Kind,
    foes: &'a [Actor],
    reach: &'a Reach,
}

impl Mind<'_> {
    fn best_attack(&self) -> Option<(Hex, Order)> {
        let mut guesses = Vec::new();
        for &(cost, from) in self.reach.stops.iter().filter(|_| self.kind.fight != Fight::Flee) {
            let footing = self.footing(from) - i64::from(cost);
            for (foe, (slot, attack)) in self
                .foes
                .iter()
                .flat_map(|foe| self.sim.attacks_of(self.me, None).map(move |it| (foe, it)))
            {
                if (foe.body.cell - from).center().length()
                    <= attack.reach() + 2.0 * self.sim.rules.kinds()[foe.kind].body_radius() + 0.5
                {
                    let worth = self.worth(foe, foe.health.saturating_sub(attack.damage));
                    guesses.push((-(worth + footing), footing, from, foe.id, slot as u8));
                }
            }
        }
        guesses.sort_unstable();
        let (mut tried, mut best): (Vec<UnitId>, Option<(i64, Hex, Order)>) = (Vec::new(), None);
        let mut checks = 0;
        for (_, footing, from, target, slot) in guesses {
            if tried.len() == MAX_TRIALS || checks == MAX_GUESSES {
                break;
            } else if tried.iter().filter(|&&id| id == target).count() == MAX_TRIALS_PER_FOE {
                continue;
            }
            checks += 1;
            let Some(result) = self.try_out(from, target, slot) else { continue };
            tried.push(target);
            let score = footing + result.iter().map(|forecast| self.value(forecast)).sum::<i64>();
            if best.is_none_or(|(highest, ..)| score > highest) {
                best = Some((score, from, Order::Attack { target, slot: Some(slot) }));
            }
        }
        best.map(|(_, from, order)| (from, order))
    }

    fn try_out(&self, from: Hex, target: UnitId, slot: u8) -> Option<Vec<Forecast>> {
        let (mark, attack) =
            (self.sim.mark_for(self.me.team, target)?, &self.kind.attacks[usize::from(slot)]);
        self.sim.aim_at(attack, &Place::on(from, 0.0), &mark)?;
        let radius = ((attack.reach() / 1.5) as u32 + 2 + attack.knockback_cells).min(16);
        let near = from.within(radius).filter_map(|cell| self.sim.ground.holder(cell));
        let mut near: Vec<UnitId> = near.chain([self.me.id, target]).collect();
        near.sort_unstable();
        near.dedup();
        self.sim.rehearse(self.me, &near, from, Order::Attack { target, slot: Some(slot) })
    }

    fn value(&self, forecast: &Forecast) -> i64 {
        let Some(unit) = self.sim.roster.actor(forecast.unit) else { return 0 };
        let worth = self.worth(&unit, forecast.health);
        if self.sim.teams.are_foes(self.me.team, unit.team) { worth } else { -2 * worth }
    }

    /// Of bringing a unit down to some health. A unit strikes at full strength until it falls, so
    /// what counts most is how much nearer that is, and how hard it hits.
    fn worth(&self, unit: &Actor, health: u32) -> i64 {
        let (lost, menace) = (i64::from(unit.health) - i64::from(health), self.menace(unit) + 1);
        100 * lost
            + 300 * menace * lost / i64::from(unit.health.max(1))
            + if health == 0 { 200 * menace } else { 0 }
    }

    fn menace(&self, unit: &Actor) -> i64 {
        self.sim.attacks_of(unit, None).map(|(_, attack)| attack.damage.into()).max().unwrap_or(0)
    }

    /// The damage that foes could deal to it on a cell in their next turn, walls aside.
    fn danger(&self, cell: Hex) -> i64 {
        let in_range = self.foes.iter().filter(|foe| {
            let kind = &self.sim.rules.kinds()[foe.kind];
            let step = self.sim.ground.cost(foe.body.cell, foe.body.mover).unwrap_or(1);
            let steps = if kind.can_move() { kind.move_points / u32::from(step) } else { 0 };
            foe.body.cell.distance(cell) <= steps + range_cells(kind)
        });
        in_range.map(|foe| self.menace(foe)).sum::<i64>() * (100 - self.cover(cell))
    }

    fn cover(&self, cell: Hex) -> i64 {
        self.sim.level().terrain_at(cell).map_or(0, |terrain| terrain.cover_percent.into())
    }

    fn distance_to_foes(&self, cell: Hex) -> u32 {
        self.foes.iter().map(|foe| foe.body.cell.distance(cell)).min().unwrap_or(0)
    }

    /// How good a cell is to end the turn on.
    fn footing(&self, cell: Hex) -> i64 {
        let keeps_away = i64::from(self.kind.fight == Fight::KeepDistance);
        self.cover(cell) - self.danger(cell) / 3
            + keeps_away * 150 * i64::from(self.distance_to_foes(cell))
    }

    /// Of equals, the cheapest to get to.
    fn best_stop(&self, score: impl Fn(Hex) -> i64) -> Option<Hex> {
        let stops = self.reach.stops.iter().rev().map(|&(_, cell)| cell);
        stops.max_by_key(|&cell| (score(cell), self.footing(cell)))
    }

    /// The stop that is farthest along the way to a goal.
    fn toward(&self, goal: Goal) -> Option<Hex> {
        let bill = &mut Bill::default();
        let target = routes::destination(self.sim, self.me, goal, bill)?;
        let Ok(path) = routes::way(self.sim, self.me, self.me.body.cell, target, bill) else {
            return self
                .best_stop(|cell| -i64::from(cell.distance(target)))
                .filter(|_| !self.foes.is_empty());
        };
        let farthest = path.cells.iter().rposition(|&cell| self.reach.cost(cell).is_some())?;
        let stop = path.cells[farthest];
        // A cell beside the way will do if it is as near what lies ahead and one step from the way.
        let ahead = *path.cells.get(farthest + 3).or(path.cells.last())?;
        let is_on_the_way =
            |cell: Hex| path.cells[farthest..].iter().take(4).any(|it| it.distance(cell) <= 1);
        let is_open_from = |cell: Hex| {
            cell == stop || (is_on_the_way(cell) && cell.distance(ahead) <= stop.distance(ahead))
        };
        self.best_stop(|cell| match is_open_from(cell) {
            true => {
                -2 * i64::from(cell.distance(ahead))
                    + i64::from(cell == stop && self.foes.is_empty())
            }
            false => i64::MIN,
        })
    }

    fn safe_stop_toward(&self, cell: Hex) -> Option<Hex> {
        let nearness = |stop: Hex| {
            if self.danger(stop) > 0 { i64::MIN } else { -i64::from(stop.distance(cell)) }
        };
        self.best_stop(nearness).filter(|&stop| self.danger(stop) == 0)
    }
}
