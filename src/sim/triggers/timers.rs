//! The triggers that wait for a time: `after` and `every`.

use crate::logic::{RuleId, When};
use crate::sim::evaluate::{Span, evaluate};
use crate::sim::state::{Context, Firing, GameState, Piece, Setup, Stage, Timer};
use crate::sorting::Sorting;

/// As its owner or the level starts, sets a rule's timer, or has it fire or be looked at.
pub(in crate::sim) fn start_rule(
    game: &mut GameState,
    setup: &Setup,
    rule: RuleId,
    this: Option<Piece>,
) {
    let context = Context { this, ..Context::default() };
    let Some(When::After(duration) | When::Every(duration)) = &setup.book.rules[rule].when else {
        game.story.queue(Firing { rule, context, stage: Stage::Test });
        return;
    };
    let owner = this.map(|this| this.id);
    let story_clock = game.story.clock;
    match evaluate(game, context, |evaluator| evaluator.span(duration)) {
        Span::Turns(turns) => {
            let due = u64::from(game.story.round) + u64::from(turns);
            game.story.round_timers.insert(Timer { due, rule, owner });
        }
        // The clock has already counted the tick in which the owner appeared.
        Span::Ticks(ticks) => {
            let due = story_clock.saturating_sub(1) + ticks;
            game.story.clock_timers.insert(Timer { due, rule, owner });
        }
    }
}

/// Queues the rules whose time has come, and sets the timers of those that repeat again.
pub(super) fn ring(game: &mut GameState, setup: &Setup) {
    let mut firings = Vec::new();
    while game.story.clock_timers.first().is_some_and(|timer| timer.due <= game.story.clock) {
        firings
            .extend(game.story.clock_timers.pop_first().and_then(|it| ring_one(game, setup, it)));
    }
    while game.story.round_timers.first().is_some_and(|timer| timer.due <= game.story.round.into())
    {
        firings
            .extend(game.story.round_timers.pop_first().and_then(|it| ring_one(game, setup, it)));
    }
    firings.sort_on(|firing| firing.rule);
    for firing in firings {
        game.story.queue(firing);
    }
}

/// `None` if the timer's owner has gone.
fn ring_one(game: &mut GameState, setup: &Setup, timer: Timer) -> Option<Firing> {
    let this = match timer.owner {
        Some(id) => Some(game.piece(id)?),
        None => None,
    };
    let context = Context { this, ..Context::default() };
    if let When::Every(duration) = setup.book.rules[timer.rule].when.as_ref()? {
        match evaluate(game, context, |evaluator| evaluator.span(duration)) {
            Span::Turns(turns) => {
                let due = timer.due + u64::from(turns.max(1));
                game.story.round_timers.insert(Timer { due, ..timer })
            }
            Span::Ticks(ticks) => {
                game.story.clock_timers.insert(Timer { due: timer.due + ticks, ..timer })
            }
        };
    }
    Some(Firing { rule: timer.rule, context, stage: Stage::Test })
}
