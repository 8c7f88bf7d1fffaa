//! How a unit played its turn by itself in the second edition.
//!
//! It ranked its possible attacks by a rough guess, played the best few on copies with no trigger
//! running, and made the one that turned out best.

use crate::hex::Hex;
use crate::rules::{Fight, Kind};
use crate::sim::aim::{self, range_cells};
use crate::sim::event::Event;
use crate::sim::ids::UnitId;
use crate::sim::preview::{Forecast, outcome_of};
use crate::sim::sight::{is_seen_by, is_watched_by};
use crate::sim::state::{
    Actor, Body, Brain, GameState, Goal, Mode, Order, Orders, Position, SearchCost, Thinker,
};
use crate::sim::systems::brains::{PATIENCE_CELLS, end_errand, idle_goal};
use crate::sim::turns::moves::set_out;
use crate::sim::turns::reach::{self, Reach};
use crate::sim::turns::{flow, status};
use crate::sim::{routes, trial};
use crate::sorting::Sorting;

/// How many units may find that they have nothing to do in one tick. Only one sets off.
const THINKERS_PER_TICK: usize = 32;
/// The nearest foes that a unit takes account of.
const MAX_FOES: usize = 12;
const MAX_STOPS: usize = 400;
/// Attacks that are checked for whether they would land, and those of them that are played out.
const MAX_GUESSES: usize = 300;
const MAX_TRIALS: usize = 12;
const MAX_TRIALS_PER_FOE: usize = 5;

/// Lets the next unit act, or passes the turn on when all have.
pub(in crate::sim) fn advance(game: &mut GameState) {
    if game.verdict.outcome.is_some() || game.turns.is_none() || !status::is_settled(game) {
        return;
    }
    for _ in 0..THINKERS_PER_TICK {
        let Some(thinker) = game.turns.as_mut().and_then(|turns| turns.thinkers.pop_front()) else {
            if status::is_turn_done(game) {
                flow::end_turn(game);
            }
            return;
        };
        if thinker.unit.is_some_and(|id| act(game, id)) {
            // In fog, a move may bring a foe into view.
            if let Some(turns) =
                game.turns.as_mut().filter(|_| thinker.decisions == 0 && game.setup.has_fog)
            {
                turns.thinkers.push_front(Thinker { decisions: 1, ..thinker });
            }
            return;
        }
    }
}

/// Returns whether the unit has been given an order.
fn act(game: &mut GameState, id: UnitId) -> bool {
    let Some((turns, me)) = game.turns.as_ref().zip(game.units.living(id)) else { return false };
    if turns.team != me.team || !game.units.get::<Orders>(id).is_some_and(|orders| orders.has_turn)
    {
        return false;
    }
    let is_human = game.is_human(me.team);
    let foes = if turns.is_delegated || !is_human { known_foes(game, &me) } else { Vec::new() };
    let setup = game.setup.clone();
    let Some(brain) = game.units.get_mut::<Brain>(id) else { return false };
    if brain.foe.is_none() && !foes.is_empty() && !is_human {
        game.reports.events.push(Event::Alerted(id));
    }
    brain.foe = foes.first().map(|foe| foe.id);
    brain.last_seen =
        foes.first().filter(|_| setup.has_fog).map(|foe| foe.body.cell).or(brain.last_seen);

    let kind = setup.kind(me.kind);
    let whole_reach = reach::of(game, &me);
    let mut reach = whole_reach.clone();
    reach.stops.truncate(if kind.fight == Fight::Hold { 1 } else { MAX_STOPS });
    if let Some((from, order)) =
        (Mind { game, me: &me, kind, foes: &foes, reach: &reach }).best_attack()
    {
        set_out(game, &me, order, reach.route_to(from));
        return true;
    }
    let Some(stop) =
        choose_stop(game, &me, &foes, [&reach, &whole_reach]).filter(|&stop| stop != me.body.cell)
    else {
        return false;
    };
    set_out(game, &me, Order::Go(Goal::Cell(stop)), whole_reach.route_to(stop));
    true
}

