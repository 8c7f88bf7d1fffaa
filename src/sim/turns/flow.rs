//! Passes the turn on: from team to team or, with a `turn_order`, from unit to unit.

use std::cmp::Reverse;
use std::sync::Arc;

use super::status::{is_settled, is_turn_done};
use crate::logic::{Tag, TeamId};
use crate::sim::evaluate::Evaluator;
use crate::sim::event::ViewEvent;
use crate::sim::expiry::{self, Whose};
use crate::sim::ids::UnitId;
use crate::sim::state::{
    Brain, Context, Delayed, Edge, GameState, Happening, Orders, Signal, Thinker, TurnPhase,
};
use crate::sim::{allowance, tick};
use crate::sorting::Sorting;

/// Turns in which nothing happens pass at once, but only this many in a tick.
const MAX_PHASES_PER_TICK: usize = 16;

/// Opens the first turn of a level.
pub(in crate::sim) fn begin(game: &mut GameState) {
    match &game.turns {
        Some(_) if goes_by_units(game) => begin_round_of_units(game),
        Some(turns) => begin_team_turn(game, turns.team),
        None => {}
    }
}

/// Moves on for as long as there is nothing to wait for, and nobody has a choice to make.
pub(in crate::sim) fn advance(game: &mut GameState) {
    for _ in 0..MAX_PHASES_PER_TICK {
        let Some(phase) = game.turns.as_ref().map(|turns| turns.phase) else { return };
        let is_playing = phase == TurnPhase::Playing && !is_turn_done(game);
        if is_playing
            || game.verdict.outcome.is_some()
            || tick::is_halted(game)
            || !is_settled(game)
        {
            return;
        }
        pass_one_phase(game);
    }
}

pub(in crate::sim) fn pass_one_phase(game: &mut GameState) {
    match game.turns.as_ref().map(|turns| turns.phase) {
        Some(TurnPhase::RoundStarting) => next_unit(game),
        Some(TurnPhase::Playing) => end_turn(game),
        Some(TurnPhase::Ending) => finish_turn(game),
        Some(TurnPhase::RoundEnding) => {
            expiry::pass_turn_edge(game, Edge::End, Whose::EveryTeam);
            begin_next_round(game);
            begin_round_of_units(game);
        }
        None => {}
    }
}

pub(in crate::sim) fn goes_by_units(game: &GameState) -> bool {
    game.setup.book.turn_order.is_some()
}

/// Whose turn edges the present turn has. A unit that has been put off to the end of the round has
/// one start and one end all the same.
fn edge_of_turn(game: &GameState) -> Option<Whose> {
    let turns = game.turns.as_ref()?;
    match turns.solo {
        None if goes_by_units(game) => None,
        None => Some(Whose::TeamAndUnits(turns.team)),
        Some(id) if goes_by_units(game) && turns.delayed.iter().all(|it| it.unit != id) => {
            Some(Whose::Unit(id))
        }
        Some(_) => None,
    }
}

/// Tells the triggers that a turn starts or ends. Returns whether any is listening.
fn announce(game: &mut GameState, edge: Edge, whose: Whose) -> bool {
    let starts = edge == Edge::Start;
    if !game.setup.listeners.hear(if starts { Signal::TurnStarts } else { Signal::TurnEnds }) {
        return false;
    }
    match whose {
        Whose::TeamAndUnits(team) => {
            game.note(Happening::TurnEdge { starts, team, unit: None, with_members: true })
        }
        Whose::Unit(id) => {
            let team = game.units.actor(id).map_or(TeamId::PLAYER, |unit| unit.team);
            game.note(Happening::TurnEdge { starts, team, unit: Some(id), with_members: false });
        }
        Whose::EveryTeam => {
            for team in game.setup.teams.all() {
                game.note(Happening::TurnEdge { starts, team, unit: None, with_members: false });
            }
        }
    }
    true
}

fn enter_phase(game: &mut GameState, phase: TurnPhase) {
    if let Some(turns) = &mut game.turns {
        turns.phase = phase;
        turns.thinkers.clear();
        turns.moves.clear();
        turns.stir();
    }
}

