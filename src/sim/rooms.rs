//! Remembers a level as it was left, and brings it back.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::carryover::{Room, TriggerRecord};
use super::ids::UnitId;
use super::state::{
    Context, Deadline, Edge, Firing, GameState, Holder, Pointer, Setup, Signal, Stage, Timer,
};
use super::{counters, fog, islands, records, triggers};
use crate::fingerprint::{
    Fingerprint, cell_fingerprint, fingerprint, packed_cell, scrambled, text_fingerprint,
};
use crate::hex::Hex;
use crate::level::{Cell, Level};
use crate::logic::{Action, RuleId, TeamId, When};
use crate::sorting::Sorting;
use crate::trigger::{Slot, Worded, names};

/// A fingerprint of a level's cells and pieces. Its texts, triggers and areas have no part in it.
pub(crate) fn layout_of(level: &Level) -> u64 {
    let terrain_names = level.palette.table(|cell| {
        cell.and_then(|id| level.palette.get(id))
            .map_or(0, |terrain| name_fingerprint(&terrain.name))
    });
    let mut sum = level.settings.islands.unwrap_or(0);
    let mut add =
        |cell: Hex, word: u64| sum = sum.wrapping_add(scrambled(cell_fingerprint(cell, word)));
    for (cell, terrain) in level.cells.iter() {
        add(cell, terrain_names[crate::level::TerrainId::number(Some(terrain))]);
    }
    for (cell, unit) in level.units() {
        add(
            cell,
            fingerprint(&[&unit.kind, &unit.name, &unit.team].map(|name| name_fingerprint(name))),
        );
    }
    for (&cell, thing) in level.things.iter() {
        add(cell, fingerprint(&[&thing.kind, &thing.name].map(|name| name_fingerprint(name))));
    }
    sum
}

fn name_fingerprint(name: &str) -> u64 {
    text_fingerprint(&names::key(name))
}

/// A number for each rule that stays the same when the designer mends a text or adds another rule.
fn rule_fingerprints(setup: &Setup) -> Vec<u64> {
    let mut seen: FxHashMap<u64, u64> = FxHashMap::default();
    let mut all = Vec::new();
    for rule in &setup.book.rules {
        let mut hash = Fingerprint(
            rule.owner.map_or(0, |kind| name_fingerprint(setup.rules.data().name_of(kind))),
        );
        for sentence in rule.source.sentences() {
            let mut sentence = sentence.clone();
            for slot in [Slot::Text, Slot::File, Slot::Sound] {
                if let Some(text) = sentence.text_in_mut(slot) {
                    text.clear();
                }
            }
            hash.add(&[name_fingerprint(&sentence.to_string())]);
        }
        let twins_before = seen.entry(hash.0).or_default();
        all.push(fingerprint(&[hash.0, *twins_before]));
        *twins_before += 1;
    }
    all
}

/// Ends all that lasts only a while, so that what is written down is what is left afterwards.
pub(super) fn wind_down(game: &mut GameState) {
    for address in game.schedule.statuses.keys().copied().collect::<Vec<_>>() {
        counters::end_statuses(game, address, true);
    }
    if let Some(mut grown) = game.islands.take() {
        for plot in grown.grown.keys().copied().collect::<Vec<Hex>>() {
            islands::sink(game, &mut grown, plot);
        }
        game.islands = Some(grown);
    }
}

/// For a game that has been wound down. `absent` are the units who are leaving.
pub(super) fn remember(game: &GameState, absent: &[UnitId]) -> Room {
    let setup = &game.setup;
    let rules = rule_fingerprints(setup);
    let mut triggers = trigger_records(game, &rules);
    let level = &game.ground.level;
    let name_of = |terrain: Cell| Some(level.palette.get(terrain?)?.name.clone());
    let painted = level
        .cells
        .changes(&setup.level.cells)
        .map(|(cell, _, _)| (cell, name_of(level.cells.get(cell))));
    let mut room = Room {
        layout: layout_of(&setup.level),
        painted: painted.collect(),
        spent: game.story.spent.iter().map(|&id| rules[id]).collect(),
        triggers: triggers.remove(&None).unwrap_or_default(),
        round: game.story.round,
        team: setup
            .teams
            .get(game.turns.as_ref().map_or(TeamId::PLAYER, |turns| turns.team))
            .name
            .clone(),
        has_had_foes: game.verdict.has_had_foes,
        ..Room::default()
    };
    for id in
        game.units.ids().filter(|&id| !absent.contains(&id) && game.units.living(id).is_some())
    {
        let Some(mut record) = records::unit_record(game, id) else { continue };
        record.triggers = triggers.remove(&Some(id)).unwrap_or_default();
        room.units.push(record);
    }
    for thing in game.ground.things.iter() {
        let mut record = records::thing_record(game, thing);
        record.triggers = triggers.remove(&Some(thing.id)).unwrap_or_default();
        room.things.push(record);
    }
    remember_objective(game, &rules, &mut room);
    for fog in &game.fogs {
        room.seen.insert(
            setup.teams.get(fog.team).name.clone(),
            runs_of(fog.seen.iter().map(|(cell, _)| cell)),
        );
    }
    if let Some(islands) = &game.islands {
        room.taken = islands.taken.iter().map(|(&plot, &gone)| (plot, gone)).collect();
        room.taken.sort_unstable();
    }
    room
}

