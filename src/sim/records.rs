//! Writes counters, units and things down by name, and brings them back into another game.

use super::carryover::{CounterValues, ErrandRecord, SharedCounters, ThingRecord, UnitRecord};
use super::changes;
use super::ids::UnitId;
use super::spawn::{self, Newcomer};
use super::state::{Brain, GameState, Goal, Orders, Thing, Unit, name_from};
use crate::hex::{Direction, Hex};
use crate::logic::CounterId;
use crate::rules::{KindId, Rules};
use crate::trigger::{Per, names};

const USUAL_PERCENT: i64 = 100;
/// A saved game is a file, so it may hold any numbers.
const MOST_HEALTH: i64 = 1_000_000;
const MOST_PERCENT: i64 = 100_000;

/// The counters of the game and of its teams.
pub(super) fn shared_counters(game: &GameState) -> SharedCounters {
    let mut all = SharedCounters::default();
    for (index, counter) in game.setup.book.vocabulary.shared_counters.iter().enumerate() {
        let key = names::key(&counter.name);
        if counter.per == Per::Game {
            all.of_game.insert(key, game.story.counter(CounterId(index), None));
            continue;
        }
        for team in game.setup.teams.all() {
            let values =
                all.of_teams.entry(names::key(&game.setup.teams.get(team).name)).or_default();
            values.insert(key.clone(), game.story.counter(CounterId(index), Some(team)));
        }
    }
    all
}

/// Those that have no value there keep their own.
pub(super) fn restore_counters(game: &mut GameState, all: &SharedCounters) {
    let setup = game.setup.clone();
    for (index, counter) in setup.book.vocabulary.shared_counters.iter().enumerate() {
        let key = names::key(&counter.name);
        let mut restore = |values: Option<&CounterValues>, team| {
            if let Some(&value) = values.and_then(|values| values.get(&key)) {
                *game.story.counter_mut(CounterId(index), team) = counter.clamp(value);
            }
        };
        match counter.per {
            Per::Game => restore(Some(&all.of_game), None),
            Per::Team => {
                for team in setup.teams.all() {
                    restore(all.of_teams.get(&names::key(&setup.teams.get(team).name)), Some(team));
                }
            }
        }
    }
}

/// One unit's or thing's own counters.
pub(super) fn own_counters(game: &GameState, id: UnitId) -> CounterValues {
    let Some(piece) = game.piece(id) else { return CounterValues::new() };
    let declared = game.setup.rules.data().counters_of(piece.kind).iter();
    declared.map(|counter| names::key(&counter.name)).zip(game.counters_of(id)).collect()
}

/// A kind's own counters, with their values at the start where none is given.
pub(super) fn counters_from(rules: &Rules, kind: KindId, values: &CounterValues) -> Vec<i64> {
    let mut counters = Vec::new();
    for counter in rules.data().counters_of(kind) {
        counters.push(
            counter.clamp(values.get(&names::key(&counter.name)).copied().unwrap_or(counter.start)),
        );
    }
    counters
}

pub(super) fn unit_record(game: &GameState, id: UnitId) -> Option<UnitRecord> {
    let row = game.units.row(id)?;
    let kind = game.setup.kind(row.unit.kind);
    let errand = row.brain.errand.map(|goal| match goal {
        Goal::Cell(cell) => ErrandRecord::Cell(cell),
        Goal::Area(index) => ErrandRecord::Area(game.setup.level.story().areas[index].name.clone()),
    });
    Some(UnitRecord {
        kind: kind.name.clone(),
        name: row.unit.name.map_or(String::new(), |name| name.text.to_string()),
        team: game.setup.teams.get(row.unit.team).name.clone(),
        is_hero: game.hero == Some(id),
        at: row.body.standing_on(),
        facing: row.body.direction() as u8,
        health: row.unit.health,
        extra_health: i64::from(row.unit.max_health) - i64::from(kind.health),
        extra_speed: i64::from(row.unit.speed_percent) - USUAL_PERCENT,
        extra_power: i64::from(row.unit.power_percent) - USUAL_PERCENT,
        counters: own_counters(game, id),
        patrol: row.brain.patrol.map_or(Vec::new(), |stops| stops.to_vec()),
        errand,
        turn: row.orders.has_turn.then_some((row.orders.move_points, row.orders.acts)),
        is_queued: game.turns.as_ref().is_some_and(|turns| turns.queued.contains(&id)),
        triggers: Vec::new(),
    })
}