/// Runs the triggers of the turn's end, if there are any, and then passes it on.
pub(in crate::sim) fn end_turn(game: &mut GameState) {
    enter_phase(game, TurnPhase::Ending);
    if !edge_of_turn(game).is_some_and(|whose| announce(game, Edge::End, whose)) {
        finish_turn(game);
    }
}

fn finish_turn(game: &mut GameState) {
    if let Some(whose) = edge_of_turn(game) {
        expiry::pass_turn_edge(game, Edge::End, whose);
    }
    let Some(turns) = &game.turns else { return };
    let team = turns.team;
    let solo = turns.solo;
    if let Some(orders) = solo.and_then(|id| game.units.get_mut::<Orders>(id)) {
        orders.end_turn();
    } else {
        for orders in game.units.world.query_mut::<&mut Orders>() {
            orders.end_turn();
        }
    }
    if goes_by_units(game) {
        next_unit(game);
        return;
    }
    let next_team = game
        .setup
        .teams
        .all()
        .find(|&next| solo.is_none() && next > team && has_a_turn(game, next));
    if let Some(next) = next_team {
        begin_team_turn(game, next);
    } else if !begin_delayed_turn(game) {
        begin_next_round(game);
        begin_team_turn(game, TeamId::PLAYER);
    }
    if let Some(turns) = game.turns.as_ref().filter(|turns| turns.solo.is_none()) {
        game.reports.show(ViewEvent::TurnBegan(turns.team));
    }
}

/// A team with no units is passed over, unless it could buy one or use an action. The player never is.
fn has_a_turn(game: &GameState, team: TeamId) -> bool {
    game.units.count(Tag::Team(team)) > 0 || has_choices_of_its_own(game, team)
}

pub(in crate::sim) fn has_choices_of_its_own(game: &GameState, team: TeamId) -> bool {
    let book = &game.setup.book;
    let has_action = book.abilities_of_team(team).any(|rule| book.rules[rule].can_be_chosen());
    has_action || !book.teams[team.index()].for_sale.is_empty()
}

fn begin_next_round(game: &mut GameState) {
    let Some(turns) = &mut game.turns else { return };
    turns.round += 1;
    game.story.begin_round(turns.round);
    // A cell may be deadly in one round, and safe in the next.
    if !game.hazards.is_empty() {
        game.hazards = Arc::default();
    }
    game.note(Happening::Changed);
}

fn begin_team_turn(game: &mut GameState, team: TeamId) {
    let Some(turns) = &mut game.turns else { return };
    turns.hand_to(team, None);
    let delayed: Vec<UnitId> = turns.delayed.iter().map(|delayed| delayed.unit).collect();
    expiry::pass_turn_edge(game, Edge::Start, Whose::TeamAndUnits(team));
    let members: Vec<UnitId> =
        game.units.members(team).filter(|id| !delayed.contains(id)).collect();
    for &id in &members {
        allowance::admit(game, id);
    }
    line_up_thinkers(game, team, &members);
    announce(game, Edge::Start, Whose::TeamAndUnits(team));
}

/// A human's unit acts by itself only if a trigger has sent it somewhere. A computer's team makes its
/// own choices before its units move, and again after, when they may have made room.
fn line_up_thinkers(game: &mut GameState, team: TeamId, units: &[UnitId]) {
    let is_human = game.is_human(team);
    let is_sent =
        |id: UnitId| game.units.get::<Brain>(id).is_some_and(|brain| brain.errand.is_some());
    let mut thinkers: Vec<Option<UnitId>> =
        units.iter().filter(|&&id| !is_human || is_sent(id)).map(|&id| Some(id)).collect();
    if !is_human && has_choices_of_its_own(game, team) {
        thinkers.insert(0, None);
        thinkers.push(None);
    }
    if let Some(turns) = &mut game.turns {
        turns.thinkers.extend(thinkers.into_iter().map(|unit| Thinker { unit, decisions: 0 }));
    }
}

