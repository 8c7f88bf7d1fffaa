//! How the second edition worked out a VALUE.
//!
//! The answers are those of `evaluate`. What differs is the work that is counted for them, and that
//! decides which triggers wait for the next tick in a very large game.

use crate::logic::{Condition, CounterRef, Place, Value, Who};
use crate::sim::edition::Edition;
use crate::sim::evaluate::evaluate;
use crate::sim::event::Failure;
use crate::sim::state::{Context, GameState};

pub(in crate::sim) fn counts_in_old_way(game: &GameState) -> bool {
    game.edition() <= Edition::Second
}

pub(in crate::sim) fn old_first_failure(
    game: &mut GameState,
    context: Context,
    conditions: &[Condition],
) -> Option<Failure> {
    for (index, condition) in conditions.iter().enumerate() {
        let holds = match condition {
            Condition::Compare(left, comparison, right) => {
                let left = tallied_value(game, context, left);
                comparison.holds(left, tallied_value(game, context, right))
            }
            _ => evaluate(game, context, |evaluator| evaluator.holds(condition)),
        };
        if !holds {
            return Some(Failure { condition: index, numbers: None });
        }
    }
    None
}

/// A sum of health, or a count in an area, was worked out once until the next action.
fn tallied_value(game: &mut GameState, context: Context, value: &Value) -> i64 {
    let is_tallied = match value {
        Value::Counter(CounterRef::Named { of: Some(Who::Tagged(_)), .. }) => true,
        Value::Count(Who::In(who, place)) => {
            matches!((&**who, &**place), (Who::Tagged(_), Place::Area(_)))
        }
        _ => false,
    };
    if let Some(&known) = game.story.tally.get(value).filter(|_| is_tallied) {
        return known;
    }
    let number = old_value(game, context, value);
    if is_tallied {
        game.story.tally.insert(value.clone(), number);
    }
    number
}

pub(in crate::sim) fn old_value(game: &mut GameState, context: Context, value: &Value) -> i64 {
    match value {
        Value::Count(Who::Tagged(tag)) => game.count_tagged(*tag) as i64,
        Value::Count(Who::In(who, place)) => {
            let cells = evaluate(game, context, |evaluator| evaluator.cells(place));
            let few = match **who {
                Who::Tagged(_) => Vec::new(),
                _ => evaluate(game, context, |evaluator| evaluator.pieces(who)),
            };
            let pieces = cells.into_iter().flat_map(|cell| game.pieces_on(cell));
            let meant = pieces.filter(|piece| match **who {
                Who::Tagged(tag) => piece.has(tag),
                _ => few.iter().any(|one| one.id == piece.id),
            });
            meant.count() as i64
        }
        Value::Count(who) => {
            evaluate(game, context, |evaluator| evaluator.pieces(who)).len() as i64
        }
        Value::Counter(CounterRef::Named { of: Some(who), .. }) => {
            let pieces = evaluate(game, context, |evaluator| evaluator.pieces(who));
            let units = pieces.into_iter().filter_map(|piece| game.units.actor(piece.id));
            units.map(|unit| i64::from(unit.health)).sum()
        }
        _ => evaluate(game, context, |evaluator| evaluator.value(value)),
    }
}
