//! Changes a running game's rules or triggers. Kinds, teams, areas and counters are matched by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ids::UnitId;
use super::state::{
    Address, Brain, Deadline, GameState, Goal, Holder, Order, Orders, Progress, Quantity, Schedule,
    Setup, Signal, Thing, Timer, TurnOwner, Unit,
};
use super::systems::hit_boxes;
use super::{changes, fog, records, spawn, triggers};
use crate::level::{Level, Story};
use crate::logic::{Action, CounterId, RuleId, Tag, TeamId, Text, TextPiece, When};
use crate::rules::{KindId, Rules};
use crate::sim::edition::Edition;
use crate::trigger::{Slot, Worded, names};

/// The pace and the fog stay as they are.
pub(super) fn revise(game: &mut GameState, level: Option<&Level>, rules: &Rules) {
    let old_game = game.clone();
    let old = &*old_game.setup;
    let units: Vec<UnitId> = game.units.ids().collect();
    for piece in units.iter().filter_map(|&id| old_game.units.piece(id)) {
        game.units.count_out(piece);
    }
    if let Some(level) = level {
        *Arc::make_mut(&mut game.ground.level).story_mut() =
            revised_story(old.level.story(), level.story());
    }
    let mut setup = Setup::new(old.edition, &game.ground.level, rules);
    setup.level.cells = old.level.cells.clone();
    game.setup = Arc::new(setup);
    game.ground.look_up_own_costs(rules);

    for id in units {
        revise_unit(game, &old_game, id);
    }
    for thing in old_game.ground.things.iter() {
        revise_thing(game, &old_game, thing);
    }
    game.shots.clear();
    game.ground.route_version += 1;
    game.hazards = Arc::default();
    revise_story(game, &old_game);
    let setup = game.setup.clone();
    if let Some(turns) = &mut game.turns {
        turns.team = new_team(old, &setup, turns.team);
    }
    game.commit_moves();
    for fog in &mut game.fogs {
        fog.team = new_team(old, &setup, fog.team);
    }
    fog::descend(game);
    hit_boxes::follow_owners(game);
}

/// Goes on in a newer edition. The rules are the same ones, so nothing is renumbered.
pub(super) fn upgrade(game: &mut GameState, edition: Edition) {
    if edition > game.edition() {
        game.setup = Arc::new(Setup::new(edition, &game.setup.level, &game.setup.rules));
        game.story.tally.clear();
    }
}

fn revised_story(old: &Story, new: &Story) -> Story {
    let mut story = Story { pace: old.pace, has_fog: old.has_fog, ..new.clone() };
    // A round that has begun by teams cannot go on by units, nor the other way.
    if story.turn_order.is_empty() != old.turn_order.is_empty() {
        story.turn_order.clone_from(&old.turn_order);
    }
    story
}

/// A name that is gone has been changed, if a new one stands in its place in a list of the same length.
fn renamed<T>(old: &[T], new: &[T], name_of: fn(&T) -> &String, name: &str) -> Option<usize> {
    let place_of = |name: &str| old.iter().position(|it| names::same(name_of(it), name));
    place_of(name)
        .filter(|&index| old.len() == new.len() && place_of(name_of(&new[index])).is_none())
}

fn new_team(old: &Setup, new: &Setup, team: TeamId) -> TeamId {
    let name = &old.teams.get(team).name;
    let listed = &new.level.story().teams;
    let is_gone = !listed.iter().any(|it| names::same(&it.name, name));
    let index = renamed(&old.level.story().teams, listed, |it| &it.name, name).filter(|_| is_gone);
    new.teams.named(index.map_or(name, |index| &listed[index].name))
}

fn new_unit_kind(old: &Setup, new: &Setup, kind: usize) -> Option<usize> {
    let name = &old.kind(kind).name;
    let is_spelt = |&kind: &usize| {
        new.edition.reads_names_loosely() || new.kind(kind).name.eq_ignore_ascii_case(name)
    };
    let by_place = || renamed(old.rules.kinds(), new.rules.kinds(), |it| &it.name, name);
    new.rules
        .kind_index(name)
        .filter(is_spelt)
        .or_else(|| by_place().filter(|_| new.edition.follows_renames()))
}

