//! Touching what cannot be stepped onto: a solid thing, a unit, or anything on ground that is closed.

use super::evaluate::Evaluator;
use super::ids::UnitId;
use super::sight;
use super::state::{Actor, Context, GameState, Happening, Piece, Signal};
use crate::hex::Hex;
use crate::logic::{Party, RuleId, Tag, When, Who};

/// Has a unit touch whatever is on a cell beside it. Returns whether any trigger cares.
pub(super) fn touch(game: &mut GameState, me: &Actor, cell: Hex) -> bool {
    let Some((toucher, touched)) = game.units.piece(me.id).zip(touchable_at(game, me, cell)) else {
        return false;
    };
    game.note(Happening::Touched { toucher, touched });
    is_heeded(game, me.id, touched.id)
}

fn touchable_at(game: &GameState, me: &Actor, cell: Hex) -> Option<Piece> {
    let thing = game.ground.things.at(cell);
    if let Some(solid) = thing.filter(|thing| thing.is_solid) {
        return Some(solid.piece());
    }
    let holder = game.ground.holder(cell).and_then(|id| game.units.piece(id));
    let is_out_of_reach =
        game.edition().touches_from_beside() && !game.ground.can_stand(cell, me.body.mobility);
    holder.or(thing.filter(|_| is_out_of_reach).map(|thing| thing.piece()))
}

/// Whether a unit that is sent to a cell stops beside it and touches it, since it cannot be there.
pub(super) fn is_touched_from_beside(game: &GameState, me: &Actor, cell: Hex) -> bool {
    if sight::knows_solid(game, me.team, cell) {
        return true;
    }
    game.edition().touches_from_beside()
        && !game.ground.can_stand(cell, me.body.mobility)
        && game.fog_of(me.team).is_none_or(|fog| fog.shows(cell))
        && touchable_at(game, me, cell).is_some_and(|touched| is_heeded(game, me.id, touched.id))
}

/// Whether one piece's touching another could set off a trigger.
pub(super) fn is_heeded(game: &GameState, toucher: UnitId, touched: UnitId) -> bool {
    let Some((toucher, touched)) = game.piece(toucher).zip(game.piece(touched)) else {
        return false;
    };
    let is_exact = game.edition().touches_from_beside();
    for tag in touched.tags().filter(|&tag| is_exact || tag != Tag::Anyone) {
        for &id in game.setup.listeners.to(Signal::Touches(tag)) {
            let is_live = !game.story.spent.contains(&id) && !game.story.is_off;
            if is_live && (!is_exact || speaks_of(game, id, toucher, touched)) {
                return true;
            }
        }
    }
    false
}

fn speaks_of(game: &GameState, id: RuleId, toucher: Piece, touched: Piece) -> bool {
    let rule = &game.setup.book.rules[id];
    let Some(When::Touches(subject, object)) = &rule.when else { return false };
    let (this, it) = match rule.pronouns.this {
        Party::Subject => (Some(toucher), touched),
        Party::Other => (Some(touched), toucher),
        Party::EachOwner | Party::Nobody => (None, toucher),
    };
    if this.is_some_and(|this| Some(this.kind) != rule.owner) {
        return false;
    }
    // Only who they are is asked. Where they are will have changed by the time that they touch.
    let mut evaluator =
        Evaluator::without_dice(game, Context { this, it: Some(it), ..Context::default() });
    let mut fits =
        |who: &Who, piece: Piece| *who.head() == Who::This || evaluator.includes(who.head(), piece);
    fits(subject, toucher) && fits(object, touched)
}
