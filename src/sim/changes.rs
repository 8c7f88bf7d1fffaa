//! Every change to a unit or a thing that is already in the game, whoever asks for it.
//!
//! A change to a piece that has gone does nothing.

use super::allowance;
use super::event::{Event, ViewEvent};
use super::ids::UnitId;
use super::spawn::{self, Newcomer, note_birth, note_recount};
use super::state::{
    Activity, Address, Body, Bump, Crossing, CrossingCause, Doing, GameState, Goal, Happening,
    Holder, Mobility, Order, Piece, Quantity, Unit,
};
use crate::geom::{angle_of, turn_between};
use crate::hex::{Direction, Hex};
use crate::level::{Cell, Mover};
use crate::logic::TeamId;
use crate::rules::KindId;

/// Takes a piece out of the game. It is not a death.
pub(super) fn remove(game: &mut GameState, id: UnitId) -> Option<Piece> {
    let piece = game.piece(id)?;
    note_recount(game, piece);
    let counters = match game.units.parts(id) {
        Some(parts) => {
            let counters = std::mem::take(&mut parts.unit.counters);
            game.ground.release(id, parts.body);
            game.units.count_out(piece);
            game.units.remove(id);
            counters
        }
        None => game.ground.remove_thing(id)?.counters,
    };
    if !counters.is_empty() {
        game.story.departed.insert(id, counters);
    }
    game.schedule.forget(id, piece.team.unwrap_or(TeamId::PLAYER));
    if game.hero == Some(id) {
        game.hero = None;
    }
    Some(piece)
}

/// For a unit whose health has run out. The hero's body stays, so that the player can see it.
pub(super) fn fell(game: &mut GameState, id: UnitId, by: Option<Piece>) {
    let Some(victim) = game.units.piece(id) else { return };
    if game.hero == Some(id) {
        game.units.count_out(victim);
        note_recount(game, victim);
    } else {
        remove(game, id);
    }
    game.note(Happening::Died { victim, by });
}

/// Reports that a unit has run out of health, and stops whatever it was doing.
pub(super) fn report_defeat(game: &mut GameState, id: UnitId) {
    let Some(parts) = game.units.parts(id) else { return };
    parts.activity.doing = Doing::Nothing;
    let kind = game.setup.kind(parts.unit.kind).name.clone();
    let position = parts.body.position().pose(Hex::ZERO).position;
    game.reports.events.push(Event::Defeated { unit: id, kind, position });
}

/// Heals a unit or, with an amount below 0, hurts it. It is nobody's blow.
pub(super) fn change_health(game: &mut GameState, id: UnitId, amount: i64) {
    let Some(piece) = game.piece(id) else { return };
    let Some(unit) = game.units.get_mut::<Unit>(id).filter(|unit| unit.health > 0) else {
        if !piece.is_unit() && amount < 0 && game.edition().things_take_part() {
            game.note(Happening::Hit { victim: piece, by: None });
        }
        return;
    };
    let before = i64::from(unit.health);
    let health = before.saturating_add(amount).clamp(0, unit.max_health.into());
    unit.health = health as u32;
    game.reports.show(ViewEvent::HealthChanged {
        unit: id,
        cell: piece.cell,
        change: health - before,
    });
    if amount < 0 {
        game.note(Happening::Hit { victim: piece, by: None });
        interrupt_journey_of(game, id);
    } else {
        game.note(Happening::Healed(piece));
    }
    if health == 0 {
        report_defeat(game, id);
        fell(game, id, None);
    }
}

pub(super) fn interrupt_journey_of(game: &mut GameState, id: UnitId) {
    if game.turns.as_ref().and_then(|turns| turns.journey).is_some_and(|journey| journey.unit == id)
    {
        game.interrupt_journey();
    }
}

/// Puts a piece on a cell that is free for it, at once.
pub(super) fn relocate(game: &mut GameState, id: UnitId, to: Hex) {
    let Some(piece) = game.piece(id) else { return };
    let from = piece.cell;
    note_recount(game, piece);
    if let Some(parts) = game.units.parts(id) {
        game.ground.teleport(id, parts.body, to);
        parts.brain.home = to;
        // The walk that it was on would only lead it back, through the portal that moved it.
        if from != to && matches!(parts.orders.order, Order::Go(_)) {
            parts.orders.give(Order::Stand);
        }
        interrupt_journey_of(game, id);
    } else {
        game.ground.move_thing(id, to);
        if game.edition().things_take_part() {
            game.ground.crossings.push(Crossing {
                piece: id,
                from,
                to,
                cause: CrossingCause::Forced,
            });
        }
    }
    note_recount(game, Piece { cell: to, ..piece });
    game.reports.show(ViewEvent::Jumped { piece: id, from, to });
}

