//! Checks the commands that play the game, and turns them into orders. A human's, the computer's and
//! the solver's all come through here, so none of them can do what another could not.

use super::abilities::{self, Attempt};
use super::command::Command;
use super::event::Outcome;
use super::ids::UnitId;
use super::refusal::Refusal;
use super::sight::known_holder;
use super::state::{Actor, BufferedPress, GameState, Goal, Order, Orders, Press};
use super::systems::steering::directions_for;
use super::turns::status::waiting_team;
use super::turns::{flow, journey, moves};
use super::{aim, changes, routes, shop, triggers, usage};
use crate::hex::Hex;
use crate::level::Pace;
use crate::logic::{RuleId, TeamId};
use crate::nav::PathError;
use crate::rules::KindId;
use crate::trigger::names;

/// How long a press waits for the hero to be free.
const BUFFER_TICKS: u32 = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Commander {
    Human,
    /// It gives its commands when it is this team's turn to, so that is not checked.
    Computer(TeamId),
}

/// A command that is refused changes nothing.
pub(super) fn obey(
    game: &mut GameState,
    commander: Commander,
    command: &Command,
) -> Result<(), Refusal> {
    let is_steering = matches!(command, Command::Steer { .. });
    if game.story.offer.is_some() && !is_steering && !matches!(command, Command::Choose { .. }) {
        return Err(Refusal::MustChoose);
    }
    let leader = Vec::from_iter(unit_in_command(game));
    match *command {
        Command::Go(to) => send(game, commander, &leader, to),
        Command::Send { ref units, to } => send(game, commander, units, to),
        Command::Engage(target) => fight(game, commander, &leader, target, None, None),
        Command::Fight { ref units, target, slot, from } => {
            fight(game, commander, units, target, slot, from)
        }
        Command::Steer { x, y } if game.setup.pace == Pace::Steps => {
            step(game, &leader, x.signum(), y.signum())
        }
        Command::Steer { x, y } => steer(game, &leader, x.signum(), y.signum()),
        Command::Attack { slot, aim_degrees } => {
            press(game, &leader, Press::Attack(slot.into()), aim_degrees)
        }
        Command::Dodge { aim_degrees } => press(game, &leader, Press::Dodge, aim_degrees),
        Command::Use { unit, ref name, target, from } => {
            use_by_name(game, commander, unit, name, target, from)
        }
        Command::Choose { ref name, target } => triggers::choose(game, name, target),
        Command::Build { ref kind, at } => {
            shop::buy(game, commanding_team(game, commander)?, kind, at)
        }
        Command::EndTurn => waiting_team(game).map(|_| flow::end_turn(game)),
        Command::Delegate => waiting_team(game).map(|_| flow::delegate(game)),
        Command::TakeBack => waiting_team(game).and_then(|_| moves::take_back(game)),
        // These change the game itself, and `Sim` carries them out.
        Command::Paint { .. }
        | Command::SetRules(_)
        | Command::Revise(_)
        | Command::Enter { .. }
        | Command::Upgrade { .. } => Err(Refusal::NotNow),
    }
}

/// Whom a command that names no unit goes to.
pub(super) fn unit_in_command(game: &GameState) -> Option<UnitId> {
    game.turns.as_ref().and_then(|turns| turns.solo).or(game.leader())
}

/// The team that may buy and use its own actions now.
pub(super) fn commanding_team(game: &GameState, commander: Commander) -> Result<TeamId, Refusal> {
    match commander {
        _ if game.verdict.outcome.is_some() => Err(Refusal::GameOver),
        Commander::Computer(team) => Ok(team),
        Commander::Human if game.turns.is_some() => waiting_team(game),
        Commander::Human => Ok(TeamId::PLAYER),
    }
}

