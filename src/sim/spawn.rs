//! Puts units and things into the world, and finds room for them.

use std::collections::VecDeque;

use super::allowance;
use super::ids::UnitId;
use super::state::{
    Activity, Body, Brain, GameState, Happening, HitBox, Mobility, Name, Orders, Piece, Signal,
    Thing, Unit, UnitRow,
};
use crate::geom::Pose;
use crate::hex::{Direction, Hex, HexSet};
use crate::level::{MAX_THINGS, MAX_UNITS, Mover};
use crate::logic::{Tag, TeamId};
use crate::rules::{KindId, Rules};

/// How far a unit that cannot be where it was put is moved, before it is left out.
pub(super) const NUDGE_CELLS: u32 = 3;

/// All that is needed to bring a unit or a thing into the game.
pub(super) struct Newcomer {
    pub kind: KindId,
    pub cell: Hex,
    /// A unit with none is on its kind's usual team.
    pub team: Option<TeamId>,
    pub facing: Direction,
    pub name: Option<Name>,
}

impl Newcomer {
    pub fn new(kind: KindId, cell: Hex, team: Option<TeamId>) -> Self {
        Self { kind, cell, team, facing: Direction::S, name: None }
    }
}

/// Returns `None` at the limit of units or of things. The first hero of the player's is the hero.
pub(super) fn add(game: &mut GameState, newcomer: Newcomer) -> Option<UnitId> {
    if room_for(game, newcomer.kind) == 0 && game.edition().refuses_commands() && game.ticks > 0 {
        return None;
    }
    Some(add_in_place_of(game, newcomer, None))
}

/// With a placeholder, the newcomer is a thing whose cell that one has kept for it.
pub(super) fn add_in_place_of(
    game: &mut GameState,
    newcomer: Newcomer,
    placeholder: Option<UnitId>,
) -> UnitId {
    let id = game.new_id();
    let piece = match newcomer.kind {
        KindId::Unit(kind) => add_unit(game, id, kind, newcomer),
        KindId::Thing(kind) => {
            let mut thing = new_thing(&game.setup.rules, id, kind, newcomer.cell);
            thing.name = newcomer.name;
            thing.team = newcomer.team.filter(|_| game.edition().things_take_part());
            let piece = thing.piece();
            game.ground.replace_thing(placeholder, thing);
            piece
        }
    };
    note_recount(game, piece);
    note_birth(game, piece);
    id
}

fn add_unit(game: &mut GameState, id: UnitId, kind_index: usize, newcomer: Newcomer) -> Piece {
    let kind = game.setup.kind(kind_index);
    let team = newcomer.team.unwrap_or_else(|| usual_team(game, newcomer.kind));
    let unit = Unit {
        id,
        kind: kind_index,
        team,
        name: newcomer.name,
        health: kind.health,
        max_health: kind.health,
        speed_percent: 100,
        power_percent: 100,
        counters: starting_counters(&game.setup.rules, newcomer.kind),
        hit_boxes: Vec::new(),
    };
    let body = Body::new(newcomer.cell, newcomer.facing.angle(), Mobility::of(kind_index, kind));
    let piece = Piece::of_unit(&unit, &body);
    if game.hero.is_none() && kind.is_hero() && team == TeamId::PLAYER {
        game.hero = Some(id);
    }
    game.units.add(UnitRow {
        unit,
        body,
        activity: Activity::default(),
        orders: Orders::default(),
        brain: Brain { home: newcomer.cell, ..Brain::default() },
        hit_boxes: hit_boxes_of(&game.setup.rules, kind_index),
    });
    game.units.count_in(piece);
    game.ground.hold(newcomer.cell, id);
    allowance::admit(game, id);
    piece
}

pub(super) fn new_thing(rules: &Rules, id: UnitId, kind: usize, cell: Hex) -> Thing {
    Thing {
        id,
        kind,
        cell,
        name: None,
        team: None,
        counters: starting_counters(rules, KindId::Thing(kind)),
        is_solid: rules.things()[kind].solid,
        blocks: rules.things()[kind].blocks,
    }
}

