//! Starts a level, with whatever has come in from the one before, and works out what goes on to the next.

use std::sync::Arc;

use super::carryover::{Carryover, Entrance, Room, UnitRecord};
use super::edition::Edition;
use super::evaluate::Evaluator;
use super::ids::UnitId;
use super::refusal::Refusal;
use super::state::{Context, Firing, GameState, Mobility, Stage, TurnPhase};
use super::systems::{hit_boxes, judge};
use super::turns::flow;
use super::{changes, fog, islands, populate, records, rooms, spawn};
use crate::hex::Hex;
use crate::level::{Level, Mover, START_AREA};
use crate::logic::{Action, Tag, TeamId, When, far_place, name_tag};
use crate::rules::{KindId, Rules};
use crate::sorting::Sorting;
use crate::trigger::{Arg, Slot, parse_arg};

/// All that a level's game follows from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Start {
    pub edition: Edition,
    pub level: Level,
    pub rules: Rules,
    pub seed: u64,
    pub carryover: Arc<Carryover>,
}

impl Start {
    /// Of a level that is played by itself.
    pub fn new(level: &Level, rules: &Rules, seed: u64) -> Self {
        Self {
            edition: Edition::NEWEST,
            level: level.clone(),
            rules: rules.clone(),
            seed,
            carryover: Arc::default(),
        }
    }
}

/// It fails only if a door leads to a place that the level does not have.
pub(super) fn start(start: &Start) -> Result<GameState, Refusal> {
    let carryover = &start.carryover;
    let room = room_to_restore(carryover, &start.level);
    if carryover.entrance == Entrance::Afresh
        || (carryover.entrance == Entrance::Resumed && room.is_none())
    {
        return Ok(start_afresh(start));
    }
    let mut game = empty_game(start);
    let mut restored_units = Vec::new();
    match room {
        Some(room) => restored_units = rooms::restore(&mut game, room),
        None => populate::populate(&mut game),
    }
    if let Entrance::Door(place) = &carryover.entrance {
        arrive_by_door(&mut game, &carryover.party, place, room.is_some())?;
    }
    make_ready(&mut game);
    if let Some(room) = room {
        rooms::restore_fog(&mut game, room);
    }
    match room.filter(|_| carryover.entrance == Entrance::Resumed) {
        Some(room) => resume(&mut game, room, &restored_units),
        None => flow::begin(&mut game),
    }
    Ok(game)
}

/// As the level's file has it, whatever the entrance.
pub(super) fn start_afresh(start: &Start) -> GameState {
    let mut game = empty_game(start);
    populate::populate(&mut game);
    place_party(&mut game, &start.carryover.party);
    make_ready(&mut game);
    flow::begin(&mut game);
    game
}

fn empty_game(start: &Start) -> GameState {
    let mut game = GameState::empty(start.edition, &start.level, &start.rules, start.seed);
    records::restore_counters(&mut game, &start.carryover.counters);
    game.carryover = start.carryover.clone();
    game
}

fn make_ready(game: &mut GameState) {
    game.units.close_gaps();
    islands::tend(game);
    prepare_searches(game);
    hit_boxes::follow_owners(game);
    judge::take_stock(game);
    fog::descend(game);
}

/// A game that was started with no name for its first level knows that room by its layout.
fn room_to_restore<'a>(carryover: &'a Carryover, level: &Level) -> Option<&'a Room> {
    if carryover.entrance == Entrance::Afresh {
        return None;
    }
    let room = carryover.rooms.get(&carryover.level).or(carryover.rooms.get(""))?;
    (room.layout == rooms::layout_of(level)).then_some(room)
}

/// Which cells are joined is worked out now, and not in the first tick that asks.
fn prepare_searches(game: &GameState) {
    let mut mobilities: Vec<Mobility> = Vec::new();
    for unit in game.units.ids().filter_map(|id| game.units.actor(id)) {
        if !mobilities.contains(&unit.body.mobility) {
            mobilities.push(unit.body.mobility);
        }
    }
    for mobility in mobilities {
        game.searches.with_finder(&game.ground, mobility, |finder, level| {
            finder.connects(level, Hex::ZERO, Hex::ZERO)
        });
    }
}

