//! Changes counters and stats, for good or for a while.

use super::evaluate::Span;
use super::event::ViewEvent;
use super::ids::UnitId;
use super::state::{
    Address, Deadline, Edge, GameState, Happening, Holder, Orders, Piece, Quantity, Status,
    StatusKind, Thinker, TurnOwner, Unit,
};
use super::{allowance, changes};
use crate::level::Pace;
use crate::logic::{Change, CounterId, Stat, TeamId};

const MAX_HEALTH: i64 = 1_000_000;
/// Of `speed` and of `power`.
const MAX_PERCENT: i64 = 100_000;
/// Past this many timed changes to one counter, further ones do nothing.
const MAX_STATUSES: usize = 256;

/// With a deadline, the change is undone when that comes.
pub(super) fn change(
    game: &mut GameState,
    address: Address,
    change: Change,
    amount: i64,
    until: Option<Deadline>,
) {
    let status_count = game.schedule.statuses.get(&address).map_or(0, Vec::len);
    if until.is_some() && status_count >= MAX_STATUSES {
        return;
    }
    match change {
        Change::Set => set(game, address, amount, until),
        Change::Add => add(game, address, amount, until),
        Change::Take => add(game, address, amount.saturating_neg(), until),
    }
}

/// A lasting `set` ends every timed change. A timed one replaces the timed one before it.
fn set(game: &mut GameState, address: Address, value: i64, until: Option<Deadline>) {
    let mut goes_back_to = game.read(address);
    let Some(until) = until else {
        game.schedule.statuses.remove(&address);
        write(game, address, value);
        return;
    };
    let statuses = game.schedule.statuses.entry(address).or_default();
    statuses.retain(|status| match status.kind {
        StatusKind::Set { goes_back_to: earlier, .. } => {
            goes_back_to = earlier;
            false
        }
        StatusKind::Add { .. } => true,
    });
    statuses.push(Status { kind: StatusKind::Set { value, goes_back_to }, until });
    game.schedule.expect(until);
    write(game, address, value);
}

fn add(game: &mut GameState, address: Address, amount: i64, until: Option<Deadline>) {
    let before = game.read(address);
    let after = write(game, address, before.saturating_add(amount));
    // Only as much is taken back as a limit let through. An allowance is worked out anew each turn.
    let amount = if is_allowance(address) { amount } else { after.saturating_sub(before) };
    if let Some(statuses) = game.schedule.statuses.get_mut(&address) {
        shift_what_set_goes_back_to(statuses, amount);
    }
    let is_still_there = match address.holder {
        Holder::Piece(id) => game.piece(id).is_some(),
        Holder::Team(_) | Holder::Game => true,
    };
    if let Some(until) = until.filter(|_| is_still_there) {
        let status = Status { kind: StatusKind::Add { amount }, until };
        game.schedule.statuses.entry(address).or_default().push(status);
        game.schedule.expect(until);
    }
}

/// What is added while a timed `set` lasts still counts afterwards.
fn shift_what_set_goes_back_to(statuses: &mut [Status], amount: i64) {
    for status in statuses {
        if let StatusKind::Set { goes_back_to, .. } = &mut status.kind {
            *goes_back_to = goes_back_to.saturating_add(amount);
        }
    }
}

fn is_allowance(address: Address) -> bool {
    matches!(address.quantity, Quantity::Stat(Stat::Moves | Stat::Acts))
}

/// Undoes the timed changes to one counter whose time is up, or with `all` every one of them.
pub(super) fn end_statuses(game: &mut GameState, address: Address, all: bool) {
    let Some(mut statuses) = game.schedule.statuses.remove(&address) else { return };
    let mut value = game.read(address);
    let is_over =
        |status: &Status| all || status.until.has_passed(game.story.clock, game.story.round);
    while let Some(index) = statuses.iter().position(is_over) {
        match statuses.remove(index).kind {
            StatusKind::Set { goes_back_to, .. } => value = goes_back_to,
            StatusKind::Add { amount } => {
                let is_set = |status: &Status| matches!(status.kind, StatusKind::Set { .. });
                // A `set` that came later has already overwritten it.
                if !statuses[index..].iter().any(is_set) {
                    value = value.saturating_sub(amount);
                }
                shift_what_set_goes_back_to(&mut statuses, amount.saturating_neg());
            }
        }
    }
    if !statuses.is_empty() {
        game.schedule.statuses.insert(address, statuses);
    }
    if !is_allowance(address) && value != game.read(address) {
        write(game, address, value);
    }
}

/// When something that lasts for a span is over. Turns are counted as the holder's own: as many of
/// them are covered, with the present one if it is its own.
pub(super) fn deadline(game: &GameState, span: Span, holder: Holder, acting: TeamId) -> Deadline {
    match span {
        Span::Ticks(ticks) => Deadline::Clock(game.story.clock + ticks),
        Span::Turns(left) => {
            let owner = turn_owner(game, holder, acting);
            let edge = if is_turn_of(game, owner) { Edge::Start } else { Edge::End };
            Deadline::Turns { owner, edge, left }
        }
    }
}

pub(super) fn turn_owner(game: &GameState, holder: Holder, acting: TeamId) -> TurnOwner {
    match holder {
        Holder::Piece(id) => match game.piece(id) {
            Some(piece) if piece.is_unit() => TurnOwner::Unit(id),
            thing => TurnOwner::Team(thing.and_then(|thing| thing.team).unwrap_or(acting)),
        },
        Holder::Team(team) => TurnOwner::Team(team),
        Holder::Game => TurnOwner::Team(acting),
    }
}