/// Those of some units that may be given an order now. It is an error if that is none.
pub(super) fn orderable(
    game: &GameState,
    commander: Commander,
    units: &[UnitId],
) -> Result<Vec<Actor>, Refusal> {
    if game.edition().refuses_commands() && game.verdict.outcome == Some(Outcome::Defeat) {
        return Err(Refusal::GameOver);
    }
    let only_team = match commander {
        Commander::Computer(team) => Some(team),
        Commander::Human if game.turns.is_some() => Some(waiting_team(game)?),
        Commander::Human => None,
    };
    let mut actors: Vec<Actor> = units.iter().filter_map(|&id| game.units.actor(id)).collect();
    actors.retain(|unit| only_team.map_or(game.is_human(unit.team), |team| team == unit.team));
    if actors.is_empty() {
        return Err(Refusal::NotYours);
    }
    actors
        .retain(|unit| game.turns.as_ref().is_none_or(|turns| turns.includes(unit.id, unit.team)));
    if actors.is_empty() { Err(Refusal::NotNow) } else { Ok(actors) }
}

fn send(
    game: &mut GameState,
    commander: Commander,
    units: &[UnitId],
    to: Hex,
) -> Result<(), Refusal> {
    let mut group = orderable(game, commander, units)?;
    let first = group[0];
    if !to.in_range() {
        return Err(PathError::TooFar.into());
    }
    if commander == Commander::Human && (group.len() == 1 || game.turns.is_some()) {
        match abilities::on_click(game, first.id, to) {
            Some(Ok(attempt)) => return use_clicked(game, &first, &attempt),
            Some(Err(reason)) if is_dead_end(game, &first, to) => return Err(reason),
            Some(Err(_)) | None => {}
        }
    }
    match game.setup.pace {
        Pace::Steps if first.body.cell.distance(to) > 1 && commander == Commander::Human => {
            return journey::begin(game, &first, to);
        }
        Pace::Steps | Pace::Turns => return moves::order_move(game, &first, to),
        Pace::RealTime => {}
    }
    if game.edition().refuses_commands() {
        group.retain(|me| game.setup.kind(me.kind).can_move());
        if group.is_empty() {
            return Err(Refusal::Immobile);
        }
        group.retain(|me| routes::may_get_to(game, me, to));
        if group.is_empty() {
            return Err(PathError::NoPath.into());
        }
    }
    for (id, cell) in routes::spread(game, &mut group, to) {
        changes::give_order(game, id, Order::Go(Goal::Cell(cell)));
    }
    Ok(())
}

/// Whether a unit can neither enter a cell, nor set anything off by touching what is there.
fn is_dead_end(game: &GameState, me: &Actor, cell: Hex) -> bool {
    !game.ground.is_open(cell, me.body.mobility) && !journey::is_worth_touching(game, me, cell)
}

fn use_clicked(game: &mut GameState, me: &Actor, attempt: &Attempt) -> Result<(), Refusal> {
    if attempt.context.this.is_some() {
        usage::use_now(game, me, attempt.rule, attempt.context.target)
    } else {
        abilities::use_action(game, attempt)
    }
}

fn fight(
    game: &mut GameState,
    commander: Commander,
    units: &[UnitId],
    target_id: UnitId,
    slot: Option<u8>,
    from: Option<Hex>,
) -> Result<(), Refusal> {
    let mut group = orderable(game, commander, units)?;
    let first = group[0];
    if game.edition().refuses_commands() {
        let mut teammates = group.iter().filter(|me| me.team == first.team);
        let target = teammates
            .find_map(|me| aim::target_of_order(game, me, target_id))
            .ok_or(Refusal::NoTarget)?;
        if from.is_some_and(|cell| !cell.in_range()) {
            return Err(PathError::TooFar.into());
        }
        if game.turns.is_some() {
            return moves::order_attack(
                game,
                &first,
                &target,
                slot,
                from.unwrap_or(first.body.cell),
            );
        }
        group.retain(|me| aim::is_armed_against(game, me, &target, slot));
        if group.is_empty() {
            return Err(Refusal::CannotHit);
        }
    }
    for me in group {
        changes::give_order(game, me.id, Order::Attack { target: target_id, slot });
    }
    Ok(())
}

