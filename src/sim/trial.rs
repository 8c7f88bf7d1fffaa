//! Copies of the game that are tried out and thrown away. Previews and the computer's plans come from
//! these, so they follow any rule without knowing it.

use std::sync::Arc;

use super::evaluate::Evaluator;
use super::event::Reports;
use super::ids::UnitId;
use super::sight::is_seen_by;
use super::state::{
    Activity, Body, Context, Fog, GameState, Holder, Mode, Order, Progress, Schedule, Timer,
    TurnPhase, Turns,
};
use super::tick;
use super::turns::{flow, status};
use crate::hex::Hex;
use crate::logic::{Tag, TeamId, Who};

/// A trial that has not played out by then is cut short.
const MAX_TRIAL_TICKS: u32 = 1800;
/// This much work by triggers takes about as long as a tick, and counts as one for the computer.
const TRIGGER_WORK_PER_TICK: usize = 16;
/// The most turns that pass in one idle round.
const MAX_IDLE_TURNS: usize = 200;

/// The units that a team can see or, if those are more than `most`, the nearest to a cell. They are in
/// the order of their ids.
pub(super) fn units_near(game: &GameState, team: TeamId, center: Hex, most: usize) -> Vec<UnitId> {
    let is_seen =
        |id: UnitId| game.units.living(id).is_some_and(|unit| is_seen_by(game, team, &unit));
    if game.units.all.len() <= most {
        return game.units.ids().filter(|&id| is_seen(id)).collect();
    }
    let mut evaluator = Evaluator::without_dice(game, Context::default());
    let near = evaluator.nearest_pieces(&Who::Tagged(Tag::Anyone), center, most, &|_| true);
    let mut ids: Vec<UnitId> = near.into_iter().map(|piece| piece.id).chain(game.hero).collect();
    ids.retain(|&id| is_seen(id));
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// The game with just some of its units, on the ground as a team knows it. In real time, everyone in
/// it stands still.
pub(super) fn imagine(game: &GameState, team: TeamId, units: &[UnitId], mode: Mode) -> GameState {
    let mut trial = without_story(game, team, units, mode);
    trial.story = game.story.clone();
    trial.schedule = game.schedule.clone();
    if units.len() < game.units.all.len() {
        let is_kept =
            |id: UnitId| units.binary_search(&id).is_ok() || game.units.entity(id).is_none();
        drop_others_timers(&mut trial.story, &mut trial.schedule, &is_kept);
    }
    if let Some(fog) = game.fog_of(team) {
        hide_unseen_things(&mut trial, game, fog);
        Arc::make_mut(&mut trial.ground.level).cells = fog.known.cells.clone();
        Arc::make_mut(&mut trial.ground.passage).cells = fog.passage.cells.clone();
    }
    if game.turns.is_none() {
        freeze(&mut trial);
    }
    trial
}

/// The same, with no trigger running.
pub(super) fn without_story(
    game: &GameState,
    team: TeamId,
    units: &[UnitId],
    mode: Mode,
) -> GameState {
    let mut ground = game.ground.deserted();
    for unit in units.iter().filter_map(|&id| game.units.actor(id)) {
        ground.hold(unit.body.cell, unit.id);
    }
    if let Some(fog) = game.fog_of(team) {
        Arc::make_mut(&mut ground.passage).cells = fog.passage.cells.clone();
    }
    let is_here = |id: &UnitId| units.binary_search(id).is_ok();
    let turns = game.turns.as_ref().map(|turns| Turns {
        round: turns.round,
        team: turns.team,
        solo: turns.solo,
        phase: turns.phase,
        queued: turns.queued.iter().copied().filter(is_here).collect(),
        delayed: turns.delayed.clone(),
        is_resumed: turns.is_resumed,
        is_delegated: turns.is_delegated,
        ..Turns::first()
    });
    GameState {
        setup: game.setup.clone(),
        ground,
        units: game.units.only(units),
        shots: Vec::new(),
        ids_given: game.ids_given,
        hero: game.hero.filter(is_here),
        story: game.story.switched_off(),
        schedule: Schedule::default(),
        turns,
        fogs: Vec::new(),
        islands: game.islands.as_ref().map(|_| Default::default()),
        searches: game.searches.for_a_trial(),
        hazards: game.hazards.clone(),
        carryover: game.carryover.clone(),
        rng: game.rng.clone(),
        ticks: game.ticks,
        verdict: game.verdict.clone(),
        reports: Reports::default(),
        mode,
        has_met_chance: false,
    }
}

/// So that putting a trial back does not take longer in a larger game.
fn drop_others_timers(
    story: &mut Progress,
    schedule: &mut Schedule,
    is_kept: &dyn Fn(UnitId) -> bool,
) {
    let has_kept_owner = |timer: &Timer| timer.owner.is_none_or(is_kept);
    let is_kept_holder = |holder: Holder| !matches!(holder, Holder::Piece(id) if !is_kept(id));
    story.clock_timers.retain(has_kept_owner);
    story.round_timers.retain(has_kept_owner);
    story.holding.retain(|(_, owner)| owner.is_none_or(is_kept));
    story.seeing.retain(|&(_, seer)| is_kept(seer));
    schedule.statuses.retain(|address, _| is_kept_holder(address.holder));
    schedule.cooldowns.retain(|&(holder, _), _| is_kept_holder(holder));
}

/// A thing stays only if the team sees it, or remembers one of its kind there.
fn hide_unseen_things(trial: &mut GameState, game: &GameState, fog: &Fog) {
    for thing in game.ground.things.iter().filter(|thing| !fog.shows(thing.cell)) {
        let kind = &game.setup.rules.things()[thing.kind].name;
        if fog.sightings.get(&thing.cell).is_none_or(|sighting| *sighting.kind != *kind) {
            trial.ground.remove_thing(thing.id);
        }
    }
}

fn freeze(trial: &mut GameState) {
    for id in trial.units.ids().collect::<Vec<UnitId>>() {
        let Some(parts) = trial.units.parts(id) else { continue };
        let here = parts.body.standing_on();
        trial.ground.release(id, parts.body);
        trial.ground.hold(here, id);
        *parts.body = Body::new(here, parts.body.facing, parts.body.mobility);
        *parts.activity =
            Activity { cooldown_ticks: parts.activity.cooldown_ticks, ..Activity::default() };
        parts.orders.give(Order::Stand);
        parts.orders.strikes.clear();
        parts.orders.buffered = None;
    }
}

/// Ticks until all has played out, or until the game waits for a choice. `watch` is shown each tick's
/// reports. Returns how many ticks that took.
pub(super) fn play_out(trial: &mut GameState, mut watch: impl FnMut(&Reports)) -> u32 {
    let mut ticks = 0;
    while ticks < MAX_TRIAL_TICKS && !tick::is_halted(trial) && !status::is_settled(trial) {
        tick::run_whole(trial);
        watch(&trial.reports);
        trial.reports.events.clear();
        trial.reports.view_events.clear();
        ticks += 1;
        if trial.mode == Mode::Guess {
            ticks += (trial.story.work / TRIGGER_WORK_PER_TICK) as u32;
        }
    }
    ticks
}

/// Lets the turn go all the way round with nobody doing anything, so that whatever happens in time has
/// happened. In real time that is a second. Returns how many ticks it took.
pub(super) fn idle_for_a_round(trial: &mut GameState) -> u32 {
    let Some((round, team)) = trial.turns.as_ref().map(|turns| (turns.round, turns.team)) else {
        let mut ticks = 0;
        for _ in 0..super::ids::TICKS_PER_SECOND {
            if ticks >= MAX_TRIAL_TICKS {
                break;
            }
            tick::run_whole(trial);
            trial.reports = Reports::default();
            ticks += 1 + (trial.story.work / TRIGGER_WORK_PER_TICK) as u32;
        }
        return ticks;
    };
    let mut ticks = 0;
    for _ in 0..MAX_IDLE_TURNS {
        let is_over =
            trial.verdict.outcome.is_some() || tick::is_halted(trial) || ticks >= MAX_TRIAL_TICKS;
        let Some(turns) = trial.turns.as_mut().filter(|_| !is_over) else { break };
        if turns.phase == TurnPhase::Playing {
            let is_back = turns.round > round && (turns.team >= team || turns.solo.is_some());
            if is_back || turns.round > round + 1 {
                break;
            }
            turns.must_end = true;
        }
        flow::pass_one_phase(trial);
        ticks += 1 + play_out(trial, |_| {});
    }
    ticks
}