/// Moves a piece one cell, or has it bump into whatever is there.
pub(super) fn push(game: &mut GameState, id: UnitId, direction: Direction) {
    let Some(piece) = game.piece(id) else { return };
    let to = piece.cell.neighbor(direction);
    let mobility = match game.units.actor(id) {
        Some(unit) => unit.body.mobility,
        // A thing that is afloat can be pushed over water.
        None if game.ground.level.cost(piece.cell, Mover::Walk).is_none() => {
            Mobility::plain(Mover::Both)
        }
        None => Mobility::plain(Mover::Walk),
    };
    let is_vacant = game.ground.holder(to).is_none_or(|holder| holder == id);
    if is_vacant && game.ground.can_stand(to, mobility) {
        relocate(game, id, to);
    } else {
        game.ground.bumps.push(Bump { piece: id, cell: to });
    }
}

/// Ends a unit's walk on the cell that it is entering. One that was on its way to strike still does,
/// if it can from there.
pub(super) fn halt(game: &mut GameState, id: UnitId) {
    let Some(unit) = game.units.living(id) else { return };
    if game.turns.is_some() {
        allowance::pay_for_entering(game, id, unit.body.cell, unit.body.mobility);
    }
    interrupt_journey_of(game, id);
    let Some(parts) = game.units.parts(id) else { return };
    parts.body.next = None;
    parts.brain.errand = None;
    match parts.orders.order {
        Order::Stand => {}
        Order::Attack { .. } | Order::Use { .. } if game.turns.is_some() => {
            parts.orders.route.clear()
        }
        // It may be passing through an ally, and arriving is what finds it a cell of its own.
        Order::Go(_) if game.turns.is_some() => {
            parts.orders.give(Order::Go(Goal::Cell(unit.body.cell)))
        }
        Order::Go(_) | Order::Steer { .. } | Order::Attack { .. } | Order::Use { .. } => {
            parts.orders.give(Order::Stand)
        }
    }
}

/// Turns a unit toward a cell at once, unless it is in the middle of something.
pub(super) fn face(game: &mut GameState, id: UnitId, cell: Hex) {
    let Some(parts) = game.units.parts(id) else { return };
    let here = parts.body.standing_on();
    if cell == here || !matches!(parts.activity.doing, Doing::Nothing) {
        return;
    }
    let angle = angle_of((cell - here).center());
    parts.body.facing += turn_between(parts.body.facing, angle);
    parts.body.aim = parts.body.facing;
    game.note(Happening::Changed);
}

/// A unit that stays a unit keeps its id, and its share of its health. Counters of the same name stay.
pub(super) fn transform(game: &mut GameState, id: UnitId, into: KindId) {
    let Some(piece) = game.piece(id) else { return };
    if piece.kind == into || !game.is_present(piece) {
        return;
    }
    let counters = carried_counters(game, piece, into);
    let is_done = match (piece.kind, into) {
        (KindId::Unit(_), KindId::Unit(kind)) => {
            transform_unit(game, piece, kind, counters);
            true
        }
        _ => replace_piece(game, piece, into, counters),
    };
    if is_done {
        game.reports.show(ViewEvent::Appeared(piece.cell));
    }
}

/// The counters of another kind, with a piece's own values in those that it has too.
fn carried_counters(game: &GameState, piece: Piece, into: KindId) -> Vec<i64> {
    let mut counters = spawn::starting_counters(&game.setup.rules, into);
    for (index, &id) in game.setup.book.kind(into).counters.iter().enumerate() {
        if game.own_counter(piece.kind, id).is_some() {
            let address =
                Address { holder: Holder::Piece(piece.id), quantity: Quantity::Counter(id) };
            counters[index] =
                game.setup.rules.data().counters_of(into)[index].clamp(game.read(address));
        }
    }
    counters
}

fn transform_unit(game: &mut GameState, piece: Piece, kind: usize, counters: Vec<i64>) {
    let id = piece.id;
    let Some(before) = game.units.actor(id) else { return };
    let full_moves_before = allowance::full_move_points(game, id);
    let old_kind_health = game.setup.kind(before.kind).health;
    game.units.count_out(piece);
    note_recount(game, piece);
    refit(game, id, old_kind_health, kind, counters);

    let mobility = Mobility::of(kind, game.setup.kind(kind));
    let is_stranded = game.units.actor(id).is_some_and(|unit| unit.body.mobility != mobility);
    if is_stranded && let Some(cell) = spawn::free_cell_near(game, KindId::Unit(kind), piece.cell) {
        if let Some(body) = game.units.get_mut::<Body>(id) {
            body.mobility = mobility;
        }
        relocate(game, id, cell);
    }
    if game.edition().new_kind_has_own_moves() {
        allowance::follow_change(game, id, full_moves_before);
    }
    let Some(reborn) = game.units.piece(id) else { return };
    game.units.count_in(reborn);
    note_recount(game, reborn);

    // The old kind's timers stop, and the new kind's start.
    let story = &mut game.story;
    story.work += (story.clock_timers.len() + story.round_timers.len()) / 8;
    story.clock_timers.retain(|timer| timer.owner != Some(id));
    story.round_timers.retain(|timer| timer.owner != Some(id));
    note_birth(game, reborn);
}