/// By their owners.
fn trigger_records(
    game: &GameState,
    rules: &[u64],
) -> BTreeMap<Option<UnitId>, Vec<TriggerRecord>> {
    let story = &game.story;
    let mut all: BTreeMap<Option<UnitId>, Vec<TriggerRecord>> = BTreeMap::new();
    for &(id, owner) in &story.holding {
        all.entry(owner).or_default().push(TriggerRecord::Holds { rule: rules[id] });
    }
    for timer in &story.clock_timers {
        let ticks = timer.due.saturating_sub(story.clock);
        all.entry(timer.owner)
            .or_default()
            .push(TriggerRecord::TicksLeft { rule: rules[timer.rule], ticks });
    }
    for timer in &story.round_timers {
        let rounds = timer.due.saturating_sub(story.round.into());
        all.entry(timer.owner)
            .or_default()
            .push(TriggerRecord::RoundsLeft { rule: rules[timer.rule], rounds });
    }
    let paused = story.firings.iter().map(|&firing| (Deadline::Clock(0), firing));
    for (until, firing) in paused.chain(game.schedule.waits.iter().copied()) {
        let Stage::Run { next, .. } = firing.stage else { continue };
        let (ticks, turns) = match until {
            Deadline::Clock(due) => (due.saturating_sub(story.clock), 0),
            Deadline::Round(due) => (0, due.saturating_sub(story.round)),
            Deadline::Turns { left, .. } => (0, left),
        };
        let record =
            TriggerRecord::Waits { rule: rules[firing.rule], next_action: next, ticks, turns };
        all.entry(firing.context.this.map(|this| this.id)).or_default().push(record);
    }
    all
}

fn remember_objective(game: &GameState, rules: &[u64], room: &mut Room) {
    let pointer = game.story.pointers.iter().find(|pointer| pointer.is_from_sentence);
    for (rule, &print) in game.setup.book.rules.iter().zip(rules) {
        for (index, action) in rule.all_actions().enumerate() {
            match action {
                Action::Objective(text) if Arc::ptr_eq(text, &game.story.objective) => {
                    room.objective = Some((print, index));
                }
                Action::PointTo { place, .. }
                    if pointer.is_some_and(|it| Arc::ptr_eq(place, &it.place)) =>
                {
                    room.pointer = Some((print, index));
                }
                _ => {}
            }
        }
    }
}

/// Each run's first cell, and how many cells it has along q.
fn runs_of(cells: impl Iterator<Item = Hex>) -> Vec<(Hex, u32)> {
    let mut cells: Vec<Hex> = cells.collect();
    cells.sort_on(|cell| (cell.r, cell.q));
    let runs = cells.chunk_by(|a, b| *b - *a == Hex::new(1, 0));
    runs.map(|run| (run[0], run.len() as u32)).collect()
}

/// Fills an empty game from a room. Returns the id that each of its units has now, if it is back.
pub(super) fn restore(game: &mut GameState, room: &Room) -> Vec<Option<UnitId>> {
    let setup = game.setup.clone();
    let ids_by_fingerprint: FxHashMap<u64, RuleId> =
        rule_fingerprints(&setup).into_iter().zip(0..).collect();
    let rules = RuleIds(&ids_by_fingerprint);
    let mut painted: Vec<(Hex, Cell)> = Vec::new();
    for (cell, name) in &room.painted {
        painted
            .push((*cell, name.as_deref().and_then(|name| game.ground.level.terrain_like(name))));
    }
    game.ground.reshape(&painted);
    game.story.round = room.round.clamp(1, u32::MAX / 2);
    if let Some(turns) = &mut game.turns {
        turns.round = game.story.round;
    }
    game.story.spent = room.spent.iter().filter_map(|&rule| rules.id_of(rule)).collect();

    let mut unit_ids = Vec::new();
    for record in &room.units {
        let is_free = record.at.in_range() && game.ground.holder(record.at).is_none();
        let id = if is_free { records::add_unit(game, record, record.at) } else { None };
        if let Some(id) = id {
            records::restore_duties(game, id, record);
            restore_triggers(game, &rules, Some(id), &record.triggers);
        }
        unit_ids.push(id);
    }
    for record in room.things.iter().filter(|record| record.at.in_range()) {
        if let Some(id) = records::add_thing(game, record) {
            restore_triggers(game, &rules, Some(id), &record.triggers);
        }
    }
    restore_triggers(game, &rules, None, &room.triggers);
    // Nothing here has just begun.
    game.story.happenings.clear();
    restore_objective(game, &rules, room);
    if let Some(islands) = &mut game.islands {
        islands.taken = Arc::new(room.taken.iter().copied().collect());
        let words = room.taken.iter().map(|&(plot, gone)| fingerprint(&[packed_cell(plot), gone]));
        islands.checksum = words.fold(0, u64::wrapping_add);
    }
    unit_ids
}