fn use_by_name(
    game: &mut GameState,
    commander: Commander,
    unit: Option<UnitId>,
    name: &str,
    target: Option<Hex>,
    from: Option<Hex>,
) -> Result<(), Refusal> {
    let key = names::key(name);
    let is_shown = |rule: &RuleId| !abilities::usage_of(game, *rule).is_hidden;
    let book = &game.setup.book;
    let user = unit.and_then(|id| game.units.actor(id));
    let own = user.and_then(|user| book.ability_of(KindId::Unit(user.kind), &key)).filter(is_shown);
    if let Some((user, rule)) = user.zip(own) {
        let me = orderable(game, commander, &[user.id])?[0];
        return match from.filter(|_| game.turns.is_some()) {
            Some(from) => moves::order_use(game, &me, rule, target, from),
            None => usage::use_now(game, &me, rule, target),
        };
    }
    let team = commanding_team(game, commander)?;
    let is_named = |rule: &RuleId| abilities::usage_of(game, *rule).key == key;
    let rule = book.abilities_of_team(team).find(is_named).filter(is_shown);
    let rule = rule.ok_or_else(|| Refusal::NoSuchAction(name.to_owned()))?;
    abilities::use_action(game, &Attempt::by_team(rule, team).aimed_at(target))
}

/// In steps, a key does to the next cell that way whatever a click on it would.
fn step(game: &mut GameState, leader: &[UnitId], x: i8, y: i8) -> Result<(), Refusal> {
    if (x, y) == (0, 0) {
        game.interrupt_journey();
        return Ok(());
    }
    let me = orderable(game, Commander::Human, leader)?[0];
    let directions = directions_for(x, y, me.body.cell);
    // A wrong step costs a turn, so only east and west, which no side faces, have a second choice.
    let choices = if y == 0 { directions } else { &directions[..1] };
    let mut result = Err(Refusal::NoRoom);
    for &direction in choices {
        result = result.or_else(|_| step_onto(game, &me, me.body.cell.neighbor(direction)));
    }
    result
}

fn step_onto(game: &mut GameState, me: &Actor, cell: Hex) -> Result<(), Refusal> {
    let has_action = matches!(abilities::on_click(game, me.id, cell), Some(Ok(_)));
    let foe = known_holder(game, me, cell).filter(|other| game.are_foes(me.team, other.team));
    match foe.filter(|_| !has_action) {
        Some(foe) if !journey::is_worth_touching(game, me, cell) => {
            fight(game, Commander::Human, &[me.id], foe.id, None, None)
        }
        _ if !has_action
            && abilities::on_click(game, me.id, cell).is_none()
            && is_dead_end(game, me, cell) =>
        {
            Err(Refusal::NoRoom)
        }
        _ => send(game, Commander::Human, &[me.id], cell),
    }
}

fn steer(game: &mut GameState, leader: &[UnitId], x: i8, y: i8) -> Result<(), Refusal> {
    let me = in_real_time(game, leader)?;
    let orders = game.units.get_mut::<Orders>(me.id).ok_or(Refusal::NotYours)?;
    match &mut orders.order {
        _ if (x, y) != (0, 0) => orders.give(Order::Steer { x, y, is_held: true, was_seen: false }),
        Order::Steer { is_held, was_seen: false, .. } => *is_held = false,
        Order::Steer { .. } => orders.give(Order::Stand),
        Order::Stand | Order::Go(_) | Order::Attack { .. } | Order::Use { .. } => {}
    }
    Ok(())
}

fn press(
    game: &mut GameState,
    leader: &[UnitId],
    press: Press,
    aim_degrees: i16,
) -> Result<(), Refusal> {
    let me = in_real_time(game, leader)?;
    let kind = game.setup.kind(me.kind);
    let has_it = match press {
        Press::Attack(slot) => slot < kind.attacks.len(),
        Press::Dodge => kind.dodge.is_some(),
    };
    if !has_it && game.edition().refuses_commands() {
        return Err(Refusal::NoSuchMove);
    }
    let orders = game.units.get_mut::<Orders>(me.id).ok_or(Refusal::NotYours)?;
    let angle = f64::from(aim_degrees).to_radians();
    orders.buffered = Some(BufferedPress { press, angle, ticks_left: BUFFER_TICKS });
    Ok(())
}

fn in_real_time(game: &GameState, leader: &[UnitId]) -> Result<Actor, Refusal> {
    if game.turns.is_some() {
        return Err(Refusal::WrongPace);
    }
    Ok(orderable(game, Commander::Human, leader)?[0])
}