/// Returns whether there was room for what it has become.
fn replace_piece(game: &mut GameState, piece: Piece, into: KindId, counters: Vec<i64>) -> bool {
    let name = game.name_of(piece.id);
    remove(game, piece.id);
    let stays_a_thing = !piece.is_unit() && matches!(into, KindId::Thing(_));
    let cell = if stays_a_thing {
        Some(piece.cell)
    } else {
        spawn::free_cell_near(game, into, piece.cell)
    };
    let Some(cell) = cell else { return false };
    // A thing that has been given to a team stays that team's, whatever it becomes.
    let team = piece.team.filter(|_| !piece.is_unit());
    if let Some(id) = spawn::add(game, Newcomer { name, ..Newcomer::new(into, cell, team) }) {
        set_all_counters(game, id, counters);
    }
    make_way(game, cell);
    true
}

pub(super) fn set_all_counters(game: &mut GameState, id: UnitId, counters: Vec<i64>) {
    match game.units.get_mut::<Unit>(id) {
        Some(unit) => unit.counters = counters,
        None => game.ground.update_thing(id, |thing| thing.counters = counters),
    }
}

/// Moves aside whoever is on a cell that has become solid.
pub(super) fn make_way(game: &mut GameState, cell: Hex) {
    let Some(unit) = game.ground.holder(cell).and_then(|id| game.units.living(id)) else { return };
    if game.ground.step_cost(cell, unit.body.mobility).is_none()
        && let Some(free) =
            spawn::free_cell_near(game, KindId::Unit(unit.kind), unit.body.standing_on())
    {
        relocate(game, unit.id, free);
    }
}

/// Makes a unit one of another kind, or of the same kind under new rules. It is not in the census.
pub(super) fn refit(
    game: &mut GameState,
    id: UnitId,
    old_kind_health: u32,
    kind_index: usize,
    counters: Vec<i64>,
) {
    let kind = game.setup.kind(kind_index);
    let Some(parts) = game.units.parts(id) else { return };
    let unit = parts.unit;
    let max_health = (kind.health + unit.max_health).saturating_sub(old_kind_health).max(1);
    let health = (u64::from(unit.health) * u64::from(max_health)).div_ceil(unit.max_health.into());
    unit.kind = kind_index;
    unit.health = health as u32;
    unit.max_health = max_health;
    unit.counters = counters;
    *parts.activity = Activity::default();
    parts.orders.strikes.clear();

    // A unit that the change would strand keeps its old way of moving.
    let mobility = Mobility::of(kind_index, kind);
    let cells = [parts.body.cell, parts.body.standing_on()];
    let can_stay = |cell: &Hex| game.ground.cost_of_step_in_progress(*cell, mobility).is_some();
    parts.body.mobility = if cells.iter().all(can_stay) {
        mobility
    } else {
        Mobility::plain(parts.body.mobility.mover)
    };
    game.units.fit_hit_boxes(id, spawn::hit_boxes_of(&game.setup.rules, kind_index));
}

pub(super) fn give_to_team(game: &mut GameState, id: UnitId, team: TeamId) {
    let Some(piece) = game.piece(id).filter(|&piece| game.is_present(piece)) else { return };
    let given = Piece { team: Some(team), ..piece };
    if let Some(parts) = game.units.parts(id) {
        parts.unit.team = team;
        parts.brain.foe = None;
        parts.orders.give(Order::Stand);
        game.units.count_out(piece);
        game.units.count_in(given);
        if game.hero == Some(id) && team != TeamId::PLAYER {
            game.hero = None;
        }
    } else if game.edition().things_take_part() {
        game.ground.update_thing(id, |thing| thing.team = Some(team));
    } else {
        return;
    }
    note_recount(game, piece);
    note_recount(game, given);
}

/// Paints each cell whose occupant, if it has one, could stay there.
pub(super) fn paint(game: &mut GameState, cells: &[Hex], terrain: Cell) {
    let cells: Vec<Hex> =
        cells.iter().copied().filter(|&cell| may_paint(game, cell, terrain)).collect();
    let has_changed = game.ground.paint(&cells, terrain);
    if has_changed || !game.edition().walks_round_units() {
        game.ground.route_version += 1;
        game.searches.chase = Default::default();
        game.note(Happening::Changed);
    }
}

pub(super) fn may_paint(game: &GameState, cell: Hex, terrain: Cell) -> bool {
    let occupant = game.ground.holder(cell).and_then(|id| game.units.actor(id));
    occupant.is_none_or(|unit| game.ground.terrain_cost(terrain, unit.body.mobility).is_some())
}

/// A human's order, which also ends whatever a trigger had sent the unit to do.
pub(super) fn give_order(game: &mut GameState, id: UnitId, order: Order) {
    if let Some(parts) = game.units.parts(id) {
        parts.orders.give(order);
        parts.brain.errand = None;
    }
}
