//! The sentences that use actions: `make` and `offer`.

use crate::hex::Hex;
use crate::logic::{Place, RuleId, TeamId};
use crate::sim::abilities::{self, Attempt};
use crate::sim::aim::{self, Target};
use crate::sim::evaluate::evaluate;
use crate::sim::refusal::Refusal;
use crate::sim::state::{
    Aim, Context, Firing, GameState, Offer, Orders, Piece, Position, QueuedStrike,
};
use crate::sorting::Sorting;
use crate::trigger::names;

/// The most attacks that a unit can have waiting.
const MAX_QUEUED_STRIKES: usize = 8;
/// Once one order has been playing out for this long, `make` starts no more attacks. Otherwise two
/// units who answer each other's blows could keep a turn from ever ending.
const MAX_UNSETTLED_TICKS: u32 = 1800;
/// Of a large place, only this many cells are tried.
const MAX_CELLS_TRIED: usize = 64;

/// Has a piece use an attack or an action, if it can. An action's firing is returned, to be run next.
pub(super) fn make_use(
    game: &mut GameState,
    caller: Context,
    user: Piece,
    key: &str,
    on: Option<&Place>,
) -> Option<Firing> {
    let book = &game.setup.book;
    let rule = book.ability_of(user.kind, key).or_else(|| book.team_ability(key))?;
    if let Some(slot) = book.rules[rule].attack_slot() {
        make_strike(game, caller, user, slot, on);
        return None;
    }
    let mut attempt = Attempt::by_piece(game, rule, user.id);
    attempt.heeds_fog = false;
    attempt.context.it = caller.it;
    attempt.context.team =
        attempt.context.team.or(Some(evaluate(game, caller, |it| it.acting_team())));
    let mut cells: Vec<Option<Hex>> = match on {
        Some(place) => nearest_first(evaluate(game, caller, |it| it.cells(place)), user.cell),
        None => nearest_first(abilities::targets(game, &attempt), user.cell),
    }
    .into_iter()
    .map(Some)
    .collect();
    if on.is_none() && cells.is_empty() {
        cells.push(None);
    }
    let mut attempts = cells.into_iter().map(|cell| attempt.aimed_at(cell));
    let attempt = attempts.find(|attempt| abilities::check(game, attempt).is_ok())?;
    Some(abilities::begin(game, &attempt))
}

fn nearest_first(mut cells: Vec<Hex>, from: Hex) -> Vec<Hex> {
    cells.sort_on(|cell| cell.distance(from));
    cells.truncate(MAX_CELLS_TRIED);
    cells
}

fn make_strike(
    game: &mut GameState,
    caller: Context,
    user: Piece,
    slot: usize,
    on: Option<&Place>,
) {
    if game.turns.as_ref().is_some_and(|turns| turns.unsettled_ticks > MAX_UNSETTLED_TICKS) {
        return;
    }
    let Some(me) = game.units.living(user.id) else { return };
    let can_reach = |game: &GameState, target: &Target| {
        aim::opening(game, &me, me.body.cell, target, Some(slot as u8)).is_ok()
    };
    let aim = match on {
        None => Some(Aim::Ahead),
        Some(Place::Of(who)) => {
            let mut pieces = evaluate(game, caller, |evaluator| evaluator.pieces(who));
            pieces.sort_on(|piece| piece.cell.distance(user.cell));
            let is_in_reach = |piece: &Piece| {
                let target = aim::target_whatever_the_fog(game, me.team, piece.id);
                let Some((mut target, _)) = target.filter(|_| piece.id != me.id) else {
                    return false;
                };
                // In turns the blow waits for its target to finish a step.
                if let Some(unit) = game.units.living(piece.id).filter(|_| game.turns.is_some()) {
                    target.position = Position::on(unit.body.cell, unit.body.facing);
                }
                can_reach(game, &target)
            };
            pieces
                .into_iter()
                .take(MAX_CELLS_TRIED)
                .find(is_in_reach)
                .map(|piece| Aim::Piece(piece.id))
        }
        Some(place) => {
            let cells = nearest_first(evaluate(game, caller, |it| it.cells(place)), user.cell);
            let is_in_reach = |cell: &Hex| can_reach(game, &aim::target_on(game, &me, slot, *cell));
            cells.into_iter().find(is_in_reach).map(Aim::Cell)
        }
    };
    if let Some((aim, orders)) = aim.zip(game.units.get_mut::<Orders>(me.id))
        && orders.strikes.len() < MAX_QUEUED_STRIKES
    {
        orders.strikes.push(QueuedStrike { slot, aim, is_made: true });
    }
}

/// Makes the game wait for a choice. Returns false if none of the actions could be used, so that there
/// would be no way to go on.
pub(super) fn offer(game: &mut GameState, rule: RuleId, context: Context, keys: &[String]) -> bool {
    let book = &game.setup.book;
    let of_piece = |piece: Option<Piece>, key: &str| book.ability_of(piece?.kind, key);
    let mut options = Vec::new();
    for key in keys {
        let found =
            of_piece(context.this, key).or(book.team_ability(key)).or(of_piece(context.it, key));
        options.extend(found.filter(|&option| book.rules[option].attack_slot().is_none()));
    }
    let offer =
        Offer { options, context: Context { team: Some(chooser(game, rule, context)), ..context } };
    let can_be_used = |&option: &RuleId| {
        abilities::check_any_target(game, &attempt_of_option(game, &offer, option)).is_ok()
    };
    if !offer.options.iter().any(can_be_used) {
        return false;
    }
    game.interrupt_journey();
    game.story.offer = Some(offer);
    true
}

/// The computer answers only what its own action has offered. Anything else goes to the human who is
/// most concerned.
fn chooser(game: &GameState, rule: RuleId, context: Context) -> TeamId {
    if let Some(team) = context.team.filter(|_| !game.setup.book.rules[rule].is_trigger()) {
        return team;
    }
    let concerned = [
        context.this.and_then(|this| this.team),
        context.it.and_then(|it| it.team),
        game.turns.as_ref().map(|turns| turns.team),
    ];
    concerned.into_iter().flatten().find(|&team| game.is_human(team)).unwrap_or(TeamId::PLAYER)
}

/// An offered action keeps the `this` and `it` of the trigger that offers it.
pub(in crate::sim) fn attempt_of_option(
    game: &GameState,
    offer: &Offer,
    option: RuleId,
) -> Attempt {
    let mut context = offer.context;
    if abilities::usage_of(game, option).target.is_some() {
        context.target = None;
    }
    Attempt { rule: option, context, from: None, heeds_fog: true }
}

/// Answers the offer that is waiting. What is chosen runs before the rest of the list that offered it.
pub(in crate::sim) fn choose(
    game: &mut GameState,
    name: &str,
    target: Option<Hex>,
) -> Result<(), Refusal> {
    let offer = game.story.offer.as_ref().ok_or(Refusal::NothingOffered)?;
    let key = names::key(name);
    let is_named = |&option: &RuleId| abilities::usage_of(game, option).key == key;
    let option = offer.options.iter().copied().find(is_named);
    let option = option.ok_or_else(|| Refusal::NoSuchAction(name.to_owned()))?;
    let mut attempt = attempt_of_option(game, offer, option);
    attempt.context.target = target.or(attempt.context.target);
    abilities::check(game, &attempt)?;
    game.story.offer = None;
    let firing = abilities::begin(game, &attempt);
    game.story.firings.push_front(firing);
    Ok(())
}