/// Goes on in the middle of the turn in which the game was saved.
fn resume(game: &mut GameState, room: &Room, unit_ids: &[Option<UnitId>]) {
    game.verdict.has_had_foes |= room.has_had_foes;
    let team = game.setup.teams.named(&room.team);
    let goes_by_units = game.setup.book.turn_order.is_some();
    let mut solo = None;
    let mut queued = Vec::new();
    for (record, id) in room.units.iter().zip(unit_ids) {
        let Some(id) = id.filter(|_| game.turns.is_some()) else { continue };
        records::restore_turn(game, id, record);
        solo = solo.or(record.turn.filter(|_| goes_by_units).map(|_| id));
        queued.extend(record.is_queued.then_some(id));
    }
    if let Some(turns) = &mut game.turns {
        turns.hand_to(team, solo);
        turns.queued = queued;
        if goes_by_units && solo.is_none() {
            turns.phase = TurnPhase::RoundStarting;
        }
    }
}

/// The unit of the level's own whose place a carried one takes.
fn stand_in_for(game: &GameState, record: &UnitRecord) -> Option<UnitId> {
    let namesake = game.units.tagged(Tag::Name(name_tag(&record.name))).first().copied();
    let namesake = namesake.filter(|_| !record.name.is_empty());
    if record.is_hero { game.hero.or(namesake) } else { namesake }
}

/// Takes the stand-ins out of the level. Returns where each stood.
fn remove_stand_ins(game: &mut GameState, party: &[UnitRecord]) -> Vec<Option<Hex>> {
    let mut cells = Vec::new();
    for record in party {
        cells.push(
            stand_in_for(game, record)
                .and_then(|id| changes::remove(game, id))
                .map(|piece| piece.cell),
        );
    }
    // A level with no unit of the player's has been given a hero, which a party makes needless.
    let is_placed = game.setup.rules.hero_in(&game.setup.level).is_some();
    if let Some(hero) = game.hero.filter(|_| !is_placed && !party.is_empty()) {
        changes::remove(game, hero);
    }
    cells
}

fn place_party(game: &mut GameState, party: &[UnitRecord]) {
    if party.is_empty() {
        return;
    }
    let own_cells = remove_stand_ins(game, party);
    let story = game.setup.level.story();
    let start_area = story
        .area_index(START_AREA)
        .map(|index| Vec::from_iter(story.areas[index].cells.iter().copied()));
    let first_cell = own_cells
        .iter()
        .flatten()
        .next()
        .copied()
        .or_else(|| Some(game.piece(game.leader()?)?.cell));
    let gathering_place = start_area.filter(|cells| !cells.is_empty());
    let gathering_place = gathering_place.unwrap_or_else(|| {
        vec![first_cell.unwrap_or_else(|| populate::heartland(game, Mover::Walk))]
    });
    // Those with a cell of their own come first, or another might take it.
    for (record, cell) in party.iter().zip(&own_cells) {
        if let Some(cell) = cell {
            add_member(game, record, &[*cell]);
        }
    }
    for (record, _) in party.iter().zip(&own_cells).filter(|(_, cell)| cell.is_none()) {
        add_member(game, record, &gathering_place);
    }
}

/// On the first free cell of a place, or else as near it as can be.
fn add_member(game: &mut GameState, record: &UnitRecord, place: &[Hex]) {
    let Some(kind) = game.setup.rules.kind_index(&record.kind) else { return };
    let free = spawn::free_cells(game, KindId::Unit(kind), place, 1).pop();
    let anywhere = |game: &mut GameState| {
        let heartland = populate::heartland(game, game.setup.kind(kind).moves);
        spawn::free_cell_near(game, KindId::Unit(kind), heartland)
    };
    if let Some(cell) = free.or_else(|| anywhere(game)) {
        records::add_unit(game, record, cell);
    }
}

fn arrive_by_door(
    game: &mut GameState,
    party: &[UnitRecord],
    place: &str,
    is_back: bool,
) -> Result<(), Refusal> {
    let no_way_in = |why: &str| Refusal::NoWayIn(format!("cannot arrive at {place}: {why}"));
    let Ok(Arg::Selector(selector)) = parse_arg(Slot::Place, place) else {
        return Err(no_way_in("that is no place"));
    };
    let compiled = far_place(&game.setup.book.vocabulary, &selector)
        .map_err(|fault| no_way_in(&fault.message))?;
    let mut cells = Evaluator::with_steady_dice(game, Context::default()).cells(&compiled);
    if cells.is_empty() && is_back {
        // What marked the place may have gone since, as the hero itself has.
        let afresh = start_afresh(&Start::new(&game.setup.level, &game.setup.rules, 0));
        cells = Evaluator::with_steady_dice(&afresh, Context::default()).cells(&compiled);
    }
    if cells.is_empty() {
        return Err(no_way_in("it has no cells"));
    }
    remove_stand_ins(game, party);
    for record in party {
        add_member(game, record, &cells);
    }
    greet_arrival(game, is_back);
    Ok(())
}

