//! Which foes a unit takes account of in its turn. It knows only those that its team can see.

use crate::level::Skill;
use crate::logic::{TeamId, When, Who};
use crate::rules::Fight;
use crate::sim::evaluate::Evaluator;
use crate::sim::sight::{is_seen_by, is_watched_by};
use crate::sim::state::{Actor, Brain, Context, GameState, Piece};
use crate::sim::systems::brains::PATIENCE_CELLS;

/// The nearest foes that a unit takes account of.
const MAX_FOES: usize = 12;

/// Whether a team's units go looking for foes and prizes, and do not wait to be roused. That is so for
/// a side that plays as a person does: a human's, or one that buys or wants something.
pub(super) fn plays_to_win(game: &GameState, team: TeamId) -> bool {
    let own = &game.setup.book.teams[team.index()];
    game.is_human(team) || !own.for_sale.is_empty() || own.wants.is_some()
}

/// Whether a trigger ends the game when this very unit dies.
pub(super) fn is_vital(game: &GameState, me: &Actor) -> bool {
    let Some(piece) = game.piece(me.id) else { return false };
    let mut evaluator = Evaluator::without_dice(game, Context::default());
    for &(id, _) in &game.setup.decisive_rules {
        let rule = &game.setup.book.rules[id];
        if let Some(When::Dies(who)) = &rule.when
            && rule.conditions.is_empty()
            && evaluator.includes(who, piece)
        {
            return true;
        }
    }
    false
}

pub(super) fn skill_of(game: &GameState, team: TeamId) -> Skill {
    game.setup.teams.get(team).skill
}

/// Nearest first.
pub(super) fn nearest_units(game: &GameState, me: &Actor, who: &Who, count: usize) -> Vec<Actor> {
    let mut evaluator =
        Evaluator::without_dice(game, Context { this: game.piece(me.id), ..Context::default() });
    let is_seen = |piece: Piece| {
        game.units.actor(piece.id).is_some_and(|unit| is_seen_by(game, me.team, &unit))
    };
    let pieces = evaluator.nearest_pieces(who, me.body.cell, count, &is_seen);
    pieces.into_iter().filter_map(|piece| game.units.actor(piece.id)).collect()
}

/// Nearest first. A unit is roused by a foe that it sees, that struck it, or that an ally sees nearby.
pub(super) fn known_foes(game: &GameState, me: &Actor) -> Vec<Actor> {
    let Some(brain) = game.units.get::<Brain>(me.id) else { return Vec::new() };
    let kind = game.setup.kind(me.kind);
    let is_harmless = kind.attacks.is_empty() && kind.abilities.is_empty();
    if kind.fight == Fight::Ignore || (is_harmless && brain.errand.is_some()) {
        return Vec::new();
    }
    if plays_to_win(game, me.team) {
        return nearest_units(game, me, &Who::Foe, MAX_FOES);
    }
    let foes = nearest_units(game, me, &foes_within(kind.sight_cells + PATIENCE_CELLS), MAX_FOES);
    let rouses = |foe: &Actor| {
        let is_near = foe.body.cell.distance(me.body.cell) <= 2 * kind.sight_cells;
        (brain.foe == Some(foe.id) && kind.fight != Fight::Flee)
            || (is_near && is_watched_by(game, me.team, foe.body.cell))
    };
    if foes.iter().any(rouses) { foes } else { Vec::new() }
}

fn foes_within(cells: u32) -> Who {
    use crate::logic::{Place, Value};
    let place =
        Place::Within(Box::new(Value::Number(cells.into())), Box::new(Place::Of(Who::This)));
    Who::In(Box::new(Who::Foe), Box::new(place))
}