/// With a `turn_order`, a team's turn is the whole round.
fn is_turn_of(game: &GameState, owner: TurnOwner) -> bool {
    let Some(turns) = &game.turns else { return false };
    match owner {
        TurnOwner::Unit(id) => {
            game.units.actor(id).is_some_and(|unit| turns.includes(id, unit.team))
        }
        TurnOwner::Team(team) => turns.team == team || game.setup.book.turn_order.is_some(),
    }
}

/// Returns what it comes to within its limits.
fn write(game: &mut GameState, address: Address, value: i64) -> i64 {
    match (address.holder, address.quantity) {
        (Holder::Piece(id), Quantity::Stat(stat)) => write_stat(game, id, stat, value),
        (Holder::Piece(id), Quantity::Counter(counter)) => {
            write_own_counter(game, id, counter, value)
        }
        (Holder::Team(team), Quantity::Counter(counter)) => {
            write_shared(game, counter, Some(team), value)
        }
        (Holder::Game, Quantity::Counter(counter)) => write_shared(game, counter, None, value),
        (_, Quantity::Damage) => {
            if let Some(blow) = &mut game.story.landing_blow {
                blow.damage = value.clamp(0, u32::MAX.into());
            }
        }
        (Holder::Team(_) | Holder::Game, Quantity::Stat(_)) => {}
    }
    game.read(address)
}

fn write_shared(game: &mut GameState, id: CounterId, team: Option<TeamId>, value: i64) {
    let Some(counter) = game.setup.book.vocabulary.shared_counter(id) else { return };
    let value = counter.clamp(value);
    if std::mem::replace(game.story.counter_mut(id, team), value) != value {
        game.note(Happening::CounterChanged(id));
    }
}

fn write_own_counter(game: &mut GameState, piece_id: UnitId, id: CounterId, value: i64) {
    let Some(piece) = game.piece(piece_id) else { return };
    let Some((index, counter)) = game.own_counter(piece.kind, id) else { return };
    let value = counter.clamp(value);
    let before =
        game.read(Address { holder: Holder::Piece(piece_id), quantity: Quantity::Counter(id) });
    if value == before {
        return;
    }
    if counter.show && !game.is_trial() {
        let name = counter.name.clone();
        let change = value.saturating_sub(before);
        game.reports.show(ViewEvent::CounterChanged { cell: piece.cell, name, change });
    }
    match game.units.get_mut::<Unit>(piece_id) {
        Some(unit) => unit.counters[index] = value,
        None => game.ground.update_thing(piece_id, |thing| thing.counters[index] = value),
    }
    game.note(Happening::CounterChanged(id));
}

fn write_stat(game: &mut GameState, id: UnitId, stat: Stat, value: i64) {
    let full_moves_before = allowance::full_move_points(game, id);
    let Some(parts) = game.units.parts(id) else { return };
    let health = i64::from(parts.unit.health);
    match stat {
        Stat::Health if value == health => {}
        Stat::Health => changes::change_health(game, id, value.saturating_sub(health)),
        Stat::MaxHealth => {
            parts.unit.max_health = value.clamp(1, MAX_HEALTH) as u32;
            parts.unit.health = parts.unit.health.min(parts.unit.max_health);
            let piece = Piece::of_unit(parts.unit, parts.body);
            game.note(Happening::Healed(piece));
        }
        Stat::Power => parts.unit.power_percent = value.clamp(0, MAX_PERCENT) as u32,
        Stat::Speed => {
            parts.unit.speed_percent = value.clamp(0, MAX_PERCENT) as u32;
            if game.turns.is_some() {
                allowance::follow_change(game, id, full_moves_before);
            }
        }
        Stat::Moves | Stat::Acts => write_allowance(game, id, stat, value),
    }
    game.note(Happening::Changed);
}

/// A unit that has used its last act and is given another has its turn back.
fn write_allowance(game: &mut GameState, id: UnitId, stat: Stat, value: i64) {
    let Some(unit) = game.units.living(id) else { return };
    let Some(turns) = &mut game.turns else { return };
    let Some(orders) = game.units.get_mut::<Orders>(id) else { return };
    let value = value.clamp(0, allowance::MAX_ALLOWANCE) as u32;
    if stat == Stat::Acts {
        orders.acts = value;
    } else if game.setup.kind(unit.kind).can_move() {
        orders.move_points = value;
    }
    let is_delayed = turns.delayed.iter().any(|delayed| delayed.unit == id);
    if value == 0 || orders.has_turn || is_delayed || !turns.includes(id, unit.team) {
        return;
    }
    orders.has_turn = true;
    // In steps a move takes an act too, and the turn was about to pass.
    if game.setup.pace == Pace::Steps {
        orders.acts = value;
        orders.move_points = if game.setup.kind(unit.kind).can_move() { value } else { 0 };
        turns.must_end = false;
    }
    let thinks = turns.is_left_to_computer(unit.team, &game.setup.teams);
    if thinks && turns.thinkers.iter().all(|thinker| thinker.unit != Some(id)) {
        turns.thinkers.push_back(Thinker { unit: Some(id), decisions: 1 });
    }
}