/// A door with no `when` does not send back those who have just come through it. A `start` trigger
/// that repeats fires each time that its level is entered.
fn greet_arrival(game: &mut GameState, is_back: bool) {
    let setup = game.setup.clone();
    for (id, rule) in setup.book.rules.iter().enumerate().filter(|(_, rule)| rule.is_trigger()) {
        let is_door = rule.actions.iter().any(|action| matches!(action, Action::Travel { .. }));
        if rule.when.is_none() && is_door {
            let owners = rule.owner.map_or(vec![None], |kind| {
                game.tagged(Tag::Kind(kind)).into_iter().map(Some).collect()
            });
            game.story
                .holding
                .extend(owners.into_iter().map(|this| (id, this.map(|this| this.id))));
        } else if is_back && rule.when == Some(When::Start) && rule.owner.is_none() && rule.repeats
        {
            game.story.queue(Firing { rule: id, context: Context::default(), stage: Stage::Test });
        }
    }
}

/// The key under which a level's room is kept: its file from the first level's folder, in lower case.
/// `name` is how the level with the key `from` spells it.
pub(crate) fn room_key(from: &str, name: &str) -> String {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/").to_lowercase()
}

/// How the next level starts. `name` is its file, as this level spells it.
pub(super) fn leave(game: &GameState, name: &str, level: &Level, rules: &Rules) -> Start {
    let mut carryover =
        Carryover { counters: records::shared_counters(game), ..Carryover::default() };
    if game.edition().carries_over() {
        let door = game.verdict.door.as_ref();
        let mut left = game.clone();
        rooms::wind_down(&mut left);
        let party = party_of(&left, door.is_some());
        carryover = with_room(&left, rooms::remember(&left, &party));
        carryover.party = party.iter().filter_map(|&id| records::unit_record(&left, id)).collect();
        carryover.level = room_key(&game.carryover.level, name);
        carryover.entrance =
            door.map_or(Entrance::Afresh, |door| Entrance::Door(door.place.to_string()));
    }
    let carryover = Arc::new(carryover);
    Start {
        edition: game.edition(),
        seed: game.rng.get_seed(),
        carryover,
        ..Start::new(level, rules, 0)
    }
}

/// How this level would start again from where it has got to, or `None` in the middle of something.
pub(super) fn checkpoint(game: &GameState) -> Option<Start> {
    let is_between_orders =
        game.turns.is_none() || super::turns::status::waiting_team(game).is_ok();
    let is_halted =
        super::tick::is_halted(game) || game.verdict.outcome.is_some() || game.story.clock == 0;
    if !is_between_orders || is_halted || game.story.is_mid_speech {
        return None;
    }
    let mut left = game.clone();
    rooms::wind_down(&mut left);
    let carryover =
        Carryover { entrance: Entrance::Resumed, ..with_room(&left, rooms::remember(&left, &[])) };
    let start = Start::new(&game.setup.level, &game.setup.rules, game.rng.get_seed());
    Some(Start { carryover: Arc::new(carryover), ..start })
}

/// What came into a level, brought up to date with its counters and its own room.
fn with_room(game: &GameState, room: Room) -> Carryover {
    let mut carryover = Carryover { party: Vec::new(), ..(*game.carryover).clone() };
    carryover.counters.update(records::shared_counters(game));
    carryover.rooms.retain(|key, old| !(key.is_empty() && old.layout == room.layout));
    carryover.rooms.insert(carryover.level.clone(), Arc::new(room));
    carryover
}

/// The hero first, if it is among them. It always goes through a door.
fn party_of(game: &GameState, is_door: bool) -> Vec<UnitId> {
    let mut evaluator = Evaluator::with_steady_dice(
        game,
        Context { team: Some(TeamId::PLAYER), ..Context::default() },
    );
    let carried = game.setup.book.carry.as_ref().map_or(Vec::new(), |who| evaluator.pieces(who));
    let mut party: Vec<UnitId> =
        carried.iter().filter(|piece| piece.is_unit()).map(|piece| piece.id).collect();
    if is_door && (game.hero.is_some() || party.is_empty()) {
        party.extend(game.leader().filter(|leader| !party.contains(leader)));
    }
    party.retain(|&id| game.units.living(id).is_some());
    party.sort_on(|&id| Some(id) != game.hero);
    party
}