pub(super) fn starting_counters(rules: &Rules, kind: KindId) -> Vec<i64> {
    rules.data().counters_of(kind).iter().map(|counter| counter.clamp(counter.start)).collect()
}

/// They get their place in the next tick.
pub(super) fn hit_boxes_of(rules: &Rules, kind: usize) -> Vec<HitBox> {
    let mut hit_boxes = Vec::new();
    for (index, data) in rules.kinds()[kind].hit_boxes.iter().enumerate() {
        hit_boxes.push(HitBox {
            index,
            shape: data.geometry(),
            layer: rules.data().layer_of(data),
            is_on: true,
            motion: [Pose::default(); 2],
            origin: Hex::ZERO,
        });
    }
    hit_boxes
}

/// Tells whatever keeps count that a piece has come, is going, or has changed.
pub(super) fn note_recount(game: &mut GameState, piece: Piece) {
    game.note(Happening::Recounted(piece));
    // Routes lead round a unit that never moves, and fog remembers it.
    if let KindId::Unit(kind) = piece.kind
        && game.setup.rules.kinds().get(kind).is_some_and(|kind| !kind.can_move())
        && game.edition().walks_round_units()
    {
        game.ground.route_version += 1;
        game.ground.look_version += 1;
    }
}

/// Starts the triggers and timers of a piece that has just become one of its kind.
pub(super) fn note_birth(game: &mut GameState, piece: Piece) {
    if game.setup.listeners.hear(Signal::Start(Some(piece.kind))) && !game.story.is_off {
        game.story.happenings.push(Happening::Start(Some(piece)));
    }
}

pub(super) fn usual_team(game: &GameState, kind: KindId) -> TeamId {
    let rules = &game.setup.rules;
    game.setup.teams.named(rules.usual_team(rules.data().name_of(kind)))
}

/// How many more there may be.
pub(super) fn room_for(game: &GameState, kind: KindId) -> usize {
    match kind {
        KindId::Unit(_) => MAX_UNITS.saturating_sub(game.units.tagged(Tag::Anyone).len()),
        KindId::Thing(_) => MAX_THINGS.saturating_sub(game.ground.things.len()),
    }
}

/// Up to `count` free cells, in a place and then as near it as they can be by a way on foot or by
/// boat. Only if there is none does it look beyond walls.
pub(super) fn free_cells(
    game: &mut GameState,
    kind: KindId,
    place: &[Hex],
    count: usize,
) -> Vec<Hex> {
    let ground = &game.ground;
    let (mobility, is_thing) = match kind {
        KindId::Unit(index) => (Mobility::of(index, game.setup.kind(index)), false),
        KindId::Thing(_) => (Mobility::plain(Mover::Both), true),
    };
    let is_free = |cell: &Hex| {
        ground.is_open(*cell, mobility) && !(is_thing && ground.things.at(*cell).is_some())
    };
    // Enough to get past everyone, but never all of the endless sea.
    let most_seen = place.len() + count + 2 * game.units.all.len() + ground.things.len() + 4096;

    let mut seen: HexSet = place.iter().copied().collect();
    let mut to_visit: VecDeque<Hex> = place.iter().copied().collect();
    let mut found = Vec::new();
    while found.len() < count
        && let Some(cell) = to_visit.pop_front()
    {
        if is_free(&cell) {
            found.push(cell);
        }
        for next in cell.neighbors() {
            if seen.len() < most_seen
                && ground.step_cost(next, mobility).is_some()
                && seen.insert(next)
            {
                to_visit.push_back(next);
            }
        }
    }
    if let (true, Some(start)) = (found.is_empty(), place.first()) {
        found.extend(start.within(NUDGE_CELLS).filter(is_free).take(count));
    }
    game.story.work += seen.len();
    found
}

/// The free cell nearest to one, for one unit or thing.
pub(super) fn free_cell_near(game: &mut GameState, kind: KindId, cell: Hex) -> Option<Hex> {
    free_cells(game, kind, &[cell], 1).first().copied()
}
