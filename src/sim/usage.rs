//! A unit's use of one of its actions or attacks by its own choice, which takes an act in turns.

use super::abilities::{self, Attempt};
use super::ids::{TICKS_PER_SECOND, UnitId};
use super::refusal::Refusal;
use super::state::{Activity, Actor, Aim, Doing, GameState, Order, Orders, QueuedStrike};
use super::{aim, allowance};
use crate::hex::Hex;
use crate::logic::RuleId;

/// Whether a unit is in a state to use it, whatever it is aimed at and whatever it costs.
pub(super) fn check_user(game: &GameState, id: UnitId, rule: RuleId) -> Result<(), Refusal> {
    let orders = game.units.get::<Orders>(id).ok_or(Refusal::NotYours)?;
    let activity = game.units.get::<Activity>(id).ok_or(Refusal::NotYours)?;
    if game.turns.is_some() {
        let has_act = orders.acts > 0 || abilities::usage_of(game, rule).is_free;
        return if orders.has_turn && has_act { Ok(()) } else { Err(Refusal::Spent) };
    }
    if matches!(activity.doing, Doing::Stunned { .. }) {
        return Err(Refusal::Stunned);
    }
    let slot = game.setup.book.rules[rule].attack_slot();
    match slot.map_or(0, |slot| activity.cooldown_ticks[slot]).div_ceil(TICKS_PER_SECOND) {
        0 => Ok(()),
        1 => Err(Refusal::CoolingDown("1 second".into())),
        seconds => Err(Refusal::CoolingDown(format!("{seconds} seconds"))),
    }
}

/// Whether a unit could use it on a target, if it stood on `from`.
pub(super) fn check(
    game: &GameState,
    me: &Actor,
    rule: RuleId,
    from: Hex,
    target: Option<Hex>,
) -> Result<(), Refusal> {
    check_user(game, me.id, rule)?;
    let Some(slot) = game.setup.book.rules[rule].attack_slot() else {
        return abilities::check(game, &attempt_from(game, me, rule, from).aimed_at(target));
    };
    match target.filter(|&cell| cell != from) {
        Some(cell) if !cell.in_range() => Err(Refusal::CannotHit),
        Some(cell) => {
            let target = aim::target_on(game, me, slot, cell);
            aim::opening(game, me, from, &target, Some(slot as u8)).map(|_| ())
        }
        None => aim::check_terms(game, me, slot, from, None),
    }
}

pub(super) fn attempt_from(game: &GameState, me: &Actor, rule: RuleId, from: Hex) -> Attempt {
    Attempt { from: (from != me.body.cell).then_some(from), ..Attempt::by_piece(game, rule, me.id) }
}

/// Uses it from where the unit is. An attack with no target goes the way that the unit faces.
pub(super) fn use_now(
    game: &mut GameState,
    me: &Actor,
    rule: RuleId,
    target: Option<Hex>,
) -> Result<(), Refusal> {
    let here = me.body.cell;
    let Some(slot) = game.setup.book.rules[rule].attack_slot() else {
        check_user(game, me.id, rule)?;
        abilities::use_action(game, &attempt_from(game, me, rule, here).aimed_at(target))?;
        if !abilities::usage_of(game, rule).is_free {
            allowance::spend_act(game, me.id);
        }
        return Ok(());
    };
    check(game, me, rule, here, target)?;
    game.commit_moves();
    if let Some(orders) = game.units.get_mut::<Orders>(me.id) {
        let aim = target.filter(|&cell| cell != here).map_or(Aim::Ahead, Aim::Cell);
        orders.strikes.retain(|strike| strike.is_made);
        orders.strikes.push(QueuedStrike { slot, aim, is_made: false });
        if matches!(orders.order, Order::Go(_)) {
            orders.give(Order::Stand);
        }
    }
    Ok(())
}
