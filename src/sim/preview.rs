//! What a player's order would do, found by playing it on a copy. The copy has only what that player's
//! team can see, and nothing that is left to chance happens in it.

use super::command::Command;
use super::event::{Event, Reports, ViewEvent};
use super::ids::UnitId;
use super::obey::{Commander, obey};
use super::refusal::Refusal;
use super::state::{Actor, GameState, Goal, Mode, Order};
use super::trial;
use super::turns::moves::set_out;
use super::turns::reach::{self, Reach};
use crate::hex::{Hex, HexSet};
use crate::logic::TeamId;

/// In a larger game, only this many of the nearest units take part.
const MAX_UNITS: usize = 400;
/// The most walks that are tried for one lit range. The stops beyond those stay lit.
const MAX_WALKS: usize = 400;

/// What would become of one unit or thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Forecast {
    pub piece: UnitId,
    /// `None` for a thing.
    pub team: Option<TeamId>,
    pub health_before: u32,
    /// 0 if it falls.
    pub health: u32,
    /// Whether a shield takes a blow for it.
    pub blocks: bool,
    pub is_gone: bool,
    pub from: Hex,
    /// Where it ends up, or where it last was.
    pub to: Hex,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Preview {
    /// The cells that the unit walks into, in order.
    pub walk: Vec<Hex>,
    /// Each piece that is struck, moved, hurt, healed or removed.
    pub pieces: Vec<Forecast>,
    /// Where something new appears.
    pub appearances: Vec<Hex>,
    /// Whether chance may make it turn out otherwise.
    pub is_uncertain: bool,
}

/// `center` is where the order happens.
pub(super) fn preview(
    game: &GameState,
    team: TeamId,
    center: Hex,
    command: &Command,
) -> Result<Preview, Refusal> {
    let units = trial::units_near(game, team, center, MAX_UNITS);
    let mut trial = trial::imagine(game, team, &units, Mode::Preview);
    // The order is checked, and its way chosen, by what the team knows. The walk then discovers nothing.
    trial.fogs.extend(game.fog_of(team).cloned());
    obey(&mut trial, Commander::Human, command)?;
    trial.fogs.clear();
    Ok(outcome_of(game, &mut trial))
}

/// Plays a trial out, and compares it with the game that it was made from.
pub(super) fn outcome_of(game: &GameState, trial: &mut GameState) -> Preview {
    let mut notes = Notes::default();
    let units: Vec<UnitId> = trial.units.ids().collect();
    trial::play_out(trial, |reports| notes.take(reports));
    let mut pieces = units;
    pieces.extend(notes.last_cells.iter().map(|&(id, _)| id));
    pieces.extend(
        notes
            .vanished
            .iter()
            .flat_map(|&cell| game.ground.things.all_at(cell))
            .map(|thing| thing.id),
    );
    pieces.sort_unstable();
    pieces.dedup();
    Preview {
        pieces: pieces.into_iter().filter_map(|id| notes.forecast(game, trial, id)).collect(),
        walk: notes.walk,
        appearances: notes.appearances,
        is_uncertain: trial.has_met_chance,
    }
}

/// What is noted of a trial as it plays out.
#[derive(Default)]
struct Notes {
    walk: Vec<Hex>,
    /// Each with whether a shield took the blow.
    struck: Vec<(UnitId, bool)>,
    fallen: Vec<UnitId>,
    /// Oldest first.
    last_cells: Vec<(UnitId, Hex)>,
    appearances: Vec<Hex>,
    vanished: Vec<Hex>,
}

impl Notes {
    fn take(&mut self, reports: &Reports) {
        for event in &reports.view_events {
            match *event {
                ViewEvent::Stepped { unit, cell } => {
                    self.walk.push(cell);
                    self.last_cells.push((unit, cell));
                }
                ViewEvent::Jumped { piece, to, .. } => self.last_cells.push((piece, to)),
                ViewEvent::Appeared(cell) => self.appearances.push(cell),
                ViewEvent::Vanished(cell, _) => self.vanished.push(cell),
                _ => {}
            }
        }
        for event in &reports.events {
            match *event {
                Event::Hit { target, blocked, .. } => self.struck.push((target, blocked)),
                Event::Defeated { unit, position, .. } => {
                    self.fallen.push(unit);
                    self.last_cells.push((unit, Hex::at(position)));
                }
                _ => {}
            }
        }
    }