/// The rules of the level as it is now, by their fingerprints.
struct RuleIds<'a>(&'a FxHashMap<u64, RuleId>);

impl RuleIds<'_> {
    fn id_of(&self, fingerprint: u64) -> Option<RuleId> {
        self.0.get(&fingerprint).copied()
    }
}

fn restore_triggers(
    game: &mut GameState,
    rules: &RuleIds<'_>,
    owner: Option<UnitId>,
    records: &[TriggerRecord],
) {
    let setup = game.setup.clone();
    let this = owner.and_then(|id| game.piece(id));
    let mut timed: Vec<RuleId> = Vec::new();
    for record in records {
        match *record {
            TriggerRecord::Holds { rule } => {
                game.story.holding.extend(rules.id_of(rule).map(|id| (id, owner)))
            }
            TriggerRecord::TicksLeft { rule, ticks } => {
                timed.extend(rules.id_of(rule));
                let due = ticks.min(u32::MAX.into());
                game.story.clock_timers.extend(rules.id_of(rule).map(|rule| Timer {
                    due,
                    rule,
                    owner,
                }));
            }
            TriggerRecord::RoundsLeft { rule, rounds } => {
                timed.extend(rules.id_of(rule));
                let due = rounds.min(u32::MAX.into()) + u64::from(game.story.round);
                game.story.round_timers.extend(rules.id_of(rule).map(|rule| Timer {
                    due,
                    rule,
                    owner,
                }));
            }
            TriggerRecord::Waits { rule, next_action, ticks, turns } => {
                let Some(id) = rules.id_of(rule) else { continue };
                let rule = &setup.book.rules[id];
                let do_count = rule.actions.len();
                let end =
                    if next_action < do_count { do_count } else { do_count + rule.otherwise.len() };
                let stage = Stage::Run { next: next_action, end };
                let turn_owner = counters::turn_owner(
                    game,
                    owner.map_or(Holder::Game, Holder::Piece),
                    TeamId::PLAYER,
                );
                let until = match turns {
                    0 => Deadline::Clock(ticks),
                    left => Deadline::Turns { owner: turn_owner, edge: Edge::Start, left },
                };
                let context = Context { this, ..Context::default() };
                game.schedule.waits.push((until, Firing { rule: id, context, stage }));
            }
        }
    }
    // The designer may have added a trigger since, or changed one.
    for &id in setup.listeners.to(Signal::Start(this.map(|this| this.kind))) {
        let is_running = matches!(setup.book.rules[id].when, None | Some(When::Every(_)));
        if is_running && !timed.contains(&id) {
            triggers::start_rule(game, &setup, id, this);
        }
    }
}

fn restore_objective(game: &mut GameState, rules: &RuleIds<'_>, room: &Room) {
    let setup = game.setup.clone();
    let action_at = |at: Option<(u64, usize)>| {
        let (rule, index) = at?;
        setup.book.rules[rules.id_of(rule)?].all_actions().nth(index)
    };
    if let Some(Action::Objective(text)) = action_at(room.objective) {
        game.story.objective = text.clone();
    }
    if let Some(Action::PointTo { place, label }) = action_at(room.pointer) {
        let context = Context::default();
        let label = super::evaluate::Evaluator::without_dice(game, context).text(label);
        game.story.pointers =
            vec![Pointer { place: place.clone(), label, context, is_from_sentence: true }];
    }
}

/// Once the fog has come down, lifts it from what each team had seen.
pub(super) fn restore_fog(game: &mut GameState, room: &Room) {
    for (name, runs) in &room.seen {
        let Some(team) = game.setup.teams.find(name) else { continue };
        let runs = runs.iter().filter(|(start, _)| start.in_range());
        let cells = runs.flat_map(|&(start, length)| {
            (0..length.min(1 << 20) as i32).map(move |q| start + Hex::new(q, 0))
        });
        let cells: Vec<Hex> = cells.take(crate::level::MAX_CELLS).collect();
        fog::recall(game, team, &cells);
    }
}
