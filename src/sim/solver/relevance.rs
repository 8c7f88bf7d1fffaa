//! What cannot change how a game plays, going by all that its sentences speak of.

use crate::level::Pace;
use crate::logic::{Action, Mentions, Rule, Stat};
use crate::rules::{HitBox, Idle};
use crate::sim::digest::Irrelevant;
use crate::sim::state::{GameState, Setup};

pub(super) fn irrelevant_in(setup: &Setup) -> Irrelevant {
    let book = &setup.book;
    let all_mentions = || book.rules.iter().map(|rule| &rule.mentions).chain([&book.mentions]);
    let mut counters = vec![true; book.vocabulary.counter_count];
    for id in all_mentions().flat_map(|mentions| &mentions.counters_read) {
        counters[id.0] = false;
    }
    for name in setup.rules.kinds().iter().flat_map(|kind| kind.price.keys()) {
        if let Some(id) = book.vocabulary.counter(name) {
            counters[id.0] = false;
        }
    }
    let strikes_ahead = |action: &Action| matches!(action, Action::Make { on: None, .. });
    let facing_matters = all_mentions().any(|mentions| mentions.facing)
        || book.rules.iter().flat_map(Rule::all_actions).any(strikes_ahead)
        || !setup.rules.kinds().iter().flat_map(|kind| &kind.hit_boxes).all(HitBox::is_all_round);
    // Whether an action with a chance in it can be used is drawn anew in each round.
    let round_matters = all_mentions().any(|mentions: &Mentions| mentions.round || mentions.chance);
    Irrelevant { counters, facing: !facing_matters, round: !round_matters }
}

/// Whether ending the turn with no order given could lead anywhere but back to the same state.
pub(super) fn is_worth_passing(game: &GameState, irrelevant: &Irrelevant) -> bool {
    let changes_allowance = |action: &Action| {
        matches!(
            action,
            Action::Change {
                counter: crate::logic::CounterRef::Named {
                    stat: Some(Stat::Moves | Stat::Acts),
                    ..
                },
                ..
            }
        )
    };
    let has_one_act =
        game.setup.rules.kinds().iter().all(|kind| kind.acts == 1 && kind.idle == Idle::Stand);
    game.setup.pace != Pace::Steps
        || game.units.all.len() != 1
        || !has_one_act
        || !irrelevant.round
        || game.setup.has_delayed_effects
        || game.setup.listeners.hear_any_change && game.setup.has_fog
        || !game.schedule.is_empty()
        || game.setup.teams.all().any(|team| {
            !game.is_human(team) && crate::sim::turns::flow::has_choices_of_its_own(game, team)
        })
        || game.setup.book.rules.iter().flat_map(Rule::all_actions).any(changes_allowance)
}

/// Whether just waiting, with no order given, could change anything. The search never waits.
pub(super) fn does_time_matter(game: &GameState) -> bool {
    game.is_timed_by_clock() || game.setup.listeners.hear(crate::sim::state::Signal::EachTick)
}