    /// `None` if nothing happens to it.
    fn forecast(&self, game: &GameState, trial: &GameState, id: UnitId) -> Option<Forecast> {
        let before = game.piece(id)?;
        let after = trial.piece(id).filter(|&piece| trial.is_present(piece));
        let health_before = game.units.actor(id).map_or(0, |unit| unit.health);
        let health = match trial.units.actor(id) {
            Some(unit) => unit.health,
            None if self.fallen.contains(&id) => 0,
            None => health_before,
        };
        let last_cell =
            self.last_cells.iter().rfind(|(piece, _)| *piece == id).map(|&(_, cell)| cell);
        let forecast = Forecast {
            piece: id,
            team: before.team.filter(|_| before.is_unit()),
            health_before,
            health,
            blocks: self.struck.contains(&(id, true)),
            is_gone: after.is_none(),
            from: before.cell,
            to: after.map(|piece| piece.cell).or(last_cell).unwrap_or(before.cell),
        };
        let is_struck = self.struck.iter().any(|&(struck, _)| struck == id);
        (is_struck || health != health_before || forecast.is_gone || forecast.to != forecast.from)
            .then_some(forecast)
    }
}

/// The cells that a unit would really get to: those of its reach, less any that a trigger halts it short of.
pub(super) fn lit_range(game: &GameState, me: &Actor) -> Reach {
    let mut reach = reach::of(game, me);
    if !game.setup.listeners.hear_crossings || reach.stops.len() <= 1 {
        return reach;
    }
    let units = trial::units_near(game, me.team, me.body.cell, MAX_UNITS);
    let mut trial = trial::imagine(game, me.team, &units, Mode::Preview);
    let before = trial.snapshot();
    // The ways to all the stops form a tree, so one walk tells about every cell along it.
    let mut reached = HexSet::from_iter([me.body.cell]);
    let mut barred = HexSet::default();
    let mut walks = 0;
    for stop in reach.cells().rev() {
        let route = known_part(game, me.team, reach.route_to(stop));
        let is_new = route.first().is_some_and(|end| !reached.contains(end));
        if !is_new || walks == MAX_WALKS || route.iter().any(|cell| barred.contains(cell)) {
            continue;
        }
        walks += 1;
        trial.restore(&before);
        set_out(&mut trial, me, Order::Go(Goal::Cell(route[0])), route.clone());
        let mut notes = Notes::default();
        trial::play_out(&mut trial, |reports| notes.take(reports));
        let steps_made = notes
            .walk
            .iter()
            .zip(route.iter().rev())
            .take_while(|(made, meant)| made == meant)
            .count();
        reached.extend(&notes.walk[..steps_made]);
        barred.extend(route.iter().rev().nth(steps_made));
    }
    let is_lit = |cell: Hex| reach.route_to(cell).iter().all(|cell| !barred.contains(cell));
    reach.stops = reach.stops.iter().copied().filter(|&(_, cell)| is_lit(cell)).collect();
    reach
}

/// Of a route, last first, the part up to the last free cell before any that the team has never seen.
fn known_part(game: &GameState, team: TeamId, mut route: Vec<Hex>) -> Vec<Hex> {
    let Some(fog) = game.fog_of(team) else { return route };
    let Some(first_unseen) = route.iter().rposition(|&cell| !fog.has_seen(cell)) else {
        return route;
    };
    route.drain(..=first_unseen);
    let taken = route
        .iter()
        .take_while(|&&cell| fog.shows(cell) && game.ground.holder(cell).is_some())
        .count();
    route.split_off(taken)
}