fn choose_stop(
    game: &mut GameState,
    me: &Actor,
    foes: &[Actor],
    [reach, whole_reach]: [&Reach; 2],
) -> Option<Hex> {
    let setup = game.setup.clone();
    let kind = setup.kind(me.kind);
    let brain = Brain::clone(&*game.units.get::<Brain>(me.id)?);
    let has_duty = brain.errand.is_some() || brain.patrol.is_some();
    if foes.is_empty() || (kind.fight == Fight::Hold && has_duty) {
        let goal = idle_goal(game, me, None)?;
        let stop = Mind { game, me, kind, foes, reach: whole_reach }.toward(goal);
        end_errand(game, me, goal, stop.unwrap_or(me.body.cell));
        return stop;
    }
    let mind = Mind { game, me, kind, foes, reach };
    if kind.fight == Fight::Flee {
        return mind.best_stop(|cell| 10 * i64::from(mind.distance_to_foes(cell)));
    }
    let bold = foes.iter().take(3).find_map(|foe| mind.toward(Goal::Cell(foe.body.cell)))?;
    // Whoever steps into range first is struck first, so it holds back, but only the once.
    let wary = if !brain.has_yielded && mind.danger(bold) > 0 {
        mind.safe_stop_toward(bold)
    } else {
        None
    };
    game.units.get_mut::<Brain>(me.id)?.has_yielded |= wary.is_some();
    Some(wary.unwrap_or(bold))
}

/// Nearest first. A unit is roused by a foe that it sees, that struck it, or that an ally sees nearby.
fn known_foes(game: &GameState, me: &Actor) -> Vec<Actor> {
    let Some(brain) = game.units.get::<Brain>(me.id) else { return Vec::new() };
    let kind = game.setup.kind(me.kind);
    let is_human = game.is_human(me.team);
    if kind.fight == Fight::Ignore || (kind.attacks.is_empty() && brain.errand.is_some()) {
        return Vec::new();
    }
    let distance = |foe: &Actor| foe.body.cell.distance(me.body.cell);
    let ids = game.setup.teams.foes_of(me.team).flat_map(|team| game.units.members(team));
    let mut foes: Vec<Actor> = ids.filter_map(|id| game.units.actor(id)).collect();
    foes.retain(|foe| is_human || distance(foe) <= kind.sight_cells + PATIENCE_CELLS);
    foes.sort_on(|foe| (distance(foe), foe.id));
    let foes: Vec<Actor> =
        foes.into_iter().filter(|foe| is_seen_by(game, me.team, foe)).take(MAX_FOES).collect();
    let rouses = |foe: &Actor| {
        (brain.foe == Some(foe.id) && kind.fight != Fight::Flee)
            || (distance(foe) <= 2 * kind.sight_cells
                && is_watched_by(game, me.team, foe.body.cell))
    };
    if is_human || foes.iter().any(rouses) { foes } else { Vec::new() }
}

/// Scores are whole numbers, in hundredths of a point of damage.
struct Mind<'a> {
    game: &'a GameState,
    me: &'a Actor,
    kind: &'a Kind,
    foes: &'a [Actor],
    reach: &'a Reach,
}

/// They sort with the most promising first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Guess {
    rank: i64,
    footing: i64,
    from: Hex,
    target: UnitId,
    slot: u8,
}