fn revise_unit(game: &mut GameState, old_game: &GameState, id: UnitId) {
    let old = &*old_game.setup;
    let setup = game.setup.clone();
    let Some(unit) = game.units.actor(id) else { return };
    let Some(kind) = new_unit_kind(old, &setup, unit.kind) else {
        changes::remove(game, id);
        return;
    };
    let counters = records::counters_from(
        &setup.rules,
        KindId::Unit(kind),
        &records::own_counters(old_game, id),
    );
    changes::refit(game, id, old.kind(unit.kind).health, kind, counters);
    if let Some(own) = game.units.get_mut::<Unit>(id) {
        own.team = new_team(old, &setup, unit.team);
    }
    follow_areas(game, id, old.level.story());
    if let Some(piece) = game.units.piece(id).filter(|_| unit.health > 0) {
        game.units.count_in(piece);
    }
}

/// Keeps a unit on its way to an area of the same name, if there still is one.
fn follow_areas(game: &mut GameState, id: UnitId, old: &Story) {
    let story = game.setup.level.story();
    let renumbered = |goal: Goal| match goal {
        Goal::Area(index) => story.area_index(&old.areas[index].name).map(Goal::Area),
        Goal::Cell(_) => Some(goal),
    };
    if let Some(brain) = game.units.get_mut::<Brain>(id) {
        brain.errand = brain.errand.and_then(renumbered);
    }
    if let Some(orders) = game.units.get_mut::<Orders>(id) {
        orders.order = match orders.order {
            Order::Go(goal) => renumbered(goal).map_or(Order::Stand, Order::Go),
            Order::Use { .. } => Order::Stand,
            order @ (Order::Stand | Order::Attack { .. } | Order::Steer { .. }) => order,
        };
    }
}

fn revise_thing(game: &mut GameState, old_game: &GameState, thing: &Thing) {
    let old = &*old_game.setup;
    let setup = game.setup.clone();
    let name = &old.rules.things()[thing.kind].name;
    let by_place = || renamed(old.rules.things(), setup.rules.things(), |it| &it.name, name);
    let Some(kind) = setup.rules.thing_index(name).or_else(by_place) else {
        changes::remove(game, thing.id);
        return;
    };
    let revised = Thing {
        name: thing.name.clone(),
        team: thing.team.map(|team| new_team(old, &setup, team)),
        counters: records::counters_from(
            &setup.rules,
            KindId::Thing(kind),
            &records::own_counters(old_game, thing.id),
        ),
        ..spawn::new_thing(&setup.rules, thing.id, kind, thing.cell)
    };
    game.ground.replace_thing(Some(thing.id), revised);
    changes::make_way(game, thing.cell);
}

/// A trigger that reads as before keeps its timers, and stays fired.
fn revise_story(game: &mut GameState, old_game: &GameState) {
    let setup = game.setup.clone();
    let old_story = &old_game.story;
    game.story = Progress::new(&setup);
    game.story.clock = old_story.clock;
    game.story.round = old_story.round;
    game.story.round_began = old_story.round_began;
    records::restore_counters(game, &records::shared_counters(old_game));
    game.schedule = Schedule::default();
    if old_story.clock == 0 {
        for kind in setup.rules.data().kind_ids() {
            for piece in game.tagged(Tag::Kind(kind)) {
                spawn::note_birth(game, piece);
            }
        }
        // The first turn has been announced, and no trigger has heard of it yet.
        let edges = old_story
            .happenings
            .iter()
            .filter(|it| matches!(it, super::state::Happening::TurnEdge { .. }));
        game.story.happenings.extend(edges);
        return;
    }
    game.story.happenings.clear();
    keep_objective(game, old_game);

    let mut new_ids: BTreeMap<RuleId, RuleId> = BTreeMap::new();
    for id in 0..setup.book.rules.len() {
        match twin_of(&old_game.setup, &setup, id, &new_ids) {
            Some(old_id) => drop(new_ids.insert(old_id, id)),
            None => start_new_rule(game, &setup, id),
        }
    }
    let renumbered = |timer: &Timer| Some(Timer { rule: *new_ids.get(&timer.rule)?, ..*timer });
    let story = &mut game.story;
    story.spent = old_story.spent.iter().filter_map(|old| new_ids.get(old).copied()).collect();
    story.holding = old_story
        .holding
        .iter()
        .filter_map(|&(old, owner)| Some((*new_ids.get(&old)?, owner)))
        .collect();
    story.clock_timers.extend(old_story.clock_timers.iter().filter_map(renumbered));
    story.round_timers.extend(old_story.round_timers.iter().filter_map(renumbered));
    keep_schedule(game, old_game, &new_ids);
}