/// Leaves the rest of a human's turn to the units themselves.
pub(in crate::sim) fn delegate(game: &mut GameState) {
    let Some(turns) = &mut game.turns else { return };
    let units: Vec<UnitId> = match turns.solo {
        Some(id) => vec![id],
        None => game.units.members(turns.team).collect(),
    };
    turns.is_delegated = true;
    turns.thinkers = units.into_iter().map(|id| Thinker { unit: Some(id), decisions: 0 }).collect();
}

fn begin_round_of_units(game: &mut GameState) {
    let Some(turns) = &mut game.turns else { return };
    turns.hand_to(TeamId::PLAYER, None);
    turns.queued = game.units.tagged(Tag::Anyone).iter().copied().collect();
    // Otherwise a player with no unit could never buy one.
    let has_no_unit = game.units.count(Tag::Team(TeamId::PLAYER)) == 0;
    turns.phase = if has_no_unit { TurnPhase::Playing } else { TurnPhase::RoundStarting };
    expiry::pass_turn_edge(game, Edge::Start, Whose::EveryTeam);
    announce(game, Edge::Start, Whose::EveryTeam);
}

/// With a `turn_order`, those who have yet to go in this round, first to last.
pub(in crate::sim) fn queue(game: &GameState) -> Vec<UnitId> {
    let Some(turns) = &game.turns else { return Vec::new() };
    let mut queue = in_turn_order(game, &turns.queued);
    queue.extend(turns.delayed.iter().map(|delayed| delayed.unit));
    queue
}

/// The living among some units, highest first. Of two that are equal, the older goes first.
pub(in crate::sim) fn in_turn_order(game: &GameState, units: &[UnitId]) -> Vec<UnitId> {
    let mut living: Vec<UnitId> =
        units.iter().copied().filter(|&id| game.units.living(id).is_some()).collect();
    if let Some(counter) = &game.setup.book.turn_order {
        living.sort_on(|&id| {
            let context = Context { this: game.piece(id), ..Context::default() };
            (Reverse(Evaluator::without_dice(game, context).counter(counter)), id)
        });
    }
    living
}

/// The order is worked out anew for each turn, so a change to the counter counts at once.
fn next_unit(game: &mut GameState) {
    let queued = game.turns.as_ref().map_or(Vec::new(), |turns| in_turn_order(game, &turns.queued));
    let Some(turns) = &mut game.turns else { return };
    turns.queued = queued;
    if !turns.queued.is_empty() {
        let unit = turns.queued.remove(0);
        begin_solo_turn(game, Delayed { unit, left: None }, false);
    } else if !begin_delayed_turn(game) {
        enter_phase(game, TurnPhase::RoundEnding);
        announce(game, Edge::End, Whose::EveryTeam);
    }
}

/// Returns whether any unit was waiting for the end of the round.
fn begin_delayed_turn(game: &mut GameState) -> bool {
    let Some(turns) = &mut game.turns else { return false };
    turns.delayed.retain(|delayed| game.units.living(delayed.unit).is_some());
    if turns.delayed.is_empty() {
        return false;
    }
    let delayed = turns.delayed.remove(0);
    begin_solo_turn(game, delayed, true);
    true
}

fn begin_solo_turn(game: &mut GameState, who: Delayed, was_delayed: bool) {
    let id = who.unit;
    let Some((turns, unit)) = game.turns.as_mut().zip(game.units.living(id)) else { return };
    let is_new_team = turns.team != unit.team || turns.solo.is_none();
    turns.hand_to(unit.team, Some(id));
    turns.is_resumed = was_delayed;
    let is_start = who.left.is_none() && goes_by_units(game);
    if is_start {
        expiry::pass_turn_edge(game, Edge::Start, Whose::Unit(id));
    }
    allowance::admit(game, id);
    if let Some(((move_points, acts), orders)) = who.left.zip(game.units.get_mut::<Orders>(id)) {
        orders.move_points = move_points;
        orders.acts = acts;
    }
    line_up_thinkers(game, unit.team, &[id]);
    if is_start {
        announce(game, Edge::Start, Whose::Unit(id));
    }
    if is_new_team {
        game.reports.show(ViewEvent::TurnBegan(unit.team));
    }
}