impl Mind<'_> {
    fn guesses(&self) -> Vec<Guess> {
        let mut guesses = Vec::new();
        for &(cost, from) in self.reach.stops.iter().filter(|_| self.kind.fight != Fight::Flee) {
            let footing = self.footing(from) - i64::from(cost);
            for foe in self.foes {
                for (slot, attack) in self.kind.attacks.iter().enumerate() {
                    let range =
                        attack.reach() + 2.0 * self.game.setup.kind(foe.kind).body_radius() + 0.5;
                    if (foe.body.cell - from).center().length() <= range {
                        let rank =
                            -(self.worth(foe, foe.health.saturating_sub(attack.damage)) + footing);
                        guesses.push(Guess {
                            rank,
                            footing,
                            from,
                            target: foe.id,
                            slot: slot as u8,
                        });
                    }
                }
            }
        }
        guesses.sort_unstable();
        guesses
    }

    fn best_attack(&self) -> Option<(Hex, Order)> {
        let mut tried: Vec<UnitId> = Vec::new();
        let mut best: Option<(i64, Hex, Order)> = None;
        let mut checks = 0;
        for Guess { footing, from, target, slot, .. } in self.guesses() {
            if tried.len() == MAX_TRIALS || checks == MAX_GUESSES {
                break;
            }
            if tried.iter().filter(|&&id| id == target).count() == MAX_TRIALS_PER_FOE {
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
        let game = self.game;
        let attack = &self.kind.attacks[usize::from(slot)];
        aim::aim_at(
            game,
            attack,
            &Position::on(from, 0.0),
            &aim::foe_or_thing(game, self.me.team, target)?,
        )?;
        let radius = ((attack.reach() / 1.5) as u32 + 2 + attack.knockback_cells).min(16);
        let near = from.within(radius).filter_map(|cell| game.ground.holder(cell));
        let mut near: Vec<UnitId> = near.chain([self.me.id, target]).collect();
        near.sort_unstable();
        near.dedup();
        near.retain(|&id| {
            game.units.actor(id).is_some_and(|unit| is_seen_by(game, self.me.team, &unit))
        });
        let mut trial = trial::without_story(game, self.me.team, &near, Mode::Preview);
        trial.ground.teleport(self.me.id, trial.units.get_mut::<Body>(self.me.id)?, from);
        set_out(&mut trial, self.me, Order::Attack { target, slot: Some(slot) }, Vec::new());
        let mut forecasts = outcome_of(game, &mut trial).pieces;
        forecasts.retain(|forecast| forecast.health != forecast.health_before);
        Some(forecasts)
    }

    fn value(&self, forecast: &Forecast) -> i64 {
        let Some(unit) = self.game.units.actor(forecast.piece) else { return 0 };
        let worth = self.worth(&unit, forecast.health);
        if self.game.are_foes(self.me.team, unit.team) { worth } else { -2 * worth }
    }

    /// Of bringing a unit down to some health.
    fn worth(&self, unit: &Actor, health: u32) -> i64 {
        let lost = i64::from(unit.health) - i64::from(health);
        let menace = self.menace(unit) + 1;
        100 * lost
            + 300 * menace * lost / i64::from(unit.health.max(1))
            + if health == 0 { 200 * menace } else { 0 }
    }

    fn menace(&self, unit: &Actor) -> i64 {
        self.game
            .setup
            .kind(unit.kind)
            .attacks
            .iter()
            .map(|attack| attack.damage.into())
            .max()
            .unwrap_or(0)
    }

    /// The damage that foes could deal to it on a cell in their next turn, walls aside.
    fn danger(&self, cell: Hex) -> i64 {
        let in_range = self.foes.iter().filter(|foe| {
            let kind = self.game.setup.kind(foe.kind);
            let step = self.game.ground.step_cost(foe.body.cell, foe.body.mobility).unwrap_or(1);
            let steps = if kind.can_move() { kind.move_points / u32::from(step) } else { 0 };
            foe.body.cell.distance(cell) <= steps + range_cells(kind)
        });
        in_range.map(|foe| self.menace(foe)).sum::<i64>() * (100 - self.cover(cell))
    }

    fn cover(&self, cell: Hex) -> i64 {
        self.game.ground.level.terrain_at(cell).map_or(0, |terrain| terrain.cover_percent.into())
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
        self.reach.cells().rev().max_by_key(|&cell| (score(cell), self.footing(cell)))
    }

    /// The stop that is farthest along the way to a goal.
    fn toward(&self, goal: Goal) -> Option<Hex> {
        let cost = &mut SearchCost::default();
        let target = routes::destination(self.game, self.me, goal, cost)?;
        let Ok(path) = routes::way(self.game, self.me, self.me.body.cell, target, cost) else {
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
        self.best_stop(|cell| {
            let will_do = cell == stop
                || (is_on_the_way(cell) && cell.distance(ahead) <= stop.distance(ahead));
            let is_plain_choice = cell == stop && self.foes.is_empty();
            if will_do {
                -2 * i64::from(cell.distance(ahead)) + i64::from(is_plain_choice)
            } else {
                i64::MIN
            }
        })
    }

    fn safe_stop_toward(&self, cell: Hex) -> Option<Hex> {
        let nearness = |stop: Hex| {
            if self.danger(stop) > 0 { i64::MIN } else { -i64::from(stop.distance(cell)) }
        };
        self.best_stop(nearness).filter(|&stop| self.danger(stop) == 0)
    }
}