/// Brings a unit back on a cell that is free. `None` if the rules no longer have its kind.
pub(super) fn add_unit(game: &mut GameState, record: &UnitRecord, cell: Hex) -> Option<UnitId> {
    let setup = game.setup.clone();
    let index = setup.rules.kind_index(&record.kind)?;
    let kind = KindId::Unit(index);
    let id = spawn::add(
        game,
        Newcomer {
            facing: Direction::ALL[usize::from(record.facing) % Direction::ALL.len()],
            name: name_from(&record.name),
            ..Newcomer::new(kind, cell, Some(setup.teams.named(&record.team)))
        },
    )?;
    let unit = game.units.get_mut::<Unit>(id)?;
    let percent = |extra: i64| extra.saturating_add(USUAL_PERCENT).clamp(0, MOST_PERCENT) as u32;
    unit.max_health =
        record.extra_health.saturating_add(setup.kind(index).health.into()).clamp(1, MOST_HEALTH)
            as u32;
    unit.health = record.health.clamp(1, unit.max_health);
    unit.speed_percent = percent(record.extra_speed);
    unit.power_percent = percent(record.extra_power);
    unit.counters = counters_from(&setup.rules, kind, &record.counters);
    if record.is_hero {
        game.hero = Some(id);
    }
    Some(id)
}

/// Gives a unit that is back in its own level its patrol and its errand again.
pub(super) fn restore_duties(game: &mut GameState, id: UnitId, record: &UnitRecord) {
    let errand = match &record.errand {
        Some(ErrandRecord::Cell(cell)) => Some(Goal::Cell(*cell)),
        Some(ErrandRecord::Area(name)) => game.setup.level.story().area_index(name).map(Goal::Area),
        None => None,
    };
    if let Some(brain) = game.units.get_mut::<Brain>(id) {
        brain.patrol = (!record.patrol.is_empty()).then(|| record.patrol.as_slice().into());
        brain.errand = errand;
    }
}

/// Gives a unit what it had left of its turn.
pub(super) fn restore_turn(game: &mut GameState, id: UnitId, record: &UnitRecord) {
    let Some(orders) = game.units.get_mut::<Orders>(id) else { return };
    let (move_points, acts) = record.turn.unwrap_or_default();
    orders.has_turn = record.turn.is_some();
    orders.move_points = move_points.min(MOST_HEALTH as u32);
    orders.acts = acts;
}

pub(super) fn thing_record(game: &GameState, thing: &Thing) -> ThingRecord {
    ThingRecord {
        kind: game.setup.rules.things()[thing.kind].name.clone(),
        name: thing.name.as_ref().map_or(String::new(), |name| name.text.to_string()),
        team: thing.team.map_or(String::new(), |team| game.setup.teams.get(team).name.clone()),
        at: thing.cell,
        counters: own_counters(game, thing.id),
        triggers: Vec::new(),
    }
}

pub(super) fn add_thing(game: &mut GameState, record: &ThingRecord) -> Option<UnitId> {
    let setup = game.setup.clone();
    let kind = KindId::Thing(setup.rules.thing_index(&record.kind)?);
    let newcomer = Newcomer::new(kind, record.at, setup.teams.find(&record.team));
    let id = spawn::add(game, Newcomer { name: name_from(&record.name), ..newcomer })?;
    changes::set_all_counters(game, id, counters_from(&setup.rules, kind, &record.counters));
    Some(id)
}