/// The old rule that reads the same, looked for first where it would be if nothing had moved.
fn twin_of(
    old: &Setup,
    new: &Setup,
    id: RuleId,
    taken: &BTreeMap<RuleId, RuleId>,
) -> Option<RuleId> {
    let rule = &new.book.rules[id];
    let count = old.book.rules.len();
    (id..count).chain(0..id.min(count)).find(|old_id| {
        let twin = &old.book.rules[*old_id];
        let key_of = |rule: &crate::logic::Rule| rule.usage.as_ref().map(|usage| usage.key.clone());
        !taken.contains_key(old_id)
            && twin.owner == rule.owner
            && twin.source == rule.source
            && key_of(twin) == key_of(rule)
    })
}

/// A new trigger's timer starts now, and one with no `when` is looked at. The start itself is past.
fn start_new_rule(game: &mut GameState, setup: &Setup, id: RuleId) {
    let rule = &setup.book.rules[id];
    if rule.when == Some(When::Start)
        || !setup.listeners.to(Signal::Start(rule.owner)).contains(&id)
    {
        return;
    }
    match rule.owner {
        Some(kind) => {
            for piece in game.tagged(Tag::Kind(kind)) {
                triggers::start_rule(game, setup, id, Some(piece));
            }
        }
        None => triggers::start_rule(game, setup, id, None),
    }
}

/// An objective that a trigger has set stays. Otherwise it is the level's new one.
fn keep_objective(game: &mut GameState, old_game: &GameState) {
    let source = &old_game.story.objective.source;
    let mut old_sentences =
        old_game.setup.book.rules.iter().flat_map(|rule| rule.source.sentences());
    if !old_sentences.any(|sentence| sentence.text_in(Slot::Text) == Some(source)) {
        return;
    }
    let recompiled =
        game.setup.book.rules.iter().flat_map(|rule| rule.all_actions()).find_map(|action| {
            match action {
                Action::Objective(text) if text.source == *source => Some(text.clone()),
                _ => None,
            }
        });
    let as_written = || {
        Arc::new(Text { source: source.clone(), pieces: vec![TextPiece::Plain(source.clone())] })
    };
    game.story.objective = recompiled.unwrap_or_else(as_written);
}

/// Statuses, cool-downs and waits go on. Warnings, which are only drawn, are dropped.
fn keep_schedule(game: &mut GameState, old_game: &GameState, new_ids: &BTreeMap<RuleId, RuleId>) {
    let old = &*old_game.setup;
    let setup = game.setup.clone();
    let new_holder = |holder: Holder| match holder {
        Holder::Team(team) => Holder::Team(new_team(old, &setup, team)),
        Holder::Piece(_) | Holder::Game => holder,
    };
    let mut schedule = Schedule::default();
    for (address, statuses) in &old_game.schedule.statuses {
        let quantity = match address.quantity {
            Quantity::Counter(id) => {
                new_counter(old, &setup, id, address.holder).map(Quantity::Counter)
            }
            Quantity::Stat(_) | Quantity::Damage => Some(address.quantity),
        };
        if let Some(quantity) = quantity {
            schedule
                .statuses
                .insert(Address { holder: new_holder(address.holder), quantity }, statuses.clone());
        }
    }
    for (&(holder, rule), &until) in &old_game.schedule.cooldowns {
        schedule
            .cooldowns
            .extend(new_ids.get(&rule).map(|&rule| ((new_holder(holder), rule), until)));
    }
    for &(until, mut firing) in &old_game.schedule.waits {
        let Some(&rule) =
            new_ids.get(&firing.rule).filter(|&&id| !setup.book.rules[id].is_faulty())
        else {
            continue;
        };
        firing.rule = rule;
        firing.context.this = firing.context.this.and_then(|this| game.piece(this.id));
        firing.context.it = firing.context.it.and_then(|it| game.piece(it.id));
        firing.context.team = firing.context.team.map(|team| new_team(old, &setup, team));
        schedule.waits.push((until, firing));
    }
    for deadline in schedule.deadlines_mut() {
        if let Deadline::Turns { owner: TurnOwner::Team(team), .. } = deadline {
            *team = new_team(old, &setup, *team);
        }
    }
    game.schedule = schedule;
}

/// A shared counter's status is kept only if there are still as many of that counter as there were.
fn new_counter(old: &Setup, new: &Setup, id: CounterId, holder: Holder) -> Option<CounterId> {
    let name = old.book.vocabulary.names(crate::trigger::Role::Counter).nth(id.0)?;
    let new_id = new.book.vocabulary.counter(name)?;
    let per = |setup: &Setup, id: CounterId| {
        setup.book.vocabulary.shared_counter(id).map(|counter| counter.per)
    };
    (matches!(holder, Holder::Piece(_)) || per(old, id) == per(new, new_id)).then_some(new_id)
}
